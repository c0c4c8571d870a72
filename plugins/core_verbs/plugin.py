"""The five ways to sculpt. The engine clips brushes to the map and heights to their limits."""

from collections.abc import Callable
from typing import Any

from landwright_sdk import (
    HEIGHT_MAX,
    HEIGHT_MIN,
    Cells,
    Command,
    Deed,
    ModContext,
    Sound,
    Verb,
    blur,
    hookimpl,
    scale,
)

from .words import WORDS

_EARTH = Sound("art/earth.ogg", volume=30, reach=400, vary=20)


def raise_(deed: Deed) -> None:
    """Lift the land."""
    height = deed.layer("height")
    height += deed.taper(deed.params["strength"])
    deed.cue(_EARTH, at=deed.at)


def lower(deed: Deed) -> None:
    """Sink the land. Below sea level, water fills it."""
    height = deed.layer("height")
    height -= deed.taper(deed.params["strength"])
    deed.cue(_EARTH, at=deed.at)


def smooth(deed: Deed) -> None:
    """Wear down bumps and fill in hollows."""
    grain = _grain(deed)
    _draw_toward(deed, blur(deed.around("height", grain), grain))


def roughen(deed: Deed) -> None:
    """Break the ground into knolls and crags."""
    height, strength, grain = deed.layer("height"), deed.params["strength"], _grain(deed)
    rows, columns = height.shape
    spread = strength * (2 * grain + 1)  # blurring takes this factor back out
    bumps = deed.rng.integers(-spread, spread + 1, (rows + 2 * grain, columns + 2 * grain))
    height += deed.taper(blur(bumps, grain).clip(-strength, strength))
    deed.cue(_EARTH, at=deed.at)


def flatten(deed: Deed) -> None:
    """Level the land to the height where the stroke began."""
    level = deed.params["level"]
    _draw_toward(deed, deed.layer("height")[deed.centre] if level is None else level)


def _draw_toward(deed: Deed, goal: Cells | int) -> None:
    height = deed.layer("height")
    height += deed.taper(scale(goal - height, deed.params["strength"], 1000))
    deed.cue(_EARTH, at=deed.at)


def _grain(deed: Deed) -> int:
    """A wider brush works on wider bumps."""
    return 1 + deed.radius // 16


def _cost(at_radius_16: int) -> Callable[[Command], int]:
    # It grows with the brush's area, from a base that keeps a tiny brush from being free.
    return lambda command: -(-at_radius_16 * (command.radius + 16) ** 2 // 32**2)


def _strength(default: int, rules: dict[str, Any]) -> dict[str, Any]:
    return {"strength": {"type": "integer", "minimum": 1, "default": default, **rules}}


_HEIGHT = {
    "description": "Height moved at the centre, in 256ths of a cell.",
    "format": "height-change",
    "maximum": 4000,
}
_SHARE = {
    "description": "How far the centre moves toward its goal, in thousandths.",
    "maximum": 1000,
}
_LEVEL = {
    "description": "The height to level to. If left out, the height under the centre.",
    "type": ["integer", "null"],
    "format": "ground-height",
    "minimum": HEIGHT_MIN,
    "maximum": HEIGHT_MAX,
    "default": None,
}
_VERBS = {
    "raise": (raise_, _strength(64, _HEIGHT)),
    "lower": (lower, _strength(64, _HEIGHT)),
    "smooth": (smooth, _strength(600, _SHARE)),
    "roughen": (roughen, _strength(48, _HEIGHT)),
    "flatten": (flatten, {**_strength(400, _SHARE), "level": _LEVEL}),
}


@hookimpl
def landwright_verbs(mod: ModContext) -> list[Verb]:
    return [
        Verb(
            name,
            apply,
            cost=_cost(mod.settings[f"{name}_cost"]),
            params=params,
            reach=mod.settings["reach"],
            description=apply.__doc__ or "",
            words=WORDS[name],
            icon=f"art/{name}.png",
            category="Land",
        )
        for name, (apply, params) in _VERBS.items()
    ]

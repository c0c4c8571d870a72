"""The SDK's figures and cues as JSON, which is checked whichever way it goes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple, TypeAlias

from landwright.base import canonical, documents
from landwright.engine import texts
from landwright_sdk import (
    Artwork,
    By,
    Flash,
    FloatingText,
    Gait,
    Lasting,
    Liquid,
    Model,
    Particles,
    Phrase,
    Projectile,
    Shake,
    Shape,
    Sound,
    Sprite,
)

AnyFigure: TypeAlias = Model | Sprite | Shape

_IN_PERCENT = "must be a whole number. Lengths and volumes are in percent, so 0.5 is 50"
_WORDS = 60
_WRONG_CLASS = re.compile(r"\.type' must be one of (.*?), not .*")
_CUES = Sound, Particles, Projectile, Flash, Shake, FloatingText, Lasting
_TYPES: dict[str, type] = {
    one.__name__: one for one in (Shape, By, Gait, Model, Sprite, Liquid, *_CUES)
}


class Appearance(NamedTuple):
    """What the window alone shows and plays of a layer or an entity type."""

    look: AnyFigure | None = None
    """An entity type's figure."""
    scatter: Sequence[Model | Sprite] = ()
    liquid: Liquid | None = None
    cues: Sequence[Lasting] = ()

    @property
    def fields(self) -> set[str]:
        """The fields or the layers that it follows."""
        found = {one.field for one in parts(self) if isinstance(one, By | Lasting)}
        found |= {one.facing for one in parts(self) if isinstance(one, Model)}  # type: ignore[misc]
        return {name for name in found if isinstance(name, str)}

    def to_json(self) -> dict[str, Any]:
        return {key: encoded(value) for key, value in self._asdict().items() if value is not None}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Appearance":
        return cls(**decoded(data))


def encoded(value: Any) -> Any:
    """JSON for a sound value. Anything else passes through, for `decoded` to complain of."""
    if kind := next((one for one in type(value).__mro__ if one in _TYPES.values()), None):
        found = {one.name: encoded(getattr(value, one.name)) for one in fields(kind)}
        if kind is By and isinstance(value.stops, Mapping):
            found["stops"] = encoded(list(value.stops.items()))
        if kind is FloatingText and isinstance(value.text, Phrase) and len(value.text) <= _WORDS:
            found["text"] = texts.to_json(value.text)
        return {"type": kind.__name__, **found}
    return list(map(encoded, value)) if type(value) in (list, tuple) else value


def decoded(table: Mapping[str, Any]) -> dict[str, Any]:
    """The SDK's objects for some of the keys of schemas/art.json. Raises ValueError."""
    try:
        plain = {key: canonical.plain(value, key) for key, value in table.items()}
    except ValueError as error:
        where, is_float, _ = str(error).partition(" is a float")
        raise ValueError(f"{where} {_IN_PERCENT}" if is_float else where) from None
    if problem := documents.complaint(plain, documents.schema("art")):
        raise ValueError(_WRONG_CLASS.sub(r"' must be made by \1", problem).rstrip("."))
    return {key: _built(value) for key, value in plain.items()}


def parts(value: Any) -> Iterator[Any]:
    """Each figure, cue and `By` that is in `value`, however deep."""
    if type(value) in _TYPES.values():
        yield value
        value = list(value.stops.values() if isinstance(value, By) else vars(value).values())
    for inner in value if isinstance(value, list | tuple) else ():
        yield from parts(inner)


def files_of(one: Artwork | Sound) -> Sequence[str]:
    return [one.file] if isinstance(one.file, str) else one.file


def _built(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_built, value))
    if not isinstance(value, dict):
        return value
    if "message" in value:
        if len(text := texts.from_json(value)) > _WORDS:
            raise ValueError(f"a FloatingText has up to {_WORDS} characters")
        return text
    made = _TYPES[value["type"]](**{k: _built(v) for k, v in value.items() if k != "type"})
    if isinstance(made, By):
        return replace(made, stops=dict(sorted(dict(made.stops).items())))
    if isinstance(made, Artwork) and made.swap:  # a bare file takes the rest from this figure
        others = {
            value: replace(
                other if isinstance(other, Artwork) else replace(made, file=other), swap=None
            )
            for value, other in made.swap.stops.items()
        }
        return replace(made, swap=replace(made.swap, stops=others))
    return made

"""Turning a raw command into the command that a verb gets, and working out its cost."""

import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from landwright.base.errors import InvalidInput
from landwright.base.text import shortened
from landwright.engine.blame import Mistake
from landwright.engine.catalog import Catalog, VerbSpec, mod_of
from landwright.engine.constants import MAX_COST, MAX_POINTS, MAX_RADIUS
from landwright.engine.loading import checks
from landwright.engine.loading.registry import Registry
from landwright.engine.params import Params
from landwright.language.wording import ModText
from landwright_sdk import Area, Command, Point, Refusal, View

Viewer = Callable[[str], View]
"""Gives a modifier its view of the world."""


class RawCommand(NamedTuple):
    """A command as it was given, before defaults, limits and modifiers are applied."""

    verb: str
    targets: tuple[Point, ...]
    radius: int | None
    params: Params


def from_arguments(
    spec: VerbSpec, size: int, at: Any, radius: Any, params: Mapping[str, Any] | None
) -> RawCommand:
    """Check the arguments of a script's step, a `Session` call or an `invoke`.

    Raises InvalidInput if they are malformed. The map's edges and the verb's reach are left to
    `command_for`.
    """
    given = Params(params) if params else Params.NONE
    spec.fill(given)
    if at is None:
        if spec.aim != "map":
            raise InvalidInput("the key 'at' is missing. Add the target, as in at = [128, 100].")
        at = size // 2, size // 2
    is_line = _is_list(at) and len(at) > 0 and _is_list(at[0])
    targets = tuple(map(cell, at if is_line else [at]))
    if len(targets) > 1 and spec.aim != "line":
        raise InvalidInput(f"{spec.id} is not aimed along a line. Give one [x, y] as 'at'.")
    if len(targets) > MAX_POINTS:
        raise InvalidInput(f"a line has at most {MAX_POINTS} points, not {len(targets):,}.")
    radius = None if radius is None else whole_number(radius, "'radius'", 1, MAX_RADIUS)
    return RawCommand(spec.id, targets, radius, given)


def cell(at: Any) -> Point:
    if not _is_list(at) or len(at) != 2:
        raise InvalidInput(
            f"'at' must be two whole numbers, [x, y], not {shortened(repr(at), 60)}."
        )
    x, y = (whole_number(n, "each of 'at'", -(2**31), 2**31 - 1) for n in at)
    return x, y


def whole_number(value: Any, name: str, low: int, high: int) -> int:
    try:
        return checks.whole_number(value, name, low, high)
    except (Mistake, TypeError):
        raise InvalidInput(
            f"{name} must be a whole number from {low} to {high}, not {value!r}."
        ) from None


def command_for(catalog: Catalog, size: int, raw: RawCommand) -> Command:
    """Fill in the defaults. Raises Refusal for a command outside the map or the verb's limits."""
    verb_id, targets, radius, params = raw
    if (spec := catalog.verbs.get(verb_id)) is None:
        raise Refusal(f"there is no verb {verb_id}")
    try:
        params = spec.fill(params)
    except InvalidInput as error:
        raise Refusal(str(error)) from None
    points = targets if spec.aim == "line" else targets[:1]
    for x, y in points:
        if not (0 <= x < size and 0 <= y < size):
            raise Refusal(f"[{x}, {y}] is off the map, which runs from 0 to {size - 1}")
    if radius and radius > spec.reach:
        raise Refusal(f"a radius of {radius} is beyond this verb's reach of {spec.reach}")
    return tuple.__new__(Command, (verb_id, points[0], radius or spec.radius, params, points))


def footprint(aim: str, command: Command, size: int) -> Area:
    if aim == "map":
        return Area(0, 0, size, size)
    _, (left, top), r, _, points = command
    right, bottom = left, top
    if aim == "line":
        xs, ys = zip(*points, strict=True)
        left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    area = tuple.__new__(Area, (left - r, top - r, right + r + 1, bottom + r + 1))
    return area if r <= left and r <= top and right + r < size > bottom + r else area.clipped(size)


def modified(registry: Registry, command: Command, viewer: Viewer) -> Command:
    """The command with its modifiers' parameters. Raises Refusal if a modifier vetoes it."""
    names = registry.modifiers_of.get(command.verb, ())
    for name in names:
        if change := registry.modifiers[name].params:
            spec = registry.catalog.verbs[command.verb]
            params = _merged_params(spec, command.params, change(viewer(name), command), change)
            command = command._replace(params=params)
    for name in names:
        if veto := registry.modifiers[name].veto:
            if not (
                isinstance(reason := veto(viewer(name), command), str | None) or reason is False
            ):
                raise Mistake(
                    f"its veto gave a {type(reason).__name__}. Give the reason as text, or None",
                    at=veto,
                )
            if reason:
                raise Refusal(ModText(mod_of(name), reason))
    return command


def own_cost(registry: Registry, command: Command) -> int:
    """The cost before any modifier."""
    if not callable(base := registry.costs[command.verb]):
        return operator.index(base)
    if type(found := base(command)) is int and 0 <= found <= MAX_COST:
        return found
    return _checked_cost(found, registry.verbs[command.verb].cost)


def cost(registry: Registry, command: Command, viewer: Viewer) -> int:
    found = own_cost(registry, command)
    for name in registry.modifiers_of.get(command.verb, ()):
        if change := registry.modifiers[name].cost:
            found = _checked_cost(change(viewer(name), command, found), change)
    return found


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _checked_cost(cost: Any, function: object) -> int:
    if not hasattr(cost, "__index__") or not 0 <= operator.index(cost) <= MAX_COST:
        raise Mistake(f"its cost came to {cost!r}. Give a whole number from 0 up", at=function)
    return operator.index(cost)


def _merged_params(
    spec: VerbSpec, params: Mapping[str, Any], changes: Any, function: object
) -> Params:
    """Apply a modifier's changes, clamping numbers: it cannot know what earlier ones added."""
    if not isinstance(changes, Mapping):
        raise Mistake(f"it gave a {type(changes).__name__}. Give a dict of parameters", at=function)
    try:
        values = dict(Params(changes))
        for name, value in values.items():
            if type(value) is int and (rules := spec.params.get(name)):
                values[name] = min(
                    max(value, rules.get("minimum", value)), rules.get("maximum", value)
                )
        return spec.fill(Params({**params, **values}))
    except InvalidInput as error:
        raise Mistake(f"it gave wrong parameters: {str(error).rstrip('.')}", at=function) from None

"""After a long game, finding the state or the entities that would go on growing to their limit.

A steady rise may still be on its way to a cap. So the game is played on, and then what still
rises is made far larger, to see whether the mod stops it.
"""

import itertools
import json
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import getitem
from time import process_time as cpu_clock  # imported before the instruments replace it
from typing import Any

from landwright.base import canonical
from landwright.base.text import shortened
from landwright.engine.catalog import mod_of
from landwright.engine.constants import MAX_ENTITIES, MAX_STATE_BYTES
from landwright.engine.run import Run
from landwright.engine.snapshot import IDLE
from landwright.lab.check.growth import GrowthStudy
from landwright.lab.check.observations import GROWING, Observation
from landwright.lab.deep.player import LongPlayer
from landwright_sdk import DAY

SUSPECTED = "suspected"
"""The outcome for a steady rise, if the lab could not show that nothing stops it."""
ENOUGH_TICKS = {"days": 10 * DAY, "deeds": 2500}
"""A shorter game may show only a young world filling up."""

_HORIZON = {"days": 10_000, "deeds": 1_000_000}
"""A limit that is further off than this is out of any player's reach."""
_REPEATING_S, _PLAYING_ON_S = 10.0, 3.0
_MOST_PLACES = 3

Place = tuple[str | int, ...]
"""The keys that lead to a list, a dict or a string within a mod's state."""


def of_state(player: LongPlayer, runs: Sequence[Run], unit: str) -> Iterator[Observation]:
    """`unit` is what the game had many of: `deeds` or `days`. This spoils the world."""
    tick, mod_id = player.world.tick, player.mod_id
    seen = Observation(tick, f"{mod_id}:state", mod_id, GROWING, "state")
    if _state_left(player, unit) is None:
        return
    sure, limit = tick >= ENOUGH_TICKS[unit], f"the limit of {MAX_STATE_BYTES:,} bytes"
    player.faults = 0
    for fault in _repeat(player, runs, unit):
        if is_limit(fault.reason) and fault.mod == mod_id:
            when = f"after {_played(player, unit):,.0f} {unit}"
            yield seen._replace(
                reason=f"The state of {mod_id} grew until it passed {limit}, {when}"
            )
            return
    if (left := _state_left(player, unit)) is None:
        return
    samples, played = player.samples, _played(player, unit)
    states = [json.loads(samples[n * (len(samples) - 1) // 3].state) for n in (1, 2, 3)]
    grew = {place: _grows_when_large(player, runs, place) for place in _rising_places(states)}
    if grew and all(one is False for one in grew.values()):
        return
    place = max(grew, key=lambda one: (grew[one] is True, grew[one] is None), default=())
    name = shortened("state" + "".join(f"[{key!r}]" for key in place), 200)
    reason = (
        f"{name} grows steadily, and the state had {len(samples[-1].state):,} bytes after "
        f"{played:,.0f} {unit}. After about {played + left:,.0f} {unit} it would pass {limit}, "
        "and the mod would stop working in that world"
    )
    yield seen._replace(reason=reason, outcome=GROWING if sure and grew.get(place) else SUSPECTED)


def of_entities(player: LongPlayer) -> Iterator[Observation]:
    """Only what systems and listeners add counts, since a player can stop using a verb."""
    world, meter, days, soon = player.world, player.meter, _played(player, "days"), {}
    for name in world.entities:
        counts = [one.entities[name] for one in player.samples]
        left = _left(counts, MAX_ENTITIES, days)
        if left is not None and left <= _HORIZON["days"]:
            soon[name] = f"{name} grew to {counts[-1]:,} in {days:,.0f} days", days + left
    if not soon:
        return
    tick, meter.exploded = world.tick, None
    study = GrowthStudy(player.registry, [Run(tick + 1, 1, IDLE)], meter)
    for name, seen in {one.result: one for one in study.run(world.copy())}.items():
        if name in soon and seen.outcome == GROWING and player.mod_id == mod_of(seen.who):
            course, end = soon[name]
            reason = (
                f"{course}, and the lab found no cap. By about day {end:,.0f} it would pass the "
                f"limit of {MAX_ENTITIES:,} entities, and {seen.who} would stop working"
            )
            yield seen._replace(tick=tick, reason=reason)


def _played(player: LongPlayer, unit: str) -> float:
    return player.deeds if unit == "deeds" else (player.world.tick - player.samples[0].tick) / DAY


def _left(values: Sequence[int], limit: int, played: float) -> float | None:
    """How much more play would take these values to the limit, or None unless they rise steadily.

    A cycle's peaks may rise by chance, and a rise toward a cap slows down.
    """
    if (third := len(values) // 3) < 2:
        return None
    parts = values[-3 * third : -2 * third], values[-2 * third : -third], values[-third:]
    first, middle, last = map(max, parts)
    if min(parts[2]) <= min(parts[1]) or last - middle <= max((middle - first) * 2 // 3, 0):
        return None
    return max(limit - last, 0) / (last - middle) * played / 3


def _state_left(player: LongPlayer, unit: str) -> float | None:
    sizes = [len(one.state) for one in player.samples]
    left = _left(sizes, MAX_STATE_BYTES, _played(player, unit))
    return left if left is not None and left <= _HORIZON[unit] else None


def _repeat(player: LongPlayer, runs: Sequence[Run], unit: str) -> Iterator[Observation]:
    """Play the same inputs again and again, while the state rises and there is time."""
    deadline = cpu_clock() + _REPEATING_S
    while (left_s := deadline - cpu_clock()) > 0 and not player.faults:
        later = _from_now(player, runs)
        yield from player.play(later, later[-1].last, left_s)
        if _state_left(player, unit) is None:
            return


def _from_now(player: LongPlayer, runs: Sequence[Run]) -> list[Run]:
    return [run._replace(tick=run.tick + player.world.tick - runs[0].tick + 1) for run in runs]


def _rising_places(states: Sequence[Any]) -> list[Place]:
    """The containers that became longer from each state to the next, with the largest first."""
    first, middle, last = (dict(_lengths(state, ())) for state in states)
    rising = [one for one in last if first.get(one, 0) < middle.get(one, 0) < last[one]]
    sizes = {one: len(canonical.dumps(reduce(getitem, one, states[-1]))) for one in rising}
    return sorted(rising, key=sizes.__getitem__, reverse=True)[:_MOST_PLACES]


def _lengths(value: Any, place: Place) -> Iterator[tuple[Place, int]]:
    if isinstance(value, list | dict | str):
        yield place, len(value)
    if isinstance(value, list | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _lengths(item, (*place, key))


def _grows_when_large(player: LongPlayer, runs: Sequence[Run], place: Place) -> bool | None:
    """Fill the state nearly to its limit, and play the same inputs again. None on any fault."""
    world, text = player.world.copy(), player.samples[-1].state
    room = max(MAX_STATE_BYTES * 3 // 4 - len(text), 0)
    world.state.apply({player.mod_id: canonical.dumps(_padded(json.loads(text), place, room))})
    again, later = (
        LongPlayer(player.registry, world, player.meter, player.mod_id),
        _from_now(player, runs),
    )
    faults = list(again.play(later, later[-1].last, _PLAYING_ON_S))
    if not all(is_limit(one.reason) for one in faults):
        return None
    lengths = [dict(_lengths(json.loads(again.samples[n].state), ())) for n in (0, -1)]
    return lengths[1].get(place, 0) > lengths[0][place]


def _padded(value: Any, place: Place, room: int) -> Any:
    """`value`, with about `room` bytes of copies added to the container at `place`."""
    if place:
        value[place[0]] = _padded(value[place[0]], place[1:], room)
        return value
    copies = room // (len(canonical.dumps(value)) + 8 * len(value) * isinstance(value, dict))
    if not isinstance(value, dict):
        return value * (copies + 1)
    # Digits are added, so that a key which the mod reads as numbers can still be read.
    more = itertools.product(range(copies), value)
    return {f"{key}0{copy}": value[key] for copy, key in more} | value


def is_limit(reason: str) -> bool:
    """Whether a fault was the reaching of a limit on state, entities or delayed signals."""
    said = "state is over", "a type holds at most", "has used all its", "signals are waiting"
    return any(words in reason for words in said)

"""After a long game, finding the state or the entities that would go on growing to their limit.

A steady rise may still be on its way to a cap. So what rises is first made far larger, and the
game is played on, to see whether the mod then stops it.
"""

import itertools
import json
from collections.abc import Iterator, Sequence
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
_PLAYING_ON_S = 3.0

Place = tuple[str | int, ...]
"""The keys that lead to a list, a dict or a string within a mod's state."""


def of_state(player: LongPlayer, runs: Sequence[Run], unit: str) -> Iterator[Observation]:
    """`unit` is what the game had many of: `deeds` or `days`. This spoils the world."""
    samples, mod_id, tick = player.samples, player.mod_id, player.world.tick
    sizes = [len(one.state) for one in samples]
    left = _left(sizes, MAX_STATE_BYTES, played := _played(player, unit))
    if left is None or left > _HORIZON[unit]:
        return
    states = [json.loads(samples[n * (len(samples) - 1) // 3].state) for n in (1, 2, 3)]
    if (place := _rising_place(states)) is None:
        return
    grew = _grows_when_large(player, runs, states[-1], place)
    sure = grew and (tick >= ENOUGH_TICKS[unit] or sizes[-1] > MAX_STATE_BYTES // 8)
    if grew is not False:
        name = shortened("state" + "".join(f"[{key!r}]" for key in place), 200)
        reason = (
            f"{name} grows steadily, and the state had {sizes[-1]:,} bytes after {played:,.0f} "
            f"{unit}. After about {played + left:,.0f} {unit} it would pass the limit of "
            f"{MAX_STATE_BYTES:,} bytes, and the mod would stop working in that world"
        )
        outcome = GROWING if sure else SUSPECTED
        yield Observation(tick, f"{mod_id}:state", mod_id, outcome, "state", reason)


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


def _rising_place(states: Sequence[Any]) -> Place | None:
    """Of the containers that became longer from each state to the next, the one that rose most."""
    first, middle, last = (dict(_lengths(state, ())) for state in states)
    rises = {
        place: length - middle[place]
        for place, length in last.items()
        if first.get(place, 0) < middle.get(place, 0) < length
    }
    return max(rises, key=rises.__getitem__, default=None)


def _lengths(value: Any, place: Place) -> Iterator[tuple[Place, int]]:
    if isinstance(value, list | dict | str):
        yield place, len(value)
    if isinstance(value, list | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _lengths(item, (*place, key))


def _grows_when_large(
    player: LongPlayer, runs: Sequence[Run], state: Any, place: Place
) -> bool | None:
    """Fill the state nearly to its limit, and play the same inputs again. None on any fault."""
    world, mod_id = player.world, player.mod_id
    room = max(MAX_STATE_BYTES * 3 // 4 - len(canonical.dumps(state)), 0)
    world.state.apply({mod_id: canonical.dumps(state := _padded(state, place, room))})
    again = LongPlayer(player.registry, world, player.meter, mod_id)
    later = [run._replace(tick=run.tick + world.tick - runs[0].tick + 1) for run in runs]
    faults = list(again.play(later, later[-1].last, _PLAYING_ON_S))
    if faults:
        return is_limit(faults[0].reason) or None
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

"""Finding the first input, deed and checkpoint at which two files differ. No mod runs."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from landwright.base import canonical
from landwright.engine.run import Run
from landwright.replay.format import inputs, timeline
from landwright.replay.reader import ReplayFile

Record = dict[str, Any]


class Mismatch(NamedTuple):
    """The first records that differ between file `a` and file `b`."""

    tick: int
    a: Record | None
    """None if that file has no record there."""
    b: Record | None
    number: int | None = None
    """The deed's number, if the records are deeds."""


def of_inputs(a: ReplayFile, b: ReplayFile) -> Mismatch | None:
    """Compare tick by tick, from the later of the first ticks, however the runs are split."""
    tick = max(a.envelope.first_tick, b.envelope.first_tick) + 1
    sides = [file.runs() for file in (a, b)]
    runs = [next(side, None) for side in sides]
    while True:
        for n, side in enumerate(sides):
            while (run := runs[n]) and run.last < tick:
                runs[n] = next(side, None)
        ours, theirs = (run and _input(run, tick) for run in runs)
        if ours != theirs:
            return Mismatch(tick, ours, theirs)
        if not all(runs):
            return None
        tick = min(run.last for run in runs if run) + 1


def of_deeds(a: ReplayFile, b: ReplayFile) -> Mismatch | None:
    done = [file.envelope.parent.deeds if file.envelope.parent else 0 for file in (a, b)]
    sides = (
        itertools.islice(_records(file, "verb", "wish"), max(done) - before, None)
        for file, before in zip((a, b), done, strict=True)
    )
    for number, (ours, theirs) in enumerate(itertools.zip_longest(*sides), max(done) + 1):
        if ours != theirs:
            return Mismatch(min(one["tick"] for one in (ours, theirs) if one), ours, theirs, number)
    return None


def of_checkpoints(a: ReplayFile, b: ReplayFile) -> Mismatch | None:
    """Compare the checkpoints on ticks where both files have one, and then their last ones."""
    ours = {record["tick"]: record for record in _records(a, "world")}
    for theirs in _records(b, "world"):
        if ours.get(theirs["tick"], theirs)["world"] != theirs["world"]:
            return Mismatch(theirs["tick"], ours[theirs["tick"]], theirs)
    last = ours[max(ours)]
    same = last["world"] == theirs["world"]
    return None if same else Mismatch(max(last["tick"], theirs["tick"]), last, theirs)


def _input(run: Run, tick: int) -> Record:
    record = canonical.loads(inputs.encode(run if run.tick == tick else run.split(tick)[1]))
    return {key: value for key, value in record.items() if key not in ("tick", "ticks")}


def _records(file: ReplayFile, *keys: str) -> Iterator[Record]:
    records = map(timeline.to_json, file.lines(timeline.PART))
    return (record for record in records if any(key in record for key in keys))

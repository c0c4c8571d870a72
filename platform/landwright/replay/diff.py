"""Finding the first input, deed, checkpoint and delayed signal in which two files differ."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from landwright.base import canonical
from landwright.engine.rules.receipt import AnyDeed
from landwright.engine.run import Run
from landwright.engine.state.agenda import Agenda
from landwright.engine.state.checkpoint import Checkpoint
from landwright.replay import chapters
from landwright.replay.format import inputs, timeline
from landwright.replay.reader import ReplayFile

Record = dict[str, Any]
Chapters = Sequence[ReplayFile]
"""One save's chapters, oldest first. The last is the save itself."""


class Mismatch(NamedTuple):
    """The first records that differ between file `a` and file `b`."""

    tick: int
    a: Record | None
    """None if that file has no record there."""
    b: Record | None
    number: int | None = None
    """The deed's number, if the records are deeds."""


def compare(a: ReplayFile, b: ReplayFile) -> dict[str, Mismatch | None]:
    """The first `input`, `deed` and `checkpoint` that differ, in all the chapters of two saves."""
    sides = [[*(chapter.open() for chapter in chapters.read(file)), file] for file in (a, b)]
    return {
        "input": _of_inputs(*sides),
        "deed": _of_deeds(*sides),
        "checkpoint": _of_checkpoints(*sides),
    }


def of_agendas(a: Agenda, b: Agenda) -> Mismatch | None:
    """The first delayed signal that differs, on the tick that it is due."""
    if (turn := min(a.changes(b.whole()), default=None)) is None:
        return None
    ours, theirs = (side[turn].to_json() if turn in side else None for side in (a, b))
    return Mismatch(turn[0], ours, theirs)


def _of_inputs(a: Chapters, b: Chapters) -> Mismatch | None:
    """Compare tick by tick, from the later of the first ticks, however the runs are split."""
    tick = max(a[0].envelope.first_tick, b[0].envelope.first_tick) + 1
    sides = [(run for file in side for run in file.runs()) for side in (a, b)]
    runs = [next(side, None) for side in sides]
    while True:
        for n, side in enumerate(sides):
            while (run := runs[n]) and run.last < tick:
                runs[n] = next(side, None)
        if runs[0] != runs[1]:
            ours, theirs = (run and _input(run, tick) for run in runs)
            if ours != theirs:
                return Mismatch(tick, ours, theirs)
        if not all(runs):
            return None
        tick = min(run.last for run in runs if run) + 1


def _of_deeds(a: Chapters, b: Chapters) -> Mismatch | None:
    done = [parent.deeds if (parent := side[0].envelope.parent) else 0 for side in (a, b)]
    sides = (
        itertools.islice(_lines(side, AnyDeed), max(done) - before, None)
        for side, before in zip((a, b), done, strict=True)
    )
    for number, pair in enumerate(itertools.zip_longest(*sides), max(done) + 1):
        if pair[0] == pair[1]:
            continue
        ours, theirs = (timeline.to_json(line) if line else None for line in pair)
        if ours != theirs:
            return Mismatch(min(one["tick"] for one in (ours, theirs) if one), ours, theirs, number)
    return None


def _of_checkpoints(a: Chapters, b: Chapters) -> Mismatch | None:
    """Compare the checkpoints on ticks where both files have one, and then their last ones."""
    # On a tick where the mods changed, the later chapter's checkpoint counts.
    sides = (map(timeline.to_json, _lines(side, Checkpoint)) for side in (a, b))
    ours, others = ({one["tick"]: one for one in side} for side in sides)
    for theirs in others.values():
        if ours.get(theirs["tick"], theirs)["world"] != theirs["world"]:
            return Mismatch(theirs["tick"], ours[theirs["tick"]], theirs)
    last = ours[max(ours)]
    same = last["world"] == theirs["world"]
    return None if same else Mismatch(max(last["tick"], theirs["tick"]), last, theirs)


def _input(run: Run, tick: int) -> Record:
    record = canonical.loads(inputs.encode(run if run.tick == tick else run.split(tick)[1]))
    return {key: value for key, value in record.items() if key not in ("tick", "ticks")}


def _lines(side: Chapters, kind: Any) -> Iterator[bytes]:
    lines = (line for file in side for line in file.lines(timeline.PART))
    return (line for line in lines if isinstance(timeline.decode(line), kind))

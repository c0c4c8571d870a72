"""inputs.jsonl: the snapshot of every tick. Each line is a run of equal snapshots."""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from landwright.base import canonical
from landwright.base.errors import InvalidInput
from landwright.engine.constants import MAX_POINTS
from landwright.engine.params import Params
from landwright.engine.rules import commands
from landwright.engine.run import Run
from landwright.engine.snapshot import Snapshot
from landwright.engine.wishes.answer import Answer
from landwright.replay.format import validation
from landwright.replay.format.validation import Malformed

PART = "inputs.jsonl"
_new = tuple.__new__  # twice as fast as a named tuple's own constructor
_MAX_CACHED_BYTES = 2**12
_TAIL_KEYS = "held", "pressed", "released", "verb", "radius", "params", "fault", "suspend", "resume"

# During a stroke, only this head of the line changes. The rest, its tail, is parsed and checked
# once and then cached. docs/performance.md gives the time that this saves.
_HEAD = re.compile(
    rb'\{"tick":([1-9]\d{0,6}|[1-6]\d{7}),"ticks":([1-9]\d{0,6})'
    rb'(?:,"targets":\[\[(0|[1-9]\d{0,3}),(0|[1-9]\d{0,3})\]\])?(?=[,}])'
)


class Batch:
    """Runs to play together. If they came from a file, a worker is sent the same bytes."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._runs, self._lines = runs, list[bytes]()
        self._covered, self.last = 0, runs[-1].last if runs else 0
        """The tick before its first, and its last tick."""

    @classmethod
    def of_lines(cls, lines: list[bytes], covered: int, most: int) -> "Batch":
        """Lines that should follow tick `covered`, and end by tick `most`. Raises Malformed."""
        batch = cls(list(map(decode, lines[-1:])))
        if lines and not covered < batch.last <= most:
            list(decode_contiguous(lines, covered, most))  # which raises, and names the cause
        batch._lines, batch._covered = lines, covered
        return batch

    @property
    def runs(self) -> Sequence[Run]:
        """Lines are decoded and checked only now, which may raise Malformed."""
        if not self._lines:
            return self._runs
        return list(decode_contiguous(self._lines, self._covered, self.last))

    def encode(self) -> bytes:
        return b"".join(self._lines or map(encode, self._runs))


def encode(run: Run) -> bytes:
    s = run.snapshot
    targets = ",".join(f"[{x},{y}]" for x, y in s.targets)
    aim = f',"targets":[{targets}]' if targets else ""
    tail = _encode_tail(s.held, s.pressed, s.released, s.verb, s.radius, s.params, *run[3:])
    answer = f',"answer":{canonical.dumps(s.answer.to_input_json())}' if s.answer else ""
    return f'{{"tick":{run.tick},"ticks":{run.ticks}{aim}{answer}{tail}\n'.encode()


def decode(line: bytes) -> Run:
    """Raises Malformed."""
    if len(line) > _MAX_CACHED_BYTES or not (head := _HEAD.match(line)):
        return _parsed(line)
    tick, ticks, x, y = head.groups()
    _, _, snapshot, fault, suspend, resume = _decode_tail(line[head.end() :], x is not None)
    if x is not None:
        held, pressed, released, _, verb, radius, params, answer = snapshot
        aim = ((int(x), int(y)),)
        snapshot = _new(Snapshot, (held, pressed, released, aim, verb, radius, params, answer))
    return _new(Run, (int(tick), int(ticks), snapshot, fault, suspend, resume))


def first_tick(line: bytes) -> int:
    return decode(line).tick


def decode_all(data: bytes) -> list[Run]:
    return list(map(decode, data.split(b"\n")[:-1]))


def recordable(snapshot: Snapshot) -> Snapshot:
    """The snapshot as it would be read back from a file. Raises InvalidInput if it cannot be."""
    held, pressed, released, targets, verb, radius, params, answer = snapshot
    try:
        checked = _checked_tail(held, pressed, released, verb, radius, params)
        if answer is not None:
            answer = _run({"tick": 1, "ticks": 1, "answer": answer.to_input_json()}).snapshot.answer
        if len(cells := tuple(map(commands.cell, targets))) > MAX_POINTS:
            raise ValueError(f"it has over {MAX_POINTS} targets.")
        return _new(Snapshot, (*checked[:3], cells, *checked[4:7], answer))
    except (Malformed, InvalidInput, TypeError, ValueError, AttributeError) as problem:
        raise InvalidInput(f"This input cannot be recorded: {problem}") from None


def decode_contiguous(lines: Iterable[bytes], covered: int, last: int) -> Iterator[Run]:
    """Raises Malformed on a gap or an overlap.

    The runs must cover every tick after `covered`, up to `last`.
    """
    for run in map(decode, lines):
        if run.tick != covered + 1:
            twice = Malformed(f"{PART} has two inputs for tick {run.tick:,}.")
            raise twice if run.tick <= covered else gap(covered + 1)
        if (covered := covered + run.ticks) > last:
            raise Malformed(f"{PART} goes on past the last tick.")
        yield run
    if covered < last:
        raise gap(covered + 1)


def gap(tick: int) -> Malformed:
    return Malformed(f"{PART} has no input for tick {tick:,}.")


def _tail_record(values: Sequence[Any]) -> dict[str, Any]:
    pairs = zip(_TAIL_KEYS, values, strict=False)
    return {key: value for key, value in pairs if value not in (None, (), Params.NONE)}


@functools.lru_cache(maxsize=1024, typed=True)
def _encode_tail(*values: Any) -> str:
    given = _tail_record(values)
    return "," + canonical.dumps(canonical.plain(given, "it", -1))[1:] if given else "}"


@functools.lru_cache(maxsize=1024, typed=True)
def _checked_tail(*values: Any) -> Snapshot:
    return _run({"tick": 1, "ticks": 1, **_tail_record(values)}).snapshot


@functools.lru_cache(maxsize=1024)
def _decode_tail(tail: bytes, aimed: bool) -> Run:
    return _parsed(b'{"tick":1,"ticks":1' + b',"targets":[]' * aimed + tail)


def _parsed(line: bytes) -> Run:
    return _run(validation.parse(line, f"a line of {PART}"))


def _run(unchecked: Any) -> Run:
    where = f"a line of {PART}"
    record = validation.checked(unchecked, "inputs", where)
    try:
        params = Params(record.get("params", {}))
        answer = Answer.from_input_json(record["answer"]) if "answer" in record else None
    except InvalidInput as error:
        raise Malformed(f"{where}: {error}") from None
    held, pressed, released = (tuple(record.get(n, ())) for n in ("held", "pressed", "released"))
    targets = tuple((x, y) for x, y in record.get("targets", ()))
    verb, radius = record.get("verb"), record.get("radius")
    snapshot = Snapshot(held, pressed, released, targets, verb, radius, params, answer)
    halts = record.get("fault"), tuple(record.get("suspend", ())), tuple(record.get("resume", ()))
    return Run(record["tick"], record["ticks"], snapshot, *halts)

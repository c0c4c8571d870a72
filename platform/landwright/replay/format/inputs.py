"""inputs.jsonl: one snapshot for every tick, with equal neighbours on one line."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from landwright.base import canonical
from landwright.base.errors import InvalidInput
from landwright.engine.blame import Halt
from landwright.engine.params import Params
from landwright.engine.snapshot import IDLE, Snapshot
from landwright.engine.state.world import World
from landwright.engine.wishes.answer import Answer
from landwright.replay.format import records
from landwright.replay.format.records import Malformed

PART = "inputs.jsonl"

_new = tuple.__new__  # half the time of a named tuple's own
_MAX_CACHED_BYTES = 2**12
# Along a stroke only this head changes, so the rest is parsed and checked once.
_HEAD = re.compile(
    rb'\{"tick":([1-9]\d{0,6}|[1-6]\d{7}),"ticks":([1-9]\d{0,6})'
    rb'(?:,"targets":\[\[(0|[1-9]\d{0,3}),(0|[1-9]\d{0,3})\]\])?(?=[,}])'
)


class Run(NamedTuple):
    """The same snapshot on `ticks` ticks, the first of which is `tick`."""

    tick: int
    ticks: int
    snapshot: Snapshot
    fault: Halt | None = None
    """Why its deed was stopped. That might not happen again, so a replay skips the deed."""
    suspend: tuple[str, ...] = ()
    """The systems and listeners that were stopped in that way, on its first tick."""
    resume: tuple[str, ...] = ()
    """Those that are tried again from its first tick on. One may be in both."""

    @property
    def last(self) -> int:
        return self.tick + self.ticks - 1

    def begin(self, world: World) -> Snapshot:
        """Apply what was recorded of halts. Returns the snapshot to play."""
        if self.resume or self.suspend:
            world.suspended = tuple(sorted({*world.suspended} - {*self.resume} | {*self.suspend}))
        return IDLE if self.fault else self.snapshot

    def split(self, tick: int) -> tuple["Run", "Run"]:
        """The part before `tick`, and the part from it on."""
        before = tick - self.tick
        return self._replace(ticks=before), Run(
            tick, self.ticks - before, self.snapshot, self.fault
        )

    def joined(self, later: "Run") -> "Run | None":
        """One run for both, if that says the same."""
        same = (self.snapshot, self.fault) == (later.snapshot, later.fault)
        plain = not (later.suspend or later.resume)
        return self._replace(ticks=self.ticks + later.ticks) if same and plain else None


def encode(run: Run) -> bytes:
    s = run.snapshot
    targets = ",".join(f"[{x},{y}]" for x, y in s.targets)
    aim = f',"targets":[{targets}]' if targets else ""
    tail = _tail(s.held, s.pressed, s.released, s.verb, s.radius, s.params, *run[3:])
    answer = f',"answer":{canonical.dumps(s.answer.record())}' if s.answer else ""
    return f'{{"tick":{run.tick},"ticks":{run.ticks}{aim}{answer}{tail}\n'.encode()


@functools.lru_cache(maxsize=1024, typed=True)
def _tail(*values: Any) -> str:
    names = "held", "pressed", "released", "verb", "radius", "params", "fault", "suspend", "resume"
    given = {n: v for n, v in zip(names, values, strict=True) if v not in (None, (), Params.NONE)}
    return "," + canonical.dumps(canonical.plain(given, "it", -1))[1:] if given else "}"


def decode(line: bytes) -> Run:
    if len(line) > _MAX_CACHED_BYTES or not (head := _HEAD.match(line)):
        return _run(line)
    tick, ticks, x, y = head.groups()
    _, _, snapshot, fault, suspend, resume = _decode_tail(line[head.end() :], x is not None)
    if x is not None:
        held, pressed, released, _, verb, radius, params, answer = snapshot
        aim = ((int(x), int(y)),)
        snapshot = _new(Snapshot, (held, pressed, released, aim, verb, radius, params, answer))
    return _new(Run, (int(tick), int(ticks), snapshot, fault, suspend, resume))


def unbroken(lines: Iterable[bytes], covered: int, last: int) -> Iterator[bytes]:
    """The same lines, as long as they cover each tick after `covered`, to `last`, exactly once."""
    for line in lines:
        tick, ticks = _span(line)
        if tick <= covered:
            raise Malformed(f"{PART} has two inputs for tick {tick:,}.")
        if tick > covered + 1:
            raise _gap(covered + 1)
        if (covered := covered + ticks) > last:
            raise Malformed(f"{PART} goes on past the last tick.")
        yield line
    if covered < last:
        raise _gap(covered + 1)


def _span(line: bytes) -> tuple[int, int]:
    """It checks all that `decode` does."""
    if len(line) > _MAX_CACHED_BYTES or not (head := _HEAD.match(line)):
        return _run(line)[:2]
    _decode_tail(line[head.end() :], head[3] is not None)
    return int(head[1]), int(head[2])


def _gap(tick: int) -> Malformed:
    return Malformed(f"{PART} has no input for tick {tick:,}.")


@functools.lru_cache(maxsize=1024)
def _decode_tail(tail: bytes, aimed: bool) -> Run:
    return _run(b'{"tick":1,"ticks":1' + b',"targets":[]' * aimed + tail)


def _run(line: bytes) -> Run:
    where = f"a line of {PART}"
    record = records.checked(records.parse(line, where), "inputs", where)
    try:
        params = Params(record.get("params", {}))
        answer = Answer.of_record(record["answer"]) if "answer" in record else None
    except InvalidInput as error:
        raise Malformed(f"{where}: {error}") from None
    held, pressed, released = (tuple(record.get(n, ())) for n in ("held", "pressed", "released"))
    targets = tuple((x, y) for x, y in record.get("targets", ()))
    verb, radius = record.get("verb"), record.get("radius")
    snapshot = Snapshot(held, pressed, released, targets, verb, radius, params, answer)
    halts = record.get("fault"), tuple(record.get("suspend", ())), tuple(record.get("resume", ()))
    return Run(record["tick"], record["ticks"], snapshot, *halts)

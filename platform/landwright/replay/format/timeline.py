"""timeline.jsonl: the deeds and steps that were done, and checkpoints of the world between them."""

import functools
import re
from dataclasses import asdict
from typing import Any

from landwright.base import canonical
from landwright.base.errors import InvalidInput
from landwright.engine.rules.receipt import (
    AnyReceipt,
    Receipt,
    StepReceipt,
    WishReceipt,
    receipt_of,
)
from landwright.engine.state.world import Checkpoint
from landwright.replay.format import records
from landwright.replay.format.limits import MAX_LINE_BYTES

PART = "timeline.jsonl"

_MAX_CACHED_BYTES = 2**12
_HEAD = re.compile(
    rb'\{("system":"[^"]*",)?"tick":(?:[1-9]\d{0,6}|[1-6]\d{7})'
    rb'(?(1)|,"at":\[(?:0|[1-9]\d{0,3}),(?:0|[1-9]\d{0,3})\]),"digest":"[0-9a-f]{8}"'
)
_TICK = re.compile(rb'\{(?:"system":"[^"]*",)?"tick":(\d{1,9}),')
_WISH_KEYS = (
    "tick",
    "wish",
    "adjudicator",
    "outcome",
    "narration",
    "size",
    "proposed",
    "dice",
    "check",
)


def line_of(done: AnyReceipt) -> bytes:
    match done:
        case Receipt():
            text = _deed_text(done)
        case WishReceipt():
            text = _wish_text(done)
        case StepReceipt(tick, system, _, digest):
            text = f'{{"system":"{system}","tick":{tick},"digest":"{digest}"{_shown(done)}}}'
    return f"{text}\n".encode()


def _deed_text(deed: Receipt) -> str:
    # What changes comes first, so that compression finds the rest in one piece.
    x, y = deed.at
    more = (f',"line":{canonical.dumps(deed.line)}' if deed.line else "") + _shown(deed)
    return (
        f'{{"tick":{deed.tick},"at":[{x},{y}],"digest":"{deed.digest}","verb":"{deed.verb}",'
        f'"radius":{deed.radius},"params":{deed.params.text},"cost":{deed.cost}{more}}}'
    )


def _shown(done: Receipt | StepReceipt) -> str:
    rolls = f',"rolls":{canonical.dumps(list(map(asdict, done.rolls)))}' if done.rolls else ""
    return rolls + (f',"said":{canonical.dumps(done.said)}' if done.said else "")


def _wish_text(wish: WishReceipt) -> str:
    fields = wish.to_json()
    head = ",".join(f'"{key}":{canonical.dumps(fields[key])}' for key in _WISH_KEYS)
    return f'{{{head},"tried":[{",".join(map(_deed_text, wish.tried))}]}}'


def checkpoint_line(checkpoint: Checkpoint, final: bool = False) -> bytes:
    record = checkpoint._asdict() | ({"final": True} if final else {})
    return canonical.dumps(record).encode() + b"\n"


def parse(line: bytes) -> dict[str, Any]:
    where = f"a line of {PART}"
    return records.checked(records.parse(line, where), "timeline", where)


def checked(line: bytes) -> bytes:
    """The same line, if `parse` would take it. Along a stroke only the head is new."""
    if len(line) < _MAX_CACHED_BYTES and (head := _HEAD.match(line)):
        _check_tail(head[1] or b"", line[head.end() :])
    elif len(line) > MAX_LINE_BYTES or not parse(line):
        raise records.Malformed(f"a line of {PART} is too long.")
    return line


@functools.lru_cache(maxsize=1024)
def _check_tail(system: bytes, tail: bytes) -> None:
    head = b'{%b"tick":1' % system if system else b'{"tick":1,"at":[0,0]'
    parse(head + b',"digest":"00000000"' + tail)


def deed_in(line: bytes) -> Receipt | WishReceipt | None:
    """For a line of any file."""
    record = parse(line)
    try:
        found = None if "world" in record else receipt_of(record)
    except InvalidInput as error:
        raise records.Malformed(f"a line of {PART}: {error}") from None
    return None if isinstance(found, StepReceipt) else found


def tick_of(line: bytes) -> int:
    """For a line of any file."""
    return int(quick[1] if (quick := _TICK.match(line)) else parse(line)["tick"])


def is_deed(line: bytes) -> bool:
    """For lines that this module wrote."""
    return line.startswith(b'{"tick"')


def is_checkpoint(line: bytes) -> bool:
    """For lines that this module wrote."""
    return line.startswith((b'{"layers"', b'{"final"'))


def receipt_in(line: bytes) -> AnyReceipt:
    """For lines that this module wrote."""
    return receipt_of(canonical.loads(line))

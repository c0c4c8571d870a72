"""timeline.jsonl: the committed deeds and steps, with checkpoints of the world between them."""

import functools
import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from landwright.base import canonical
from landwright.base.errors import InvalidInput
from landwright.engine import texts
from landwright.engine.rules.receipt import Receipt, StepReceipt, WishReceipt, receipt_of
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.ticks import Result
from landwright.replay.format import validation
from landwright.replay.format.limits import MAX_LINE_BYTES

PART = "timeline.jsonl"
_MAX_CACHED_BYTES = 2**12
_WISH_KEYS = "tick wish adjudicator outcome narration size proposed dice check".split()  # noqa: SIM905

# As in inputs.py, only this head changes during a stroke, or between the steps of a system.
_HEAD = re.compile(
    rb'\{("system":"[^"]*",)?"tick":([1-9]\d{0,6}|[1-6]\d{7})'
    rb'(?(1)|,"at":\[(0|[1-9]\d{0,3}),(0|[1-9]\d{0,3})\]),"digest":"([0-9a-f]{8})"'
)


def encode(result: Result) -> bytes:
    if type(result) is Receipt:
        return f"{_deed_text(result)}\n".encode()
    match result:
        case StepReceipt(tick, system, _, digest):
            more = _rolls_and_messages(result)
            text = f'{{"system":"{system}","tick":{tick},"digest":"{digest}"{more}}}'
        case WishReceipt():
            text = _wish_text(result)
        case Checkpoint(tick, world, parts, final):
            ending = {"final": True} if final else {}
            text = canonical.dumps({"tick": tick, "world": world, **parts, **ending})
    return f"{text}\n".encode()


def decode(line: bytes) -> Result:
    """Raises Malformed."""
    if len(line) > _MAX_CACHED_BYTES or not (head := _HEAD.match(line)):
        return _result(line)
    system, tick, x, y, digest = head.groups()
    template = _decode_tail(system or b"", line[head.end() :])
    if system:
        return tuple.__new__(
            StepReceipt, (int(tick), *template[1:3], digest.decode(), *template[4:])
        )
    fields = (
        int(tick),
        template[1],
        (int(x), int(y)),
        *template[3:7],
        digest.decode(),
        *template[8:],
    )
    return tuple.__new__(Receipt, fields)


def to_json(line: bytes) -> dict[str, Any]:
    """A line as checked JSON, for showing how two timelines differ."""
    where = f"a line of {PART}"
    if len(line) > MAX_LINE_BYTES:
        raise validation.Malformed(f"{where} is too long.")
    return validation.checked(validation.parse(line, where), "timeline", where)


def checkpoint_of(fields: Mapping[str, Any]) -> Checkpoint:
    parts = {sort: hashes for sort, hashes in fields.items() if isinstance(hashes, dict)}
    return Checkpoint(fields["tick"], fields["world"], parts, "final" in fields)


def _deed_text(deed: Receipt) -> str:
    # The fields that vary come first, so that the rest compresses as one repeated string.
    tick, verb, (x, y), radius, params, _, cost, digest, rolls, said, line, _, _, _ = deed
    more = f',"line":{canonical.dumps(line)}' if line else ""
    if rolls or said:
        more += _rolls_and_messages(deed)
    return (
        f'{{"tick":{tick},"at":[{x},{y}],"digest":"{digest}","verb":"{verb}",'
        f'"radius":{radius},"params":{params.text},"cost":{cost}{more}}}'
    )


def _rolls_and_messages(done: Receipt | StepReceipt) -> str:
    rolls = f',"rolls":{canonical.dumps(list(map(asdict, done.rolls)))}' if done.rolls else ""
    if not done.said:
        return rolls
    return f'{rolls},"said":{canonical.dumps(list(map(texts.to_json, done.said)))}'


def _wish_text(wish: WishReceipt) -> str:
    fields = wish.to_json()
    head = ",".join(f'"{key}":{canonical.dumps(fields[key])}' for key in _WISH_KEYS)
    return f'{{{head},"tried":[{",".join(map(_deed_text, wish.tried))}]}}'


@functools.lru_cache(maxsize=1024)
def _decode_tail(system: bytes, tail: bytes) -> tuple[Any, ...]:
    head = b'{%b"tick":1' % system if system else b'{"tick":1,"at":[0,0]'
    return _result(head + b',"digest":"00000000"' + tail)


def _result(line: bytes) -> Result:
    fields = to_json(line)
    try:
        return checkpoint_of(fields) if "world" in fields else receipt_of(fields)
    except (InvalidInput, TypeError, ValueError) as error:
        raise validation.Malformed(f"a line of {PART}: {error}") from None

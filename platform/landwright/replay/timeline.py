"""timeline.jsonl: the deeds that were done, and checkpoints of the world between them."""

from dataclasses import asdict
from typing import Any

from landwright import canonical
from landwright.engine.receipt import AnyReceipt, Receipt, WishReceipt, receipt_of
from landwright.engine.world import Checkpoint
from landwright.replay import records

PART = "timeline.jsonl"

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


def deed_line(deed: AnyReceipt) -> bytes:
    text = _wish_text(deed) if isinstance(deed, WishReceipt) else _deed_text(deed)
    return f"{text}\n".encode()


def _deed_text(deed: Receipt) -> str:
    # What changes comes first, so that compression finds the rest in one piece.
    x, y = deed.at
    rolls = f',"rolls":{canonical.dumps(list(map(asdict, deed.rolls)))}' if deed.rolls else ""
    return (
        f'{{"tick":{deed.tick},"at":[{x},{y}],"digest":"{deed.digest}","verb":"{deed.verb}",'
        f'"radius":{deed.radius},"params":{deed.params.text},"cost":{deed.cost}{rolls}}}'
    )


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


def is_deed(line: bytes) -> bool:
    """For lines that this module wrote."""
    return line.startswith(b'{"tick"')


def receipt_in(line: bytes) -> AnyReceipt:
    """For lines that this module wrote."""
    return receipt_of(canonical.loads(line))

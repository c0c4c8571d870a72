"""timeline.jsonl: the deeds that were done, and checkpoints of the world between them."""

from typing import Any

from landwright import canonical
from landwright.engine.params import Params
from landwright.engine.receipt import Receipt
from landwright.engine.world import Checkpoint
from landwright.replay import records

PART = "timeline.jsonl"


def deed_line(deed: Receipt) -> bytes:
    # What changes comes first, so that compression finds the rest in one piece.
    x, y = deed.at
    return (
        f'{{"tick":{deed.tick},"at":[{x},{y}],"digest":"{deed.digest}","verb":"{deed.verb}",'
        f'"radius":{deed.radius},"params":{deed.params.text},"cost":{deed.cost}}}\n'
    ).encode()


def checkpoint_line(checkpoint: Checkpoint, final: bool = False) -> bytes:
    record = checkpoint._asdict() | ({"final": True} if final else {})
    return canonical.dumps(record).encode() + b"\n"


def parse(line: bytes) -> dict[str, Any]:
    where = f"a line of {PART}"
    return records.checked(records.parse(line, where), "timeline", where)


def is_deed(line: bytes) -> bool:
    """For lines that this module wrote."""
    return line.startswith(b'{"tick"')


def receipt_of(line: bytes) -> Receipt:
    """For lines that this module wrote."""
    deed = canonical.loads(line)
    deed.update(at=tuple(deed["at"]), params=Params(deed["params"]))
    return Receipt(outcome="done", **deed)

"""The table of what a worker can be asked, and of what it may reply.

A worker serves a request with its method of the same name. Mod code can write to the worker's
pipe, so the host checks every reply against this table and `schemas/replies.json`.
"""

from typing import NamedTuple

from landwright.base import documents
from landwright.engine.constants import CHECKPOINT_TICKS
from landwright.replay.format.limits import MAX_TICKS
from landwright.worker.protocol import Packet

_MANY = 2 * MAX_TICKS // CHECKPOINT_TICKS
_ENDINGS = "done", "halted", "mod_fault", "invalid_input"
"""One of these follows the replies to every request."""


class Request(NamedTuple):
    reply: str = ""
    """The kind of its replies, if it has any: a key of `schemas/replies.json`."""
    counts: range = range(1, 2)
    """How many replies it may have."""
    patience: int = 1
    """How many times the usual time limit mod code gets."""


REQUESTS = {
    # A simulation: worker/__main__.py
    "load": Request("catalog", patience=4),
    "begin": Request("delta", patience=12),
    "restore": Request(),
    "apply": Request(),
    "play": Request("stretch", range(1, _MANY)),
    "preview": Request("receipt"),
    "quote": Request("costs"),
    "query": Request("readings"),
    # Adjudicators: worker/__main__.py too
    "load_adjudicators": Request("adjudicators", patience=4),
    "judge": Request("answer", range(2)),
    # The lab: lab/check/worker.py
    "set_mods": Request(),
    "set_origin": Request(),
    "describe": Request("description", patience=4),
    "try_adjudicators": Request(patience=4),
    "run_trial": Request("observations", range(1, _MANY)),
    "sample": Request("samples"),
    "last_world": Request("delta"),
}


def check_reply(request: str, reply: Packet, earlier: int) -> None:
    """Raises ValueError unless it has the right kind and shape, after `earlier` other replies."""
    kind, counts, _ = REQUESTS[request]
    if reply.kind in _ENDINGS:
        expected = reply.kind != "done" or not kind or earlier in counts
    else:
        expected = reply.kind == kind and earlier + 1 in counts
    if not expected or documents.complaint({reply.kind: reply.data}, documents.schema("replies")):
        raise ValueError("the request has no such reply")

"""The table of the requests that a worker serves, and of the replies that each may get.

A worker serves a request with its method of the same name. Mod code can write to the worker's
pipe, so the host checks every reply against this table and `schemas/replies.json`.
"""

from typing import NamedTuple

from landwright.base import documents
from landwright.engine.constants import CHECKPOINT_TICKS
from landwright.replay.format.limits import MAX_TICKS
from landwright.worker.protocol import Packet

_MAX_REPLIES = 2 * MAX_TICKS // CHECKPOINT_TICKS
_ENDINGS = "done", "halted", "mod_fault", "invalid_input"
"""One of these follows the replies to every request."""


class Request(NamedTuple):
    reply: str = ""
    """The kind of its replies, if it has any: a key of `schemas/replies.json`."""
    counts: range = range(1, 2)
    """How many replies it may have."""
    timeout_factor: int = 1
    """The usual time limit for mod code is multiplied by this."""


REQUESTS = {
    # A simulation: worker/__main__.py
    "load": Request("catalog", timeout_factor=4),
    "begin": Request("first_state", timeout_factor=12),
    "restore": Request(),
    "apply": Request(),
    "play": Request("stretch", range(1, _MAX_REPLIES)),
    "preview": Request("receipt"),
    "quote": Request("quotes"),
    "query": Request("readings"),
    "trace": Request(),
    "take_writes": Request("writes", range(_MAX_REPLIES)),
    "take_timings": Request("timings"),
    # Adjudicators: worker/__main__.py too
    "load_adjudicators": Request("adjudicators", timeout_factor=4),
    "judge": Request("answer", range(2)),
    # The lab: lab/check/worker.py
    "set_mods": Request(),
    "set_origin": Request(),
    "describe": Request("description", timeout_factor=4),
    "outline": Request("outline", timeout_factor=4),
    "try_adjudicators": Request(timeout_factor=4),
    "run_trial": Request("observations", range(1, _MAX_REPLIES)),
    "study_growth": Request("observations", range(_MAX_REPLIES)),
    "sample": Request("samples"),
    "last_world": Request("delta"),
    "take_cues": Request("cues"),
    # The deep checks: lab/deep/worker.py, and pytest_worker.py
    "begin_long": Request(timeout_factor=12),
    "play_long": Request("observations", range(_MAX_REPLIES)),
    "study_limits": Request("observations", range(_MAX_REPLIES)),
    "put_wishes": Request("observations", range(_MAX_REPLIES), timeout_factor=4),
    "take_tally": Request("tally"),
    "run_tests": Request("tests", timeout_factor=24),
    # Art: art/decoding/worker.py
    "decode_glyphs": Request("art", timeout_factor=4),
    "decode_model": Request("art", timeout_factor=4),
    "decode_picture": Request("art", timeout_factor=4),
    "decode_sound": Request("art", timeout_factor=4),
}


def check_reply(request: str, reply: Packet, earlier: int) -> None:
    """Raise ValueError unless `reply` is valid for `request` after `earlier` other replies."""
    kind, counts, _ = REQUESTS[request]
    if reply.kind in _ENDINGS:
        expected = reply.kind != "done" or not kind or earlier in counts
    else:
        expected = reply.kind == kind and earlier + 1 in counts
    if not expected or documents.complaint({reply.kind: reply.data}, documents.schema("replies")):
        raise ValueError("the request has no such reply")

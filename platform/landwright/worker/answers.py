"""What a worker may answer. Mod code can write to its pipe, so the host believes none of it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from landwright.base import documents
from landwright.base.errors import InvalidInput
from landwright.engine.constants import CHECKPOINT_TICKS
from landwright.engine.state.origin import Recipe
from landwright.engine.state.world import Block, World
from landwright.replay.format import records
from landwright.replay.format.limits import MAX_TICKS
from landwright.replay.format.records import Malformed
from landwright.worker import protocol
from landwright.worker.protocol import Packet

_MANY = 2 * MAX_TICKS // CHECKPOINT_TICKS
_ENDINGS = "done", "halted", "mod_fault", "invalid_input"
_EXPECTED = {
    "load": ("catalog", 1, 1),
    "begin": ("world", 1, 1),
    "play": ("stretch", 1, _MANY),
    "preview": ("receipt", 1, 1),
    "quote": ("costs", 1, 1),
    "read": ("readings", 1, 1),
    "load_adjudicators": ("adjudicators", 1, 1),
    "judge": ("answer", 0, 1),
    "describe": ("description", 1, 1),
    "try": ("events", 1, _MANY),
    "sample": ("samples", 1, 1),
    "show": ("world", 1, 1),
}
"""By request, the kind of its answers, and the least and most of them. Others get none."""


class Nonsense(Exception):
    pass


def check(request: str, answer: Packet, earlier: int) -> None:
    """Raises Nonsense unless it is of the right kind and shape, after so many `earlier` ones."""
    kind, least, most = _EXPECTED.get(request, ("", 0, 0))
    ending = answer.kind in _ENDINGS and (earlier >= least or answer.kind != "done")
    if not (ending or (answer.kind == kind and earlier < most)):
        raise Nonsense
    with reading():
        if documents.complaint({answer.kind: answer.data}, documents.schema("answers")):
            raise Nonsense
        if answer.kind in ("catalog", "description"):
            _check_catalog(answer.data.get("catalog", answer.data))


@contextmanager
def reading() -> Iterator[None]:
    """A block that turns an answer into the host's own types."""
    try:
        yield
    except (ValueError, TypeError, LookupError, RecursionError, InvalidInput, Malformed):
        raise Nonsense from None


def world_in(answer: Packet, like: Recipe | World) -> tuple[Mapping[str, Any], Sequence[Block]]:
    """The header and patches of a world with the same seed, size and mode as `like`."""
    with reading():
        header = records.checked(answer.data["header"], "state", "")
        if any(header[key] != getattr(like, key) for key in ("seed", "size", "creative")):
            raise Nonsense
        for layer, (left, top, right, bottom) in answer.data["patches"]:
            inside = left < right <= header["size"] and top < bottom <= header["size"]
            if not (inside and layer in header["layers"]):
                raise Nonsense
        return protocol.world_of(answer)


def _check_catalog(catalog: Mapping[str, Any]) -> None:
    looks = documents.schema("envelope")
    rules = {"$defs": looks["$defs"], **looks["properties"]["looks"]}
    if catalog["looks"] and documents.complaint(list(map(list, catalog["looks"].items())), rules):
        raise Nonsense
    for spec in (*catalog["verbs"], *catalog["generators"]):
        for name, declared in spec["params"].items():
            if documents.declaration_complaint(declared, name):
                raise Nonsense

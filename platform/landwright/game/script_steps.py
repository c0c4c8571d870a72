"""A script's TOML, read a piece at a time and kept packed, so that its length costs no memory."""

import itertools
import pickle
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from landwright.base import documents
from landwright.base.errors import InvalidInput

_PIECE_BYTES = 2**18


class Steps:
    def __init__(self) -> None:
        self._packed = bytearray()  # one block, since many small ones would pin the parser's litter
        self._ends = [0]

    def add(self, steps: list[Any]) -> None:
        self._packed += zlib.compress(pickle.dumps(steps), 1)
        self._ends.append(len(self._packed))

    def __iter__(self) -> Iterator[Any]:
        for start, end in itertools.pairwise(self._ends):
            yield from pickle.loads(zlib.decompress(self._packed[start:end]))


def read_steps(lines: Iterator[bytes], name: str) -> tuple[dict[str, Any], Steps]:
    """The other keys, and the steps."""
    table, steps, pieces, passed = dict[str, Any](), Steps(), _pieces(lines), 0
    for piece in pieces:
        try:
            found = documents.parse_toml(piece, name)
        except InvalidInput:
            # The cut may lie inside a long string. If not, this gives the line's real number.
            found = documents.parse_toml(b"".join([b"\n" * passed, piece, *pieces]), name)
        if isinstance(found.get("step"), list):
            steps.add(found.pop("step"))
        for key in sorted(found.keys() & table.keys()):
            raise InvalidInput(f"{name} has '{key}' in two places. Put it all above the steps.")
        table |= found
        passed += piece.count(b"\n")
    return table, steps


def _pieces(lines: Iterable[bytes]) -> Iterator[bytes]:
    piece = bytearray()
    for line in lines:
        if len(piece) > _PIECE_BYTES and line.strip() == b"[[step]]":
            yield bytes(piece)
            piece.clear()
        piece += line
    yield bytes(piece)

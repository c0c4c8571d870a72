"""The home's files of pins and revocations. They are no cache, so a damaged one is an error."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from landwright.base import documents
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput, Untrusted

_LOCK_TIMEOUT_S = 60

Row = dict[str, Any]


class Ledger(NamedTuple):
    path: Path
    schema: str
    if_deleted: str
    """What the player loses by deleting it, and how to get that back."""

    def read(self) -> list[Row]:
        with documents.reading(self.path):
            if not self.path.exists():
                return []
            data = self.path.read_bytes()
        try:
            table = json.loads(data)
        except (ValueError, RecursionError):
            table = None
        if documents.complaint(table, documents.schema(self.schema)):
            raise Untrusted(
                f"{self.path} is damaged, so nothing was done. Restore it from a backup, or "
                f"delete it. {self.if_deleted}"
            )
        return list(table[self.schema])

    @contextmanager
    def changing(self) -> Iterator[list[Row]]:
        """The rows, to change in place. It has its own lock, as an install may hold the home's."""
        from filelock import FileLock, Timeout  # slow to import, and most commands only read

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_TIMEOUT_S):
                before = self.read()
                yield (rows := list(before))
                if rows != before:
                    with atomic_file(self.path, overwrite=True) as stream:
                        stream.write(json.dumps({"format": 1, self.schema: rows}).encode())
        except Timeout:
            raise InvalidInput(f"Another Landwright is changing {self.path}. Try again.") from None
        except OSError as error:
            raise InvalidInput(
                f"{self.path} could not be changed: {error.strerror}. Make its folder writable."
            ) from None

"""A mod's files by path. Each is held in memory, or else read on use and checked by its hash."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from landwright.base.errors import InvalidInput, UnservedFile

LARGE_BYTES = 2**20
"""A mod with more than this is large: all but its code is left unread until it is wanted."""

Chunks = Callable[[], Iterable[bytes]]

_ADVICE = "Put it back or install the mod again, and try again."


@dataclass
class Deferred:
    """A file that is not in memory."""

    sha256: str
    size: int
    chunks: Chunks
    """These never end without an error, unless they are the bytes that were hashed."""
    private: bool = False
    """Whether it is read from a copy that no other program can change."""


class Files(Mapping[str, bytes]):
    """Any thread may read a file. One that is no longer as it was hashed raises InvalidInput."""

    def __init__(self, entries: Mapping[str, bytes | Deferred]) -> None:
        self.entries = entries

    def __getitem__(self, path: str) -> bytes:
        return b"".join(self.chunks(path))

    def __contains__(self, path: object) -> bool:
        return path in self.entries

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def __eq__(self, other: object) -> bool:
        return self.hashes == other.hashes if isinstance(other, Files) else super().__eq__(other)

    def __or__(self, more: Mapping[str, bytes]) -> "Files":
        return Files({**self.entries, **(more.entries if isinstance(more, Files) else more)})

    def __reduce__(self) -> tuple[type["Files"], tuple[dict[str, bytes]]]:
        """A pickle holds every byte, as it may go to another machine."""
        return Files, (dict(self),)

    @cached_property
    def hashes(self) -> dict[str, str]:
        return {
            path: hashlib.sha256(one).hexdigest() if isinstance(one, bytes) else one.sha256
            for path, one in self.entries.items()
        }

    @cached_property
    def paths(self) -> dict[str, str]:
        """By hash, a file that has it."""
        return {sha256: path for path, sha256 in self.hashes.items()}

    @cached_property
    def sizes(self) -> dict[str, int]:
        entries = self.entries.items()
        return {path: len(one) if isinstance(one, bytes) else one.size for path, one in entries}

    @cached_property
    def large(self) -> bool:
        return sum(self.sizes.values()) > LARGE_BYTES

    def only(self, wanted: Callable[[str], bool]) -> "Files":
        return Files({path: one for path, one in self.entries.items() if wanted(path)})

    def in_memory(self) -> "Files":
        return self.only(lambda path: isinstance(self.entries[path], bytes))

    def chunks(self, path: str) -> Iterable[bytes]:
        """A file in pieces. They cannot be trusted until they have ended without an error."""
        return [one] if isinstance(one := self.entries[path], bytes) else one.chunks()

    def serve(self, path: str) -> bytes:
        """A file for running mod code, which is not at fault if it cannot be had."""
        try:
            return self[path]
        except InvalidInput as error:
            raise UnservedFile(str(error)) from None


def checked(chunks: Chunks, sha256: str, name: str) -> Iterator[bytes]:
    """The chunks of the file called `name`, and then an error unless they have this hash."""
    digest = hashlib.sha256()
    try:
        for chunk in chunks():
            digest.update(chunk)
            yield chunk
    except OSError as error:
        raise InvalidInput(f"{name} can no longer be read: {error.strerror}. {_ADVICE}") from None
    if digest.hexdigest() != sha256:
        raise changed_error(name)


def changed_error(name: str) -> InvalidInput:
    return InvalidInput(f"{name} has changed since its mod was read. {_ADVICE}")

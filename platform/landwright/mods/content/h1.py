"""A mod's normalised files and their `h1` hash. Changing a rule here needs a new hash name."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import PurePosixPath
from typing import NamedTuple

from landwright.base.errors import InvalidInput
from landwright.mods.content.encoding import to_utf8
from landwright.mods.content.files import Chunks, Deferred, Files, checked

MANIFEST = "mod.toml"
SIGNATURE = ".minisig"
"""The author's signature. `h1` leaves it out as junk, but it is kept as an unhashed file."""

TEXT_SUFFIXES = frozenset(
    {".cfg", ".csv", ".glsl", ".html", ".ini", ".json", ".jsonl", ".md", ".py", ".pyi", ".rst"}
    | {".svg", ".toml", ".tsv", ".txt", ".xml", ".yaml", ".yml"}
)
_JUNK = re.compile(
    r"\..*|__pycache__|__macosx|thumbs\.db|desktop\.ini|icon\r|#.*#|.*~"
    r"|.*\.(pyc|pyo|swp|swo|bak|orig|rej|egg-info)|.*:zone\.identifier",
    re.IGNORECASE | re.DOTALL,
)
_UNHASHED = re.compile(
    r"tests/.*|.*\.lw|(readme|licen[sc]e|changelog)([-.][^/]*)?(?<!\.py)", re.IGNORECASE | re.DOTALL
)
_NOT_PORTABLE = re.compile(
    r'[\x00-\x1f<>:"\\|?*\ud800-\udfff]|[ .](/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)',
    re.IGNORECASE,
)


def is_junk(name: str) -> bool:
    """Whether an operating system, editor or version control left this file or folder."""
    return _JUNK.fullmatch(name) is not None


def is_unhashed(path: str) -> bool:
    """Whether a file is installed with a mod but left out of its hash."""
    return path == SIGNATURE or _UNHASHED.fullmatch(path) is not None


def is_code(path: str) -> bool:
    """Whether loading a mod may need this hashed file, so that it is always in memory."""
    return path == MANIFEST or path.endswith(".py")


class Unread(NamedTuple):
    """A file that was found in a large mod."""

    chunks: Chunks
    stamp: str | None = None
    """What its hash may be remembered by."""


@dataclass(frozen=True)
class Content:
    """A mod's files, as they are hashed and as they are served to it."""

    files: Files
    unhashed: Files

    @classmethod
    def of(
        cls,
        found: Sequence[tuple[str, bytes | Unread]],
        place: str,
        digests: dict[str, tuple[str, int]] | None = None,
    ) -> "Content":
        """Normalise the files found in `place`. The caller has left out the junk.

        `digests` has the hash and size of some files by their stamps, and gains the others'.
        """
        _refuse_clashes(paths := [_clean_path(path) for path, _ in found], place)
        named = dict(zip(paths, (file for _, file in found), strict=True))
        files, unhashed = dict[str, bytes | Deferred](), dict[str, bytes | Deferred]()
        for path, file in sorted(named.items()):
            hashed = not is_unhashed(path)
            if isinstance(file, Unread) and (is_code(path) if hashed else _is_document(path)):
                file = b"".join(file.chunks())
            if isinstance(file, bytes):
                entry: bytes | Deferred = _clean_bytes(path, file) if hashed else file
            else:
                chunks = partial(_clean_chunks, path, file.chunks) if hashed else file.chunks
                entry = _deferred(chunks, f"{place}: '{path}'", file.stamp, digests)
            (files if hashed else unhashed)[path] = entry
        return cls(Files(files), Files(unhashed))

    @property
    def packed(self) -> Files:
        """The files for the mod's zip: all but saves outside tests/, with text normalised."""
        return self._with(lambda path: path.startswith("tests/") or not _is_save(path))

    @property
    def carried(self) -> Files:
        """The files that a save embeds: the hashed ones, and top-level ones such as LICENSE."""
        return self._with(_is_document)

    @property
    def file_hashes(self) -> dict[str, str]:
        return self.files.hashes

    @property
    def sizes(self) -> dict[str, int]:
        """The length of each hashed file, in bytes. This reads none of them."""
        return self.files.sizes

    @cached_property
    def hash(self) -> str:
        return h1(self.file_hashes)

    def _with(self, wanted: Callable[[str], bool]) -> Files:
        return self.files | {
            path: to_utf8(data) if "/" not in path and "." not in path else _clean_bytes(path, data)
            for path, data in self.unhashed.only(wanted).items()
        }


def h1(file_hashes: Mapping[str, str]) -> str:
    listing = "".join(f"{file_hashes[path]}  {path}\n" for path in sorted(file_hashes))
    return "h1:" + hashlib.sha256(listing.encode(errors="surrogatepass")).hexdigest()


def _clean_path(path: str) -> str:
    return MANIFEST if path.lower() == MANIFEST else unicodedata.normalize("NFC", path)


def _is_save(path: str) -> bool:
    return path.lower().endswith(".lw")


def _is_document(unhashed: str) -> bool:
    return "/" not in unhashed and not _is_save(unhashed)


def _is_text(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in TEXT_SUFFIXES


def _clean_bytes(path: str, data: bytes) -> bytes:
    return to_utf8(data) if _is_text(path) else data


def _clean_chunks(path: str, chunks: Chunks) -> Iterable[bytes]:
    return [to_utf8(b"".join(chunks()))] if _is_text(path) else chunks()


def _deferred(
    chunks: Chunks, name: str, stamp: str | None, digests: dict[str, tuple[str, int]] | None
) -> Deferred:
    if stamp and digests and stamp in digests:
        sha256, size = digests[stamp]
    else:
        digest, size = hashlib.sha256(), 0
        for chunk in chunks():
            digest.update(chunk)
            size += len(chunk)
        sha256 = digest.hexdigest()
        if stamp and digests is not None:
            digests[stamp] = sha256, size
    return Deferred(sha256, size, partial(checked, chunks, sha256, name))


def _folders_of(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield f"{path}/"


def _refuse_clashes(paths: list[str], place: str) -> None:
    """A mod must unpack to the same files on every system."""
    seen: dict[str, str] = {}
    for path in sorted(paths):
        if _NOT_PORTABLE.search(path):
            raise InvalidInput(f"{place}: not every system can store {path!r}. Rename it.")
        for name in (*_folders_of(path), path):
            key = name.rstrip("/").casefold()
            if key in seen and (seen[key] != name or name == path):
                raise InvalidInput(
                    f"{place}: '{seen[key]}' and '{name}' are one name on Windows and macOS. "
                    "Rename or delete one of them."
                )
            seen[key] = name

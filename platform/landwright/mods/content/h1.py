"""A mod's normalised files and their `h1` hash. Changing a rule here needs a new hash name."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from landwright.base.errors import InvalidInput
from landwright.mods.content.encoding import to_utf8

MANIFEST = "mod.toml"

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
    return _UNHASHED.fullmatch(path) is not None


@dataclass(frozen=True)
class Content:
    """A mod's files, as they are hashed and as they are served to it."""

    files: Mapping[str, bytes]
    unhashed: Mapping[str, bytes]

    @classmethod
    def of(cls, found: list[tuple[str, bytes]], place: str) -> "Content":
        """Normalise the files found in `place`. The caller has left out the junk."""
        named = [(_clean_path(path), data) for path, data in found]
        _refuse_clashes([path for path, _ in named], place)
        files = {path: _clean_bytes(path, data) for path, data in named if not is_unhashed(path)}
        unhashed = {path: data for path, data in named if is_unhashed(path)}
        return cls(dict(sorted(files.items())), dict(sorted(unhashed.items())))

    @property
    def packed(self) -> dict[str, bytes]:
        """The files for the mod's zip: all but saves outside tests/, with text normalised."""
        unhashed = {
            path: to_utf8(data) if "/" not in path and "." not in path else _clean_bytes(path, data)
            for path, data in self.unhashed.items()
            if path.startswith("tests/") or not path.lower().endswith(".lw")
        }
        return {**self.files, **unhashed}

    @property
    def carried(self) -> dict[str, bytes]:
        """The files that a save embeds: the hashed ones, and top-level ones such as LICENSE."""
        return {p: data for p, data in self.packed.items() if p in self.files or "/" not in p}

    @cached_property
    def file_hashes(self) -> dict[str, str]:
        return {path: hashlib.sha256(data).hexdigest() for path, data in self.files.items()}

    @cached_property
    def hash(self) -> str:
        return h1(self.file_hashes)


def h1(file_hashes: Mapping[str, str]) -> str:
    listing = "".join(f"{file_hashes[path]}  {path}\n" for path in sorted(file_hashes))
    return "h1:" + hashlib.sha256(listing.encode(errors="surrogatepass")).hexdigest()


def _clean_path(path: str) -> str:
    return MANIFEST if path.lower() == MANIFEST else unicodedata.normalize("NFC", path)


def _clean_bytes(path: str, data: bytes) -> bytes:
    return to_utf8(data) if PurePosixPath(path).suffix.lower() in TEXT_SUFFIXES else data


def _refuse_clashes(paths: list[str], place: str) -> None:
    """A mod must unpack to the same files on every system."""
    seen: dict[str, str] = {}
    for path in sorted(paths):
        if _NOT_PORTABLE.search(path):
            raise InvalidInput(f"{place}: not every system can store {path!r}. Rename it.")
        folders = [f"{folder}/" for folder in PurePosixPath(path).parents[:-1]]
        for name in (*folders, path):
            key = name.rstrip("/").casefold()
            if key in seen and (seen[key] != name or name == path):
                raise InvalidInput(
                    f"{place}: '{seen[key]}' and '{name}' are one name on Windows and macOS. "
                    "Rename or delete one of them."
                )
            seen[key] = name

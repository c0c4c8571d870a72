"""Finding the save in the file that a user named, which may have been zipped for mailing."""

import gzip
import stat
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from io import BufferedIOBase
from pathlib import Path
from typing import IO, BinaryIO

from landwright.base import advice, documents, lfs
from landwright.base.errors import DamagedFile, InvalidInput, LandwrightError
from landwright.base.span import CHUNK
from landwright.base.spool import spool
from landwright.mods.content import archive, roots
from landwright.mods.content.h1 import MANIFEST
from landwright.replay.format import envelope, inputs, limits, timeline

_OTHER_ARCHIVES = {
    "7z": (0, b"7z\xbc\xaf"),
    "RAR": (0, b"Rar!"),
    "xz": (0, b"\xfd7zXZ"),
    "bzip2": (0, b"BZh"),
    "tar": (257, b"ustar"),
}
_ALWAYS_IN_A_SAVE = envelope.PART, inputs.PART, timeline.PART
_A_MOD = "is a mod, not a save. Install it as a mod."


@contextmanager
def save_in(path: Path) -> Iterator[BinaryIO]:
    """The file itself, or a private copy of the one save inside it."""
    with _file(path) as file:
        inner = _gunzipped(path, file) if file.read(2) == archive.GZIP else _unzipped(path, file)
        with closing(inner or file) as stream:
            _refuse_other_kinds(path, stream)
            stream.seek(0)
            yield stream


def is_wrapper(path: Path) -> bool:
    """Whether the file is an archive around a save, which no save may then replace."""
    with suppress(LandwrightError), _file(path) as file:
        if file.read(2) == archive.GZIP or path.suffix.lower() == ".zip":
            return True
        return (zipped := _listed(file)) is not None and envelope.PART not in zipped.namelist()
    return False


def may_hold_a_save(path: Path) -> bool:
    return path.suffix.lower() in (".lw", ".gz") or zipfile.is_zipfile(path)


def parts_in(zipped: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By name. A save that was unzipped and zipped again may have them in a folder."""
    parts = {info.filename: info for info in zipped.infolist()}
    if envelope.PART not in parts and len(tops := _unpacked_saves(files := _files(zipped))) == 1:
        return {
            name.removeprefix(tops[0]): files[name] for name in files if name.startswith(tops[0])
        }
    return parts


@contextmanager
def _file(path: Path) -> Iterator[BinaryIO]:
    with documents.reading(path):
        if not (stat.S_ISREG(mode := path.stat().st_mode) or stat.S_ISDIR(mode)):
            raise InvalidInput(f"{path} is a pipe or a device. Give the name of a file.")
        if (path / envelope.PART).is_file():
            raise InvalidInput(
                f"{path} is a save that was unzipped. Open the file that it came from, or zip it."
            )
        if (path / MANIFEST).is_file():
            raise InvalidInput(f"{path} {_A_MOD}")
        stream = path.open("rb")
    with stream:
        yield stream


def _refuse_other_kinds(path: Path, stream: BinaryIO) -> None:
    stream.seek(0)
    if lfs.is_pointer(head := stream.read(lfs.MAX_BYTES)):
        raise DamagedFile(lfs.complaint(path))
    for kind, (start, mark) in _OTHER_ARCHIVES.items():
        if head.startswith(mark, start):
            raise DamagedFile(f"{path} is a {kind} archive. Unpack it, and open the save inside.")
    if path.suffix.lower() == ".toml" and not zipfile.is_zipfile(stream):
        raise DamagedFile(f"{path} {advice.A_SCRIPT()}")
    if path.suffix.lower() == ".lock" and not zipfile.is_zipfile(stream):
        raise InvalidInput(f"{path} {advice.A_LOCK_FILE()}")


def _gunzipped(path: Path, file: BinaryIO) -> BinaryIO:
    file.seek(0)
    with _unpacking(subject := f"{path} holds a gzipped file"), gzip.open(file) as inner:
        return _copy(inner, path, subject)


def _unzipped(path: Path, file: BinaryIO) -> BinaryIO | None:
    """None if it is no zip around a save. The reader then opens it, or says what is wrong."""
    if (zipped := _listed(file)) is None or {*_ALWAYS_IN_A_SAVE} & {*zipped.namelist()}:
        return None
    files = _files(zipped)
    unpacked, mods = _unpacked_saves(files), roots.in_zip(files)
    taken = *unpacked, *mods  # their .lw files are chapters and tests
    saves = [name for name in files if name.lower().endswith(".lw") and not name.startswith(taken)]
    if len(found := sorted([*saves, *unpacked])) > 1:
        raise DamagedFile(
            f"{path} holds {len(found):,} saves. Unzip it, and open one:{roots.listed_names(found)}"
        )
    if not found and mods:
        raise DamagedFile(f"{path} {_A_MOD}")
    if not found and (inner := archive.only_archive(files)):
        raise DamagedFile(f"{path} holds '{inner}'. Unzip it, and open that.")
    if not saves:
        return None
    info, subject = files[saves[0]], f"{path} holds the save '{roots.quoted_name(saves[0])}'"
    if info.flag_bits & 1:
        raise _unpack_it(subject, "has a password")
    if info.compress_type not in archive.ZIP_METHODS:
        raise _unpack_it(subject, "is compressed by a method that Landwright does not read")
    with _unpacking(subject), zipped.open(info) as member:
        return _copy(member, path, subject)


def _listed(file: BinaryIO) -> zipfile.ZipFile | None:
    with suppress(*archive.ZIP_ERRORS):
        if archive.listing_bytes(file) <= limits.MAX_LISTING_BYTES:
            return zipfile.ZipFile(file)
    return None


def _files(zipped: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Without the twin that macOS adds for each."""
    named = ((archive.member_name(info), info) for info in zipped.infolist())
    return {name: info for name, info in named if "/._" not in f"/{name}" and name[-1:] != "/"}


def _unpacked_saves(files: dict[str, zipfile.ZipInfo]) -> list[str]:
    places = (name.rpartition("/") for name in files)
    return sorted({f"{top}/" for top, _, last in places if top and last in _ALWAYS_IN_A_SAVE})


def _copy(inner: IO[bytes] | BufferedIOBase, path: Path, subject: str) -> BinaryIO:
    most, copy = limits.max_unwrapped_bytes(path.stat().st_size), spool()
    while chunk := inner.read(CHUNK):
        if copy.tell() + len(chunk) > most:
            raise _unpack_it(subject, "is too large to be opened from there")
        copy.write(chunk)
    return copy


def _unpack_it(subject: str, why: str) -> DamagedFile:
    return DamagedFile(f"{subject}, which {why}. Unpack it, and open that.")


@contextmanager
def _unpacking(subject: str) -> Iterator[None]:
    try:
        yield
    except archive.ZIP_ERRORS:
        raise DamagedFile(
            f"{subject}, which is damaged or cut off. Get another copy from whoever sent it."
        ) from None

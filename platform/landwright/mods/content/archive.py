"""Reading and writing a mod's files as a folder or a zip, within the size limits."""

import io
import os
import stat
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from landwright.base import advice, lfs
from landwright.base.documents import reading
from landwright.base.errors import InvalidInput
from landwright.base.span import CHUNK
from landwright.mods.content import hash_cache, roots
from landwright.mods.content.files import LARGE_BYTES, Files, changed_error
from landwright.mods.content.h1 import MANIFEST, SIGNATURE, Content, Unread, is_junk, is_unhashed
from landwright.mods.content.hash_cache import HashCache

MAX_BYTES = 256 * 2**20
MAX_ZIP_BYTES = MAX_BYTES + 2**24
MAX_FILES = 10_000
MAX_DEPTH = 32
MAX_PATH = 512
_MAX_LISTING_BYTES = 2**23  # zipfile takes seconds to read a longer central directory
# zipfile puts no bound on the memory that it uses to decompress the other methods.
GZIP = b"\x1f\x8b"
ZIP_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED

_Member = tuple[str, zipfile.ZipInfo]

# zipfile lets all of these escape from a damaged archive.
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


def read(source: Path, cache: HashCache | None = None) -> Content:
    """A folder or zip that a user named as a mod."""
    with reading(source):
        if source.suffix == ".lock":
            raise InvalidInput(f"{source} {advice.A_LOCK_FILE()}")
        if not source.is_dir():
            with source.open("rb") as stream:
                if source.name.lower().endswith((".lw", ".lw.gz")) and stream.read(2) == GZIP:
                    raise InvalidInput(f"{source} {advice.A_SAVE()}")
                return read_zip(stream, str(source))
        names = [entry.name for entry in source.iterdir() if not is_junk(entry.name)]
        if len(names) == 1 and (source / names[0] / MANIFEST).is_file():  # unzipping adds a folder
            raise InvalidInput(f"{source} is the folder around the mod. Give {source / names[0]}.")
        roots.require_manifest(names, str(source))
        return read_folder(source, cache)


def read_folder(folder: Path, cache: HashCache | None = None) -> Content:
    place, now_ns = str(folder), time.time_ns()
    with reading(folder):
        found = list(_walk(place, "", budget := _Budget(place)))
        if budget.bytes <= LARGE_BYTES:
            return Content.of([(path, _whole(file)) for path, file, _ in found], place)
        root, unread = folder.absolute(), []
        for path, _, status in found:
            chunks = partial(_file_chunks, root, path, status.st_size)
            unread.append((path, Unread(chunks, hash_cache.stamp(path, status, now_ns))))
        known = cache.digests(folder) if cache else {}
        digests = {stamp: known[stamp] for _, (_, stamp) in unread if stamp and stamp in known}
        content = Content.of(unread, place, digests)
    if cache and digests != known:
        cache.note_digests(folder, digests)
    return content


def read_zip(stream: BinaryIO, place: str, stays_open: bool = False) -> Content:
    """If the stream `stays_open` for as long as the mod is used, a large mod is left in it."""
    try:
        stream.seek(0)
        lfs.refuse_pointer(stream.read(lfs.MAX_BYTES), place)
        if listing_bytes(stream) > _MAX_LISTING_BYTES:
            raise InvalidInput(f"{place} is too large a zip. Unzip it, and give the mod's folder.")
        archive = zipfile.ZipFile(stream)
        inside = list(_of_the_mod(list(_members(archive, place)), place))
        if stays_open and sum(info.file_size for _, info in inside) > LARGE_BYTES:
            unread = [(path, Unread(partial(_zip_chunks, archive, info))) for path, info in inside]
            return Content.of(unread, place)
        return Content.of([(path, _unpacked(archive, info)) for path, info in inside], place)
    except ZIP_ERRORS as error:
        raise InvalidInput(
            f"{place} is not a readable zip ({error}). Give a mod's folder, or a whole zip of it."
        ) from None


def write_folder(content: Content, folder: Path) -> None:
    for path in (files := content.files | content.unhashed):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        with (folder / path).open("wb") as stream:
            stream.writelines(files.chunks(path))
            stream.flush()
            os.fsync(stream.fileno())


def pack(files: Files) -> bytes:
    write_zip(files, packed := io.BytesIO())
    return packed.getvalue()


def write_zip(files: Files, stream: BinaryIO) -> dict[str, int]:
    """A zip with the same bytes every time. It is not deflated, as zlib's builds differ.

    Returns where each file starts in the stream.
    """
    starts = {}
    with zipfile.ZipFile(stream, "w") as archive:
        for path in sorted(files):
            with archive.open(_zip_entry(path), "w") as member:
                starts[path] = stream.tell()
                member.writelines(files.chunks(path))
    return starts


def change_stamp(folder: Path | str, prefix: str = "") -> list[object]:
    """A cheap value that changes whenever a hashed file does. Files may vanish as it looks."""
    found: list[object] = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                path = prefix + entry.name + "/" * entry.is_dir(follow_symlinks=False)
                if is_junk(entry.name) or is_unhashed(path):
                    continue
                if path.endswith("/"):
                    found += change_stamp(entry.path, path)
                else:
                    status = os.stat(entry)  # noqa: PTH116  (on Windows, the entry's may be stale)
                    found.append((path, status.st_ino, status.st_size, status.st_mtime_ns))
    return found


def _zip_entry(name: str) -> zipfile.ZipInfo:
    """An entry that says nothing of when or where it was written."""
    info = zipfile.ZipInfo(name)
    info.create_system = 3
    info.external_attr = (stat.S_IFREG | 0o644) << 16
    return info


class _Budget:
    """Counts a mod's files against the limits, before they are read."""

    def __init__(self, place: str) -> None:
        self.place, self.files, self.bytes = place, 0, 0

    def admit(self, path: str, mode: int, size: int) -> None:
        self.files += 1
        self.bytes += size
        if stat.S_IFMT(mode) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise InvalidInput(
                f"{self.place}: '{path}' is a link or a device. A mod's links are never followed, "
                "so put a copy of the file or folder there."
            )
        if self.files > MAX_FILES or self.bytes > MAX_BYTES:
            raise _too_large(self.place)
        if path.count("/") >= MAX_DEPTH or len(path) > MAX_PATH:
            raise InvalidInput(
                f"{self.place}: '{path[:80]}...' is over {MAX_DEPTH} folders deep or "
                f"{MAX_PATH} characters long. Shorten it."
            )


def _too_large(place: str) -> InvalidInput:
    return InvalidInput(
        f"{place} is too large for a mod: the limits are {MAX_FILES:,} files and "
        f"{MAX_BYTES // 2**20} MiB. Move out what the mod does not need."
    )


def listing_bytes(stream: BinaryIO) -> int:
    """The size of a zip's central directory, as its end records give it."""
    stream.seek(max(stream.seek(0, os.SEEK_END) - 2**16 - 128, 0))
    tail = stream.read()
    if (end := tail.rfind(b"PK\5\6")) < 0:
        return 0
    if end >= 76 and tail[end - 76 : end - 72] == b"PK\6\6":  # zip64
        return int.from_bytes(tail[end - 36 : end - 28], "little")
    return int.from_bytes(tail[end + 12 : end + 16], "little")


def _walk(folder: str, prefix: str, budget: _Budget) -> Iterator[tuple[str, str, os.stat_result]]:
    """Each file's path in the mod, its path on the disk, and its status."""
    with os.scandir(folder) as entries:  # pathlib would double the time of `mod list`
        found = sorted(entries, key=lambda entry: entry.name)
    for entry in found:
        path = prefix + entry.name
        signature = path == SIGNATURE and entry.is_file()
        if (is_junk(entry.name) and not signature) or (entry.is_symlink() and _is_unneeded(path)):
            continue
        status = entry.stat(follow_symlinks=False)
        budget.admit(path, status.st_mode, status.st_size)
        if stat.S_ISDIR(status.st_mode):
            yield from _walk(entry.path, f"{path}/", budget)
        else:
            yield path, entry.path, status


def _is_unneeded(link: str) -> bool:
    """Whether the mod runs without it, as without a link to its repository's LICENSE or tests."""
    return is_unhashed(link) or is_unhashed(f"{link}/")


def _whole(file: str) -> bytes:
    with open(file, "rb") as stream:  # noqa: PTH123
        return stream.read()


def _file_chunks(folder: Path, path: str, size: int) -> Iterator[bytes]:
    """It may have become anything since it was found, so this neither waits nor reads on and on."""
    flags = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
    descriptor, left = os.open(folder / path, flags), size + 1
    try:
        while chunk := os.read(descriptor, min(left, CHUNK)):
            if not (left := left - len(chunk)):  # or a file that grew would be hashed cut short
                raise changed_error(f"{folder}: '{path}'")
            yield chunk
    finally:
        os.close(descriptor)


def _members(archive: zipfile.ZipFile, place: str) -> Iterator[_Member]:
    for info in archive.infolist():
        name = member_name(info)
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if name.startswith("/") or ".." in parts:
            raise InvalidInput(f"{place}: '{name}' leads out of the mod's folder. Zip it again.")
        named = parts[:-1] if parts[-1:] == [SIGNATURE] else parts
        if parts and not name.endswith("/") and not any(map(is_junk, named)):
            yield "/".join(parts), info


def _of_the_mod(members: list[_Member], place: str) -> Iterator[_Member]:
    """The members under the mod's root. No other is read, so no other counts against the limits."""
    root, budget = _root(members, place), _Budget(place)
    for name, info in members:
        path = name.removeprefix(root)
        if not name.startswith(root) or path.endswith(f"/{SIGNATURE}"):
            continue
        if _is_link(info) and _is_unneeded(path):
            continue
        budget.admit(path, info.external_attr >> 16, info.file_size)
        if info.compress_type not in ZIP_METHODS:
            raise InvalidInput(
                f"{place}: '{name}' is compressed by a method, such as bzip2 or LZMA, that "
                "Landwright does not read. Unzip it and give the folder, or zip it with Deflate."
            )
        yield path, info


def _root(members: list[_Member], place: str) -> str:
    paths = [path for path, _ in members]
    found = roots.in_zip(path for path, info in members if not _is_link(info)) or roots.in_zip(
        paths
    )
    if len(found) > 1:
        raise roots.several(place, found, "Unzip it, and give the folder of each")
    if not found:
        if any(path.lower().endswith(".lw") and "tests/" not in path for path in paths):
            raise InvalidInput(f"{place} {advice.A_SAVE()}")
        if inner := only_archive(paths):
            raise InvalidInput(f"{place} holds '{inner}'. Unzip it, and give that.")
        roots.require_manifest(paths, place)
    return found[0]


def _is_link(info: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(info.external_attr >> 16)


def only_archive(paths: Iterable[str]) -> str | None:
    """The name of a zip's one file, for a message, if that is an archive too."""
    match list(paths):
        case [path] if path.lower().endswith((".zip", ".gz")):
            return roots.quoted_name(path)
    return None


def member_name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & 0x800:  # macOS and Info-ZIP write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _unpacked(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(info.file_size + 1)  # a bound, in case the zip understates the size


def _zip_chunks(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    with archive.open(info) as member:
        while chunk := member.read(CHUNK):
            yield chunk

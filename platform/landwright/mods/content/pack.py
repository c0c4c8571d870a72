"""A private zip of a mod's files, which a running game reads in place of the mod's folder."""

import hashlib
from functools import cached_property, partial

from landwright.base.span import Span
from landwright.base.spool import spool
from landwright.mods.content import archive
from landwright.mods.content.files import Deferred, Files, checked
from landwright.mods.content.h1 import Content


class Pack:
    def __init__(self, files: Files) -> None:
        """Raises InvalidInput if a file has changed since it was hashed."""
        self.hashes, self.large = files.hashes, files.large
        self._starts = archive.write_zip(files, stream := spool())
        self.data = Span.of(stream)
        self.adopt(files)

    @cached_property
    def sha256(self) -> str:
        digest = hashlib.sha256()
        for chunk in self.data.chunks():
            digest.update(chunk)
        return digest.hexdigest()

    def adopt(self, files: Files) -> None:
        """Have these files, which are the same as the pack's, read from it from now on."""
        for path, one in files.entries.items():
            if isinstance(one, Deferred):
                copy = self.data.part(self._starts[path], one.size)
                name = f"The temporary copy of {path}"
                one.chunks, one.private = partial(checked, copy.chunks, one.sha256, name), True


def keep(files: Files) -> None:
    """Make these files outlast any change to their folder."""
    if any(isinstance(one, Deferred) and not one.private for one in files.entries.values()):
        Pack(files)


def keep_whole(content: Content) -> None:
    """`keep`, for a mod's unhashed files too."""
    keep(content.files | content.unhashed)

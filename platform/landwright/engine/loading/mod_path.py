"""A mod's hashed files as `importlib.resources` reads them, for libraries that ship data."""

import io
import os
import posixpath
from collections.abc import Iterator
from importlib.resources.abc import Traversable, TraversableResources
from typing import Any

from landwright.base.errors import UnservedFile
from landwright.engine.blame import Interruption
from landwright.mods.content.files import Files


class ModPath(Traversable):
    def __init__(self, files: Files, path: str) -> None:
        self._files, self._path = files, path

    @property
    def name(self) -> str:
        return posixpath.basename(self._path)

    def joinpath(self, *descendants: str | os.PathLike[str]) -> "ModPath":
        return ModPath(self._files, posixpath.normpath(posixpath.join(self._path, *descendants)))

    def iterdir(self) -> Iterator["ModPath"]:
        folder = posixpath.join(self._path, "")
        inside = (path.removeprefix(folder) for path in self._files if path.startswith(folder))
        return map(self.joinpath, sorted({path.partition("/")[0] for path in inside}))

    def is_dir(self) -> bool:
        return any(self.iterdir())

    def is_file(self) -> bool:
        return self._path in self._files

    def read_bytes(self) -> bytes:
        if not self.is_file():
            raise FileNotFoundError(f"the mod has no hashed file '{self._path}'")
        try:
            return self._files.serve(self._path)
        except UnservedFile as error:
            raise Interruption from error

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> str:
        return str(self.open("r", encoding, errors=errors).read())

    def open(self, mode: str = "r", encoding: str | None = None, **options: Any) -> Any:
        data = io.BytesIO(self.read_bytes())
        return data if "b" in mode else io.TextIOWrapper(data, encoding or "utf-8", **options)


class ModResources(TraversableResources):
    def __init__(self, folder: ModPath) -> None:
        self._folder = folder

    def files(self) -> ModPath:
        return self._folder

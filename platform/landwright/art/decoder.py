"""The host's end of the art worker. It is sent only files of the mod that a file belongs to."""

import posixpath
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from landwright.art import arrays
from landwright.art.arrays import Glyph, Mesh, Pixels, Samples
from landwright.art.files import ArtFile
from landwright.base import advice, lfs
from landwright.base.errors import InvalidInput
from landwright.base.text import shortened, suggestion
from landwright.engine.blame import Halted
from landwright.mods.content import h1
from landwright.mods.content.files import Files
from landwright.worker.connection import Decoded, WorkerProcess
from landwright.worker.process.child import ChildProcess
from landwright.worker.protocol import Body

ICON_SIDE, PICTURE_SIDE = 128, 2048
"""Larger icons, and larger pictures of any other sort, are shrunk to so many pixels."""

_MEMORY_MB = 2048

Art: TypeAlias = Mesh | Pixels | Samples


class Decoder:
    """Its worker starts with the first file, and again after a file has stopped it."""

    def __init__(self) -> None:
        self._worker: WorkerProcess | None = None
        self.read: list[str] = []
        """The paths that the last call read, or looked for."""

    def decode(self, file: ArtFile, files: Mapping[str, bytes]) -> Art:
        """`files` are its mod's. Raises InvalidInput, for `complaint` to word."""
        self.read = []
        blobs = [self._bytes(file.path, files, "it")]
        if file.kind == "sound":
            return self._ask("decode_sound", Body({}, blobs), arrays.decode_samples)
        if file.kind != "model":
            side = ICON_SIDE if file.kind == "icon" else PICTURE_SIDE
            request = Body({"side": side}, blobs)
            return self._ask("decode_picture", request, partial(arrays.decode_picture, side))
        terms = {"paths": self.read, "animations": file.animations}
        found = self._ask("decode_model", Body(terms, blobs), _mesh_or_needs)
        if isinstance(found, Mesh):
            return found
        for path in dict.fromkeys(found):
            blobs.append(self._bytes(path, files, f"it names {shortened(path, 200)}, which"))
        return self._ask("decode_model", Body(terms, blobs), arrays.decode_mesh)

    def glyphs(self, font: ArtFile, files: Files, characters: str) -> dict[str, Glyph]:
        """Those of the characters that the font has. It fails as `decode` does."""
        if files.sizes[font.path] > arrays.MAX_FONT_BYTES:
            limit = arrays.MAX_FONT_BYTES // 2**20
            raise InvalidInput(f"a font may have {limit} MB. Keep only the characters that you use")
        self.read = []
        request = Body({"characters": characters}, [self._bytes(font.path, files, "it")])
        return self._ask("decode_glyphs", request, partial(arrays.decode_glyphs, characters))

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.stop()

    def _bytes(self, path: str, files: Mapping[str, bytes], subject: str) -> bytes:
        self.read.append(path)
        if path in files:
            if (data := files[path]).startswith(lfs.START):
                raise InvalidInput(f"{subject} {advice.GIT_LFS()}")
            return data
        names = [part for part in path.split("/") if part != ".."]
        if h1.is_unhashed(path) or any(map(h1.is_junk, names)):
            raise InvalidInput(
                f"{subject} has a name that a mod's hash leaves out, so it cannot be used. "
                "Rename it, or move it into a folder such as art/"
            )
        if len(self.read) > 1:
            raise InvalidInput(f"{subject} is not in the mod. Copy it there, or export a .glb")
        alike = [one for one in files if posixpath.splitext(one)[1] == posixpath.splitext(path)[1]]
        hint = suggestion(path, alike) if alike else "Add it, or correct the path."
        raise InvalidInput(f"{subject} is not in the mod. {hint}".rstrip("."))

    def _ask(self, request: str, body: Body, decode: Callable[[Body], Decoded]) -> Decoded:
        module = "landwright.art.decoding.worker"
        self._worker = self._worker or WorkerProcess(
            ChildProcess(module=module, quiet=True, memory_mb=_MEMORY_MB)
        )
        try:
            (found,) = self._worker.ask(request, body, decode)
        except Halted as halted:
            self.close()
            what = "took too long" if halted.halt == "timeout" else "failed"
            raise InvalidInput(f"decoding it {what}. Export it again, or simplify it") from None
        return found


def complaint(mod_id: str, file: ArtFile, error: InvalidInput) -> str:
    end = "" if str(error).endswith((".", "?")) else "."
    return f"The mod {mod_id} cannot use {shortened(file.written, 200)}: {error}{end}"


def _mesh_or_needs(reply: Body) -> Mesh | list[str]:
    return list(reply.data["needs"]) if "needs" in reply.data else arrays.decode_mesh(reply)

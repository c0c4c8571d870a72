"""The glyphs of mods' fonts. The art worker draws each when it is first wanted."""

import queue
import re
import threading
from collections.abc import Callable, Sequence

from landwright.art.arrays import MAX_GLYPHS_AT_ONCE, Glyph
from landwright.art.decoder import Decoder, complaint
from landwright.art.files import ArtFile
from landwright.base.errors import InvalidInput, explained
from landwright.mods.content.mod import Mod

MAX_FONTS = 8
MAX_GLYPHS = 20_000

_PATH = re.compile(r"fonts/[^/]+\.(ttf|otf|ttc)", re.IGNORECASE)
_IDLE_S = 20  # the worker then ends, to give back its memory


def fonts_of(mod: Mod) -> list[ArtFile]:
    return [ArtFile("font", path) for path in mod.content.files if _PATH.fullmatch(path)]


class GlyphLibrary:
    """The glyphs of one set of fonts. Only the window's thread may call its methods."""

    def __init__(self, fonts: Sequence[tuple[Mod, ArtFile]], report: Callable[[str], None]) -> None:
        """The first font that has a character supplies it. `report` is told of each bad one."""
        self.revision = 0
        """Goes up whenever asking again may give something new."""
        self._fonts, self._report = list(fonts[:MAX_FONTS]), report
        self._glyphs: dict[str, Glyph | None] = {}
        self._wanted = queue.SimpleQueue[str]()
        if fonts:
            threading.Thread(target=self._run, name="glyphs", daemon=True).start()

    def get(self, character: str) -> Glyph | None:
        """None until it has been drawn, and if no font has it."""
        if self._fonts and character not in self._glyphs and len(self._glyphs) < MAX_GLYPHS:
            self._glyphs[character] = None
            self._wanted.put(character)
        return self._glyphs.get(character)

    def close(self) -> None:
        self._wanted.put("")

    def _run(self) -> None:
        decoder = Decoder()
        while True:
            try:
                wanted = [self._wanted.get(timeout=_IDLE_S)]
            except queue.Empty:
                decoder.close()
                continue
            while len(wanted) < MAX_GLYPHS_AT_ONCE and not self._wanted.empty():
                wanted.append(self._wanted.get())
            if "" in wanted:
                decoder.close()
                return
            self._draw(decoder, "".join(wanted))

    def _draw(self, decoder: Decoder, lacking: str) -> None:
        for mod, file in list(self._fonts):
            try:
                found = decoder.glyphs(file, mod.content.files, lacking) if lacking else {}
            except Exception as error:  # such as a worker that cannot start: the game still goes on
                self._fonts.remove((mod, file))
                self._report(complaint(mod.id, file, InvalidInput(str(explained(error)))))
            else:
                self._glyphs |= found
                self.revision += bool(found)
                lacking = "".join(one for one in lacking if one not in found)

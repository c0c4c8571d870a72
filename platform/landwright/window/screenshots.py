"""Saving a picture of the window in the home folder."""

import itertools
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from landwright.base import disk
from landwright.base.errors import LandwrightError
from landwright.window.screens.context import ScreenContext
from landwright.window.widgets import panels
from landwright.window.widgets.canvas import GREEN
from landwright.window.widgets.overlay import Place
from landwright_sdk import Phrase

_AFTER_RENDERING = 52  # Panda's task that draws has the sort order 50
_NOTICE_S = 5.0


class Screenshots:
    def __init__(self, base: Any, context: ScreenContext) -> None:
        self.wanted = False
        """Whether this frame must be drawn, as it is about to be saved."""
        self._base, self._context = base, context
        self._notice, self._notice_until = "", 0.0

    def take(self) -> None:
        if not self.wanted:
            self.wanted, self._notice_until = True, 0.0  # the last one's notice stays out of it
            self._base.task_mgr.add(self._capture, "screenshot", _AFTER_RENDERING, [])

    def draw_notice(self) -> None:
        overlay, text = self._context.overlay, self._notice
        if time.monotonic() < self._notice_until:
            paint = partial(panels.note, text=text, max_width=320, max_lines=8, edge=GREEN)
            places = [Place((across, 0)) for across in (0.5, 0, 1)]
            if not overlay.fit("screenshot", text, paint, places, solid=False):
                overlay.show("screenshot", text, paint, (0.5, 0), solid=False)

    def _capture(self) -> None:
        self.wanted, texture = False, self._base.win.get_screenshot()
        if texture is None:  # the window is minimised
            return
        size, pixels = (texture.x_size, texture.y_size), bytes(texture.get_ram_image_as("RGB"))
        image = Image.frombytes("RGB", size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        folder = self._context.home.folder / "screenshots"
        self._context.tasks.run("", partial(_write, image, folder), self._announce, self._fail)

    def _announce(self, path: Path) -> None:
        self._notice = Phrase("Screenshot saved as {file}", file=str(path))
        self._notice_until = time.monotonic() + _NOTICE_S

    def _fail(self, error: LandwrightError) -> None:
        self._context.show_error(Phrase("The screenshot could not be saved"), error.wording)


def _write(image: Image.Image, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    stem = time.strftime("landwright-%Y-%m-%d-%H%M%S")
    for number in itertools.count(1):
        path = folder / (f"{stem}-{number}.png" if number > 1 else f"{stem}.png")
        with suppress(FileExistsError):
            path.touch(exist_ok=False)  # which takes the name, even from another game
            break
    try:
        image.save(path)
    except OSError:
        disk.delete(path)
        raise
    return path

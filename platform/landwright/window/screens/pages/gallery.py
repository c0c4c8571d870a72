"""The icons and pictures of the mods page, which are fetched and decoded in the background."""

import threading
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PIL import Image

from landwright.art import illustrations
from landwright.art.decoder import Decoder
from landwright.base.errors import LandwrightError
from landwright.mods.content.illustration import Illustration
from landwright.window.background_tasks import BackgroundTasks
from landwright.window.screens.player_words import reworded

_AT_ONCE = 3  # from each index, so that one that stalls holds up no other's pictures
_IDLE_S = 10  # the worker then ends
_MAX_PIXELS = 50_000_000
_SMALL = 960, 960


class Exhibit(NamedTuple):
    """With no images and no problem, it is still on its way."""

    small: Image.Image | None = None
    """Quick to draw, as the page is repainted at every key."""
    full: Image.Image | None = None
    problem: str = ""


class Gallery:
    """Nothing is queued. Each task that ends repaints the page, which asks for what it lacks."""

    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks, self._decoder, self._lock = tasks, Decoder(), threading.Lock()
        self._idle = threading.Timer(_IDLE_S, self._rest)
        self._loading: set[Illustration] = set()
        self._exhibits: dict[Illustration, Exhibit] = {}
        """The one that was asked for last is last."""

    def get(self, wanted: Illustration) -> Exhibit:
        if wanted in self._exhibits:
            self._exhibits[wanted] = self._exhibits.pop(wanted)
            return self._exhibits[wanted]
        from_there = sum(one.index == wanted.index for one in self._loading)
        if wanted not in self._loading and from_there < _AT_ONCE:
            self._loading.add(wanted)
            load, keep = partial(self._load, wanted), partial(self._keep, wanted)
            self._tasks.run("", load, keep, partial(self._fail, wanted))
        return Exhibit()

    def _load(self, wanted: Illustration) -> Exhibit:
        files = wanted.files()  # before the lock, as it may be a slow download
        with self._lock:
            self._idle.cancel()
            try:
                full = illustrations.decode(self._decoder, replace(wanted, files=lambda: files))
            finally:
                self._idle = threading.Timer(_IDLE_S, self._rest)
                self._idle.daemon = True
                self._idle.start()
        (small := full.copy()).thumbnail(_SMALL)
        return Exhibit(small, full)

    def _rest(self) -> None:
        with self._lock:
            self._decoder.close()

    def _keep(self, wanted: Illustration, exhibit: Exhibit) -> None:
        self._loading.discard(wanted)
        self._exhibits[wanted] = exhibit
        while sum(map(_pixels, self._exhibits.values())) > _MAX_PIXELS:
            del self._exhibits[next(iter(self._exhibits))]

    def _fail(self, wanted: Illustration, error: LandwrightError) -> None:
        self._keep(wanted, Exhibit(problem=reworded(error.wording)))


def _pixels(exhibit: Exhibit) -> int:
    return exhibit.full.width * exhibit.full.height if exhibit.full else 0

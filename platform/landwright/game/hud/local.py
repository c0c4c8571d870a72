"""What local mods show. They have a worker and a thread of their own, so never hold a game up."""

import queue
import threading
import time
from contextlib import closing, suppress
from typing import NamedTuple

from landwright.base.errors import LandwrightError, ModFault
from landwright.engine import blame
from landwright.engine.blame import Halted
from landwright.engine.rules.queries import Selection
from landwright.engine.state.world import Feed, World
from landwright.game.hud.lookout import Lookout, Report
from landwright.game.hud.shown import Hud
from landwright.language.wording import joined
from landwright.mods.composition import ModSet
from landwright.mods.content.load_order import dependents
from landwright.mods.content.local import shows
from landwright.mods.enabled import fitting
from landwright.worker import codecs
from landwright.worker.connection import Cancelled
from landwright.worker.protocol import Body
from landwright.worker.viewer import Viewer
from landwright_sdk import Phrase

_REST = 3  # after a look, the worker rests this many times as long, to leave the game its CPU


class _Job(NamedTuple):
    delta: Body
    whole: bool
    selection: Selection | None
    overlay: str | None


def showing(local: ModSet, world: ModSet) -> ModSet:
    """The local mods that may show something in this world, with those that they work with."""
    named = {mod.id for mod in local.mods if shows(mod)}
    while more := {
        mod_id
        for mod in local.mods
        if (kin := {mod.id, *mod.manifest.dependencies} & local.ids) & named
        for mod_id in kin - named
    }:
        named |= more
    return fitting(local.only(named), world.mods)


class LocalLookout:
    def __init__(self, world_mods: ModSet, local: ModSet, report: Report) -> None:
        self.seen: tuple[Hud, Selection | None] = Hud(), None
        """What they showed last, and the selection that they were asked about."""
        self._world_mods, self._local, self._report = world_mods, local, report
        self._feed: Feed | None = None
        self._asked: object = None
        self._jobs = queue.SimpleQueue[_Job | None]()
        self._idle, self._closed = threading.Event(), threading.Event()
        threading.Thread(target=self._run, name="local mods' views", daemon=True).start()

    def offer(self, world: World, selection: Selection | None, overlay: str | None) -> None:
        """Pass on what has changed, unless they are busy. Only the world's thread may call this."""
        if not self._idle.is_set():
            return
        if whole := self._feed is None or self._feed.world is not world:
            self._feed = Feed(world)
        assert self._feed is not None
        delta = None if whole else self._feed.take()
        if whole or delta or (selection, overlay) != self._asked:
            self._asked, (data, blobs) = (selection, overlay), codecs.encode_delta(world, delta)
            self._idle.clear()
            self._jobs.put(_Job(Body(data, list(map(bytes, blobs))), whole, selection, overlay))

    def close(self) -> None:
        self._closed.set()
        self._jobs.put(None)

    def _run(self) -> None:
        try:
            with suppress(Cancelled), closing(self._loaded()) as viewer:
                self._serve(viewer, Lookout(viewer, self._local.ids, self._report))
        except LandwrightError as error:
            self.seen, names = (Hud(), None), ", ".join(sorted(self._local.ids))
            told = Phrase("This world goes on without {mods}.", mods=names)
            self._report(names, joined(" ", [told, blame.without_advice(error)]))

    def _loaded(self) -> Viewer:
        while self._local.mods:
            try:
                return Viewer(self._world_mods.plus(self._local), self._closed.is_set)
            except ModFault as fault:
                if (culprit := str(fault.details.get("mod"))) not in self._local.ids:
                    raise
                self._report(culprit, f"{blame.without_advice(fault)}\nIt is now hidden.")
                gone = {culprit, *dependents(self._local.mods, [culprit])}
                self._local = self._local.only(self._local.ids - gone)
        raise Cancelled

    def _serve(self, viewer: Viewer, lookout: Lookout) -> None:
        self._idle.set()
        while job := self._jobs.get():
            began = time.monotonic()
            with suppress(Halted):
                viewer.send(job.delta, job.whole)
                self.seen = lookout.look(job.selection, job.overlay), job.selection
            if viewer.is_running:
                self._closed.wait(_REST * (time.monotonic() - began))
            else:
                self._feed = None
            self._idle.set()

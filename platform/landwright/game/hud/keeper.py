"""Keeping the `Hud` of a game or a replay up to date."""

import time
from collections.abc import Callable, Mapping, Sequence

from landwright.engine.catalog import Catalog
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.deeds import Quote
from landwright.engine.rules.queries import Selection
from landwright.engine.state.world import World
from landwright.game.hud.local import LocalLookout, showing
from landwright.game.hud.lookout import Lookout
from landwright.game.hud.shown import Hud, Inspected, choice_of
from landwright.game.messages import Message
from landwright.game.news import Alert, fault_in
from landwright.mods.composition import ModSet

Quoting = Callable[[Sequence[RawCommand]], Mapping[RawCommand, Quote]]

_REFRESH_S = 0.25
_SHARE = 0.2  # of the time goes to asking and painting slow panels
_LONGEST_REST_S = 2.0  # so that a dialog still opens


class HudKeeper:
    """The window sets the public attributes and reads `hud`. The world's thread calls the rest."""

    def __init__(self, tell: Callable[[Alert | Message], object]) -> None:
        self.hud = Hud()
        self.selection: Selection | None = None
        self.overlay: str | None = None
        self.aims: Sequence[RawCommand] = ()
        """The deeds to quote, besides those of buttons."""
        self.local_mods: ModSet | None = None
        self.painting_s = 0.0
        """How long the window took over the last change."""
        self._tell = tell
        self._own, self._asked, self._due_at = Hud(), object(), 0.0
        self._local: LocalLookout | None = None
        self._local_for: object = None
        self._parts: tuple[object, object] = None, None

    def adopt(self, lookout: Lookout, catalog: Catalog, modset: ModSet, quote: Quoting) -> None:
        """Begin on a world, or on its next set of mods."""
        self._lookout, self._catalog, self._modset, self._quote = lookout, catalog, modset, quote
        self.close()
        self.hud = self._own = Hud()
        self.hurry()

    def report(self, mod: str, fault: str) -> None:
        self._tell(fault_in(mod, fault))

    def hurry(self) -> None:
        self._due_at = 0.0

    def refresh(self, world: World) -> None:
        asked = selection, overlay = self.selection, self.overlay
        self._follow_local_mods(world.tick)
        if (began := time.monotonic()) >= self._due_at or asked != self._asked:
            self._own, self._asked = self._look(world, selection, overlay), asked
            rest_s = min((time.monotonic() - began + self.painting_s) / _SHARE, _LONGEST_REST_S)
            self._due_at = time.monotonic() + max(_REFRESH_S, rest_s)
            if self._local:
                self._local.offer(world, selection, overlay)
        own, seen = self._own, self._local.seen if self._local else None
        if own is not self._parts[0] or seen is not self._parts[1]:
            self.hud, self._parts = _joined(own, *seen) if seen else own, (own, seen)

    def close(self) -> None:
        if self._local:
            self._local.close()
        self._local = self._local_for = None

    def _look(self, world: World, selection: Selection | None, overlay: str | None) -> Hud:
        hud = self._lookout.look(selection, overlay)
        choices = (choice_of(one, world.size) for panel in hud.panels for one in panel.buttons)
        return hud._replace(
            inspected=_inspected(world, selection) if selection else None,
            resources=tuple(
                (r, r.amount_in(world.resources)) for r in self._catalog.resources.values()
            ),
            quotes=self._quote([*self.aims, *choices]),
            deeds=world.deeds,
        )

    def _follow_local_mods(self, tick: int) -> None:
        if (enabled := self.local_mods) is None or enabled is self._local_for:
            return
        self.close()
        self._local_for, local = enabled, showing(enabled, self._modset)
        for note in local.notes:
            self._tell(Message(tick, "", note, fault=True))
        if local.mods:
            self._local = LocalLookout(self._modset, local, self.report)


def _inspected(world: World, selection: Selection) -> Inspected:
    if isinstance(subject := selection.subject(world), tuple):
        cells = {name: int(one.cells[subject[::-1]]) for name, one in world.layers.items()}
        return Inspected(selection, cells)
    return Inspected(selection, subject)


def _joined(own: Hud, local: Hud, selection: Selection | None) -> Hud:
    current = selection == (own.inspected and own.inspected.selection)
    return own._replace(
        readouts=own.readouts + local.readouts,
        panels=own.panels + tuple(p for p in local.panels if current or p.place != "inspector"),
        overlays={**own.overlays, **local.overlays},
        overlay=local.overlay if own.overlay is None else own.overlay,
    )

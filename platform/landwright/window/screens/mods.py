"""Browsing, installing, enabling and setting up mods."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from landwright.mods.installing.overview import ModEntry, Overview
from landwright.window.screens.mod_actions import ModActions
from landwright.window.screens.page import FOOT, PAD, TOP, WIDTH, Page, Scroll, buttons
from landwright.window.widgets import controls
from landwright.window.widgets.sheet import DARK, DIM, GOLD, GREEN, INK, RED, Sheet, Spot, wrapped

if TYPE_CHECKING:
    from landwright.window.navigator import Navigator

_LIST, _ROW, _SHOWN = 360, 38, 10
_SIDE = PAD + _LIST + 36
_ROOM = WIDTH - PAD - _SIDE
_SETTINGS_TOP = TOP + 222


class Mods(Page):
    def __init__(self, navigator: "Navigator") -> None:
        super().__init__(navigator)
        self.overview: Overview | None = None
        self.chosen, self._words = "", ""
        self._act = ModActions(navigator, self.refresh)
        self._scroll, self._settings_scroll = Scroll(_SHOWN), Scroll(5)
        self._version = 0
        self.refresh()

    def refresh(self) -> None:
        """What is installed comes at once. A slow index adds its mods when it answers."""
        self._version += 1
        version, market = self._version, self._act.market

        def show(overview: Overview, last: bool) -> None:
            if version == self._version:
                self.overview = overview
                if not last:
                    self.navigator.errands.run(
                        "", partial(Overview.of, market, True), partial(show, last=True)
                    )

        self.navigator.errands.run(
            "", partial(Overview.of, market, market.is_read), partial(show, last=market.is_read)
        )

    def paint(self, scale: float) -> Sheet:
        sheet, overlay, act = self.sheet(scale, "Mods"), self.overlay, self._act
        if (overview := self.overview) is None:
            return sheet
        if overlay.typing and overlay.typing.name == "search":
            self._words = overlay.typing.line.text
        search = partial(setattr, self, "_words")
        controls.field(
            sheet, overlay, (PAD + 90, 20, _LIST - 90, 28), "search", self._words, search, "Search"
        )
        sheet.text(_SIDE, 34, "Profile", DIM)
        controls.chooser(
            sheet,
            (_SIDE + 56, 20, 190, 28),
            "profile",
            overview.profiles,
            overview.profile,
            act.use_profile,
        )
        controls.field(
            sheet,
            overlay,
            (_SIDE + 254, 20, 140, 28),
            "new profile",
            "",
            act.new_profile,
            "New profile",
        )
        tip = "Write a lock file, which gives a friend the same mods."
        sheet.key(
            "Export", (_SIDE + 402, 20, _ROOM - 402, 28), "Export", act.export, tip=tip, size=13
        )
        entries = overview.matching(self._words)
        chosen = next(
            (entry for entry in entries if entry.id == self.chosen), next(iter(entries), None)
        )
        for row, entry in enumerate(self._scroll.of(entries)):
            self._paint_row(sheet, TOP + row * _ROW, entry, entry is chosen)
        if not entries:
            sheet.text(PAD + 12, TOP + 17, "No mod has all those words.", DIM)
        self._scroll.bar(sheet, "mods", PAD + _LIST + 8, TOP, _SHOWN * _ROW - 4, len(entries))
        y, hint = TOP + _SHOWN * _ROW + 8, "Install a folder, zip, address or lock file"
        controls.field(sheet, overlay, (PAD, y, _LIST, 28), "source", "", act.install_typed, hint)
        controls.field(
            sheet, overlay, (PAD, y + 36, _LIST, 28), "index", "", act.add_index, "Add an index"
        )
        if chosen:
            self._paint_chosen(sheet, chosen)
        acts: dict[str, Callable[[], object]] = {"Update all": partial(act.update, [])}
        game = self.navigator.game
        if stale := game is not None and game.session.composition.id != overview.composition:
            acts = {"Use in this world": self.navigator.apply_mods, **acts}
        buttons(sheet, WIDTH - PAD, FOOT, acts, main=stale)
        note = overview.problem or "The open world has other mods than new ones get." * stale
        sheet.lines(
            PAD + 106, FOOT + 1, wrapped(note, 460, 2, 12), RED if overview.problem else DIM, 12, 17
        )
        return sheet

    def scroll(self, notches: int, under: tuple[str, Spot | None] | None) -> None:
        right = self.overlay.pointer[0] > self.overlay.screen[0] / 2 - 50 * self.overlay.scale
        (self._settings_scroll if right else self._scroll).move(notches)

    def _paint_row(self, sheet: Sheet, y: float, entry: ModEntry, chosen: bool) -> None:
        sheet.button(entry.id, (PAD, y, _LIST, _ROW - 4), partial(self._choose, entry.id), chosen)
        sheet.text(PAD + 12, y + 17, entry.name, DARK if chosen else INK, room=200)
        state = "broken" if entry.problem else "update" if entry.newer else entry.state
        colour = {"broken": RED, "update": GOLD, "enabled": GREEN}.get(state, DIM)
        sheet.text(PAD + _LIST - 12, y + 17, state, DARK if chosen else colour, 12, "r")

    def _paint_chosen(self, sheet: Sheet, entry: ModEntry) -> None:
        act = self._act
        sheet.text(_SIDE, TOP + 14, entry.name, GOLD, 18, room=_ROOM)
        sheet.text(
            _SIDE, TOP + 38, f"{entry.id} {entry.version}, {entry.where}", DIM, 12, room=_ROOM
        )
        lacking = entry.asks - entry.allowed
        terms = [f"Allowed {entry.allowed}."] * bool(entry.allowed)
        terms += [f"Asks for {lacking}: not allowed."] * bool(lacking)
        said = wrapped(" ".join(terms), _ROOM, 2, 12)
        sheet.lines(_SIDE, TOP + 136 - 16 * len(said), said, GOLD, 12, 16)
        about = wrapped(entry.problem or entry.description, _ROOM, 4 - len(said))
        sheet.lines(_SIDE, TOP + 52, about, RED if entry.problem else INK)
        sheet.lines(_SIDE, TOP + 136, wrapped(entry.relations, _ROOM, 2, 12), DIM, 12, 16)
        acts: dict[str, Callable[[], object]] = {}
        if entry.newer:
            acts[f"Update to {entry.newer}"] = partial(act.update, [entry.id])
        first = {"enabled": ("Disable", act.disable), "disabled": ("Enable", act.enable)}
        title, deed = first.get(entry.state, ("Install", act.install))
        acts[title] = partial(deed, entry.id)
        if entry.removable:
            acts["Remove"] = partial(act.remove, entry.id)
        if lacking and entry.state != "available":
            acts["Allow"] = partial(act.allow, entry.id)
        elif entry.allowed:
            acts["Revoke"] = partial(act.revoke, entry.id)
        buttons(sheet, WIDTH - PAD, TOP + 174, acts, main=title != "Disable" or bool(entry.newer))
        rows = list(entry.declared.items()) if entry.state == "enabled" else []
        for row, (name, rules) in enumerate(self._settings_scroll.of(rows)):
            place, change = (
                (_SIDE, _SETTINGS_TOP + 48 * row, _ROOM - 18),
                partial(self._set, entry, name),
            )
            keep = partial(act.configure, entry, name)
            controls.control(
                sheet, self.overlay, place, name, rules, entry.settings[name], change, keep
            )
        self._settings_scroll.bar(sheet, "settings", WIDTH - PAD - 6, _SETTINGS_TOP, 236, len(rows))

    def _choose(self, mod_id: str) -> None:
        self.chosen, self._settings_scroll.first = mod_id, 0

    def _set(self, entry: ModEntry, name: str, value: Any) -> None:
        entry.settings[name] = value

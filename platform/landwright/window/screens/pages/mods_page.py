"""Browsing, installing, enabling and setting up mods."""

from collections.abc import Callable
from functools import partial
from typing import Any

from landwright.mods.installing.overview import ModEntry, Overview
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import FOOTER, PAD, TOP, WIDTH, Page
from landwright.window.screens.pages.mods_page_actions import ModsPageActions
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import DARK, DIM, GOLD, GREEN, RED, WHITE, Canvas, wrapped
from landwright.window.widgets.controls import button_row
from landwright.window.widgets.scroll import Scroll

_LIST, _ROW, _SHOWN = 360, 38, 10
_SIDE = PAD + _LIST + 36
_ROOM = WIDTH - PAD - _SIDE
_SETTINGS_TOP = TOP + 222
_WORLD_DIFFERS = "New worlds use these mods. The open world has different mods or settings."


class ModsPage(Page):
    def __init__(self, context: ScreenContext, worlds: WorldActions) -> None:
        super().__init__(context.pages)
        self._context, self._worlds = context, worlds
        self.overview: Overview | None = None
        self.chosen, self._words = "", ""
        self._actions = ModsPageActions(context, self.refresh)
        self._scroll, self._settings_scroll = Scroll(_SHOWN), Scroll(5)
        self._version = 0
        self.refresh()

    def refresh(self) -> None:
        """List the installed mods at once, and add the indexes' mods when those have answered."""
        self._version += 1
        version, offers = self._version, self._actions.offers

        def show(overview: Overview, last: bool) -> None:
            if version == self._version:
                self.overview = overview
                if not last:
                    self._context.tasks.run(
                        "", partial(Overview.of, offers, True), partial(show, last=True)
                    )

        self._context.tasks.run(
            "", partial(Overview.of, offers, offers.is_read), partial(show, last=offers.is_read)
        )

    def paint(self, scale: float) -> Canvas:
        canvas, overlay, act = (
            self.blank_canvas(scale, "Mods"),
            self._context.overlay,
            self._actions,
        )
        if (overview := self.overview) is None:
            return canvas
        if overlay.typing and overlay.typing.name == "search":
            self._words = overlay.typing.line.text
        search = partial(setattr, self, "_words")
        controls.field(
            canvas, overlay, (PAD + 90, 20, _LIST - 90, 28), "search", self._words, search, "Search"
        )
        canvas.text(_SIDE, 34, "Profile", DIM)
        controls.chooser(
            canvas,
            (_SIDE + 56, 20, 190, 28),
            "profile",
            overview.profiles,
            overview.profile,
            act.use_profile,
        )
        controls.field(
            canvas,
            overlay,
            (_SIDE + 254, 20, 140, 28),
            "new profile",
            "",
            act.new_profile,
            "New profile",
        )
        tip = "Write a lock file, from which a friend can install exactly these mods."
        canvas.text_button(
            "Export", (_SIDE + 402, 20, _ROOM - 402, 28), "Export", act.export, tip=tip, size=13
        )
        entries = overview.matching(self._words)
        chosen = next(
            (entry for entry in entries if entry.id == self.chosen), next(iter(entries), None)
        )
        for row, entry in enumerate(self._scroll.of(entries)):
            self._paint_row(canvas, TOP + row * _ROW, entry, entry is chosen)
        if not entries:
            canvas.text(PAD + 12, TOP + 17, "No mod matches your search.", DIM)
        self._scroll.bar(canvas, "mods", PAD + _LIST + 8, TOP, _SHOWN * _ROW - 4, len(entries))
        y, hint = TOP + _SHOWN * _ROW + 8, "Install a folder, zip, URL or lock file"
        controls.field(canvas, overlay, (PAD, y, _LIST, 28), "source", "", act.install_typed, hint)
        controls.field(
            canvas, overlay, (PAD, y + 36, _LIST, 28), "index", "", act.add_index, "Add an index"
        )
        if chosen:
            self._paint_chosen(canvas, chosen)
        acts: dict[str, Callable[[], object]] = {"Update all": partial(act.update, [])}
        game = self._worlds.game
        if stale := game is not None and game.session.composition.id != overview.composition:
            acts = {"Use in this world": self._worlds.apply_mods, **acts}
        button_row(canvas, WIDTH - PAD, FOOTER, acts, main=stale)
        note = overview.problem or _WORLD_DIFFERS * stale
        canvas.lines(
            PAD + 106,
            FOOTER + 1,
            wrapped(note, 460, 2, 12),
            RED if overview.problem else DIM,
            12,
            17,
        )
        return canvas

    def scroll(self, notches: int) -> None:
        right = (
            self._context.overlay.pointer[0]
            > self._context.overlay.window_size[0] / 2 - 50 * self._context.overlay.scale
        )
        (self._settings_scroll if right else self._scroll).move(notches)

    def _paint_row(self, canvas: Canvas, y: float, entry: ModEntry, chosen: bool) -> None:
        canvas.button(entry.id, (PAD, y, _LIST, _ROW - 4), partial(self._choose, entry.id), chosen)
        canvas.text(PAD + 12, y + 17, entry.name, DARK if chosen else WHITE, max_width=200)
        state = "broken" if entry.problem else "update" if entry.newer else entry.state
        colour = {"broken": RED, "update": GOLD, "enabled": GREEN}.get(state, DIM)
        canvas.text(PAD + _LIST - 12, y + 17, state, DARK if chosen else colour, 12, "r")

    def _paint_chosen(self, canvas: Canvas, entry: ModEntry) -> None:
        act = self._actions
        canvas.text(_SIDE, TOP + 14, entry.name, GOLD, 18, max_width=_ROOM)
        canvas.text(
            _SIDE, TOP + 38, f"{entry.id} {entry.version}, {entry.where}", DIM, 12, max_width=_ROOM
        )
        lacking = entry.asks - entry.allowed
        terms = [f"Allowed {entry.allowed}."] * bool(entry.allowed)
        terms += [f"Asks for {lacking}: not allowed."] * bool(lacking)
        said = wrapped(" ".join(terms), _ROOM, 2, 12)
        canvas.lines(_SIDE, TOP + 136 - 16 * len(said), said, GOLD, 12, 16)
        about = wrapped(entry.problem or entry.description, _ROOM, 4 - len(said))
        canvas.lines(_SIDE, TOP + 52, about, RED if entry.problem else WHITE)
        canvas.lines(_SIDE, TOP + 136, wrapped(entry.relations, _ROOM, 2, 12), DIM, 12, 16)
        acts: dict[str, Callable[[], object]] = {}
        if entry.newer:
            acts[f"Update to {entry.newer}"] = partial(act.update, [entry.id])
        first = {"enabled": ("Disable", act.disable), "disabled": ("Enable", act.enable)}
        title, toggle = first.get(entry.state, ("Install", act.install))
        acts[title] = partial(toggle, entry.id)
        if entry.removable:
            acts["Remove"] = partial(act.remove, entry.id)
        if lacking and entry.state != "available":
            acts["Allow"] = partial(act.allow, entry.id)
        elif entry.allowed:
            acts["Revoke"] = partial(act.revoke, entry.id)
        button_row(
            canvas, WIDTH - PAD, TOP + 174, acts, main=title != "Disable" or bool(entry.newer)
        )
        rows = list(entry.declared.items()) if entry.state == "enabled" else []
        for row, (name, schema) in enumerate(self._settings_scroll.of(rows)):
            place, change = (
                (_SIDE, _SETTINGS_TOP + 48 * row, _ROOM - 18),
                partial(self._set, entry, name),
            )
            keep = partial(act.configure, entry, name)
            controls.control(
                canvas,
                self._context.overlay,
                place,
                name,
                schema,
                entry.settings[name],
                change,
                keep,
            )
        self._settings_scroll.bar(
            canvas, "settings", WIDTH - PAD - 6, _SETTINGS_TOP, 236, len(rows)
        )

    def _choose(self, mod_id: str) -> None:
        self.chosen, self._settings_scroll.first = mod_id, 0

    def _set(self, entry: ModEntry, name: str, value: Any) -> None:
        entry.settings[name] = value

"""Browsing, installing, enabling and setting up mods."""

from collections.abc import Callable
from functools import partial
from typing import Any

from landwright.language.wording import ModText, joined
from landwright.mods.content.permission import Permission
from landwright.mods.installing.overview import ModEntry, Overview
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import FOOTER, PAD, TOP, WIDTH, Page, beside_title
from landwright.window.screens.pages import mod_showcase
from landwright.window.screens.pages.gallery import Gallery
from landwright.window.screens.pages.mods_page_actions import ModsPageActions
from landwright.window.screens.pages.pictures_page import PicturesPage
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import (
    DARK,
    DIM,
    GOLD,
    GREEN,
    RED,
    WHITE,
    Canvas,
    Hotspot,
    width_of,
    wrapped,
)
from landwright.window.widgets.controls import button_row
from landwright.window.widgets.scroll import Scroll
from landwright_sdk import Phrase

_LIST, _ROW, _SHOWN = 360, 38, 10
_SIDE = PAD + _LIST + 36
_ROOM = WIDTH - PAD - _SIDE
_BOTTOM, _SETTING, _THUMBNAILS = FOOTER - 10, 48, 64
_WORLD_DIFFERS = Phrase("New worlds use these mods. The open world has different mods or settings.")
_IS_LOCAL = Phrase("local: it applies at once, and no save needs it")
_STATES: dict[str, str] = {
    state: state
    for state in (
        Phrase("enabled"),
        Phrase("disabled"),
        Phrase("available"),
        Phrase("update"),
        Phrase("broken"),
    )
}


class ModsPage(Page):
    def __init__(self, context: ScreenContext, worlds: WorldActions) -> None:
        super().__init__(context.pages)
        self._context, self._worlds = context, worlds
        self.overview: Overview | None = None
        self.chosen, self._words = "", ""
        self._actions = ModsPageActions(context, self.refresh)
        self._scroll, self._settings_scroll = Scroll(_SHOWN), Scroll(5)
        self._gallery, self._version = Gallery(context.tasks), 0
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
            self.blank_canvas(scale, Phrase("Mods")),
            self._context.overlay,
            self._actions,
        )
        if (overview := self.overview) is None:
            return canvas
        if overlay.typing and overlay.typing.name == "search":
            self._words = overlay.typing.line.text
        search = partial(setattr, self, "_words")
        controls.field(
            canvas,
            overlay,
            beside_title(Phrase("Mods"), PAD + _LIST),
            "search",
            self._words,
            search,
            Phrase("Search"),
        )
        left = min(width_of(Phrase("Profile")) + 14, 120)
        canvas.text(_SIDE, 34, Phrase("Profile"), DIM, max_width=left - 6)
        controls.chooser(
            canvas,
            (_SIDE + left, 20, 246 - left, 28),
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
            Phrase("New profile"),
        )
        tip = Phrase("Write a lock file, from which a friend can install exactly these mods.")
        canvas.text_button(
            "Export",
            (_SIDE + 402, 20, _ROOM - 402, 28),
            Phrase("Export"),
            act.export,
            tip=tip,
            size=13,
        )
        entries = overview.matching(self._words, self._context.translator.of_mod)
        chosen = next(
            (entry for entry in entries if entry.id == self.chosen), next(iter(entries), None)
        )
        for row, entry in enumerate(self._scroll.of(entries)):
            self._paint_row(canvas, TOP + row * _ROW, entry, entry is chosen)
        if not entries:
            canvas.text(PAD + 12, TOP + 17, Phrase("No mod matches your search."), DIM)
        self._scroll.bar(canvas, "mods", PAD + _LIST + 8, TOP, _SHOWN * _ROW - 4, len(entries))
        y, hint = TOP + _SHOWN * _ROW + 8, Phrase("Install a folder, zip, URL or lock file")
        controls.field(canvas, overlay, (PAD, y, _LIST, 28), "source", "", act.install_typed, hint)
        controls.field(
            canvas,
            overlay,
            (PAD, y + 36, _LIST, 28),
            "index",
            "",
            act.add_index,
            Phrase("Add an index"),
        )
        if chosen:
            self._paint_chosen(canvas, chosen)
        acts: dict[str, Callable[[], object]] = {Phrase("Update all"): partial(act.update, [])}
        game = self._worlds.game
        if stale := game is not None and game.session.composition.id != overview.composition:
            acts = {Phrase("Use in this world"): self._worlds.apply_mods, **acts}
        button_row(canvas, WIDTH - PAD, FOOTER, acts, main=stale)
        note = overview.problem or (_WORLD_DIFFERS if stale else "")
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
        mod_showcase.icon(canvas, self._gallery, PAD + 5, y + 3, 28, entry)
        canvas.text(
            PAD + 41,
            y + 17,
            ModText(entry.owner, entry.name),
            DARK if chosen else WHITE,
            max_width=236 - 48 * entry.local,
        )
        if entry.local:
            canvas.text(PAD + 277, y + 17, Phrase("local"), DARK if chosen else DIM, 12, "r", 44)
        state = "broken" if entry.problem else "update" if entry.newer else entry.state
        colour = {"broken": RED, "update": GOLD, "enabled": GREEN}.get(state, DIM)
        canvas.text(PAD + _LIST - 12, y + 17, _STATES[state], DARK if chosen else colour, 12, "r")

    def _paint_chosen(self, canvas: Canvas, entry: ModEntry) -> None:
        if problem := mod_showcase.icon(canvas, self._gallery, _SIDE, TOP, 56, entry):
            canvas.hotspots.append(Hotspot("bad icon", (_SIDE, TOP, 56, 56), tip=problem))
        canvas.text(
            _SIDE + 68, TOP + 16, ModText(entry.owner, entry.name), GOLD, 20, max_width=_ROOM - 68
        )
        where = joined(
            ", ", [f"{entry.id} {entry.version}", *entry.where, *[_IS_LOCAL] * entry.local]
        )
        canvas.text(_SIDE + 68, TOP + 42, where, DIM, 12, max_width=_ROOM - 68)
        y = self._paint_about(canvas, TOP + 66, entry) + 8
        y += mod_showcase.tags(
            canvas, (_SIDE, y, _ROOM), entry.tags, partial(self._search_tag, entry)
        )
        self._paint_buttons(canvas, y, entry)
        y += 48
        has_settings = entry.state == "enabled" and bool(entry.declared)
        needed = _SETTING * len(entry.declared) + 12 if has_settings else 0
        box = _SIDE, y, _ROOM, max(_BOTTOM - y - needed, _THUMBNAILS)
        y += mod_showcase.pictures(canvas, self._gallery, box, entry, partial(self._enlarge, entry))
        if has_settings:
            self._paint_settings(canvas, y, entry)

    def _paint_about(self, canvas: Canvas, y: float, entry: ModEntry) -> float:
        """Returns the y below the text."""
        lacking = entry.asks - entry.allowed
        terms = [Phrase("Allowed {what}.", what=_in_words(entry.allowed))] * bool(entry.allowed)
        terms += [Phrase("Asks for {what}: not allowed.", what=_in_words(lacking))] * bool(lacking)
        said = wrapped(joined(" ", terms), _ROOM, 2, 12)
        about = wrapped(
            entry.problem or ModText(entry.owner, entry.description), _ROOM, 4 - len(said)
        )
        for lines, colour, size, step in (
            (about, RED if entry.problem else WHITE, 14, 20),
            (said, GOLD, 12, 17),
            (wrapped(joined(" ", entry.relations), _ROOM, 2, 12), DIM, 12, 17),
        ):
            canvas.lines(_SIDE, y, lines, colour, size, step)
            y += step * len(lines)
        return y

    def _paint_buttons(self, canvas: Canvas, y: float, entry: ModEntry) -> None:
        act, lacking = self._actions, entry.asks - entry.allowed
        acts: dict[str, Callable[[], object]] = {}
        if entry.newer:
            acts[Phrase("Update to {version}", version=entry.newer)] = partial(
                act.update, [entry.id]
            )
        first = {
            "enabled": (Phrase("Disable"), act.disable),
            "disabled": (Phrase("Enable"), act.enable),
        }
        title, toggle = first.get(entry.state, (Phrase("Install"), act.install))
        acts[title] = partial(toggle, entry.id)
        if entry.removable:
            acts[Phrase("Remove")] = partial(act.remove, entry.id)
        if lacking and entry.state != "available":
            acts[Phrase("Allow")] = partial(act.allow, entry.id)
        elif entry.allowed:
            acts[Phrase("Revoke")] = partial(act.revoke, entry.id)
        button_row(canvas, WIDTH - PAD, y, acts, main=title != "Disable" or bool(entry.newer))

    def _paint_settings(self, canvas: Canvas, top: float, entry: ModEntry) -> None:
        rows, scroll = list(entry.declared.items()), self._settings_scroll
        scroll.shown = max(int((_BOTTOM + 4 - top) // _SETTING), 1)
        for row, (name, schema) in enumerate(scroll.of(rows)):
            controls.control(
                canvas,
                self._context.overlay,
                (_SIDE, top + _SETTING * row, _ROOM - 18),
                name,
                schema,
                entry.settings[name],
                partial(self._set, entry, name),
                partial(self._actions.configure, entry, name),
                partial(ModText, entry.owner),
            )
        scroll.bar(canvas, "settings", WIDTH - PAD - 6, top, _SETTING * scroll.shown - 4, len(rows))

    def _choose(self, mod_id: str) -> None:
        self.chosen, self._settings_scroll.first = mod_id, 0

    def _search_tag(self, entry: ModEntry, tag: str) -> None:
        self.chosen, self._words, self._scroll.first = entry.id, tag, 0

    def _enlarge(self, entry: ModEntry, number: int) -> None:
        self._stack.push(PicturesPage(self._stack, self._gallery, entry, number))

    def _set(self, entry: ModEntry, name: str, value: Any) -> None:
        entry.settings[name] = value


def _in_words(permission: Permission) -> str:
    keys = ", ".join(sorted(permission.keys))
    if not permission.network:
        return keys
    return Phrase("the network and {keys}", keys=keys) if keys else Phrase("the network")

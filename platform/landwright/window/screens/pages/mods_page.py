"""Browsing, installing, enabling and setting up mods."""

from collections.abc import Callable
from functools import partial

from landwright.base.errors import LandwrightError
from landwright.language.wording import ModText
from landwright.mods.installing.overview import ModEntry, Overview
from landwright.window.screens import buttons
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import PAD, TOP, Frame, Page, beside_title
from landwright.window.screens.pages import mod_showcase, rehearsal_page
from landwright.window.screens.pages.gallery import Gallery
from landwright.window.screens.pages.mod_details import ModDetails
from landwright.window.screens.pages.mods_page_actions import ModsPageActions
from landwright.window.screens.player_words import reworded
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import (
    BUTTON,
    DARK,
    DIM,
    GOLD,
    GREEN,
    RED,
    WHITE,
    Canvas,
    width_of,
    wrapped,
)
from landwright.window.widgets.scroll import Scroll
from landwright_sdk import Phrase

_LIST, _ROW, _TICK = 360, 38, 38
_SIDE = PAD + _LIST + 36
_WORLD_DIFFERS = Phrase("New worlds use these mods. The open world has different mods or settings.")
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
    """A narrow frame shows either the list or the chosen mod, and a wide one both."""

    def __init__(self, context: ScreenContext, worlds: WorldActions, words: str = "") -> None:
        """`words` are searched for."""
        super().__init__(context.pages)
        self._context, self._worlds = context, worlds
        self._overview: Overview | None = None
        self._failure, self._chosen, self._words = "", words, words
        self._ticked: set[str] = set()
        self._narrow = self._shows_one = False
        self._actions, self._gallery = (
            ModsPageActions(context, self.refresh),
            Gallery(context.tasks),
        )
        self._details = ModDetails(context, self._actions, self._gallery, self._search_tag)
        self._scroll, self._version = Scroll(10), 0
        self.refresh()

    def refresh(self) -> None:
        """List the installed mods at once, and add the indexes' mods when those have answered."""
        self._version += 1
        version, offers = self._version, self._actions.offers

        def read(with_indexes: bool) -> None:
            work = partial(Overview.of, offers, with_indexes)
            self._context.tasks.run("", work, partial(show, with_indexes), failed)

        def show(is_whole: bool, overview: Overview) -> None:
            if version == self._version:
                self._overview, self._failure = overview, ""
                if not is_whole:
                    read(True)

        def failed(error: LandwrightError) -> None:
            """Not in a dialog, as closing that would refresh the page and bring it up again."""
            if version == self._version:
                self._failure = error.wording

        read(offers.is_read)

    def draw(self, frame: Frame) -> Canvas:
        canvas, overview = self.titled(frame, Phrase("Mods")), self._overview
        self._narrow, overlay = frame.narrow, self._context.overlay
        if overview is None:
            canvas.lines(PAD, TOP, wrapped(reworded(self._failure), frame.room, 20), RED)
            if self._failure:
                buttons.footer(canvas, frame, {Phrase("Mend it..."): self._explain})
            return canvas
        if overlay.typing and overlay.typing.name == "search":
            self._words = overlay.typing.line.text
        entries = overview.matching(self._words, self._context.translator.of_mod)
        chosen = next((one for one in entries if one.id == self._chosen), next(iter(entries), None))
        height = frame.footer - 10 - TOP
        if frame.narrow and self._shows_one and chosen:
            self._details.draw(canvas, (PAD, TOP, frame.room, height), chosen)
            return canvas

        width, top = (frame.room, TOP + 36) if frame.narrow else (_LIST, TOP)
        box, search = beside_title(Phrase("Mods"), PAD + width), partial(setattr, self, "_words")
        controls.field(canvas, overlay, box, "search", self._words, search, Phrase("Search"))
        self._draw_profiles(
            canvas, frame, *((PAD, TOP - 4) if frame.narrow else (_SIDE, 20)), overview
        )
        for row, entry in enumerate(self._scroll.of(entries)):
            self._draw_row(
                canvas, top + row * _ROW, width, entry, entry is chosen and not frame.narrow
            )
        if not entries:
            none = Phrase("No mod matches your search.")
            canvas.text(PAD + 12, top + 17, none, DIM, max_width=width - 12)
        rows = self._scroll.shown * _ROW
        self._scroll.bar(canvas, "mods", PAD + width + 8, top, rows - 4, len(entries))
        self._draw_sources(canvas, top + rows + 4, width)
        if chosen and not frame.narrow:
            self._details.draw(canvas, (_SIDE, TOP, frame.right - _SIDE, height), chosen)
        self._draw_footer(canvas, frame, top + rows + 40, width, overview)
        return canvas

    def back(self) -> None:
        if self._narrow and self._shows_one:
            self._shows_one = False
        else:
            super().back()

    def scroll(self, notches: int) -> None:
        overlay = self._context.overlay
        on_the_right = overlay.pointer[0] > overlay.window_size[0] / 2 - 50 * overlay.scale
        on_details = self._shows_one if self._narrow else on_the_right
        (self._details.scroll if on_details else self._scroll).move(notches)

    def _draw_profiles(
        self, canvas: Canvas, frame: Frame, x: float, y: float, overview: Overview
    ) -> None:
        act, title, right = self._actions, Phrase("Profile"), frame.right
        label = min(width_of(title) + 14, 90)
        canvas.text(x, y + 14, title, DIM, max_width=label - 6)
        box = x + label, y, right - 206 - x - label, 28
        controls.chooser(
            canvas, box, "profile", overview.profiles, overview.profile, act.use_profile
        )
        box, hint = (right - 198, y, 120, 28), Phrase("New profile")
        controls.field(canvas, self._context.overlay, box, "new profile", "", act.new_profile, hint)
        tip = Phrase(
            "Write a list of these mods, from which a friend can install exactly the same."
        )
        box = right - 70, y, 70, 28
        canvas.text_button("Export", box, Phrase("Export"), act.export, tip=tip, size=13)

    def _draw_sources(self, canvas: Canvas, y: float, width: float) -> None:
        sources = (
            (
                Phrase("Install a file..."),
                Phrase("A mod's zip or folder, its web address, or a friend's list of mods."),
                self._actions.browse_mod,
            ),
            (
                Phrase("Add an index..."),
                Phrase("A folder or a web site that offers mods. They then appear in this list."),
                self._actions.browse_index,
            ),
        )
        for place, (title, tip, act) in enumerate(sources):
            box = PAD + place * (width + 8) / 2, y, (width - 8) / 2, 30
            canvas.text_button(title, box, title, act, tip=tip, size=13)

    def _draw_footer(
        self, canvas: Canvas, frame: Frame, y: float, width: float, overview: Overview
    ) -> None:
        """`y` and `width` are those of the note under the list."""
        acts: dict[str, Callable[[], object]] = {}
        game = self._worlds.game
        problem = self._failure or overview.problem
        if ticked := [e.id for e in overview.entries if e.id in self._ticked and _can_tick(e)]:
            title = Phrase("Install {n} mod", "Install {n} mods", n=len(ticked))
            acts[title] = partial(self._actions.install, dict.fromkeys(ticked, "*"))
        elif problem:
            acts[Phrase("Mend it...")] = self._explain
        if stale := not problem and game and game.session.composition.id != overview.composition:
            acts[Phrase("Use in this world")] = self._worlds.apply_mods
        main = bool(acts)
        acts[Phrase("Update all")] = partial(self._actions.update, [])
        if any(entry.newer for entry in overview.entries):
            offer = partial(rehearsal_page.offer, self._context, self._actions)
            acts[Phrase("Try on my worlds")] = offer
        buttons.footer(canvas, frame, acts, main)
        note = " ".join(reworded(problem).split()) or (_WORLD_DIFFERS if stale else "")
        canvas.lines(PAD, y, wrapped(note, width, 3, 12), RED if problem else DIM, 12, 17)

    def _draw_row(
        self, canvas: Canvas, y: float, width: float, entry: ModEntry, chosen: bool
    ) -> None:
        if _can_tick(entry):
            width -= _TICK
            self._draw_tick(canvas, PAD + width + 4, y, entry.id)
        canvas.button(entry.id, (PAD, y, width, _ROW - 4), partial(self._choose, entry.id), chosen)
        mod_showcase.icon(canvas, self._gallery, PAD + 5, y + 3, 28, entry)
        name, right = ModText(entry.owner, entry.name), PAD + width - 12
        room = width - 124 - 48 * entry.local
        canvas.text(PAD + 41, y + 17, name, DARK if chosen else WHITE, max_width=room)
        if entry.local:
            canvas.text(right - 71, y + 17, Phrase("local"), DARK if chosen else DIM, 12, "r", 44)
        state = "broken" if entry.problem else "update" if entry.newer else entry.state
        colour = {"broken": RED, "update": GOLD, "enabled": GREEN}.get(state, DIM)
        canvas.text(right, y + 17, _STATES[state], DARK if chosen else colour, 12, "r", 66)

    def _draw_tick(self, canvas: Canvas, x: float, y: float, mod_id: str) -> None:
        box, ticked = (x, y, _TICK - 4, _ROW - 4), mod_id in self._ticked
        canvas.box(box, BUTTON)
        canvas.box((x + 8, y + 8, 18, 18), GOLD if ticked else DARK, 4)
        if ticked:
            canvas.line([(x + 12, y + 17), (x + 16, y + 21), (x + 22, y + 12)], DARK)
        flip = partial(self._ticked.symmetric_difference_update, [mod_id])
        canvas.link(f"tick {mod_id}", box, flip, Phrase("Tick several, to install them together."))

    def _explain(self) -> None:
        problem = self._failure or (self._overview.problem if self._overview else "")
        self._context.show_error(Phrase("Something is wrong with your mods"), problem)

    def _choose(self, mod_id: str) -> None:
        self._chosen, self._shows_one, self._details.scroll.first = mod_id, True, 0

    def _search_tag(self, tag: str) -> None:
        self._words, self._shows_one, self._scroll.first = tag, False, 0


def _can_tick(entry: ModEntry) -> bool:
    return entry.state == "available"

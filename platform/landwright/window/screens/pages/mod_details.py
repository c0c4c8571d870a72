"""The part of the mods page that shows one mod: its pictures, its buttons and its settings."""

from collections.abc import Callable
from functools import partial

from landwright.language.wording import ModText, joined
from landwright.mods.content.permission import Permission
from landwright.mods.installing.overview import ModEntry
from landwright.mods.release import Release
from landwright.window.screens import buttons
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.pages import mod_showcase
from landwright.window.screens.pages.gallery import Gallery
from landwright.window.screens.pages.measurements import Measurements
from landwright.window.screens.pages.mods_page_actions import ModsPageActions
from landwright.window.screens.pages.pictures_page import PicturesPage
from landwright.window.screens.player_words import reworded
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import DIM, GOLD, RED, WHITE, Box, Canvas, Hotspot, wrapped
from landwright.window.widgets.scroll import Scroll
from landwright_sdk import Phrase

_SETTING, _THUMBNAILS = 48, 64
_IS_LOCAL = Phrase("local: it applies at once, and no save needs it")


class ModDetails:
    def __init__(
        self,
        context: ScreenContext,
        actions: ModsPageActions,
        gallery: Gallery,
        search: Callable[[str], object],
    ) -> None:
        self.scroll = Scroll(1)
        """Of the settings."""
        self._context, self._actions, self._gallery = context, actions, gallery
        self._search, self._measurements = search, Measurements(context.tasks)

    def draw(self, canvas: Canvas, box: Box, entry: ModEntry) -> None:
        x, top, room, height = box
        if problem := mod_showcase.icon(canvas, self._gallery, x, top, 56, entry):
            canvas.hotspots.append(Hotspot("bad icon", (x, top, 56, 56), tip=problem))
        name = ModText(entry.owner, entry.name)
        canvas.text(x + 68, top + 16, name, GOLD, 20, max_width=room - 68)
        where = [f"{entry.id} {entry.version}", *entry.where, *[_IS_LOCAL] * entry.local]
        canvas.text(x + 68, top + 42, joined(", ", where), DIM, 12, max_width=room - 68)
        y = _draw_about(canvas, (x, top + 66, room), entry) + 8
        measured = self._measurements.of(entry.release, self._actions.offers)
        y += mod_showcase.measurements(canvas, (x, y, room), measured)
        y += mod_showcase.tags(canvas, (x, y, room), entry.tags, self._search)
        self._draw_buttons(canvas, (x, y, room), entry)
        y += 48
        has_settings = entry.state == "enabled" and bool(entry.declared)
        needed = _SETTING * len(entry.declared) + 12 if has_settings else 0
        box = x, y, room, max(top + height - y - needed, _THUMBNAILS)
        y += mod_showcase.pictures(canvas, self._gallery, box, entry, partial(self._enlarge, entry))
        if has_settings:
            self._draw_settings(canvas, (x, y, room, top + height - y), entry)

    def _draw_buttons(
        self, canvas: Canvas, place: tuple[float, float, float], entry: ModEntry
    ) -> None:
        (x, y, room), act = place, self._actions
        acts: dict[str, Callable[[], object]] = {}
        if entry.newer:
            title = Phrase("Update to {version}", version=entry.newer)
            acts[title] = partial(act.update, [entry.id])
        elif entry.replacement:
            title = Phrase("Install {mod}...", mod=entry.replacement)
            acts[title] = partial(act.install, {entry.id: f"=={entry.replacement}"})
        if entry.state == "enabled":
            acts[Phrase("Disable")] = partial(act.disable, entry.id)
        elif entry.state == "disabled":
            acts[Phrase("Enable")] = partial(act.enable, entry.id)
        else:
            acts[Phrase("Install")] = partial(act.install, {entry.id: "*"})
        if entry.removable:
            acts[Phrase("Remove")] = partial(act.remove, entry.id)
        if entry.asks - entry.allowed and entry.state != "available":
            acts[Phrase("Allow")] = partial(act.allow, entry.id)
        elif entry.allowed:
            acts[Phrase("Revoke")] = partial(act.revoke, entry.id)
        main = entry.state != "enabled" or bool(entry.newer or entry.replacement)
        buttons.row(canvas, x, x + room, y, acts, main)

    def _draw_settings(self, canvas: Canvas, box: Box, entry: ModEntry) -> None:
        (x, top, room, height), rows, scroll = box, list(entry.declared.items()), self.scroll
        scroll.shown = max(int((height + 4) // _SETTING), 1)
        for row, (name, schema) in enumerate(scroll.of(rows)):
            controls.control(
                canvas,
                self._context.overlay,
                (x, top + _SETTING * row, room - 18),
                name,
                schema,
                entry.settings[name],
                partial(entry.settings.__setitem__, name),
                partial(self._actions.configure, entry, name),
                partial(ModText, entry.owner),
            )
        scroll.bar(canvas, "settings", x + room - 6, top, _SETTING * scroll.shown - 4, len(rows))

    def _enlarge(self, entry: ModEntry, number: int) -> None:
        pages = self._context.pages
        pages.push(PicturesPage(pages, self._gallery, entry, number))


def _draw_about(canvas: Canvas, place: tuple[float, float, float], entry: ModEntry) -> float:
    """Returns the y below the text."""
    (x, y, room), lacking = place, entry.asks - entry.allowed
    terms = [Phrase("Allowed {what}.", what=_in_words(entry.allowed))] * bool(entry.allowed)
    terms += [Phrase("Asks for {what}: not allowed.", what=_in_words(lacking))] * bool(lacking)
    said = wrapped(joined(" ", terms), room, 2, 12)
    text = reworded(entry.problem) or ModText(entry.owner, entry.description)
    for lines, colour, size, step in (
        (wrapped(text, room, 4 - len(said)), RED if entry.problem else WHITE, 14, 20),
        (said, GOLD, 12, 17),
        (wrapped(joined(" ", entry.relations), room, 2, 12), DIM, 12, 17),
        (wrapped(_signer(entry.release), room, 3, 12), DIM, 12, 17),
    ):
        canvas.lines(x, y, lines, colour, size, step)
        y += step * len(lines)
    return y


def _signer(release: Release | None) -> str:
    if release and release.signer:
        return Phrase("Signed by {key}", key=release.signer)
    if release and release.from_unsigned_index:
        return Phrase("From an unsigned index.")
    return ""


def _in_words(permission: Permission) -> str:
    keys = ", ".join(sorted(permission.keys))
    if not permission.network:
        return keys
    return Phrase("the network and {keys}", keys=keys) if keys else Phrase("the network")

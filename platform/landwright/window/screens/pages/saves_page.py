"""The list of saves, with thumbnails, and buttons to play, watch, export, rename or delete one."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from landwright.base.text import shortened
from landwright.language.wording import Number, joined
from landwright.mods.store import Store
from landwright.replay import reader, wrappers
from landwright.saves import filing, library, pictures
from landwright.saves.library import Save
from landwright.view.daytime import duration
from landwright.window.screens import buttons
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.dialog import Answers
from landwright.window.screens.page import PAD, TOP, Frame, Page, beside_title
from landwright.window.screens.pages.export_page import ExportPage
from landwright.window.screens.prompts.file_browser import FileBrowser, Picked
from landwright.window.screens.prompts.name_prompt import NamePrompt
from landwright.window.screens.prompts.save_elsewhere import WORLDS
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import (
    BUTTON,
    DARK,
    DIM,
    GOLD,
    RED,
    WHITE,
    Canvas,
    Hotspot,
    Press,
    wrapped,
)
from landwright.window.widgets.scroll import Scroll
from landwright_sdk import Phrase

_LIST, _ROW = 480, 66
_OPENED = WORLDS._replace(suffixes=[*WORLDS.suffixes, ".zip", ".gz"])


class SavesPage(Page):
    def __init__(self, context: ScreenContext, worlds: WorldActions) -> None:
        super().__init__(context.pages)
        self._context, self._worlds = context, worlds
        self._saves: list[Save] | None = None
        self._chosen: Path | None = None
        self._thumbnails: dict[tuple[Path, float], Image.Image | None] = {}
        self._hashes: set[str] = set()
        self._scroll, self._drawing, self._words, self._version = Scroll(1), False, "", 0
        self.refresh()

    def refresh(self) -> None:
        self._version += 1
        self._context.tasks.run("", self._read, partial(self._listed, self._version))

    def draw(self, frame: Frame) -> Canvas:
        canvas, overlay = self.titled(frame, Phrase("Saves")), self._context.overlay
        width, self._scroll.shown = (frame.room, 5) if frame.narrow else (_LIST, 7)
        if overlay.typing and overlay.typing.name == "search":
            self._words = overlay.typing.line.text
        box, search = (
            beside_title(Phrase("Saves"), PAD + width - 128),
            partial(setattr, self, "_words"),
        )
        controls.field(canvas, overlay, box, "search", self._words, search, Phrase("Search"))
        title = Phrase("Open a file...")
        canvas.text_button(title, (PAD + width - 120, 20, 120, 28), title, self._browse, size=13)

        found, chosen, height = self._found(), self._save, self._scroll.shown * _ROW
        if not found and self._saves is not None:
            none = (
                Phrase("No save matches your search.")
                if self._saves
                else Phrase("There are no saves yet.")
            )
            canvas.text(PAD, TOP + 20, none, DIM, max_width=width)
        for row, save in enumerate(shown := self._scroll.of(found)):
            self._draw_row(canvas, TOP + row * _ROW, width, save, save is chosen)
        self._scroll.bar(canvas, "saves", PAD + width + 8, TOP, height - 6, len(found))
        if chosen:
            self._draw_chosen(canvas, frame, chosen)
        self._load_next_thumbnail([*filter(None, [chosen]), *shown])
        return canvas

    def confirm(self) -> None:
        if self._save:
            self._worlds.open(self._save.path)

    def scroll(self, notches: int) -> None:
        self._scroll.move(notches)

    @property
    def _save(self) -> Save | None:
        found = self._found()
        return next((save for save in found if save.path == self._chosen), next(iter(found), None))

    def _found(self) -> list[Save]:
        words = self._words.casefold().split()
        return [s for s in self._saves or () if all(w in s.path.stem.casefold() for w in words)]

    def _draw_row(self, canvas: Canvas, y: float, width: float, save: Save, chosen: bool) -> None:
        def press(how: Press) -> None:
            self._chosen = save.path
            if how.clicks == 2:
                self.confirm()

        home, box, right = self._context.home, (PAD, y, width, _ROW - 6), PAD + width - 12
        canvas.box(box, GOLD if chosen else BUTTON)
        canvas.hotspots.append(Hotspot(save.path.name, box, on_press=press))
        canvas.picture(self._thumbnails.get(save[:2]), (PAD + 5, y + 5, 50, 50))
        ink, faint, bad = (DARK, DARK, DARK) if chosen else (WHITE, DIM, RED)
        name = library.world_name(home, save.path)
        canvas.text(PAD + 66, y + 19, name, ink, 15, max_width=width - 196)
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(save.written))
        canvas.text(right, y + 19, when, faint, 12, "r")
        if save.envelope is None:
            canvas.text(PAD + 66, y + 42, Phrase("cannot be read"), bad, 12, max_width=width - 80)
            return
        deeds, played = save.envelope.summary.deeds, duration(save.envelope.summary.ticks)
        about = Phrase(
            "{count} deed in {time}",
            "{count} deeds in {time}",
            n=deeds,
            count=Number(deeds),
            time=played,
        )
        canvas.text(PAD + 66, y + 42, about, faint, 12, max_width=width - 226)
        if any(member.hash not in self._hashes for member in save.envelope.composition.members):
            canvas.text(right, y + 42, Phrase("needs other mods"), bad, 12, "r", 140)
        elif library.is_autosave(home, save.path):
            canvas.text(right, y + 42, Phrase("autosave"), faint, 12, "r", 140)
        elif self._worlds.is_playing(save.path):
            canvas.text(right, y + 42, Phrase("open now"), faint, 12, "r", 140)

    def _draw_chosen(self, canvas: Canvas, frame: Frame, save: Save) -> None:
        worlds, path, left = self._worlds, save.path, PAD if frame.narrow else PAD + _LIST + 32
        if frame.narrow:
            picture, (x, y) = (PAD, TOP + 336, 160, 160), (PAD + 172, TOP + 336)
        else:
            picture, (x, y) = ((left + frame.right - 250) // 2, TOP, 250, 250), (left, TOP + 262)
        canvas.picture(self._thumbnails.get(save[:2]), picture)
        canvas.lines(x, y, wrapped(_about(save), frame.right - x, 9, 12), DIM, 12, 17)

        acts: dict[str, Callable[[], object]] = {Phrase("Play"): self.confirm}
        others: dict[str, Callable[[], object]] = {
            Phrase("Delete"): partial(self._ask_to_delete, path),
            Phrase("Rename"): partial(self._ask_for_name, path),
        }
        if save.envelope:
            acts[Phrase("Watch")] = partial(worlds.watch, path)
            acts[Phrase("Play with my mods")] = partial(worlds.migrate, path)
            others[Phrase("Export")] = partial(self._export, path)
        buttons.row(canvas, left, frame.right, frame.footer - buttons.ROW, others, main=False)
        buttons.footer(canvas, frame, acts)

    def _read(self) -> list[Save]:
        home, game = self._context.home, self._worlds.game
        self._hashes = {copy.mod.hash for copy in Store(home.store).installed() if copy.mod}
        beside = [game.status.path.parent] if game and game.status.path else []
        return list(library.saves(home, Path(), *beside))

    def _listed(self, version: int, found: list[Save]) -> None:
        if version == self._version:
            self._saves = found

    def _load_next_thumbnail(self, wanted: list[Save]) -> None:
        """Start one missing thumbnail. Its arrival repaints the page, which starts the next."""

        def drawn(save: Save, picture: object) -> None:
            self._thumbnails[save[:2]] = picture if isinstance(picture, Image.Image) else None
            self._drawing = False

        for save in wanted:
            if save[:2] not in self._thumbnails and not self._drawing:
                self._drawing = True
                work = partial(pictures.thumbnail, save.path, self._context.home)
                self._context.tasks.run("", work, partial(drawn, save), partial(drawn, save))

    def _browse(self) -> None:
        def remember(path: Path) -> Path:
            reader.envelope_of(path)  # so that only a save is remembered
            if not wrappers.is_wrapper(path):
                library.remember(self._context.home, path)
            return path

        def pick(picked: Picked) -> None:
            label = Phrase("Opening {file}", file=picked.path.name)
            self._context.tasks.run(label, partial(remember, picked.path), self._worlds.open)

        self._stack.push(FileBrowser(self._context, Phrase("Open a world"), _OPENED, pick))

    def _export(self, path: Path) -> None:
        game = self._worlds.game
        unsaved = game is not None and self._worlds.is_playing(path) and game.status.unsaved
        self._stack.push(ExportPage(self._context, path, reader.envelope_of(path), unsaved))

    def _ask_for_name(self, path: Path) -> None:
        home = self._context.home

        def renamed(new: Path) -> None:
            self._chosen, self._words = new, ""
            self.refresh()

        def accept(text: str) -> None:
            filing.renamed_path(home, path, text)  # a bad name is refused while it can be edited
            self._worlds.rename(path, text, renamed)

        name = library.world_name(home, path)
        title = Phrase("Rename {world}", world=name)
        self._stack.push(NamePrompt(self._stack, title, name, Phrase("Rename"), accept))

    def _ask_to_delete(self, path: Path) -> None:
        home = self._context.home
        lines: list[str] = [str(path), "", Phrase("It goes to your system's trash.")]
        if count := len(library.autosaves_of(home, path)):
            lines.append(Phrase("So does its autosave.", "So do its {n} autosaves.", n=count))
        if self._worlds.is_playing(path):
            lines.append(Phrase("The open world goes on, as one that has never been saved."))
        name = shortened(library.world_name(home, path), 40)
        title = Phrase("Delete {world}?", world=name)
        if library.is_autosave(home, path):
            title = Phrase("Delete this autosave of {world}?", world=name)
        trash = partial(self._worlds.trash, path, self.refresh)
        answers: Answers = {Phrase("Keep it"): None, Phrase("Move to the trash"): trash}
        self._context.ask_consent(title, joined("\n", lines), answers)


def _about(save: Save) -> str:
    lines = [str(save.path)]
    if envelope := save.envelope:
        recipe, members = envelope.recipe, envelope.composition.members
        lines = [
            Phrase("{size} cells across, seed {seed}", size=recipe.size, seed=recipe.seed),
            *lines,
            Phrase("Mods: {mods}", mods=", ".join(f"{m.id} {m.version}" for m in members)),
        ]
    return joined("\n", lines)

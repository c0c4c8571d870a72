"""The page on which the player chooses a file or a folder, or names a new file."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from landwright.base import folders
from landwright.base.errors import InvalidInput
from landwright.base.folders import FolderEntry
from landwright.mods.download import is_url
from landwright.saves import names
from landwright.window.screens import buttons
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import PAD, TOP, Frame, Page
from landwright.window.screens.prompts import file_rows
from landwright.window.screens.prompts.name_prompt import NamePrompt
from landwright.window.widgets import controls, text_box
from landwright.window.widgets.canvas import DARK, DIM, RED, Canvas, wrapped
from landwright.window.widgets.scroll import Scroll
from landwright.window.widgets.text_line import TextLine
from landwright_sdk import Phrase

_ALL_FILES = Phrase("All files")


class FileKind(NamedTuple):
    """What a browser asks for."""

    name: str = _ALL_FILES
    suffixes: Sequence[str] = ()
    folders: bool = False
    """Whether a folder will do."""
    addresses: bool = False
    """Whether a typed web address will do, or a mod's name with a version."""


class Picked(NamedTuple):
    text: str
    replaces: bool
    """Whether the player has agreed to replace a file."""
    close: Callable[[], None]
    """Until this is called the browser stays open, so a mistake costs no typing."""

    @property
    def path(self) -> Path:
        return Path(self.text)


class FileBrowser(Page):
    """With a `new_name` to suggest, it asks where to write a file."""

    line: TextLine

    def __init__(
        self,
        context: ScreenContext,
        title: str,
        kind: FileKind,
        pick: Callable[[Picked], object],
        new_name: str | None = None,
        start: Path | None = None,
    ) -> None:
        super().__init__(context.pages)
        self.title, self.line = title, TextLine(4096)
        self._context, self._kind, self._pick = context, kind, pick
        self._writing, self._scroll = new_name is not None, Scroll(1)
        self._shown_kind, self._shows_hidden = kind.name, False
        self._entries: list[FolderEntry] | None = None
        self._problem, self._places = "", dict[str, Path]()
        self._selected: tuple[str, str] | None = None
        """A file's name, and what had been typed when it was clicked."""
        self._suggested = new_name or ""
        self._reset_line()
        last = context.last_folders.get(self._writing)
        self._go(folders.nearest_folder(start or last or file_rows.first_place()))
        find = partial(file_rows.usual_places, context.home)
        context.tasks.run("", find, self._places.update, lambda _: None)

    def draw(self, frame: Frame) -> Canvas:
        canvas, bottom = self.titled(frame, self.title), frame.footer - 88
        y = file_rows.places(canvas, frame, TOP, self._places, self._folder, self._go)
        up = partial(self._go, self._folder.parent)
        canvas.text_button("Up", (PAD, y, 56, 26), Phrase("Up"), up, size=13)
        file_rows.trail(canvas, (PAD + 64, y, frame.room - 64, 26), self._folder, self._go)
        self._draw_entries(canvas, frame, y + 34, bottom)

        half = min(frame.room / 2 - 8, 220)
        if self._kind.suffixes:
            box, kinds = (frame.right - half, bottom + 8, half, 26), [self._kind.name, _ALL_FILES]
            choose = partial(setattr, self, "_shown_kind")
            controls.chooser(canvas, box, "kind", kinds, self._shown_kind, choose)
        flip = partial(setattr, self, "_shows_hidden", not self._shows_hidden)
        box, title = (PAD, bottom + 8, half - 20, 26), Phrase("Hidden files")
        controls.switch(canvas, box, "hidden", title, self._shows_hidden, flip)
        text_box.paint(canvas, (PAD, bottom + 44, frame.room, 32), "path", self.line, self._hint)
        acts = {self._button: self.confirm}
        if self._writing:
            acts[Phrase("New folder")] = self._ask_for_folder
        buttons.footer(canvas, frame, acts)
        return canvas

    def confirm(self) -> None:
        try:
            self._take(self._selection or self.line.text)
        except InvalidInput as error:
            self.line.remark = error.wording

    def scroll(self, notches: int) -> None:
        self._scroll.move(3 * notches)

    @property
    def _selection(self) -> str | None:
        return self._selected[0] if self._selected and self._selected[1] == self.line.text else None

    @property
    def _button(self) -> str:
        if self._writing:
            return Phrase("Save")
        is_folder = self._kind.folders and not (self._selection or self.line.text)
        return Phrase("Choose this folder") if is_folder else Phrase("Choose")

    @property
    def _hint(self) -> str:
        if self._writing:
            return Phrase("The new file's name")
        if self._kind.addresses:
            return Phrase("Search here, or paste a path or a web address")
        return Phrase("Search here, or paste a path")

    def _reset_line(self) -> None:
        self.line.set(self._suggested)
        self.line.select_all()

    def _matching(self) -> list[FolderEntry]:
        suffixes = tuple(self._kind.suffixes) if self._shown_kind != _ALL_FILES else ()
        typed = self.line.text.strip().casefold()
        words = "" if self._writing or "/" in typed or os.sep in typed else typed
        return [
            entry
            for entry in self._entries or ()
            if (self._shows_hidden or not entry.is_hidden)
            and (entry.is_folder or entry.name.lower().endswith(suffixes or ""))
            and words in entry.name.casefold()
        ]

    def _draw_entries(self, canvas: Canvas, frame: Frame, top: float, bottom: float) -> None:
        canvas.box((PAD, top, frame.room, bottom - top), DARK)
        self._scroll.shown, found = int((bottom - top - 8) // file_rows.ROW), self._matching()
        for row, entry in enumerate(self._scroll.of(found)):
            place = PAD + 4, top + 4 + row * file_rows.ROW, frame.room - 24
            is_chosen = entry.name == (self.line.text if self._writing else self._selection)
            file_rows.entry(canvas, place, entry, is_chosen, partial(self._click, entry))
        self._scroll.bar(canvas, "files", frame.right - 12, top + 6, bottom - top - 12, len(found))
        if not found:
            empty = (
                Phrase("Loading...") if self._entries is None else Phrase("Nothing to show here.")
            )
            lines = wrapped(self._problem or empty, frame.room - 32, 4)
            canvas.lines(PAD + 16, top + 12, lines, RED if self._problem else DIM)

    def _go(self, folder: Path) -> None:
        """The folder is read in the background, as it may be huge, or on a slow drive."""

        def read() -> tuple[list[FolderEntry], str]:
            try:
                return folders.entries_of(folder), ""
            except OSError as error:
                return [], Phrase("This folder cannot be opened: {why}.", why=error.strerror or "")

        def show(result: tuple[list[FolderEntry], str]) -> None:
            if folder == self._folder:
                self._entries, self._problem = result

        self._folder, self._entries, self._problem = folder, None, ""
        self._selected, self._scroll.first = None, 0
        self._context.tasks.run("", read, show)

    def _click(self, entry: FolderEntry, clicks: int) -> None:
        if entry.is_folder:
            if clicks == 1:
                self.line.set(self.line.text if self._writing else "")
                self._go(self._folder / entry.name)
            return
        if self._writing:
            self.line.set(entry.name)
        self._selected = entry.name, self.line.text
        if clicks > 1:
            self.confirm()

    def _take(self, text: str) -> None:
        path = folders.typed_path(text, self._folder)
        if not text.strip() and self._kind.folders:
            self._finish(self._folder)
        elif not text.strip():
            raise InvalidInput(
                Phrase("Type a name.") if self._writing else Phrase("Choose a file.")
            )
        elif os.path.isdir(path):  # noqa: PTH112  (pathlib raises for a name that is too long)
            self._reset_line()
            self._go(path)
        elif self._writing:
            self._name_new(path)
        elif os.path.isfile(path):  # noqa: PTH113
            self._finish(path)
        elif self._kind.addresses and (is_url(text.strip()) or re.search(r"\w[<>=]=?\d", text)):
            self._pick(Picked(text.strip(), False, self.back))
        elif path.parent == self._folder and len(found := self._matching()) == 1:
            self._click(found[0], 1 if found[0].is_folder else 2)
        else:
            raise InvalidInput(Phrase("There is no such file or folder."))

    def _name_new(self, path: Path) -> None:
        if not os.path.isdir(path.parent):  # noqa: PTH112
            raise InvalidInput(Phrase("There is no folder {folder}.", folder=str(path.parent)))
        suffix = self._kind.suffixes[0]
        has_suffix = path.name.lower().endswith(suffix)
        stem = path.name[: -len(suffix)] if has_suffix else path.name
        if not (has_suffix and os.path.lexists(path)):
            path = path.with_name(names.checked(stem) + suffix)
        if not os.path.lexists(path):
            self._finish(path)
            return
        self._context.ask_consent(
            Phrase("Replace {file}?", file=path.name),
            Phrase("A file of that name is already there. What it holds now would be lost."),
            {Phrase("Keep it"): None, Phrase("Replace it"): partial(self._finish, path, True)},
        )

    def _finish(self, path: Path, replaces: bool = False) -> None:
        self._context.last_folders[self._writing] = path.parent
        self._pick(Picked(str(path), replaces, self.back))

    def _ask_for_folder(self) -> None:
        def make(text: str) -> None:
            try:
                (folder := self._folder / names.checked(text)).mkdir(exist_ok=True)
            except OSError as error:
                why = error.strerror or ""
                raise InvalidInput(Phrase("It could not be made: {why}.", why=why)) from None
            self._go(folder)

        self._stack.push(NamePrompt(self._stack, Phrase("New folder"), "", Phrase("Create"), make))

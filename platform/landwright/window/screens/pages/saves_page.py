"""The list of saves, with thumbnails, and buttons to play, watch, migrate or export one."""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from landwright.base.atomic_write import atomic_file
from landwright.language.wording import Number, joined
from landwright.mods.installing.offers import Offers
from landwright.mods.store import Store
from landwright.saves import library, pictures, sharing
from landwright.saves.library import Save
from landwright.view.daytime import duration
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import FOOTER, PAD, TOP, WIDTH, Page, beside_title
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import DARK, DIM, RED, WHITE, Canvas, wrapped
from landwright.window.widgets.controls import button_row
from landwright.window.widgets.scroll import Scroll
from landwright_sdk import Phrase

_LIST, _ROW, _SHOWN = 480, 66, 7
_SIDE, _PICTURE = PAD + _LIST + 32, 250


class SavesPage(Page):
    def __init__(self, context: ScreenContext, worlds: WorldActions) -> None:
        super().__init__(context.pages)
        self._context, self._worlds = context, worlds
        self.saves: list[Save] | None = None
        self.chosen: Save | None = None
        self.thumbnails: dict[tuple[Path, float], Image.Image | None] = {}
        self._hashes: set[str] = set()
        self._scroll, self._drawing = Scroll(_SHOWN), False
        self.refresh()

    def refresh(self) -> None:
        self._context.tasks.run("", self._read, self._listed)

    def paint(self, scale: float) -> Canvas:
        canvas, found = self.blank_canvas(scale, Phrase("Saves")), self.saves or []
        box = beside_title(Phrase("Saves"), PAD + _LIST)
        controls.field(
            canvas,
            self._context.overlay,
            box,
            "path",
            "",
            self._open_path,
            Phrase("or type a save's path"),
        )
        if self.saves == []:
            canvas.text(PAD, TOP + 20, Phrase("There are no saves yet."), DIM)
        for row, save in enumerate(shown := self._scroll.of(found)):
            self._paint_row(canvas, TOP + row * _ROW, save)
        self._scroll.bar(canvas, "saves", PAD + _LIST + 8, TOP, _SHOWN * _ROW - 6, len(found))
        if self.chosen:
            self._paint_chosen(canvas, self.chosen)
        self._load_next_thumbnail([*filter(None, [self.chosen]), *shown])
        return canvas

    def confirm(self) -> None:
        if self.chosen:
            self._worlds.open(self.chosen.path)

    def scroll(self, notches: int) -> None:
        self._scroll.move(notches)

    def _paint_row(self, canvas: Canvas, y: float, save: Save) -> None:
        chosen, envelope = save is self.chosen, save.envelope
        canvas.button(
            save.path.name,
            (PAD, y, _LIST, _ROW - 6),
            partial(setattr, self, "chosen", save),
            chosen,
        )
        canvas.picture(self.thumbnails.get(save[:2]), (PAD + 5, y + 5, 50, 50))
        ink, faint = (DARK, DARK) if chosen else (WHITE, DIM)
        canvas.text(PAD + 66, y + 19, save.path.stem, ink, 15, max_width=280)
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(save.written))
        canvas.text(PAD + _LIST - 12, y + 19, when, faint, 12, "r")
        if envelope is None:
            canvas.text(PAD + 66, y + 42, Phrase("cannot be read"), DARK if chosen else RED, 12)
            return
        deeds, played = envelope.summary.deeds, duration(envelope.summary.ticks)
        about = Phrase(
            "{count} deed in {time}",
            "{count} deeds in {time}",
            n=deeds,
            count=Number(deeds),
            time=played,
        )
        canvas.text(PAD + 66, y + 42, about, faint, 12)
        if self._needs_other_mods(save):
            canvas.text(
                PAD + _LIST - 12,
                y + 42,
                Phrase("needs other mods"),
                DARK if chosen else RED,
                12,
                "r",
            )

    def _paint_chosen(self, canvas: Canvas, save: Save) -> None:
        worlds, path, room = self._worlds, save.path, WIDTH - PAD - _SIDE
        acts: dict[str, Callable[[], object]] = {Phrase("Play"): self.confirm}
        about = [str(path)]
        if envelope := save.envelope:
            canvas.picture(
                self.thumbnails.get(save[:2]),
                (_SIDE + (room - _PICTURE) / 2, TOP, _PICTURE, _PICTURE),
            )
            recipe, members = envelope.recipe, envelope.composition.members
            about.append(
                Phrase(
                    "{generator}, {size} cells, seed {seed}",
                    generator=recipe.generator,
                    size=recipe.size,
                    seed=recipe.seed,
                )
            )
            about.append(
                Phrase("Mods: {mods}", mods=", ".join(f"{m.id} {m.version}" for m in members))
            )
            acts |= {
                Phrase("Watch"): partial(worlds.watch, path),
                Phrase("Migrate to my mods"): partial(worlds.migrate, path),
            }
            exports: dict[str, tuple[str, Callable[[Path, BinaryIO], None]]] = {
                Phrase("Bundle"): (".lw", self._bundle),
                Phrase("Map"): (".png", self._map),
                Phrase("Time-lapse"): (".gif", self._gif),
            }
            acts_beside = {t: partial(self._export, path, t, *how) for t, how in exports.items()}
            button_row(canvas, WIDTH - PAD, FOOTER - 50, acts_beside, main=False)
        canvas.lines(
            _SIDE, TOP + _PICTURE + 12, wrapped(joined("\n", about), room, 9, 12), DIM, 12, 17
        )
        button_row(canvas, WIDTH - PAD, FOOTER, acts)

    def _needs_other_mods(self, save: Save) -> bool:
        members = save.envelope.composition.members if save.envelope else ()
        return any(member.hash not in self._hashes for member in members)

    def _read(self) -> list[Save]:
        home, game = self._context.home, self._worlds.game
        self._hashes = {copy.mod.hash for copy in Store(home.store).installed() if copy.mod}
        beside = [game.status.path.parent] if game and game.status.path else []
        return list(library.saves(home, Path(), *beside))

    def _listed(self, found: list[Save]) -> None:
        again = (save for save in found if self.chosen and save.path == self.chosen.path)
        self.saves, self.chosen = found, next(again, found[0] if found else None)

    def _load_next_thumbnail(self, wanted: list[Save]) -> None:
        """Start one missing thumbnail. Its arrival repaints the page, which starts the next."""

        def drawn(save: Save, picture: object) -> None:
            self.thumbnails[save[:2]] = picture if isinstance(picture, Image.Image) else None
            self._drawing = False

        for save in wanted:
            if save[:2] not in self.thumbnails and not self._drawing:
                self._drawing, work = (
                    True,
                    partial(pictures.thumbnail, save.path, self._context.home),
                )
                self._context.tasks.run("", work, partial(drawn, save), partial(drawn, save))

    def _open_path(self, text: str) -> None:
        if text := text.strip().strip("\"'"):
            self._worlds.open(Path(os.path.expanduser(text)).absolute())  # noqa: PTH111

    def _export(
        self, path: Path, title: str, suffix: str, write: Callable[[Path, BinaryIO], object]
    ) -> None:
        def work() -> Path:
            output = library.free_path(path.parent, f"{path.stem}-{title.lower()}", suffix)
            with atomic_file(output, overwrite=False) as stream:
                write(path, stream)
            return output

        self._context.tasks.run(
            Phrase("Exporting"),
            work,
            lambda output: self._context.note(Phrase("Wrote {file}", file=str(output))),
        )

    def _bundle(self, path: Path, stream: BinaryIO) -> None:
        sharing.bundle(path, Offers(self._context.home), stream)

    def _map(self, path: Path, stream: BinaryIO) -> None:
        pictures.draw_map(path, None, stream, self._context.setup)

    def _gif(self, path: Path, stream: BinaryIO) -> None:
        pictures.draw_time_lapse(path, None, pictures.FRAMES, stream, self._context.setup)

"""Choosing what to export from a save, and where the file goes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from landwright.base.errors import LandwrightError, MissingMods
from landwright.engine.constants import HEIGHT
from landwright.language.wording import joined
from landwright.replay.format.envelope import Envelope
from landwright.saves import library
from landwright.saves.exports import kinds
from landwright.saves.exports.kinds import EXPORTS, Export, ExportJob, Option
from landwright.view.daytime import duration
from landwright.view.layer_files import has_scale, scale_of
from landwright.window.screens import buttons
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import PAD, TOP, Frame, Page
from landwright.window.screens.prompts import missing_mods
from landwright.window.screens.prompts.file_browser import FileBrowser, FileKind, Picked
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import DARK, DIM, WHITE, Canvas, wrapped
from landwright.window.widgets.scroll import Scroll
from landwright_sdk import Phrase

_ROW, _LIST = 54, 500
_FRAMES = [10, 25, 50, 100, 200]


class ExportPage(Page):
    def __init__(
        self, context: ScreenContext, path: Path, envelope: Envelope, has_unsaved_work: bool
    ) -> None:
        super().__init__(context.pages)
        self._context, self._envelope, self._has_unsaved_work = context, envelope, has_unsaved_work
        self._name, self._scroll = library.world_name(context.home, path), Scroll(1)
        self._layers, self._types = [HEIGHT], sorted(envelope.census.entities)
        self._offered = [one for one in EXPORTS if self._types or "entities" not in one.options]
        self._chosen = self._offered[0]
        self._job = ExportJob(path, context.setup, entities=next(iter(self._types), ""))
        keep = partial(setattr, self, "_layers")
        context.tasks.run("", partial(kinds.layers_in, path), keep, lambda _: None)

    def draw(self, frame: Frame) -> Canvas:
        canvas = self.titled(frame, Phrase("Export {world}", world=self._name))
        width, self._scroll.shown = (frame.room, 7) if frame.narrow else (_LIST, 8)
        for row, export in enumerate(shown := self._scroll.of(self._offered)):
            self._draw_export(canvas, TOP + row * _ROW, width, export)
        height = len(shown) * _ROW
        self._scroll.bar(canvas, "exports", PAD + width + 8, TOP, height - 6, len(self._offered))

        x, y = (PAD, TOP + height + 4) if frame.narrow else (PAD + _LIST + 32, TOP)
        for option in self._chosen.options:
            self._draw_option(canvas, (x, y, frame.right - x), option)
            y += 54
        if self._has_unsaved_work:
            note = Phrase("This is the world as it was last saved.")
            canvas.lines(x, y + 4, wrapped(note, frame.right - x, 2, 13), DIM, 13, 18)
        buttons.footer(canvas, frame, {Phrase("Export..."): self.confirm})
        return canvas

    def confirm(self) -> None:
        export = self._chosen
        name = f"{library.stem_for(self._name)[:120]}-{export.id}{export.suffix}"
        kind, title = FileKind(export.title, [export.suffix]), Phrase("Where should it go?")
        self._stack.push(FileBrowser(self._context, title, kind, self._write, name))

    def scroll(self, notches: int) -> None:
        self._scroll.move(notches)

    def _draw_export(self, canvas: Canvas, y: float, width: float, export: Export) -> None:
        chosen = export is self._chosen
        ink, faint = (DARK, DARK) if chosen else (WHITE, DIM)
        choose = partial(setattr, self, "_chosen", export)
        canvas.button(export.title, (PAD, y, width, _ROW - 6), choose, chosen)
        canvas.text(PAD + 14, y + 15, export.title, ink, 15, max_width=width - 80)
        canvas.text(PAD + width - 12, y + 15, export.suffix, faint, 12, "r")
        canvas.text(PAD + 14, y + 34, export.about, faint, 12, max_width=width - 26)

    def _draw_option(
        self, canvas: Canvas, place: tuple[float, float, float], option: Option
    ) -> None:
        x, y, width = place
        if option == "tick":
            self._draw_moment(canvas, x, y, width)
            return
        choosers: dict[Option, tuple[str, Sequence[object]]] = {
            "frames": (Phrase("Frames"), _FRAMES),
            "layer": (Phrase("Layer"), self._layers),
            "entities": (Phrase("Kind"), self._types),
        }
        title, choices = choosers[option]
        canvas.text(x, y + 9, title, max_width=width)
        value, choose = getattr(self._job, option), partial(self._set, option)
        controls.chooser(canvas, (x, y + 20, width, 24), option, choices, value, choose)

    def _draw_moment(self, canvas: Canvas, x: float, y: float, width: float) -> None:
        first, last = self._envelope.earliest_tick, self._envelope.summary.ticks
        tick = last if self._job.tick is None else self._job.tick

        def move(fraction: float) -> None:
            self._set("tick", first + round((last - first) * min(max(fraction, 0), 1)))

        when = Phrase("the end") if tick == last else duration(tick)
        canvas.text(x, y + 9, Phrase("Moment"), max_width=width - 130)
        canvas.text(x + width, y + 9, when, DIM, align="r", max_width=120)
        fraction = (tick - first) / (last - first) if last > first else 1
        controls.slider(canvas, (x, y + 20, width, 24), "tick", fraction, move)

    def _set(self, option: Option, value: object) -> None:
        self._job = self._job._replace(**{option: value})  # type: ignore[arg-type]

    def _write(self, picked: Picked) -> None:
        context, retry = self._context, partial(self._write, picked)
        notes: list[str] = []
        if "layer" in self._chosen.options and has_scale(self._chosen.suffix, self._job.layer):
            notes.append(scale_of(self._envelope.recipe.size))
        job = self._job._replace(setup=replace(self._job.setup, note=notes.append))

        def written(_: None) -> None:
            picked.close()
            self.back()
            text = Phrase("It is in {file}", file=picked.text)
            context.ask(Phrase("Exported"), joined("\n\n", [text, *notes]), {Phrase("OK"): None})

        def failed(error: LandwrightError) -> None:
            if isinstance(error, MissingMods) and self._chosen.options:
                missing_mods.ask(context, None, self._job.save, error, lambda _: retry())
            else:
                context.show_failure(error, retry)

        work = partial(kinds.write, self._chosen, job, picked.path, picked.replaces)
        context.tasks.run(Phrase("Exporting"), work, written, failed)

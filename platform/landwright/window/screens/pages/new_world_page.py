"""The form for a new world, with a preview of its map."""

import os
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from landwright.base import folders
from landwright.base.errors import InvalidInput, LandwrightError
from landwright.base.text import label
from landwright.engine.catalog import Catalog, GeneratorSpec, mod_of
from landwright.game import origins
from landwright.game.origins import DEFAULT_PLAY_SIZE, random_seed
from landwright.language.wording import ModText
from landwright.mods.content.mod import Mod
from landwright.mods.profile import DEFAULT_GENERATOR
from landwright.saves import names
from landwright.view import maps
from landwright.window.screens import buttons
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import PAD, TOP, Frame, Page
from landwright.window.screens.pages.starting_points import (
    BARE_LAND,
    LIVING_ISLAND,
    OWN_MODS,
    StartingPoint,
)
from landwright.window.screens.player_words import reworded
from landwright.window.screens.prompts.file_browser import FileBrowser, FileKind, Picked
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import DIM, RED, Box, Canvas, wrapped
from landwright.window.widgets.scroll import Scroll
from landwright.worker.setup import Setup
from landwright_sdk import Phrase

_SIZES = [64, 128, 256, 512, 1024, 2048, 4096]
_LARGEST_PREVIEW = 1024
_HEIGHT_MAPS = [".png", ".tif", ".tiff", ".raw", ".r16", ".r32", ".hgt"]
_FORM, _STEP = 360, 48
_POINTS = {point.title: point for point in (OWN_MODS, LIVING_ISLAND, BARE_LAND)}
_SEED = {
    "type": "integer",
    "title": Phrase("Seed"),
    "minimum": -(2**63),
    "description": Phrase("The same seed gives the same land."),
}
_SIZE = {"title": Phrase("Size"), "enum": _SIZES, "description": Phrase("Cells across the map.")}
_CREATIVE = {"type": "boolean", "title": Phrase("Creative: deeds cost no energy")}

_Place = tuple[float, float, float]
"""Left, top and width."""


def _kind_like(sample: str) -> FileKind:
    suffix = Path(sample).suffix.lower()
    if suffix in _HEIGHT_MAPS:
        return FileKind(Phrase("Height maps"), _HEIGHT_MAPS)
    return FileKind(Phrase("{suffix} files", suffix=suffix), [suffix]) if suffix else FileKind()


class NewWorldPage(Page):
    def __init__(self, context: ScreenContext, worlds: WorldActions) -> None:
        super().__init__(context.pages)
        self._context, self._worlds = context, worlds
        self.world: dict[str, Any] = {
            "seed": random_seed(),
            "size": DEFAULT_PLAY_SIZE,
            "creative": False,
        }
        self.world |= {"generator": DEFAULT_GENERATOR, "params": {}, "attachments": {}}
        self._name, self._point = "", OWN_MODS
        self._picture: Image.Image | None = None
        self._catalog: Catalog | None = None
        self._mods: dict[str, Mod] = {}
        self._problem, self._drawing, self._scroll = "", False, Scroll(4)
        self._redraw()

    def refresh(self) -> None:
        if self._problem:
            self._redraw()

    def draw(self, frame: Frame) -> Canvas:
        canvas, side = self.titled(frame, Phrase("New world")), 184 if frame.narrow else 462
        width = frame.room - side - 16 if frame.narrow else _FORM
        self._draw_name(canvas, (PAD, TOP, width))
        self._draw_starting_point(canvas, (PAD, TOP + _STEP, width))
        y = TOP + 2 * _STEP
        if frame.narrow:
            self._draw_seed(canvas, (PAD, y, width))
            self._control(canvas, (PAD, y := y + _STEP, width), "size", _SIZE)
            width = frame.room
        else:
            self._draw_seed(canvas, (PAD, y, width - 128))
            self._control(canvas, (PAD + width - 120, y, 120), "size", _SIZE)
        self._control(canvas, (PAD, y + _STEP - 4, width), "creative", _CREATIVE)
        self._draw_generator(canvas, (PAD, y + _STEP + 34, width))
        self._draw_inputs(canvas, (PAD, y + 2 * _STEP + 70, width))
        self._draw_preview(canvas, (frame.right - side, TOP, side, side))

        title = Phrase("Mend it...") if self._problem and not self._drawing else Phrase("Create")
        room = buttons.footer(canvas, frame, {title: self.confirm}) - PAD - 114
        small = Phrase("Previewed at size {size}.", size=_LARGEST_PREVIEW)
        is_small = self.world["size"] > _LARGEST_PREVIEW
        note = Phrase("Drawing...") if self._drawing else small if is_small else ""
        canvas.text(PAD + 106 + room, frame.footer + 18, note, DIM, 12, "r", room)
        return canvas

    def confirm(self) -> None:
        """If the preview has failed, so will this, and its dialog has the remedies."""
        name = self._name or self._point.world_name()
        self._worlds.create(self._chosen(), name, self._point.lineup)

    def scroll(self, notches: int) -> None:
        self._scroll.move(notches)

    @property
    def _spec(self) -> GeneratorSpec | None:
        return self._catalog.generators.get(self.world["generator"]) if self._catalog else None

    def _of_generator(self, text: str) -> str:
        mod_id = mod_of(self.world["generator"])
        return ModText(self._mods.get(mod_id, mod_id), text)

    def _control(
        self,
        canvas: Canvas,
        place: _Place,
        name: str,
        schema: dict[str, Any],
        words: Callable[[str], str] = controls.unchanged,
    ) -> None:
        overlay, value, change = self._context.overlay, self.world[name], partial(self._set, name)
        controls.control(canvas, overlay, place, name, schema, value, change, self._redraw, words)

    def _draw_name(self, canvas: Canvas, place: _Place) -> None:
        def typed(text: str) -> None:
            home = self._context.home
            self._name = names.path_for(home, home.saves, text).stem if text.strip() else ""

        x, y, width = place
        canvas.text(x, y + 9, Phrase("Name"), max_width=width)
        box, hint = (
            (x, y + 18, width, 23),
            self._point.world_name() or f"world-{self.world['seed']}",
        )
        controls.field(canvas, self._context.overlay, box, "name", self._name, typed, hint)

    def _draw_starting_point(self, canvas: Canvas, place: _Place) -> None:
        def choose(title: str) -> None:
            self._point = _POINTS[title]

        schema = {"title": Phrase("Mods"), "enum": list(_POINTS), "description": self._point.about}
        overlay, title = self._context.overlay, self._point.title
        controls.control(canvas, overlay, place, "mods", schema, title, choose, self._redraw)

    def _draw_seed(self, canvas: Canvas, place: _Place) -> None:
        x, y, width = place
        self._control(canvas, (x, y, width - 82), "seed", _SEED)
        box = x + width - 76, y + 18, 76, 23
        canvas.text_button("Random", box, Phrase("Random"), self._reseed, size=13)

    def _draw_generator(self, canvas: Canvas, place: _Place) -> None:
        ids = list(self._catalog.generators) if self._catalog else [self.world["generator"]]

        def words(text: str) -> str:
            """Its id tells a generator from another of the same name."""
            name = text.partition(":")[2]
            if sum(one.endswith(f":{name}") for one in ids) != 1:
                return text
            return ModText(self._mods.get(mod_of(text), mod_of(text)), label(name))

        schema = {"title": Phrase("Kind of land"), "enum": ids or [""]}
        self._control(canvas, place, "generator", schema, words)
        x, y, width = place
        about = self._of_generator(self._spec.description) if self._spec else ""
        canvas.lines(x, y + 46, wrapped(about, width, 2, 12), DIM, 12, 16)

    def _draw_inputs(self, canvas: Canvas, place: _Place) -> None:
        if (spec := self._spec) is None:
            return
        (x, top, width), params = place, self.world["params"]
        rows = [*((name, None) for name in spec.attachments), *spec.params.items()]
        for row, (name, schema) in enumerate(self._scroll.of(rows)):
            place = x, top + 50 * row, width
            if schema is None:
                self._draw_attachment(canvas, place, name, spec.attachments[name])
                continue
            controls.control(
                canvas,
                self._context.overlay,
                place,
                name,
                schema,
                params.get(name, schema.get("default", "")),
                partial(params.__setitem__, name),
                self._redraw,
                self._of_generator,
            )
        self._scroll.bar(canvas, "inputs", x + width + 10, top, 194, len(rows))

    def _draw_attachment(
        self, canvas: Canvas, place: _Place, name: str, sample: str | None
    ) -> None:
        (x, y, width), context, files = place, self._context, self.world["attachments"]
        title = self._of_generator(label(name))

        def typed(text: str) -> None:
            files.pop(name, None)
            if text.strip():
                if not os.path.isfile(path := folders.typed_path(text, Path.cwd())):  # noqa: PTH113
                    raise InvalidInput(Phrase("There is no such file."))
                files[name] = path
            self._redraw()

        def pick(picked: Picked) -> None:
            typed(picked.text)
            picked.close()

        def browse() -> None:
            kind = _kind_like(sample or "")
            context.pages.push(FileBrowser(context, title, kind, pick, start=files.get(name)))

        canvas.text(x, y + 9, title, max_width=width)
        hint = Phrase("A sample, until you choose a file") if sample else Phrase("Choose a file")
        box, text = (x, y + 18, width - 92, 23), str(files.get(name, ""))
        controls.field(canvas, context.overlay, box, name, text, typed, hint)
        box = x + width - 86, y + 18, 86, 23
        canvas.text_button(f"browse {name}", box, Phrase("Browse..."), browse, size=13)

    def _draw_preview(self, canvas: Canvas, box: Box) -> None:
        x, y, side, _ = box
        canvas.picture(None if self._problem else self._picture, box)
        lines = wrapped(reworded(self._problem), side - 24, int(side - 24) // 18, 13)
        canvas.lines(x + 12, y + 12, lines, RED, 13, 18)

    def _set(self, name: str, value: Any) -> None:
        self.world |= {name: value} | (
            {"params": {}, "attachments": {}} if name == "generator" else {}
        )

    def _reseed(self) -> None:
        self.world["seed"] = random_seed()
        self._redraw()

    def _chosen(self) -> dict[str, Any]:
        return self.world | {table: dict(self.world[table]) for table in ("params", "attachments")}

    def _redraw(self) -> None:
        """Start a preview, unless one is under way. `_drawn` starts another if the form changed."""
        if not self._drawing:
            self._drawing, chosen, point = True, self._chosen(), self._point
            done = partial(self._drawn, chosen, point)
            self._context.tasks.run("", partial(self._preview, chosen, point), done, done)

    def _preview(self, chosen: dict[str, Any], point: StartingPoint) -> Image.Image:
        world: dict[str, Any] = chosen | {"size": min(chosen["size"], _LARGEST_PREVIEW)}
        modset = point.lineup(self._context.home).modset
        self._mods = {mod.id: mod for mod in modset.mods}
        with closing(Setup(isolated=True).start(modset)) as simulation:
            self._catalog, files = simulation.catalog, world.pop("attachments")
            if not simulation.catalog.generators:
                raise LandwrightError(
                    Phrase("No enabled mod can make land. Enable Worldgen on the mods page.")
                )
            simulation.begin(
                origins.of_recipe(origins.recipe_of(**world), files, simulation.catalog)
            )
            return maps.small_map(simulation.world, simulation.catalog.looks, 512)

    def _drawn(
        self, chosen: dict[str, Any], point: StartingPoint, result: Image.Image | LandwrightError
    ) -> None:
        self._drawing = False
        self._picture, self._problem = (
            (None, result.wording) if isinstance(result, Exception) else (result, "")
        )
        if self._catalog and self._catalog.generators and self._spec is None:
            self._set("generator", next(iter(self._catalog.generators)))
        changed = self._chosen() | {"creative": None} != chosen | {"creative": None}
        if (changed or point is not self._point) and self in self._context.pages:
            self._redraw()

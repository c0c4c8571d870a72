"""The form for a new world, with a preview of its map."""

import os
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from landwright.base.errors import LandwrightError
from landwright.base.text import label
from landwright.engine.catalog import Catalog, GeneratorSpec, mod_of
from landwright.game import origins
from landwright.game.origins import DEFAULT_PLAY_SIZE, random_seed
from landwright.language.wording import ModText
from landwright.mods.content.mod import Mod
from landwright.mods.profile import DEFAULT_GENERATOR
from landwright.view import maps
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import FOOTER, PAD, TOP, WIDTH, Page
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import DIM, RED, Canvas, wrapped
from landwright.window.widgets.controls import button_row
from landwright.window.widgets.scroll import Scroll
from landwright.worker.setup import Setup
from landwright_sdk import Phrase

_SIZES = [64, 128, 256, 512, 1024, 2048, 4096]
_LARGEST_PREVIEW = 1024
_FORM, _PICTURE = 360, 462
_SEED = {
    "type": "integer",
    "title": Phrase("Seed"),
    "minimum": -(2**63),
    "description": Phrase("The same seed gives the same land."),
}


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
        self.picture: Image.Image | None = None
        self._catalog: Catalog | None = None
        self._mods: dict[str, Mod] = {}
        self._problem, self._drawing, self._scroll = "", False, Scroll(4)
        self._redraw()

    def paint(self, scale: float) -> Canvas:
        canvas, world = self.blank_canvas(scale, Phrase("New world")), self.world
        names = list(self._catalog.generators) if self._catalog else [world["generator"]]

        def control(row: float, name: str, schema: dict[str, Any], width: float = _FORM) -> None:
            place, change = (PAD, TOP + 50 * row, width), partial(self._set, name)
            controls.control(
                canvas,
                self._context.overlay,
                place,
                name,
                schema,
                world[name],
                change,
                self._redraw,
            )

        control(0, "generator", {"title": Phrase("Generator"), "enum": names or [""]})
        canvas.lines(
            PAD,
            TOP + 46,
            wrapped(self._of_generator(self._spec.description) if self._spec else "", _FORM, 2, 12),
            DIM,
            12,
            16,
        )
        control(1.8, "seed", _SEED, _FORM - 98)
        canvas.text_button(
            "Random", (PAD + _FORM - 90, TOP + 108, 90, 23), Phrase("Random"), self._reseed, size=13
        )
        control(
            2.8,
            "size",
            {
                "title": Phrase("Size"),
                "enum": _SIZES,
                "description": Phrase("Cells across the map."),
            },
        )
        control(
            3.7, "creative", {"type": "boolean", "title": Phrase("Creative: deeds cost no energy")}
        )
        self._paint_inputs(canvas, TOP + 240)
        left = WIDTH - PAD - _PICTURE
        canvas.picture(None if self._problem else self.picture, (left, TOP, _PICTURE, _PICTURE))
        canvas.lines(left + 20, TOP + 20, wrapped(self._problem, _PICTURE - 40, 20), RED)
        note = Phrase("Previewed at size {size}.", size=_LARGEST_PREVIEW)
        small = note if world["size"] > _LARGEST_PREVIEW else ""
        canvas.text(left, FOOTER + 18, Phrase("Drawing...") if self._drawing else small, DIM, 12)
        button_row(
            canvas, WIDTH - PAD, FOOTER, {Phrase("Create"): self.confirm}, main=not self._problem
        )
        return canvas

    def confirm(self) -> None:
        if self._drawing or not self._problem:
            self._worlds.create(self._chosen())

    def scroll(self, notches: int) -> None:
        self._scroll.move(notches)

    @property
    def _spec(self) -> GeneratorSpec | None:
        return self._catalog.generators.get(self.world["generator"]) if self._catalog else None

    def _of_generator(self, text: str) -> str:
        mod_id = mod_of(self.world["generator"])
        return ModText(self._mods.get(mod_id, mod_id), text)

    def _paint_inputs(self, canvas: Canvas, top: float) -> None:
        if (spec := self._spec) is None:
            return
        files = {
            name: {"type": "string", "title": _file_title(self._of_generator(label(name)), sample)}
            for name, sample in spec.attachments.items()
        }
        rows = [("params", *item) for item in spec.params.items()]
        rows += [("attachments", *item) for item in files.items()]
        for row, (table, name, schema) in enumerate(self._scroll.of(rows)):
            value, place = (
                self.world[table].get(name, schema.get("default", "")),
                (PAD, top + 54 * row, _FORM),
            )
            change = partial(self.world[table].__setitem__, name)
            words = self._of_generator if table == "params" else controls.unchanged
            controls.control(
                canvas,
                self._context.overlay,
                place,
                name,
                schema,
                value,
                change,
                self._redraw,
                words,
            )
        self._scroll.bar(canvas, "inputs", PAD + _FORM + 14, top, 210, len(rows))

    def _set(self, name: str, value: Any) -> None:
        self.world |= {name: value} | (
            {"params": {}, "attachments": {}} if name == "generator" else {}
        )

    def _reseed(self) -> None:
        self.world["seed"] = random_seed()
        self._redraw()

    def _chosen(self) -> dict[str, Any]:
        given = {
            name: text.strip().strip("\"'") for name, text in self.world["attachments"].items()
        }
        files = {name: Path(os.path.expanduser(text)) for name, text in given.items() if text}  # noqa: PTH111
        return self.world | {"params": dict(self.world["params"]), "attachments": files}

    def _redraw(self) -> None:
        """Start a preview, unless one is under way. `_drawn` starts another if the form changed."""
        if not self._drawing:
            self._drawing, chosen = True, self._chosen()
            done = partial(self._drawn, chosen)
            self._context.tasks.run("", partial(self._draw, chosen), done, done)

    def _draw(self, chosen: dict[str, Any]) -> Image.Image:
        setup, world = Setup(isolated=True), dict(chosen)
        world["size"] = min(world["size"], _LARGEST_PREVIEW)
        modset = setup.for_new_world()
        self._mods = {mod.id: mod for mod in modset.mods}
        with closing(setup.start(modset)) as simulation:
            self._catalog, files = simulation.catalog, world.pop("attachments")
            if not simulation.catalog.generators:
                raise LandwrightError(
                    "No enabled mod can generate land. Enable Worldgen on the mods page."
                )
            simulation.begin(
                origins.of_recipe(origins.recipe_of(**world), files, simulation.catalog)
            )
            return maps.small_map(simulation.world, simulation.catalog.looks, 512)

    def _drawn(self, chosen: dict[str, Any], result: Image.Image | LandwrightError) -> None:
        self._drawing = False
        self.picture, self._problem = (
            (None, str(result)) if isinstance(result, Exception) else (result, "")
        )
        if self._catalog and self._catalog.generators and self._spec is None:
            self._set("generator", next(iter(self._catalog.generators)))
        if (
            self._chosen() | {"creative": None} != chosen | {"creative": None}
            and self in self._context.pages
        ):
            self._redraw()


def _file_title(name: str, sample: str | None) -> str:
    if sample:
        return Phrase("{name}: file path (empty for a sample)", name=name)
    return Phrase("{name}: file path", name=name)

"""Mods' labels, which hover over cells of the land."""

from collections.abc import Callable, Sequence
from functools import partial

from landwright.engine import widgets
from landwright.game.hud.shown import ShownPanel
from landwright.window.render.scene import Scene
from landwright.window.screens.world.hud.layout import Layout
from landwright.window.widgets.canvas import CLEAR, PANEL, Canvas
from landwright.window.widgets.overlay import Overlay
from landwright_sdk import Button, Label, Link

_MOST_SHOWN = 32
_ROOM, _NARROW_ROOM, _TALLEST = 190, 120, 160
_PAD, _STEM = 7, 14


class LandLabels:
    def __init__(self, scene: Scene, layout_of: Callable[[str], Layout]) -> None:
        self._scene, self._layout_of = scene, layout_of
        self._panels: Sequence[ShownPanel] = []
        self._labels: list[tuple[str, Label, bool]] = []
        """Each with its panel's id, and whether it takes clicks."""
        self._in_view: list[tuple[int, tuple[float, float]]] = []
        self._placed_for: object = None

    def take(self, panels: Sequence[ShownPanel]) -> None:
        if panels != self._panels:
            self._panels, self._placed_for = panels, None
            self._labels = [
                (panel.id, one, any(isinstance(w, Button | Link) for w in widgets.walk([one])))
                for panel in panels
                for one in panel.widgets
                if isinstance(one, Label)
            ]

    def draw(self, overlay: Overlay, state: object) -> None:
        scene = self._scene
        if (view := (scene.view, scene.terrain.revision)) != self._placed_for:
            places = scene.on_ground([label.at for _, label, _ in self._labels])
            self._placed_for, self._in_view = view, scene.lens.nearest_in_view(places)[:_MOST_SHOWN]
        for index, point in reversed(self._in_view):
            panel, label, solid = self._labels[index]
            paint = partial(self._paint, panel, label)
            overlay.above(f"label {index}", (panel, label.items, state), paint, point, solid)

    def _paint(self, panel: str, label: Label, scale: float) -> Canvas:
        strip = (layout := self._layout_of(panel)).of(label, _ROOM)
        if (width := strip.width) >= _ROOM:  # something fills any room, as a bar does
            strip = layout.of(label, width := _NARROW_ROOM)
        width, height = width + 2 * _PAD, min(strip.height, _TALLEST) + _PAD
        canvas = Canvas(width, height + _STEM, scale, CLEAR)
        canvas.box((0, 0, width, height), PANEL)
        canvas.bar((width / 2 - 1, height, 2, _STEM), PANEL)
        strip.paint(canvas, _PAD, _PAD / 2)
        return canvas

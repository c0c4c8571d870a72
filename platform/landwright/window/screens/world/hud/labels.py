"""Mods' labels, which hover over cells of the land."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from landwright.engine import widgets
from landwright.game.hud.shown import ShownPanel
from landwright.window.render.scene import Scene
from landwright.window.screens.world.hud.layout import Layout
from landwright.window.widgets.canvas import CLEAR, PANEL, Canvas
from landwright.window.widgets.overlay import Overlay
from landwright.window.widgets.strips import Strip, stacked
from landwright_sdk import Button, Label, Link, Map, Point

_MOST_SHOWN = 32
_ROOM, _NARROW_ROOM, _TALLEST = 190, 120, 160
_PAD, _STEM = 7, 14


class _Sign(NamedTuple):
    """All the labels over one cell, which would otherwise hide each other."""

    at: Point
    labels: list[tuple[str, Label]]
    """Each with its panel's id."""
    takes_clicks: bool


class LandLabels:
    def __init__(self, scene: Scene, layout_of: Callable[[str], Layout]) -> None:
        self._scene, self._layout_of = scene, layout_of
        self._panels: Sequence[ShownPanel] = []
        self._signs: list[_Sign] = []
        self._in_view: list[tuple[int, tuple[float, float]]] = []
        self._placed_for: object = None

    def take(self, panels: Sequence[ShownPanel]) -> None:
        if panels != self._panels:
            self._panels, self._placed_for = panels, None
            by_cell = defaultdict[Point, list[tuple[str, Label]]](list)
            for panel in panels:
                for label in (one for one in panel.widgets if isinstance(one, Label)):
                    by_cell[label.at].append((panel.id, label))
            self._signs = [_Sign(at, some, _takes_clicks(some)) for at, some in by_cell.items()]

    def draw(self, overlay: Overlay, state: object) -> None:
        scene = self._scene
        if (view := (scene.view, scene.terrain.revision)) != self._placed_for:
            places = scene.on_ground([sign.at for sign in self._signs])
            self._placed_for, self._in_view = view, scene.lens.nearest_in_view(places)[:_MOST_SHOWN]
        for index, point in reversed(self._in_view):
            _, labels, solid = self._signs[index]
            shown = [(panel, label.items) for panel, label in labels]
            paint = partial(self._paint, labels)
            overlay.above(f"label {index}", (shown, state), paint, point, solid, is_sign=True)

    def _paint(self, labels: Sequence[tuple[str, Label]], scale: float) -> Canvas:
        def laid_out(room: float) -> Strip:
            return stacked([self._layout_of(panel).of(label, room) for panel, label in labels], 3)

        strip = laid_out(_ROOM)
        if (width := strip.width) >= _ROOM:  # something fills any room, as a bar does
            strip = laid_out(width := _NARROW_ROOM)
        width, height = width + 2 * _PAD, min(strip.height, _TALLEST) + _PAD
        canvas = Canvas(width, height + _STEM, scale, CLEAR)
        canvas.box((0, 0, width, height), PANEL)
        canvas.bar((width / 2 - 1, height, 2, _STEM), PANEL)
        strip.paint(canvas, _PAD, _PAD / 2)
        return canvas


def _takes_clicks(labels: Sequence[tuple[str, Label]]) -> bool:
    every = widgets.walk(label for _, label in labels)
    return any(isinstance(one, Button | Link | Map) for one in every)

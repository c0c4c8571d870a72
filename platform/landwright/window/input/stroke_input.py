"""Turns presses and drags on the land into the game's input, for brush, line and map verbs."""

import math
from typing import NamedTuple

from landwright.engine.constants import MAX_POINTS
from landwright.engine.rules.commands import RawCommand
from landwright.engine.snapshot import raw_command_of
from landwright.game.input_queue import InputQueue
from landwright.window.input.tools import Tools
from landwright.window.render.scene import Scene
from landwright_sdk import Cells, Point

_LINE_STEP = 4


class _Stroke(NamedTuple):
    heights: Cells
    """The heights at the press. Aiming at these keeps a rising hill from moving the brush."""
    ground: int
    line: list[Point] | None
    """The points so far, for a line verb, which acts when the button is released."""


class StrokeInput:
    def __init__(self, scene: Scene, tools: Tools, inputs: InputQueue) -> None:
        self.tools, self._scene, self._inputs = tools, scene, inputs
        self._stroke: _Stroke | None = None

    @property
    def stroking(self) -> bool:
        return self._stroke is not None

    @property
    def line(self) -> list[Point]:
        return self._stroke.line or [] if self._stroke else []

    def point(self, at: tuple[float, float] | None) -> None:
        self._scene.point(at, self._stroke.heights if self._stroke else None)
        if self._stroke and self._stroke.line is not None:
            self._extend(self._stroke.line, _LINE_STEP)
        elif self._stroke:
            self._inputs.move(self.tools.aim(self._here, self._stroke.ground))

    def press(self) -> None:
        heights, verb, here = self._scene.terrain.heights, self.tools.verb, self._here
        ground = int(heights[here[0][::-1]]) if here else 0
        if verb and verb.aim == "line":
            self._stroke = _Stroke(heights.copy(), ground, here)
        elif verb and not verb.repeats:
            self._inputs.click(self.tools.aim(here, ground))
        else:
            self._stroke = _Stroke(heights.copy(), ground, None)
            self._inputs.press(self.tools.aim(here, ground))

    def release(self) -> None:
        stroke, self._stroke = self._stroke, None
        self._inputs.release()
        if stroke and stroke.line:
            self._extend(stroke.line, 1)
            self._inputs.click(self.tools.aim(stroke.line, stroke.ground))

    def drop(self) -> bool:
        """End the stroke. Returns whether that discarded a line that was being drawn."""
        drawing = self._stroke is not None and self._stroke.line is not None
        self._stroke = None
        self._inputs.release()
        return drawing

    def aims(self, every: bool) -> list[RawCommand]:
        """The deed that a click would now ask of each verb on show, or of `every` verb."""
        middle = len(self._scene.terrain.heights) // 2
        here, tools = self._here or [(middle, middle)], self.tools
        specs = tools.toolbar.verbs if every else [*tools.toolbar.shown, tools.verb]
        return [
            raw_command_of(tools.aim(self.line if self.line and s is tools.verb else here, 0, s))
            for s in filter(None, specs)
        ]

    def draw(self) -> None:
        verb, land = self.tools.verb, self._scene.terrain
        cell = self._scene.cell if verb and verb.aim != "map" else None
        land.show_brush(cell, self.tools.radius(verb) if verb else 1)
        land.show_line(self.line)

    @property
    def _here(self) -> list[Point]:
        return [self._scene.cell] if self._scene.cell else []

    def _extend(self, line: list[Point], spacing: int) -> None:
        if (cell := self._scene.cell) and (not line or math.dist(line[-1], cell) >= spacing):
            if len(line) == MAX_POINTS:
                del line[1::2]
            line.append(cell)

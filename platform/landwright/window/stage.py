"""One world on screen: its land, the camera over it, and the brush on it."""

import math
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from ursina import camera

from landwright.engine.receipt import Receipt
from landwright.engine.rules import MAX_POINTS
from landwright.view.picking import pick
from landwright.window.game import Opened
from landwright.window.hand import Hand
from landwright.window.land import HORIZON, Land
from landwright.window.orbit import FIELD_OF_VIEW, SPREAD, Orbit
from landwright.window.tools import Tools
from landwright_sdk import Cells

# Without a graphics card, triangles are what limits the frame rate.
_TRIANGLE_PIXELS = {"hardware": 4, "software": 11}
_POINT_OUT_S = 3.0
_LINE_STEP = 4
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


class _Stroke(NamedTuple):
    heights: Cells
    """The land at the press. Aiming at it keeps a rising hill from pushing the brush about."""
    ground: int
    line: list[tuple[int, int]] | None
    """The points so far, if the verb acts on the release."""


class Stage:
    def __init__(self, base: Any, opened: Opened, hand: Hand) -> None:
        self.land = Land(base.render, opened.layers, opened.catalog.looks)
        self.orbit = Orbit(self.land.heights)
        self.tools = Tools(opened.catalog)
        self.cell: tuple[int, int] | None = None
        self._base, self._hand = base, hand
        self._stroke: _Stroke | None = None
        self._pointed: object = None
        self._ring, self._ring_until = (0.0, 0.0, 1.0), 0.0
        renderer = base.win.get_gsg().get_driver_renderer().lower()
        self._kind = "software" if any(name in renderer for name in _SOFTWARE) else "hardware"

    @property
    def stroking(self) -> bool:
        return self._stroke is not None

    def point(self, at: tuple[float, float] | None) -> None:
        """Aim through a point that is so many heights of the window from its centre."""
        # While nothing moves the brush stays on its cell, whatever happens to the land.
        if (at, self.orbit.pose) != self._pointed:
            self._pointed = at, self.orbit.pose
            heights = self._stroke.heights if self._stroke else self.land.heights
            self.cell = at and pick(heights, self.orbit.eye, self.orbit.ray(*at))
        if self._stroke and self._stroke.line is not None:
            self._extend(self._stroke.line, self.tools.radius)
        elif self._stroke:
            self._hand.move(self.tools.aim([self.cell] if self.cell else [], self._stroke.ground))

    def press(self) -> None:
        heights, verb = self.land.heights, self.tools.verb
        ground, here = (
            int(heights[self.cell[::-1]]) if self.cell else 0,
            [self.cell] if self.cell else [],
        )
        if verb and verb.aim == "line":
            self._stroke = _Stroke(heights.copy(), ground, here)
        elif verb and not verb.repeats:
            self._hand.click(self.tools.aim(here, ground))
        else:
            self._stroke = _Stroke(heights.copy(), ground, None)
            self._hand.press(self.tools.aim(here, ground))

    def release(self) -> None:
        stroke, self._stroke = self._stroke, None
        self._hand.release()
        if stroke and stroke.line:
            self._extend(stroke.line, 1)
            self._hand.click(self.tools.aim(stroke.line, stroke.ground))

    def drop_line(self) -> bool:
        """Returns whether one was being drawn."""
        if drawing := self._stroke is not None and self._stroke.line is not None:
            self._stroke = None
        return drawing

    def carry_on(self, opened: Opened) -> None:
        """After a hot reload, the camera and the tool in hand stay as they were."""
        self.land.carry_on(opened.layers, opened.catalog.looks)
        self.tools = Tools(opened.catalog, self.tools)
        self._stroke = None

    def _extend(self, line: list[tuple[int, int]], spacing: int) -> None:
        if self.cell and (not line or math.dist(line[-1], self.cell) >= min(spacing, _LINE_STEP)):
            if len(line) == MAX_POINTS:
                del line[1::2]
            line.append(self.cell)

    def point_out(self, deeds: Sequence[Receipt]) -> None:
        """Ring them for a moment, as a wish may land far from where the player is looking."""
        if deeds:
            x, y = (sum(axis) / len(axis) for axis in zip(*(d.at for d in deeds), strict=True))
            self._ring = x, y, max(math.dist((x, y), deed.at) + deed.radius for deed in deeds)
            self._ring_until = time.monotonic() + _POINT_OUT_S

    def draw(self, screen: tuple[int, int]) -> None:
        eye, pose, lens = self.orbit.eye, self.orbit.pose, self._base.camLens
        camera.position, camera.rotation = eye, (pose.pitch, pose.yaw, 0)
        lens.set_fov(2 * math.degrees(math.atan(SPREAD / 2 * screen[0] / screen[1])), FIELD_OF_VIEW)
        lens.set_near_far(max(pose.distance / 100, 1), 2 * HORIZON * len(self.land.heights))
        self.land.draw(eye, _TRIANGLE_PIXELS[self._kind] * SPREAD / screen[1])
        verb = self.tools.verb
        self.land.show_brush(self.cell if verb and verb.aim != "map" else None, self.tools.radius)
        self.land.show_line(self._stroke.line or [] if self._stroke else [])
        self.land.show_ring(*self._ring, min(max(self._ring_until - time.monotonic(), 0), 1))

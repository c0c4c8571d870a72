"""The last rendered image of the land, kept so that a frame redraws only the part that changed.

Without a graphics card that is several times quicker while the camera stands still. What
moves all the time is drawn over the image, and hides behind the land by the image's depths.
"""

import itertools
from typing import Any

import numpy as np
from panda3d.core import ATS_none, Camera, GraphicsOutput, NodePath, ScissorEffect, Texture

from landwright.window.render.geometry import Bounds

_MARGIN = 0.004  # as a fraction of the window
_OVER_SORT = 15  # after the image, which is in Panda's 2D scene, and before ursina's panels


class FrameCache:
    def __init__(self, base: Any) -> None:
        self._base, self.depth = base, _exact_texture()
        # A size of 0 by 0 follows the window's.
        self._buffer = base.win.make_texture_buffer("frame cache", 0, 0, _exact_texture())
        self._buffer.add_render_texture(
            self.depth, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth
        )
        self._eraser = self._buffer.make_display_region()  # clears the depths of a redrawn part
        self._eraser.set_sort(-1)
        self._eraser.set_clear_depth_active(True)
        self._direct = base.camNode.get_display_region(0)
        self._direct.set_active(False)
        self._buffer.make_display_region().set_camera(base.cam)
        self._card = self._buffer.get_texture_card()
        self._card.reparent_to(base.render2d)
        self.over = NodePath("over the land")
        """The root of what is drawn over the image."""
        self._camera = base.cam.attach_new_node(Camera("over the land", base.camLens))
        self._camera.node().set_scene(self.over)
        self._over_region = base.win.make_display_region()
        self._over_region.set_sort(_OVER_SORT)
        self._over_region.set_camera(self._camera)

    def redraw(self, boxes: list[Bounds] | None) -> None:
        """Redraw what is inside these bounding boxes, or everything if `boxes` is None."""
        base, frame = self._base, self._frame_around(boxes) if boxes else None
        self._buffer.set_active(boxes is None or bool(boxes))
        self._buffer.set_clear_color(base.win.get_clear_color())
        self._buffer.set_clear_color_active(frame is None)
        self._buffer.set_clear_depth_active(frame is None)
        self._eraser.set_active(frame is not None)
        base.render.clear_effect(ScissorEffect)
        if frame:
            base.render.set_effect(ScissorEffect.make_screen(frame))
            # Panda rounds the two frames differently, and no depth may be cleared but not redrawn.
            inset = [_MARGIN / 2.5 * (0 < edge < 1) for edge in frame]
            self._eraser.set_dimensions(*(frame + np.multiply(inset, (1, -1, 1, -1))))

    def remove(self) -> None:
        self._card.remove_node()
        self._camera.remove_node()
        self._base.win.remove_display_region(self._over_region)
        self._base.render.clear_effect(ScissorEffect)
        self._base.graphicsEngine.remove_window(self._buffer)
        self._direct.set_active(True)

    def _frame_around(self, boxes: list[Bounds]) -> tuple[float, float, float, float] | None:
        """The part of the window that the boxes cover: left, right, bottom and top, from 0 to 1."""
        base = self._base
        matrix = base.render.get_mat(base.cam) * base.camLens.get_projection_mat()
        corners = [(*one, 1) for box in boxes for one in itertools.product(*zip(*box, strict=True))]
        seen = np.array(corners) @ np.array(matrix)
        if (seen[:, 3] <= 0).any():
            return None  # part of a box is behind the eye
        flat = (seen[:, :2] / seen[:, 3:] + 1) / 2
        left, bottom = (flat.min(0) - _MARGIN).clip(0, 1 - _MARGIN).tolist()
        right, top = (flat.max(0) + _MARGIN).clip(_MARGIN, 1).tolist()
        return left, right, bottom, top


def _exact_texture() -> Texture:
    texture = Texture()
    texture.set_auto_texture_scale(ATS_none)
    texture.set_minfilter(Texture.FT_nearest)
    texture.set_magfilter(Texture.FT_nearest)
    return texture

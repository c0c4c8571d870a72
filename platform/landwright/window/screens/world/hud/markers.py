"""Small marks that move by themselves, so that no large panel is painted again for them."""

import math
from functools import partial

from landwright.view.paint import Floats
from landwright.window.render.scene import Scene
from landwright.window.screens.world.hud.layout import MAP
from landwright.window.widgets.canvas import CLEAR, DARK, WHITE, Canvas, Colour
from landwright.window.widgets.overlay import MARGIN, Overlay

_SIDE = 22


def show_selection(overlay: Overlay, scene: Scene, place: Floats) -> None:
    for _, point in scene.lens.nearest_in_view(place):
        overlay.above("selection", None, partial(_arrow, 180, WHITE), (point[0], point[1] + 0.02))


def show_camera(overlay: Overlay, scene: Scene, panel: str) -> None:
    """On each map in a panel, mark where the camera looks, and which way."""
    if (pane := overlay.shown.get(panel)) is None or pane.canvas is None:
        return
    pose, size, scale = scene.camera.pose, len(scene.terrain.heights), overlay.scale
    for index, spot in enumerate(s for s in pane.canvas.hotspots if s.name.startswith(f"{MAP} ")):
        left, top, width, height = spot.box
        x, y = left + width * pose.x / size, top - height * pose.z / size
        if 0 <= y * scale <= pane.canvas.image.height:
            corner = [n / scale - MARGIN - _SIDE / 2 for n in pane.corner]
            paint, at = (
                partial(_arrow, yaw := round(pose.yaw), WHITE),
                (corner[0] + x, corner[1] + y),
            )
            overlay.show(f"camera {panel} {index}", yaw, paint, (0, 0), at, solid=False)


def _arrow(bearing: float, colour: Colour, scale: float) -> Canvas:
    canvas, middle = Canvas(_SIDE, _SIDE, scale, CLEAR), _SIDE / 2
    for grown, shade in ((1.0, DARK), (0.68, colour)):
        corners = [
            (math.radians(bearing + turn), grown * middle * reach)
            for turn, reach in ((0, 1), (138, 0.95), (180, 0.42), (222, 0.95))
        ]
        canvas.shape(
            [(middle + r * math.sin(a), middle - r * math.cos(a)) for a, r in corners], shade
        )
    return canvas

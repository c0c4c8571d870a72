"""What to draw of the entities in view: figures for the nearest, within a budget, and dots."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from landwright.view.figures import Figure
from landwright.view.motion import Motion, luck
from landwright.view.paint import Floats

Ground: TypeAlias = Callable[[Floats, Floats], Floats]
"""Gives the height of the land, or of the water over it, at each x and y. All are in cells."""

_STEEPEST_LEAN = math.radians(40)
_DOT_SHARE = 0.85  # of the figure's size, as a figure does not fill its box
_SMALLEST_DOT = 3.0  # in pixels across, so that a herd shows from any distance
_LARGEST_DOT = 24.0
_DOT_AREA = 12  # the square pixels that each dot of the budget may fill, on average


class DrawingBudget(NamedTuple):
    triangles: int
    dots: int
    figure_pixels: float
    """An entity that looks smaller than this is always a dot."""


class Lens(NamedTuple):
    matrix: Floats
    """Multiplies a row of x, y, z and 1 in the space of `mesh`, to give OpenGL's clip space."""
    pixels: float
    """How large one cell looks at a distance of one cell."""


class Drawn(NamedTuple):
    """One type's entities in view. Positions are in the space of `mesh`."""

    figures: Floats
    """Rows of the x, y and z of the feet, the heading, and the lean uphill in radians."""
    dots: Floats
    """Rows of the x, y and z of the middle, and the width in pixels."""


class _InView(NamedTuple):
    rows: NDArray[np.intp]
    feet: Floats
    """A row each of x, y and z."""
    pixels: Floats


def arrange(
    types: Mapping[str, tuple[Figure, Motion]],
    now: float,
    ground: Ground,
    lens: Lens,
    budget: DrawingBudget,
) -> dict[str, Drawn]:
    """All types share the budget. It goes to the entities that look largest."""
    if not types:
        return {}
    seen = [_in_view(figure, motion, now, ground, lens) for figure, motion in types.values()]
    counts = [len(one.rows) for one in seen]
    pixels = np.concatenate([one.pixels for one in seen])
    triangles = np.repeat([len(figure.vertices) // 3 for figure, _ in types.values()], counts)
    as_figure = _largest(pixels, triangles, budget)
    as_dot = ~as_figure
    if (dots := int(as_dot.sum())) > budget.dots:
        # Luck thins a crowd evenly, and picks the same entities in every frame. The commonest
        # type gives up most, so that a lone hero stays.
        ids = [motion.ids[one.rows] for (_, motion), one in zip(types.values(), seen, strict=True)]
        commonness = np.repeat([len(motion.ids) for _, motion in types.values()], counts)
        rank = np.where(as_dot, luck(np.concatenate(ids)) * commonness / pixels, np.inf)
        as_dot[np.argpartition(rank, budget.dots)[budget.dots :]], dots = False, budget.dots
    widest = min(math.sqrt(_DOT_AREA * budget.dots / max(dots, 1)), _LARGEST_DOT)
    splits = np.cumsum(counts)[:-1]
    return {
        name: Drawn(
            _figures(figure, motion, one, near, now, ground), _dots(figure, one, far, widest)
        )
        for (name, (figure, motion)), one, near, far in zip(
            types.items(), seen, np.split(as_figure, splits), np.split(as_dot, splits), strict=True
        )
    }


def _in_view(figure: Figure, motion: Motion, now: float, ground: Ground, lens: Lens) -> _InView:
    x, y = motion.positions(now)
    feet = np.stack([x, ground(x, y), -y])
    axes = lens.matrix[:, [0, 1, 3]]
    right, up, depth = np.einsum("ij,in->jn", axes[:3], feet) + axes[3, :, None]
    # Feet may be out of view by as much as the figure reaches from them.
    margins = np.linalg.norm(figure.size) * (np.linalg.norm(axes[:3], axis=0) + 1)
    rows = np.flatnonzero((abs(right) < depth + margins[0]) & (abs(up) < depth + margins[1]))
    pixels = float(figure.size.mean()) * lens.pixels / depth[rows].clip(0.1)
    return _InView(rows, feet.take(rows, 1), pixels)


def _largest(
    pixels: Floats, triangles: NDArray[np.intp], budget: DrawingBudget
) -> NDArray[np.bool_]:
    large = np.flatnonzero(pixels >= budget.figure_pixels)
    large = large[np.argsort(-pixels[large])]
    chosen = np.zeros(len(pixels), np.bool_)
    chosen[large[np.cumsum(triangles[large]) <= budget.triangles]] = True
    return chosen


def _figures(
    figure: Figure,
    motion: Motion,
    seen: _InView,
    chosen: NDArray[np.bool_],
    now: float,
    ground: Ground,
) -> Floats:
    (x, up, z), heading = seen.feet.compress(chosen, 1), motion.headings(now, seen.rows[chosen])
    lean = np.zeros_like(heading)
    if figure.leans and len(x):
        length = figure.size[0]
        east, south = np.cos(heading) * length / 2, np.sin(heading) * length / 2
        rise = ground(x + east, south - z) - ground(x - east, -south - z)
        lean = np.arctan(rise / length).clip(-_STEEPEST_LEAN, _STEEPEST_LEAN)
    return np.stack([x, up, z, heading, lean], 1, dtype=np.float32)


def _dots(figure: Figure, seen: _InView, chosen: NDArray[np.bool_], widest: float) -> Floats:
    x, up, z = seen.feet.compress(chosen, 1)
    width = (_DOT_SHARE * seen.pixels[chosen]).clip(_SMALLEST_DOT, widest)
    return np.stack([x, up + figure.size[1] / 2, z, width], 1, dtype=np.float32)

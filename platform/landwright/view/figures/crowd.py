"""What to draw of the figures in view, within a budget: triangles, a flat card or a dot."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.view.figures.figure import Figure
from landwright.view.figures.motion import luck
from landwright.view.lens import Ground, Lens
from landwright.view.paint import WINDOW_SUN, Floats
from landwright_sdk import Cells

# The numbers that place one figure. Angles are in radians.
FEET, HEADING, LEAN, ROLL, SIZE, POSE, TINT, GLOW = slice(3), 3, 4, 5, 6, 7, slice(8, 11), 11
TURN = 12
"""It is turned by this first, so that it faces along x."""
FOOTING = 13
"""How far its base reaches into the ground, in cells, so that it does not hover on a slope."""
LEANS, FLIPS = 14, 15
"""1 if it tilts to follow a slope; 1 if it is a sprite that is mirrored to walk left."""
COLUMNS = 16

_STEEPEST_LEAN = math.radians(40)
_DOT_SHARE = 0.85  # of the figure's size, as a figure does not fill its box
_SMALLEST_DOT = 3.0  # in pixels across, so that a herd shows from any distance
_LARGEST_DOT = 24.0
_DOT_AREA = 12  # the square pixels that each dot of the budget may fill, on average
_FINE_PIXELS = 70  # a heavy model that looks smaller is drawn coarsely
_SHADOW_PIXELS = 9
_NONE, _DOT, _CARD, _COARSE, _FINE = range(5)


class DrawingBudget(NamedTuple):
    triangles: int
    cards: int
    dots: int
    shadows: int
    solid_pixels: float
    """A model that looks smaller than this is a card, or a dot."""
    dot_pixels: float
    """Whatever looks smaller than this is a dot."""
    clearing: float = 0
    """What stands within so many cells of the eye is left out, as it would block the view."""


class Group(NamedTuple):
    """Things of one figure."""

    figure: Figure
    ids: Cells
    rows: Floats
    """`COLUMNS` rows, with a number in each for every thing."""


class Drawn(NamedTuple):
    """A group's things that are in view. Each array has a row for each thing."""

    solids: dict[tuple[int, int], Floats]
    """By level and pose. These and `cards` have `COLUMNS` numbers in a row."""
    cards: Floats
    dots: Floats
    """The x, y and z of the middle, the width in pixels, and the colour."""

    @property
    def things(self) -> int:
        return sum(map(len, (*self.solids.values(), self.cards, self.dots)))


class Arrangement(NamedTuple):
    groups: list[Drawn]
    shadows: Floats
    """Rows of x, y, z, the radius, the ground's slope along x and z, and the darkness."""


def merged(groups: Iterable[Group]) -> list[Group]:
    """One group for each figure."""
    by_figure: dict[Figure, list[Group]] = {}
    for group in groups:
        by_figure.setdefault(group.figure, []).append(group)
    return [
        Group(figure, np.hstack([g.ids for g in some]), np.hstack([g.rows for g in some]))
        if some[1:]
        else some[0]
        for figure, some in by_figure.items()
    ]


def arrange(
    groups: Sequence[Group], ground: Ground, lens: Lens, budget: DrawingBudget
) -> Arrangement:
    """All groups share the budget. It goes to the things that look largest."""
    if not groups:
        return Arrangement([], np.empty((0, 7), np.float32))
    seen, sizes = zip(*(_in_view(group, lens, budget.clearing) for group in groups), strict=True)
    counts, pixels = list(map(len, seen)), np.concatenate(sizes)
    ways = _ways([group.figure for group in groups], counts, pixels, budget)
    if (dots := int((ways == _DOT).sum())) > budget.dots:
        # Luck thins a crowd evenly, and picks the same things in every frame. The commonest
        # gives up most, so that a lone hero stays.
        ids = np.concatenate([group.ids[rows] for group, rows in zip(groups, seen, strict=True)])
        commonness = np.repeat([len(group.ids) for group in groups], counts)
        rank = np.where(ways == _DOT, luck(ids) * commonness / pixels, np.inf)
        dropped = np.argpartition(rank, budget.dots)[budget.dots :]
        ways[dropped[ways[dropped] == _DOT]], dots = _NONE, budget.dots
    widest = min(math.sqrt(_DOT_AREA * budget.dots / max(dots, 1)), _LARGEST_DOT)
    shaded = _largest(pixels, (pixels >= _SHADOW_PIXELS) & (ways > _DOT), budget.shadows)
    drawn, shadows, splits = [], [], np.cumsum(counts)[:-1]
    for group, rows, size, way, shade in zip(
        groups, seen, sizes, np.split(ways, splits), np.split(shaded, splits), strict=True
    ):
        solids = _solids(group, rows[way >= _COARSE], way[way >= _COARSE] == _COARSE, ground)
        cards = np.ascontiguousarray(group.rows.take(rows[way == _CARD], 1).T)
        drawn.append(
            Drawn(solids, cards, _dots(group, rows[way == _DOT], size[way == _DOT], widest))
        )
        shadows.append(_shadows(group.figure, group.rows.take(rows[shade], 1), ground))
    return Arrangement(drawn, np.concatenate(shadows))


def _in_view(group: Group, lens: Lens, clearing: float) -> tuple[NDArray[np.intp], Floats]:
    """The things in view, and how many pixels across each looks."""
    sizes, span = group.rows[SIZE], group.figure.span
    rows, depths = lens.in_view(group.rows[FEET], 2 * span * float(sizes.max(initial=0)))
    if clearing:
        rows, depths = rows[depths > clearing], depths[depths > clearing]
    return rows, span * lens.pixels * sizes[rows] / depths


def _ways(
    figures: Sequence[Figure], counts: Sequence[int], pixels: Floats, budget: DrawingBudget
) -> NDArray[np.int8]:
    """How each thing is drawn. A figure with one level of detail is `_COARSE` at best."""
    fine, coarse = (
        np.repeat([one.triangles(level) if one.solids else 0 for one in figures], counts)
        for level in (0, -1)
    )
    has_card = np.repeat([one.sheet is not None for one in figures], counts)
    ways, large = np.full(len(pixels), _DOT, np.int8), pixels >= budget.dot_pixels
    near = np.flatnonzero(large & (coarse > 0) & (~has_card | (pixels >= budget.solid_pixels)))
    near = near[np.argsort(-pixels[near])]
    heavy = near[(fine[near] > coarse[near]) & (pixels[near] >= _FINE_PIXELS)]
    # Half of the triangles may go to heavy models, and the nearest is whole whatever it takes.
    heavy = heavy[: max(int((np.cumsum(fine[heavy]) <= budget.triangles // 2).sum()), 1)]
    left = budget.triangles - min(int((fine - coarse)[heavy].sum()), budget.triangles // 2)
    ways[near[np.cumsum(coarse[near]) <= left]] = _COARSE
    ways[heavy[ways[heavy] == _COARSE]] = _FINE
    ways[_largest(pixels, large & has_card & (ways == _DOT), budget.cards)] = _CARD
    return ways


def _largest(pixels: Floats, among: NDArray[np.bool_], most: int) -> NDArray[np.bool_]:
    if len(rows := np.flatnonzero(among)) > most:
        among[rows[np.argpartition(-pixels[rows], most)[most:]]] = False
    return among


def _solids(
    group: Group, chosen: NDArray[np.intp], coarse: NDArray[np.bool_], ground: Ground
) -> dict[tuple[int, int], Floats]:
    if not len(chosen):
        return {}
    figure, rows = group.figure, group.rows.take(chosen, 1)
    if rows[LEANS].any():
        x, y, reach = rows[0], -rows[2], figure.frame.radius * rows[SIZE]
        east, south = np.cos(rows[HEADING]) * reach, np.sin(rows[HEADING]) * reach
        rise = (ground(x + east, y + south) - ground(x - east, y - south)) / (2 * reach)
        rows[LEAN] += np.arctan(rise).clip(-_STEEPEST_LEAN, _STEEPEST_LEAN) * rows[LEANS]
    poses = len(figure.solids[0])
    keys = coarse * (len(figure.solids) - 1) * poses + rows[POSE].astype(np.int32)
    return {divmod(key, poses): rows.T[keys == key] for key in set(keys.tolist())}


def _dots(group: Group, chosen: NDArray[np.intp], pixels: Floats, widest: float) -> Floats:
    figure, dots = group.figure, np.empty((len(chosen), 7), np.float32)
    dots[:, :3] = group.rows[FEET].take(chosen, 1).T
    dots[:, 1] += figure.frame.height / 2 * group.rows[SIZE].take(chosen)
    dots[:, 3] = (_DOT_SHARE * pixels).clip(_SMALLEST_DOT, widest)
    dots[:, 4:] = group.rows[TINT].take(chosen, 1).T * figure.colour
    return dots


def _shadows(figure: Figure, rows: Floats, ground: Ground) -> Floats:
    if not rows.size:
        return np.empty((0, 7), np.float32)
    spread = 1.6 - 0.4 * rows[LEANS]  # a walker is narrow, and a house would hide its shadow
    radius, tall = figure.frame.radius * rows[SIZE] * spread, figure.frame.height * rows[SIZE]
    shift = np.minimum(0.3 * tall, 0.5 * radius)
    x, y = rows[0] - shift * WINDOW_SUN[0], -rows[2] - shift * WINDOW_SUN[1]
    reach = radius / 2
    middle, east, west, north, south = ground(
        np.concatenate([x, x + reach, x - reach, x, x]),
        np.concatenate([y, y, y, y - reach, y + reach]),
    ).reshape(5, -1)
    darkness = (4 * tall / radius).clip(0, 1) / (1 + (rows[1] - middle).clip(0) / (4 * radius))
    slopes = (east - west) / radius, (north - south) / radius
    return np.stack([x, middle, -y, radius, *slopes, darkness], 1, dtype=np.float32)

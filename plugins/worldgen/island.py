"""An island. It is sketched small and then enlarged, so a seed gives one shape at every size."""

import numpy as np

from landwright_sdk import CELL, ONE, Cells, Land, Stream, blur, ease, noise, scale

from .fields import bent, percent, resized, ridged, rolling, times

_SKETCH = 512
_LAKES = 3


def island(land: Land) -> None:
    side = min(_SKETCH, 1 << (land.size - 1).bit_length())
    inland = _inland(land.rng.fork("coast"), side)
    # High ground should follow the island's outline, but not its every cove.
    interior = np.minimum(blur(np.pad(inland, side // 32, "edge"), side // 32), 4 * inland)
    ground = _lowland(land.rng.fork("hills"), inland, interior)
    ground += _mountains(land.rng.fork("ridges"), interior)
    ground = _with_lakes(land.rng.fork("lakes"), ground, interior)

    peak = min(land.size * CELL * 12 // 100, 96 * CELL)
    height = land.layer("height")
    height[:] = resized(scale(ground, peak), land.size)
    _add_detail(land.rng.fork("detail"), height, land.size // side, peak)


def _axis(side: int) -> Cells:
    """From -ONE at one edge to ONE at the other."""
    return np.arange(side, dtype=np.int32) * 2 * ONE // (side - 1) - ONE


def _inland(rng: Stream, side: int) -> Cells:
    """Roughly how far from the coast each cell lies: above 0 on land, and below it at sea."""
    axis = _axis(side)
    x = axis + times(rolling(rng.fork("x"), side, 4, 3), percent(42))
    y = axis[:, None] + times(rolling(rng.fork("y"), side, 4, 3), percent(42))
    inland = percent(56) - times(x, x) - times(y, y)
    inland = (inland + times(rolling(rng.fork("bays"), side, 8), percent(38))).clip(-ONE)
    # Whatever the noise says, the map ends in open sea.
    rim = ease(abs(axis), percent(72), ONE)
    rim = ONE - times(ONE - rim, ONE - rim[:, None])
    sunk: Cells = inland - times(inland + ONE, times(rim, rim))
    return sunk


def _lowland(rng: Stream, inland: Cells, interior: Cells) -> Cells:
    """A shelf that drops to the deep, beaches, and rolling hills. ONE is a high peak."""
    shelf = times(inland.clip(-percent(30), percent(12)), percent(20))
    deep = times(ease(-inland, percent(10), percent(70)), percent(26))
    hills = times(rolling(rng, len(inland), 12) + percent(55), ease(interior, 0, percent(40)))
    lowland: Cells = shelf - deep + times(hills, percent(17))
    return lowland


def _mountains(rng: Stream, interior: Cells) -> Cells:
    """A winding range that crosses the island near its middle."""
    side = len(interior)
    axis = _axis(side)
    east, south = rng.integers(-percent(90), percent(90)), percent(75)
    if rng.integers(0, 2):
        east, south = south, east
    across = times(axis, east) + times(axis, south)[:, None]
    across += rng.integers(-percent(12), percent(12))
    across += times(rolling(rng.fork("wind"), side, 4, 2), percent(45))
    spine = (ONE - times(abs(across), percent(200))).clip(0)
    spine = times(times(spine, spine), ease(interior, -percent(4), percent(52)))

    twist_x, twist_y = (rolling(rng.fork(name), side, 8, 2) // 45 for name in "xy")
    crests = bent(ridged(rng.fork("crests"), side, 7), twist_x, twist_y)
    foothills = times(ease(interior, percent(8), percent(45)), percent(9))
    mountains: Cells = times(spine, percent(36))
    return mountains + times(crests, times(spine, percent(62)) + foothills)


def _with_lakes(rng: Stream, ground: Cells, interior: Cells) -> Cells:
    """Water lies only below sea level, so a lake is a basin dug into low ground."""
    side = len(ground)
    axis = _axis(side)
    bend_x, bend_y = (times(rolling(rng.fork(name), side, 12, 4), percent(12)) for name in "xy")
    spots_y, spots_x = rng.integers(0, ONE, (2, 400)) * side // ONE
    for number in range(_LAKES):
        # The first lake is the largest, and each takes the lowest spot that is well inland.
        unfit = ground[spots_y, spots_x] + 2 * (percent(34) - interior[spots_y, spots_x]).clip(0)
        best = int(unfit.argmin())
        x, y = axis - axis[spots_x[best]] + bend_x, (axis - axis[spots_y[best]])[:, None] + bend_y
        away = times(x, x) + times(y, y)
        width = percent(12) // (2 + number)
        basin = times(ease(-away, -width, 0), ease(interior, percent(4), percent(20)))
        ground = ground - times(ground + percent(4), times(times(basin, basin), basin))
        interior = interior - ease(-away, -3 * width, -width)
    return ground


def _add_detail(rng: Stream, height: Cells, enlarged: int, peak: int) -> None:
    """Enlarging leaves the land too smooth to look at closely, most of all high up."""
    if enlarged >= 2:
        roughness = CELL // 8 + height.clip(0) * (CELL * 3 // 4) // peak
        height += times(noise(rng, height.shape, 2 * enlarged), roughness)

"""An island. It is sketched small and then enlarged, so a seed gives one shape at every size."""

import numpy as np

from landwright_sdk import CELL, ONE, Cells, Land, Stream, ease, noise, scale

from .fields import bent, percent, resized, ridged, rolling, times

_SKETCH = 512
_LAKES = 3


def island(land: Land) -> None:
    side = min(_SKETCH, 1 << (land.size - 1).bit_length())
    inland = _inland(land.rng.fork("coast"), side)
    ground = _shore(land.rng.fork("hills"), inland) + _mountains(land.rng.fork("ridges"), inland)
    ground = _with_lakes(land.rng.fork("lakes"), ground, inland)

    peak = min(land.size * CELL * 14 // 100, 100 * CELL)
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
    inland = percent(52) - times(x, x) - times(y, y)
    inland += times(rolling(rng.fork("bays"), side, 8), percent(42))
    # Whatever the noise says, the map ends in open sea.
    rim = ease(abs(axis), percent(70), ONE)
    rim = ONE - times(ONE - rim, ONE - rim[:, None])
    return inland.clip(-ONE) - times(inland.clip(-ONE) + ONE, times(rim, rim))


def _shore(rng: Stream, inland: Cells) -> Cells:
    """A shelf that drops to the deep, beaches, and rolling lowland. ONE is the highest peak."""
    sea = times(inland.clip(-percent(30), 0), percent(22)) - times(
        ease(-inland, percent(8), percent(60)), percent(26)
    )
    plain = times(inland.clip(0, percent(40)), percent(30))
    hills = times(rolling(rng, len(inland), 16) + percent(22), ease(inland, 0, percent(30)))
    shore: Cells = sea + plain + times(hills, percent(16))
    return shore


def _mountains(rng: Stream, inland: Cells) -> Cells:
    """A winding range that crosses the island near its middle."""
    side = len(inland)
    axis = _axis(side)
    east, south = rng.integers(-percent(90), percent(90)), percent(75)
    if rng.integers(0, 2):
        east, south = south, east
    across = (
        times(axis, east) + times(axis, south)[:, None] + rng.integers(-percent(12), percent(12))
    )
    across += times(rolling(rng.fork("wind"), side, 4, 3), percent(55))
    range_ = times(ONE - ease(abs(across), 0, percent(46)), ease(inland, 0, percent(46)))

    twist_x, twist_y = (rolling(rng.fork(name), side, 8, 3) // 22 for name in "xy")
    crests = bent(ridged(rng.fork("crests"), side, 6), twist_x, twist_y)
    foothills = times(ease(inland, percent(5), percent(40)), percent(10))
    mountains: Cells = times(range_, percent(16)) + times(
        crests, times(range_, percent(70)) + foothills
    )
    return mountains


def _with_lakes(rng: Stream, ground: Cells, inland: Cells) -> Cells:
    """Water lies only below sea level, so a lake is a basin dug into low ground."""
    side = len(ground)
    axis = _axis(side)
    bend_x, bend_y = (times(rolling(rng.fork(name), side, 16, 4), percent(13)) for name in "xy")
    spots_y, spots_x = rng.integers(0, ONE, (2, 400)) * side // ONE
    for number in range(_LAKES):
        # The first lake is the largest, and each takes the lowest spot that is well inland.
        unfit = ground[spots_y, spots_x] + 2 * (percent(34) - inland[spots_y, spots_x]).clip(0)
        best = int(unfit.argmin())
        x, y = axis - axis[spots_x[best]], (axis - axis[spots_y[best]])[:, None]
        away = times(x + bend_x, x + bend_x) + times(y + bend_y, y + bend_y)
        width = percent(5) * 2 // (2 + number)
        dry = times(ease(-away, -width, 0), ease(inland, percent(4), percent(16)))
        ground = ground - times(ground + percent(5), times(dry, dry))
        inland = inland - ease(-away, -3 * width, -width)
    return ground


def _add_detail(rng: Stream, height: Cells, enlarged: int, peak: int) -> None:
    """Enlarging leaves the land too smooth to look at closely, most of all high up."""
    if enlarged >= 2:
        roughness = CELL // 8 + height.clip(0) * (CELL * 3 // 4) // peak
        height += times(noise(rng, height.shape, 2 * enlarged), roughness)

"""Positions on the map, in the forms that mods have them, checked and made into plain arrays."""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..cells import CELL, Area, Cells

Wide: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
"""True or False for each place, or for each cell."""

FAR = 2**31 - 1  # the distance to what cannot be found or reached
_LIMIT = 2**29  # so that a squared distance fits in int64, and a distance in int32


class _Columns(Protocol):
    def __getitem__(self, name: str, /) -> Any: ...


class _Attributes(Protocol):
    @property
    def x(self) -> Cells: ...
    @property
    def y(self) -> Cells: ...


Places: TypeAlias = tuple[Cells | int, Cells | int] | Cells | _Columns | _Attributes
"""Positions in 1/CELL of a cell: a pair `(x, y)` of arrays or numbers, or anything with an `x` and
a `y`, such as entities or what `nearest` returns. They may lie off the map, up to ±2**29."""


def inside(places: Places, area: Area) -> Mask:
    """Which places lie in an area of cells."""
    x, y = coordinates(places)
    left, top, right, bottom = (int(edge) * CELL for edge in integers(area, "the area"))
    return (x >= left) & (x < right) & (y >= top) & (y < bottom)


def coordinates(places: Places, name: str = "places") -> tuple[Wide, Wide]:
    """The x and the y of some places, as plain int64 arrays of one length."""
    given_x, given_y = _pair(places, name)
    x, y = integers(given_x, f"the x of {name}"), integers(given_y, f"the y of {name}")
    if x.ndim > 1 or y.ndim > 1:
        raise ValueError(f"the x and y of {name} must have one dimension. Use .ravel()")
    if x.ndim and y.ndim and len(x) != len(y):
        raise ValueError(
            f"{name} has {len(x)} of x but {len(y)} of y. Index both with the same mask"
        )
    if x.ndim and y.ndim:
        return x, y
    x, y = np.broadcast_arrays(x, y)
    return x.flatten(), y.flatten()


def integers(given: object, name: str, low: int = -_LIMIT, high: int = _LIMIT) -> Wide:
    """A plain int64 copy of a number or an array, which must be whole and within the limits."""
    values = np.asarray(given)
    if values.size and values.dtype.kind not in "iu" and type(given) is not int:
        fix = " Divide with //, or use scale()" * (values.dtype.kind == "f")
        raise TypeError(f"{name} must be whole numbers, not {values.dtype.name}.{fix}")
    for index in (values.argmin(), values.argmax()) if values.size else ():  # quicker than min()
        if not low <= (end := values.item(index)) <= high:
            raise ValueError(f"{name} must be from {low:,} to {high:,}, not {end:,}. Clip it first")
    return values.astype(np.int64)


def number(given: object, name: str, low: int, high: int) -> int:
    value = integers(given, name, low, high)
    if value.ndim:
        raise TypeError(f"{name} must be one number, not an array")
    return int(value)


def one_each(given: object, count: int, name: str, high: int = _LIMIT) -> Wide:
    """A number from 0 to `high` for each of `count` places, or one for all."""
    values = integers(given, name, 0, high)
    if values.ndim > 1:
        raise ValueError(f"{name} must have one dimension, with one item for each place")
    check_length(values.size, count, name)
    return values


def check_length(length: int, count: int, name: str) -> None:
    if length not in (1, count):
        raise ValueError(
            f"there are {count} places but {length} of {name}. Give one for each, or one for all"
        )


def _pair(places: Any, name: str) -> tuple[object, object]:
    if hasattr(places, "x") and hasattr(places, "y"):
        return places.x, places.y
    try:
        paired = isinstance(places, tuple | list | np.ndarray)
        x, y = places if paired else (places["x"], places["y"])
        if not isinstance(x, tuple):  # which would be the first of two points
            return x, y
    except (LookupError, TypeError, ValueError):
        pass
    raise TypeError(f"{name} must be entities, or a pair (x, y) of two arrays or two numbers")


def divided(values: Wide, by: Wide) -> Wide:
    """Rounded to the nearest, with halves away from zero, so that no direction is favoured."""
    return np.sign(values) * ((abs(values) + (by >> 1)) // by)

"""The widgets that a panel is made of. They are plain data, which the window lays out."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..cells import Point


@dataclass(frozen=True)
class Text:
    """A paragraph, which wraps. Wherever a widget is wanted, a bare string stands for one."""

    text: str
    _: KW_ONLY
    style: Literal["plain", "heading", "faint"] = "plain"
    colour: str | None = None


@dataclass(frozen=True)
class Icon:
    """A PNG file of the mod."""

    file: str
    _: KW_ONLY
    size: int = 20
    """Its side, from 8 to 128. A line of text is 18 high."""
    tip: str = ""


@dataclass(frozen=True)
class Bar:
    """How much of something there is, out of a `maximum`."""

    value: int
    maximum: int
    _: KW_ONLY
    label: str = ""
    colour: str | None = None


@dataclass(frozen=True)
class Chart:
    """Up to 256 whole numbers, from left to right."""

    values: Sequence[int]
    _: KW_ONLY
    label: str = ""
    colour: str | None = None
    style: Literal["line", "bars"] = "line"


@dataclass(frozen=True)
class Table:
    """Rows of up to 6 cells. A cell is text or a whole number."""

    rows: Sequence[Sequence[str | int]]
    _: KW_ONLY
    header: Sequence[str] = ()


@dataclass(frozen=True)
class Bullets:
    """A list."""

    items: "Sequence[Widget]"


@dataclass(frozen=True)
class Row:
    """Up to 6 widgets side by side. All but icons share the width."""

    items: "Sequence[Widget]"


@dataclass(frozen=True)
class Button:
    """Asks for a deed of a verb that has `use="panel"`. It shows that verb's cost and lock."""

    label: str
    verb: str
    params: Mapping[str, Any] = field(default_factory=dict)
    _: KW_ONLY
    tip: str = ""
    at: Point | None = None
    """A cell that pressing it also takes the camera to."""


@dataclass(frozen=True)
class Link:
    """Takes the camera to a cell. That is only looking, so no deed is done."""

    label: str
    at: Point


@dataclass(frozen=True, eq=False)
class Map:
    """A picture of the whole map, north up. It marks the camera, and a click moves that."""

    pixels: NDArray[np.integer[Any]]
    """Indexed `[y, x, channel]`: red, green, blue and maybe alpha, to 255. At most 256 wide."""


@dataclass(frozen=True)
class Label:
    """Widgets that hover over a cell. A panel whose `place` is `land` gives a list of these."""

    at: Point
    items: "Sequence[Widget]"


Widget: TypeAlias = (
    str | Text | Icon | Bar | Chart | Table | Bullets | Row | Button | Link | Map | Label
)

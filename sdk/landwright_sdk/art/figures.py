"""How an entity, or what a layer scatters, is drawn. Lengths are in percent of a cell."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Shape:
    """A plain figure, which needs no file."""

    shape: Literal["cone", "ball", "box"]
    colour: str
    """As `#rrggbb`."""
    _: KW_ONLY
    width: int = 100
    """In percent of a cell, from 10 to 1600, as are the other sizes."""
    length: int = 100
    """Along the way that the entity faces, which is the way that it last moved."""
    height: int = 100


@dataclass(frozen=True)
class By:
    """Something that follows a field of each entity, or in a `Scatter`, a layer."""

    field: str
    stops: Mapping[int, Any]
    """What it is at some of the field's values."""
    _: KW_ONLY
    modulo: int | None = None
    """If given, it follows the remainder by this. `By("id", …, modulo=3)` gives three varieties."""


@dataclass(frozen=True)
class Gait:
    """How a figure moves as it walks. It also makes a model lean with the slope."""

    _: KW_ONLY
    stride: int = 150
    """How far it walks in one cycle of its poses, in percent of a cell."""
    bob: int = 0
    """How high it hops, twice in a cycle, in percent of its height."""
    sway: int = 0
    """How far it rocks to each side, in degrees."""
    ms: int | None = None
    """If given, a cycle takes so many milliseconds, whether or not the entity walks."""


@dataclass(frozen=True)
class Artwork:
    """What a `Model` and a `Sprite` have in common."""

    file: str | Sequence[str]
    """A path in the mod. Of several, the first stands still and all take turns in a walk."""
    _: KW_ONLY
    height: int = 100
    """In percent of a cell, from 10 to 6400. Its other sizes keep their proportion.

    One that would be over 16 times as wide as this, such as a rug, is made just that wide.
    """
    colour: str = "#f4ead2"
    """The colour of its dot in `render`, which reads no art."""
    lift: int = 0
    """How far above the ground it floats, in percent of a cell."""
    glow: int = 0
    """How brightly it shines by itself, in percent."""
    gait: Gait | None = None
    tint: str | By | None = None
    """A colour that its own are multiplied by, or such colours by a field, with blends between."""
    size: By | None = None
    """Percents of `height` by a field, with blends between."""
    swap: By | None = None
    """What to draw instead, from each value of a field up.

    A path keeps all the other options, `animation` too. A `Model` or a `Sprite` keeps none.
    """


@dataclass(frozen=True)
class Model(Artwork):
    """A `.glb` or `.gltf` file, with +Y up and its front toward +Z, as Blender exports it."""

    _: KW_ONLY
    animation: str | Sequence[str] | None = None
    """The name of the file's animation that gives its walk, or several that play together."""
    turn: int = 0
    """Degrees to turn it clockwise, for a file whose front is not toward +Z."""
    facing: int | str | None = None
    """Degrees clockwise from north, or a field that holds them. By default, the way it moved."""


@dataclass(frozen=True)
class Sprite(Artwork):
    """A picture that faces the camera. Draw it facing right: with a gait, it flips to walk left."""

    _: KW_ONLY
    frames: int = 1
    """How many poses lie side by side in the file."""

"""Verbs: the powers that a player applies to the land."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from .cells import Cells, Point
from .contribution import Contribution
from .work import Work


class Refusal(Exception):
    """Raise this to decline a deed or a wish. The player reads the reason and pays nothing."""


class Command(NamedTuple):
    """What the player asked for, with the verb's defaults filled in."""

    verb: str
    at: Point
    radius: int
    params: Mapping[str, Any]
    points: tuple[Point, ...]
    """The points of a line, or `at` alone."""


class Deed(Work, Protocol):
    """One use of a verb."""

    @property
    def at(self) -> Point:
        """The brush's centre, or the line's first point."""

    @property
    def points(self) -> tuple[Point, ...]:
        """The points of a line, or `at` alone."""

    @property
    def radius(self) -> int:
        """In cells."""

    @property
    def params(self) -> Mapping[str, Any]:
        """Every parameter that the verb declares, checked against its schema. Read-only."""

    @property
    def centre(self) -> tuple[int, int]:
        """Short for `index(at)`."""

    def taper(self, amount: Cells | int) -> Cells:
        """`amount * (1 - d²/r²)²` for each cell of `area`, at the distance d from the aim.

        An array fades cell by cell. For a verb of the whole map, nothing fades.
        """


@dataclass(frozen=True)
class Landform:
    """Something that a verb makes, with the words by which a wish may ask for it."""

    words: Sequence[str]
    _: KW_ONLY
    shape: Literal["spot", "line", "ring"] = "spot"
    width: int = 100
    """Its brush, in percent of a wish's usual one."""
    force: int = 100
    """Its verb's first whole-number parameter, in percent of the usual."""
    passes: int = 1
    """How often the verb is used on each spot."""
    level: int | None = None
    """A height that its centre must reach, as a lake's must lie below the sea."""


@dataclass(frozen=True)
class Verb(Contribution):
    """A power."""

    apply: Callable[[Deed], None]
    _: KW_ONLY
    aim: Literal["brush", "line", "map"] = "brush"
    """Its footprint: the square within `radius` of a point, the same of up to 256, or the map."""
    repeats: bool = True
    """Whether a brush acts on every tick while the button is held, or once for each click."""
    cost: int | Callable[[Command], int] = 0
    """Energy for one deed."""
    params: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """A JSON Schema, with a `default`, for each parameter."""
    radius: int = 12
    """The radius when the player gives none, or `reach` if that is less."""
    reach: int = 128
    """The largest radius."""
    description: str = ""
    words: Sequence[str | Landform] = ()
    """What a wish may call it, besides its name."""


class VerbCard(Protocol):
    """What may be known of a verb without running it."""

    @property
    def id(self) -> str: ...

    @property
    def description(self) -> str: ...

    @property
    def aim(self) -> str: ...

    @property
    def radius(self) -> int: ...

    @property
    def reach(self) -> int: ...

    @property
    def params(self) -> Mapping[str, Mapping[str, Any]]: ...

    @property
    def landforms(self) -> Sequence[Landform]:
        """Its words, in lower case. Its name is among them, and plain ones come first."""

"""Verbs: the powers that a player applies to the land."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from .cells import Area, Cells
from .chance import Stream
from .dice import Roller


class Refusal(Exception):
    """Raise this to decline a deed or a wish. The player reads the reason and pays nothing."""


class Command(NamedTuple):
    """What the player asked for, with the verb's defaults filled in."""

    verb: str
    at: tuple[int, int]
    radius: int
    params: Mapping[str, Any]


class Deed(Protocol):
    """One use of a verb. What it writes reaches the world only if the verb returns."""

    @property
    def at(self) -> tuple[int, int]:
        """The brush's centre on the map, as (x, y)."""

    @property
    def radius(self) -> int:
        """The brush's radius, in cells."""

    @property
    def params(self) -> Mapping[str, Any]:
        """Every parameter that the verb declares, checked against its schema. Read-only."""

    @property
    def area(self) -> Area:
        """The brush's square, clipped to the map."""

    @property
    def centre(self) -> tuple[int, int]:
        """Where `at` lies in the arrays that `layer` and `taper` give, as [y, x]."""

    @property
    def rng(self) -> Stream:
        """This deed's own chance."""

    @property
    def dice(self) -> Roller:
        """The world's dice. The mod must depend on one that supplies them."""

    @property
    def state(self) -> dict[str, Any]:
        """The mod's memory, kept with the world: JSON without floats."""

    def layer(self, name: str) -> Cells:
        """The cells of `area`. Change them in place."""

    def around(self, name: str, margin: int) -> Cells:
        """A read-only copy of `area` and `margin` cells around it, as they were before the deed.

        Beyond the map, its edge cells repeat.
        """

    def taper(self, amount: Cells | int) -> Cells:
        """`amount` at the centre, fading softly to 0 at the rim. An array fades cell by cell."""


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
class Verb:
    """A power. Its id is `<mod id>:<name>`."""

    name: str
    apply: Callable[[Deed], None]
    _: KW_ONLY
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
    def radius(self) -> int: ...

    @property
    def reach(self) -> int: ...

    @property
    def params(self) -> Mapping[str, Mapping[str, Any]]: ...

    @property
    def landforms(self) -> Sequence[Landform]:
        """Its words, in lower case. Its name is among them, and plain ones come first."""

"""Cues: what the player hears and sees when something happens."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TypeAlias

from .figures import Model, Shape, Sprite


@dataclass(frozen=True)
class Sound:
    """A sound. At a place, it comes from that side and fades with distance."""

    file: str | Sequence[str]
    """An Ogg or WAV file of the mod, or several to pick from."""
    _: KW_ONLY
    volume: int = 100
    """In percent."""
    reach: int = 200
    """The camera's distance, in cells, at which it is half as loud."""
    vary: int = 0
    """How far its pitch may stray each time, in percent."""


@dataclass(frozen=True)
class Particles:
    """Puffs of smoke, dust or sparks. Lengths are in percent of a cell."""

    colour: str | Sequence[str]
    """`#rrggbb` or `#rrggbbaa`, or several that a particle passes through as it ages."""
    _: KW_ONLY
    count: int = 20
    """In a trail, so many a second. `Lasting` gives its meaning there."""
    ms: int = 1000
    """The longest that one lives, in milliseconds."""
    size: int = 100
    grow: int = 100
    """Its last size, in percent of its first."""
    spread: int = 0
    """The radius of the disc in which they start."""
    lift: int = 0
    """How far above the ground they start."""
    speed: int = 100
    """How far they fly in a second, outward and upward, before the air slows them."""
    rise: int = 0
    """How far they drift up in a second, or down if negative."""
    gravity: int = 0
    """How much faster they fall with each second."""
    glow: int = 0
    """How brightly they shine by themselves, in percent."""
    picture: str | None = None
    """A PNG file of the mod, to draw instead of a soft puff."""
    tumbles: bool = True
    """Whether they turn as they fly. Streaks of rain do not."""


@dataclass(frozen=True)
class Flash:
    """A moment of light over the whole view, which is weaker from afar."""

    colour: str = "#ffffff"
    _: KW_ONLY
    strength: int = 40
    """In percent."""
    ms: int = 300
    reach: int = 200
    """The camera's distance, in cells, at which it is half as strong."""


@dataclass(frozen=True)
class Shake:
    """The camera trembles, less so from afar."""

    strength: int = 40
    """In percent."""
    _: KW_ONLY
    ms: int = 500
    reach: int = 200
    """The camera's distance, in cells, at which it is half as strong."""


@dataclass(frozen=True)
class FloatingText:
    """A few words that rise from a place, and fade."""

    text: str
    """Up to 60 characters."""
    colour: str = "#ffffff"
    _: KW_ONLY
    ms: int = 2000


@dataclass(frozen=True)
class Projectile:
    """Something that flies to the cue's place. It is only seen: for one that hits, use entities."""

    look: Model | Sprite | Shape
    _: KW_ONLY
    start: tuple[int, int, int] = (-30, -20, 60)
    """Where it sets out: so many cells east of its goal, south of it, and above the ground."""
    ms: int = 800
    arc: int = 0
    """How many cells above the straight line it is, half way."""
    trail: Sequence[Particles] = ()
    burst: Sequence[Sound | Particles | Flash | Shake | FloatingText] = ()
    """The cues of its landing."""
    hides: int = 0
    """Changes to the land within so many cells of its goal are not drawn until it lands."""


@dataclass(frozen=True)
class Lasting:
    """A cue that goes on, over a layer's cells or at a type's entities, while time runs.

    A sound loops. Particles appear at `count` a second, for each entity or each 100 cells.
    """

    cue: Sound | Particles
    _: KW_ONLY
    field: str | None = None
    """For an entity type, the field that `least` applies to. Without one, every entity counts."""
    least: int = 1
    """The value that a cell or the field must reach."""
    every_ms: int | None = None
    """If given, the cue instead plays once in about that time, at one of the nearest places."""


Cue: TypeAlias = Sound | Particles | Projectile | Flash | Shake | FloatingText

"""What an index's gate measured of a release."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from landwright.base.text import printable, shortened

Named = tuple[str, str]
"""A release's id and version."""

TICK_US = 50_000

VERDICTS = {
    "passed": "Passed its checks",
    "warned": "Passed with warnings",
    "unexercised": "Not fully tried",
    "failed": "Failed its checks",
}


class Break(NamedTuple):
    """Another mod's release with which this one failed, though each works alone."""

    id: str
    version: str
    why: str


@dataclass(frozen=True)
class Measured:
    verdict: str
    """`passed`, `warned`, `unexercised` or `failed`, as in `compat`."""
    tick_us: int
    """The mean time of its systems and listeners in a tick of a long game, in microseconds."""
    host: str
    """The version of Landwright that measured it."""
    breaks_with: tuple[Break, ...] = ()

    @property
    def milliseconds(self) -> str:
        """Its cost a tick, with no more digits than a timing deserves."""
        return _rounded(self.tick_us / 1000)

    @property
    def percent(self) -> str:
        """Its cost, as a share of the time that a tick has."""
        return _rounded(100 * self.tick_us / TICK_US)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Measured":
        """The data fits the schema."""
        breaks = (
            Break(one["id"], _line(one["version"], 64), _line(one["why"], 300))
            for one in data["breaks_with"]
        )
        return cls(data["verdict"], data["tick_us"], data["host"], tuple(breaks))

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"breaks_with": [one._asdict() for one in self.breaks_with]}


def mutual_breaks(index: Mapping[Named, Measured | None]) -> dict[Named, tuple[Break, ...]]:
    """Each release's breaks, whichever of the two releases records them."""
    whys = {
        name: {(one.id, one.version): one.why for one in (measured.breaks_with if measured else ())}
        for name, measured in index.items()
    }
    for name, others in whys.items():
        for other in others.keys() & whys.keys():
            whys[other].setdefault(name, others[other])
    return {
        name: tuple(Break(*other, why) for other, why in sorted(others.items()))
        for name, others in whys.items()
    }


def _line(text: str, length: int) -> str:
    """Text that cannot pass for a line of Landwright's own, and that a list can hold."""
    return shortened(printable(" ".join(text.split())), length)


def _rounded(number: float) -> str:
    if 0 < number < 0.01:
        return "<0.01"
    return f"{number:,.0f}" if number >= 10 else f"{round(number, 2):.2g}"

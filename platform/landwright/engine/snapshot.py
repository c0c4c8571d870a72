"""The player's input for one tick, and how it becomes a command."""

from typing import NamedTuple

from landwright.engine.params import Params
from landwright.engine.rules.commands import RawCommand
from landwright.engine.wishes.answer import Answer

APPLY = "apply"


class Snapshot(NamedTuple):
    """The player's input for one tick. The engine knows nothing of the device it came from."""

    held: tuple[str, ...] = ()
    pressed: tuple[str, ...] = ()
    released: tuple[str, ...] = ()
    targets: tuple[tuple[int, int], ...] = ()
    """The cells aimed at, as (x, y)."""
    verb: str | None = None
    radius: int | None = None
    params: Params = Params.NONE
    answer: Answer | None = None
    """A wish's proposal that arrived on this tick. It replaces the tick's command."""

    @classmethod
    def click(cls, raw: RawCommand) -> "Snapshot":
        return cls((), (APPLY,), (APPLY,), raw.targets, raw.verb, raw.radius, raw.params)


IDLE = Snapshot()


def asks_for_a_deed(snapshot: Snapshot) -> bool:
    """Whether the tick has a command or a wish. A press counts even if already released."""
    applying = APPLY in snapshot.held or APPLY in snapshot.pressed
    aimed = snapshot.verb is not None and len(snapshot.targets) > 0
    return (applying and aimed) or snapshot.answer is not None


def raw_command_of(snapshot: Snapshot) -> RawCommand:
    _, _, _, targets, verb, radius, params, _ = snapshot
    return tuple.__new__(RawCommand, (verb or "", targets, radius, params))

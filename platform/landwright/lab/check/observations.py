"""What the subject tells of a trial."""

from collections.abc import Sequence
from typing import NamedTuple

from landwright_sdk import TICKS_PER_SECOND

TICK_S = 1 / TICKS_PER_SECOND


class Observation(NamedTuple):
    """A deed, a step, a checkpoint, or the halt or failure that ended the trial."""

    tick: int
    who: str = ""
    """The contribution. A checkpoint has none."""
    mod: str = ""
    outcome: str = ""
    """That of a receipt, or `halted`, or with no world, `unloaded` or `unmade`."""
    result: str = ""
    """This must be the same under every variation."""
    reason: str = ""
    changed: bool = False
    """Whether it altered a layer or a state, or said something. Only the baseline tells."""
    seconds: float = 0
    overflows: Sequence[Sequence[str]] = ()
    """The mod and the lines of each, since the last event."""
    readouts: Sequence[Sequence[str]] = ()
    """Likewise each readout that failed, and why."""

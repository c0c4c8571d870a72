"""When to retry a system that was halted. One that raised an error is never retried."""

from collections.abc import Sequence

from landwright.engine.run import Run
from landwright_sdk import DAY


def due(system: str, halts: Sequence[Run]) -> int | None:
    """The tick of the retry, or None. The wait doubles with each halt: 1, 2, 4... dawns."""
    own = [run for run in halts if system in run.suspend or system in run.resume]
    if not own or system not in own[-1].suspend:
        return None  # it was suspended because it raised, and it would raise again
    times = sum(system in run.suspend for run in own)
    return (own[-1].tick // DAY + (1 << times - 1)) * DAY

"""When a system that was stopped, and not suspended for an error of its own, is tried again."""

from collections.abc import Sequence

from landwright.engine.run import Run
from landwright_sdk import DAY


def due(system: str, halts: Sequence[Run]) -> int | None:
    """At the first dawn after its first halt, the second after its second, then the fourth..."""
    own = [run for run in halts if system in run.suspend or system in run.resume]
    if not own or system not in own[-1].suspend:
        return None  # it raised, and would again
    times = sum(system in run.suspend for run in own)
    return (own[-1].tick // DAY + (1 << times - 1)) * DAY

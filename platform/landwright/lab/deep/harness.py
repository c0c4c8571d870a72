"""The host's end of the deep checks' worker."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from landwright.engine.blame import Halted
from landwright.lab.check.harness import Harness, scratch
from landwright.lab.check.observations import Observation
from landwright.lab.check.trials import Trial
from landwright.lab.check.variations import BASELINE
from landwright.lab.deep.lines import Lines, in_both
from landwright.mods.content.mod import Mod
from landwright.worker.protocol import Body
from landwright_sdk import Point


class Course(NamedTuple):
    """How a long trial went."""

    events: Sequence[Observation]
    """Its faults, its growth, and any halt."""
    ticks: int = 0
    deeds: int = 0
    making_s: float = 0
    """The CPU time in which its world was made."""
    own_s: float = 0
    """The time in the mod's own systems and listeners."""


class DeepHarness(Harness):
    _module = "landwright.lab.deep.worker"

    unrun: Lines | None = None
    """The lines of the traced mod that no trial has reached, as of the last `tally`."""

    @classmethod
    @contextmanager
    def fresh(cls, traced: Mod | None = None, size: int = 0) -> Iterator["DeepHarness"]:
        with scratch() as folder, closing(cls(BASELINE, folder, size)) as harness:
            harness._conditions["traced"] = traced.hash if traced else ""
            yield harness

    def play_long(self, trial: Trial, mod_id: str, budget_s: float, least: int = 0) -> Course:
        """`LongPlayer.play` explains the options."""
        events = self.observe(trial, "begin_long", mod=mod_id) or self.observe(
            trial, "play_long", until=trial.until, budget_s=budget_s, least=least
        )
        if events and events[-1].outcome == "halted" and self._conditions["traced"]:
            self._conditions["traced"] = ""  # tracing slows a mod, so that halt may be unfair
            return self.play_long(trial, mod_id, budget_s, least)
        return self.tally(events)

    def study_limits(self, trial: Trial, unit: str) -> list[Observation]:
        """Look for growth in the game that has just ended, which had many `deeds` or `days`.

        A halt in it proves nothing, as the lab may have made the world larger than any game would.
        """
        events = self.observe(trial, "study_limits", unit=unit) if self._worker else []
        return [one for one in events if one.outcome != "halted"]

    def put_wishes(self, trial: Trial, wishes: Sequence[tuple[str, Point | None]]) -> Course:
        """The trial only gives the mods and the world."""
        return self.tally(self.observe(trial, "put_wishes", wishes=wishes))

    def tally(self, events: Sequence[Observation] = ()) -> Course:
        with suppress(Halted):  # a worker that has ended can tell no more
            if self._worker:
                (tally,) = self._worker.ask("take_tally", Body(), lambda reply: dict(reply.data))
                self.unrun = in_both(self.unrun, tally.pop("unrun"))
                return Course(events, **tally)
        return Course(events, max((one.tick for one in events), default=0))

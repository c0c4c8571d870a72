"""Judges submissions to an index, against the releases that it has published."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from landwright.lab.compat import single_checks
from landwright.lab.compat.mods_under_test import ModsUnderTest
from landwright.lab.compat.runner import Runner
from landwright.lab.findings import Finding
from landwright.mods.content.mod import Mod
from landwright.mods.installing.offers import Offers
from landwright.mods.measured import Measured
from landwright.mods.release import Release
from landwright.version import VERSION


class Judgement(NamedTuple):
    findings: Sequence[Finding]
    measured: Measured

    @property
    def passed(self) -> bool:
        return self.measured.verdict != "failed"


def judge(
    site: Path, submitted: Sequence[Mod], offers: Offers, runner: Runner
) -> dict[str, Judgement]:
    """By hash, the judgement of each submission."""
    tested = ModsUnderTest([Release.of(mod, mod.place) for mod in submitted], offers)
    found = [*tested.findings, *single_checks.findings(tested, single_checks.run(tested, runner))]
    judged = {}
    for mod in submitted:
        own = [one for one in found if mod.id in one.mods]
        verdict = "failed" if any(one.severity == "error" for one in own) else "passed"
        judged[mod.hash] = Judgement(own, Measured(verdict, 0, VERSION))
    return judged

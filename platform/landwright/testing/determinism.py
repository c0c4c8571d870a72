"""Checks that a test's game replays identically in other processes."""

import tempfile
from pathlib import Path

from landwright.base import canonical
from landwright.game.session import Session
from landwright.lab.check.checker import check_trial
from landwright.lab.check.trials import Trial
from landwright.mods import lab_mod
from landwright.replay import reader


def complaint(session: Session) -> str | None:
    with tempfile.TemporaryDirectory(prefix="landwright-") as folder:
        session.save(path := Path(folder, "game.lw"), lean=True)
        with reader.opened(path) as file:
            runs = list(file.runs())
    trial = Trial(lab_mod.removed(session.modset), session.origin, runs, session.world.tick)
    result, findings = check_trial(trial, trial.modset.mods[-1].id)
    if findings:
        return "\n\n".join(finding.message for finding in findings)
    if canonical.loads(result.events[-1].result)["world"] != session.world_hash:
        return (
            "The game came out differently in a fresh process. Look for a loop over a set of "
            "strings, the clock, a file read by a relative path, or a change made to `world.world`."
        )
    if runs and not any(event.changed for event in result.events):
        return "Nothing in this game changed the world, so replaying it proves nothing."
    return None

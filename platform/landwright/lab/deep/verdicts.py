"""Turns what went wrong in a long trial into findings, each with the shortest script at hand."""

from collections.abc import Iterator, Sequence

from landwright.engine.catalog import mod_of
from landwright.engine.params import Params
from landwright.engine.rules.commands import RawCommand
from landwright.engine.snapshot import IDLE, Snapshot, asks_for_a_deed
from landwright.lab.check.observations import GROWING, Observation
from landwright.lab.check.trials import Trial
from landwright.lab.deep import limits
from landwright.lab.deep.harness import DeepHarness
from landwright.lab.findings import Finding, Severity
from landwright.mods.profile import DEFAULT_VERB

FAILURES = "fault", "halted", "unmade", "unloaded"

_REPLAY_S = 60.0
_GROWTH_FIX = {
    True: "keep only the latest entries, as in `del log[:-100]`, or keep a count instead",
    False: "spawn only while `len(...)` is below a cap, or have entities starve or die of age",
}


def findings(
    trial: Trial, events: Sequence[Observation], mod_id: str, kind: str, when: str = ""
) -> Iterator[Finding]:
    """`when` says what was special about the game, as in " on a map of 1,030 cells"."""
    for event in events:
        if event.outcome in (GROWING, limits.SUSPECTED):
            message = f"{event.reason}.\nFix: {_GROWTH_FIX[event.result == 'state']}."
            severity: Severity = "error" if event.outcome == GROWING else "warning"
            script = trial.truncated(event.tick).script()
            yield Finding(severity, "growth", (mod_id,), message, event.who, script)
        elif event.outcome in FAILURES:
            yield from _failure(trial, event, mod_id, kind, when)


def _failure(
    trial: Trial, event: Observation, mod_id: str, kind: str, when: str
) -> Iterator[Finding]:
    whole = trial.truncated(event.tick)
    how = "was stopped" if event.outcome == "halted" else "failed"
    message = f"{event.who} {how}{when}{_moment(whole)}: {event.reason}"
    mods = tuple(dict.fromkeys([event.mod or mod_id, mod_id]))
    if mod_id not in (event.mod, mod_of(event.who)) and _fails_without(whole, event, mod_id):
        message = f"{mod_id} was only partly checked, as it needs {mods[0]}, and {message}"
        yield Finding("warning", "blocked", (mod_id,), message, event.who)
        return
    if limits.is_limit(event.reason):
        yield Finding("error", "growth", mods, message, event.who, whole.script())
        return
    shorter = _shorter(whole) if event.outcome == "fault" else ()
    shown = next((one for one in shorter if _recurs(one, event)), whole)
    yield Finding("error", kind, mods, message, event.who, shown.script())


def _moment(trial: Trial) -> str:
    early = trial.origin.parent or trial.until < 2
    return "" if early else f", on tick {trial.until:,}, by deed {trial.deeds:,}"


def _shorter(trial: Trial) -> list[Trial]:
    """Simpler games that may fail too: its last deed alone, only its time, or one deed repeated."""
    deeds = [snapshot for snapshot, _ in trial.plays() if asks_for_a_deed(snapshot)]
    if len(deeds) < 2:
        return []
    ticks, last = trial.until - trial.origin.ticks, deeds[-1]
    ways = [(last, 1)], [(IDLE, ticks)], [(last, trial.deeds)], [(IDLE, ticks - 1), (last, 1)]
    return [Trial.of(trial.modset, trial.origin, plays) for plays in ways]


def _fails_without(trial: Trial, event: Observation, mod_id: str) -> bool:
    """The default verb stands in for the mod's, since a dependency may be counting deeds."""
    others = {mod.id: mod for mod in trial.modset.mods if mod.id != mod_id}
    if any(mod_id in mod.manifest.requires for mod in others.values()):
        return False

    def without(one: Snapshot) -> Snapshot:
        if mod_of(one.verb or "") != mod_id and f'"{mod_id}:' not in one.params.text:
            return one
        return Snapshot.click(RawCommand(DEFAULT_VERB, one.targets[:1], None, Params({})))

    plays = ((without(snapshot), ticks) for snapshot, ticks in trial.plays())
    return _recurs(Trial.of(trial.modset.only(others), trial.origin, plays), event)


def _recurs(trial: Trial, event: Observation) -> bool:
    with DeepHarness.fresh(size=trial.origin.recipe.size) as harness:
        again = harness.play_long(trial, "", _REPLAY_S).events
    return any((one.who, one.outcome) == (event.who, event.outcome) for one in again)

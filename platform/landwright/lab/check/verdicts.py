"""Turns what was observed in trials into findings."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from landwright.base.text import shortened
from landwright.engine.catalog import mod_of
from landwright.engine.constants import HEIGHT
from landwright.engine.loading.kinds import ADD_A_SCRIPT, KINDS
from landwright.engine.state.checkpoint import Checkpoint
from landwright.lab.check.observations import GROWING, TICK_S, Observation
from landwright.lab.check.trials import Trial
from landwright.lab.check.variations import OVERFLOW, Variation
from landwright.lab.findings import Finding, Severity
from landwright.replay.format import timeline

_SYSTEM_S = 0.01  # a real map has many times the lab's cells
_SLIPS = {
    "overflow": "A number overflows 32 bits in {who}, and wraps around.{where}\n"
    "Fix: multiply with `scale`, which works in 64 bits, or clip the number first.",
    "units": "{who} names a cell that is far off the map.{where}\n"
    "Fix: an entity's x and y are in 1/CELL of a cell. Divide them with `// CELL` first.",
}


@dataclass(eq=False)
class TrialResult:
    """One trial's events, under the baseline and under each variation."""

    trial: Trial
    events: list[Observation]
    varied: dict[Variation, list[Observation]] = field(default_factory=dict)
    shorter: dict[str, Trial] = field(default_factory=dict)
    """For each contribution that failed, a shorter trial in which it also fails."""

    @property
    def began(self) -> bool:
        return self.events[0].outcome != "halted"

    @property
    def completed_part(self) -> Trial:
        last = self.events[-1]
        return self.trial.truncated(last.tick - (last.outcome == "halted"))


def trial_findings(
    result: TrialResult,
    checked: str,
    systems: Sequence[str],
    modifiers: Sequence[str] = (),
    displays: Sequence[str] = (),
) -> Iterator[Finding]:
    """`displays` are the readouts, panels and overlays, which only some variations ask."""

    def finding(severity: Severity, kind: str, event: Observation, message: str) -> Finding:
        trial = result.shorter.get(event.who) if kind == "fault" else None
        script = (trial or result.trial.truncated(event.tick)).script()
        mods = tuple(dict.fromkeys([event.mod or checked, checked]))
        return Finding(severity, kind, mods, message, event.who, script)

    differences = {
        variation: event
        for variation, events in result.varied.items()
        if variation is not OVERFLOW and (event := first_difference(result, events))
    }
    for variation, event in itertools.islice(differences.items(), 1):
        fields = differing_fields(result.events, result.varied[variation], event.tick)
        if modifiers and event.mod != checked:  # blame the modifier, not the verb that it changed
            event = event._replace(who=" or ".join(modifiers), mod=checked)
        message = (
            f"{event.who} gives a different result {variation.when}, on tick {event.tick:,}."
            f"{fields}\nLikely cause: {variation.cause}.\nFix: {variation.fix}."
        )
        yield finding("error", variation.kind, event, message)
    for event in result.events:
        if event.outcome in ("fault", "unmade", "unloaded"):
            yield finding("error", "fault", event, f"{event.who} failed: {event.reason}")
        elif event.outcome == "halted":
            yield finding("error", "halt", event, f"{event.who} was stopped: {event.reason}")
    for event in itertools.chain.from_iterable(result.varied.values()):
        if event.outcome == "halted" and event.who in displays:
            yield finding("error", "halt", event, f"{event.who} was stopped: {event.reason}")
        for noun, name, why, mod in event.failed_queries:
            read = event._replace(who=name, mod=mod)
            yield finding("error", "fault", read, f"The {noun} {name} failed: {why}")
    for event in result.varied.get(OVERFLOW, ()):
        for kind, who, mod, where in event.slips:
            message = _SLIPS[kind].format(who=who, where=where)
            yield finding("warning", kind, event._replace(who=who, mod=mod), message)
    # Judge by the quickest run, which other work on the machine disturbed least.
    alike = [events for one, events in result.varied.items() if one not in differences]
    for number, event in enumerate(result.events):
        times = [run[number].seconds for run in [result.events, *alike] if number < len(run)]
        most = event.allowance_s(_SYSTEM_S if event.who in systems else TICK_S)
        if event.who and min(times) > most:
            among = f" with {event.entities:,} entities" if event.entities > 1 else ""
            message = (
                f"{event.who} is slow: one step took {min(times) * 1000:.0f} ms on a small map"
                f"{among}, and a smooth game needs {most * 1000:.0f} ms or less.\n"
                "Fix: work on whole arrays, not on one cell or entity at a time. In a system, let "
                "its layer fall back to 0, since it runs wherever that layer is not 0."
            )
            yield finding("warning", "slow", event, message)


def growth_findings(trial: Trial, events: Sequence[Observation], checked: str) -> Iterator[Finding]:
    for event in events:
        mods, script = tuple(dict.fromkeys([event.mod, checked])), trial.lengthened(event.tick)
        found = Finding("warning", "growth", mods, _growth_message(event), event.who)
        if event.outcome != GROWING:
            message = f"{event.who} failed: {event.reason}"
            found = replace(found, severity="error", kind="fault", message=message)
        yield replace(found, script=script.truncated(event.tick).script())


def _growth_message(event: Observation) -> str:
    return (
        f"{event.who} may let a population grow without bound: {event.reason}. Then a long game "
        "will slow down, and reach the limit on entities.\n"
        "Fix: spawn only while `len(...)` is below a cap, or have entities starve or die of age. "
        "The check cannot see a cap that is counted in `state` or in a layer."
    )


def unexercised_findings(
    results: Sequence[TrialResult], ids: Mapping[str, Sequence[str]]
) -> Iterator[Finding]:
    """Warn of contributions that never ran or were always refused, and of verbs with no effect."""
    for table, names in ids.items():
        for name in names:
            ran = [(r.trial, event) for r in results for event in r.events if event.who == name]
            outcomes = {event.outcome for _, event in ran}
            made = any(
                r.trial.origin.recipe.generator == name and not r.events[0].who for r in results
            )
            if made or outcomes - {"done", "refused"} or any(event.changed for _, event in ran):
                continue
            if "done" not in outcomes:
                why = f"was always refused ({ran[0][1].reason})" if ran else "never ran"
                kind, message = (
                    "unexercised",
                    f"{name} {why}, so it is unchecked.\nFix: {KINDS[table].to_exercise}.",
                )
            elif table == "verbs":
                kind = "no_effect"
                message = (
                    f"{name} never changed anything.\nFix: change a layer in place, as in "
                    "`height += ...` or `height[:] = ...`, since `height = ...` only makes a new "
                    f"array. If it acts only on particular terrain, {ADD_A_SCRIPT}."
                )
            else:
                continue
            script = ran[0][0].truncated(ran[0][1].tick).script() if ran else None
            yield Finding("warning", kind, (mod_of(name),), message, name, script)


def first_difference(result: TrialResult, varied: Sequence[Observation]) -> Observation | None:
    for ours, theirs in zip(result.events, varied, strict=False):
        # A time-out may come from a busy machine, and only the baseline stops at an explosion.
        if "halted" in (ours.outcome, theirs.outcome) or ours.outcome == GROWING:
            return None
        if (ours.tick, ours.who, ours.result) != (theirs.tick, theirs.who, theirs.result):
            named = [event for event in (ours, theirs) if event.who]
            return (
                min(named, key=lambda event: event.tick)
                if named
                else _blame_generation(result, ours, theirs)
            )
    return None


def differing_fields(
    events: Sequence[Observation], varied: Sequence[Observation], tick: int
) -> str:
    """A sentence that names the first fields of entities to differ by `tick`, or else ""."""
    for ours, theirs in zip(events, varied, strict=False):
        if ours.tick > tick or (ours.tick, ours.who) != (theirs.tick, theirs.who):
            break
        names = sorted({name for name, _ in ours.columns.items() ^ theirs.columns.items()})
        if not ours.who:
            names = _differences(ours, theirs).get("entities", [])
        if names:
            return f" The entities differ in {shortened(', '.join(names), 200)}."
    return ""


def _blame_generation(result: TrialResult, ours: Observation, theirs: Observation) -> Observation:
    """The worlds differ before any deed: blame the generator, or else a layer's or type's fill."""
    found = _differences(ours, theirs)
    names = [name.partition(".")[0] for name in (*found["layers"], *found.get("entities", ()))]
    who = result.trial.origin.recipe.generator if HEIGHT in names or not names else names[0]
    return ours._replace(who=who, mod=mod_of(who))


def _differences(ours: Observation, theirs: Observation) -> dict[str, list[str]]:
    """What differs between two observations of checkpoints."""
    one, other = (timeline.decode(event.result.encode()) for event in (ours, theirs))
    assert isinstance(one, Checkpoint)
    assert isinstance(other, Checkpoint)
    return one.differences(other)

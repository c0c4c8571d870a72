"""The deep check of upgrades: a world of each earlier version is carried to this one."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain

from landwright.base.errors import ModFault, Unresolvable
from landwright.engine.state.origin import Origin, Parent
from landwright.lab.check.trials import Trial
from landwright.lab.deep import verdicts
from landwright.lab.deep.case import DeepCase, Depth
from landwright.lab.deep.long_play import playing

_GAME_S = 2.0
_FIX = (
    "Fix: add an `Upgrade` to version {version} that converts the old data, or declare what was "
    "renamed under [renames] in mod.toml."
)


def check(case: DeepCase) -> Depth:
    """A backport's own worlds must also move on to the newest version."""
    onward = (_carried(one._replace(earlier=[case])).findings for one in case.later)
    return _carried(case) + Depth(list(chain.from_iterable(onward)))


def _carried(case: DeepCase) -> Depth:
    origins = {str(old.mod): origin for old in case.earlier if (origin := _last_state(old))}
    if not origins or case.mod.manifest.local:
        return Depth(tried={"upgrades": 0})
    mod_id, findings = case.mod.id, []
    with playing(case) as (harness, games):
        fresh = games.some_of_each()
        # What fails in a new world too is not the fault of the upgrade.
        known = {one.who for one in harness.play_long(fresh, mod_id, _GAME_S).events}
        for old, origin in origins.items():
            trial = Trial.of(fresh.modset, origin, fresh.plays())
            events = harness.play_long(trial, mod_id, _GAME_S).events
            events = [one for one in events if one.who not in known]
            known |= {one.who for one in events}
            when, fix = (
                f" on {case.mod}, in a world that was saved on {old}",
                _FIX.format(version=case.mod.version),
            )
            for one in verdicts.findings(trial, events, mod_id, "upgrade", when):
                findings.append(replace(one, message=f"{one.message}\n{fix}"))
        return Depth(findings, {"upgrades": len(origins)}, harness.unrun)


def _last_state(old: DeepCase) -> Origin | None:
    """Play the earlier version, faults and all. None if it makes no world, as nobody has one."""
    with suppress(ModFault, Unresolvable), playing(old, traced=False) as (harness, games):
        events = harness.play_long(trial := games.lived_in(), old.mod.id, _GAME_S).events
        if halts := [one.tick for one in events if one.outcome == "halted" and one.tick]:
            events = harness.play_long(trial.truncated(halts[0] - 1), old.mod.id, _GAME_S).events
        if all(one.outcome == "fault" for one in events):
            world, versions = (
                harness.last_world(trial),
                {m.id: m.version for m in trial.modset.mods},
            )
            parent = Parent("", "", world.tick, world.deeds, versions)
            return Origin(trial.origin.recipe, parent=parent, inherited=world)
    return None

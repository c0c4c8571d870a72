"""Explaining the first line at which a replay differs from its timeline, and who is to blame."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from landwright.base import advice, canonical
from landwright.base.errors import Divergence
from landwright.base.text import shortened
from landwright.engine.catalog import mod_of
from landwright.engine.constants import BUILT_IN_FIELDS, HEIGHT
from landwright.engine.rules.receipt import AnyReceipt, StepReceipt
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.world import ITEMISED
from landwright.replay.format import timeline
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile

Line = Mapping[str, Any]

_MAX_LISTED = 12
_ADVICE = (
    "The mods are the recorded ones, so either {who} does not give the same result every time "
    f"{advice.UNSTEADY()} the file was edited. {advice.CHECK_MOD()}"
)


def diagnose(
    file: ReplayFile,
    deeds: int,
    expected: Line,
    actual: Line,
    failures: Sequence[AnyReceipt],
    dice: Mapping[str, str],
    to_come: Collection[str],
) -> Exception:
    """The error for two lines that differ. `deeds` is the number of deeds that matched before.

    `to_come` has the steps that the replay took after `actual`, on the same tick.
    """
    first = min(expected, actual, key=_order)
    together = _order(expected) == _order(actual)
    recorded = expected if together or first is expected else None
    replayed = actual if together or first is actual else None
    now = [failure for failure in failures if failure.tick == first["tick"]]
    if "system" in first:
        if together and expected["system"] != actual["system"] and expected["system"] in to_come:
            recorded = None  # the replay took an extra step, and the recorded one is not to blame
        return _wrong_step(file, deeds, recorded, replayed, now)
    if "world" not in first:
        failed = (failure for failure in now if not isinstance(failure, StepReceipt))
        failure = None if replayed else next(failed, None)
        return _wrong_deed(file, deeds + 1, recorded, replayed, failure, dice)
    if together:
        return _wrong_checkpoint(file, deeds, expected, actual)
    how = "lacks the" if first is actual else "has a stray"
    return Malformed(f"{timeline.PART} {how} checkpoint of tick {first['tick']:,}.")


def extended(error: Divergence, rows: Mapping[str, str], details: Mapping[str, Any]) -> Divergence:
    """An error of `diagnose` with more labelled lines and details, which may blame another mod."""
    details = {**error.details, **details}
    lines = [str(error).rpartition("\n")[0], *(f"  {name:<10}{row}" for name, row in rows.items())]
    return Divergence("\n".join([*lines, _ADVICE.format(who=details["mod"] or "a mod")]), **details)


def fields_between(one: Checkpoint, other: Checkpoint, mod: str | None = None) -> list[str]:
    """Each `type.field` that differs, with those of `mod` first.

    If a type's ids differ, it has other entities, and so only they are named.
    """
    names = one.differences(other).get("entities", [])
    ids = {name: f"{name.partition('.')[0]}.{BUILT_IN_FIELDS[0]}" for name in names}
    telling = (name for name in names if ids[name] == name or ids[name] not in ids)
    return sorted(telling, key=lambda name: mod_of(name) != mod)


def field_details(name: str) -> dict[str, Any]:
    """The details of an error that knows a `type.field`, but no entity."""
    entity_type, _, field = name.partition(".")
    return {"entity_type": entity_type, "entity": None, "field": field, "values": None}


def listed(differing: Mapping[str, Sequence[str]]) -> str:
    """The first few parts of a world, given by sort of state, in words."""
    parts = [ITEMISED[sort].format(name) for sort, names in differing.items() for name in names]
    more = len(parts) - _MAX_LISTED
    return ", ".join(parts[:_MAX_LISTED]) + (f", and {more:,} more" if more > 0 else "")


def _order(line: Line) -> tuple[int, bool, bool, bool]:
    """Sorts lines as a timeline has them: by tick, and then deed, steps, checkpoint."""
    return line["tick"], "world" in line, "system" in line, "final" in line


def _wrong_step(
    file: ReplayFile,
    deeds: int,
    recorded: Line | None,
    replayed: Line | None,
    failures: Sequence[AnyReceipt],
) -> Divergence:
    step = recorded or replayed or {}
    system, tick = step["system"], step["tick"]
    if replayed and replayed["system"] != system:
        replayed = None
    failure = next((f for f in failures if isinstance(f, StepReceipt) and f.system == system), None)
    mod = failure.mod if failure else mod_of(system)
    actual = _result(replayed, recorded) + (f", as it raised: {failure.reason}" if failure else "")
    return Divergence(
        f"{file.name} diverged in a step of {system}, on tick {tick:,}, after deed {deeds:,}.\n"
        f"  expected  {_result(recorded, replayed)}\n"
        f"  actual    {actual}\n" + _ADVICE.format(who=mod),
        tick=tick,
        deed=deeds,
        mod=mod,
        verb=None,
        system=system,
        place=None,
        expected=recorded and recorded["digest"],
        actual=replayed and replayed["digest"],
    )


def _wrong_deed(
    file: ReplayFile,
    number: int,
    recorded: Line | None,
    replayed: Line | None,
    failure: AnyReceipt | None,
    dice: Mapping[str, str],
) -> Divergence:
    deed, what = recorded or replayed or {}, []
    tick = deed["tick"]
    if "wish" in deed:
        what.append(f"the wish {canonical.dumps(deed['wish'])}")
        if pair := _first_difference(recorded, replayed, "tried"):
            deed = pair[0]
            recorded, replayed = pair
    if "verb" in deed:
        what.append(f"{deed['verb']} at {deed['at']}, radius {deed['radius']}")
    mod = (failure and failure.mod) or _blamed(recorded, replayed, dice)
    expected, actual = _result(recorded, replayed), _result(replayed, recorded)
    if failure:
        how = "was refused" if failure.outcome == "refused" else "raised"
        actual += f", as it {how}: {failure.reason}"
    return Divergence(
        f"{file.name} diverged at deed {number:,}, on tick {tick:,}.\n"
        f"  mod       {mod or 'unknown'}\n"
        f"  deed      {', in its effect '.join(what)}\n"
        f"  expected  {expected}\n"
        f"  actual    {actual}\n" + _ADVICE.format(who=mod or "a mod"),
        tick=tick,
        deed=number,
        mod=mod,
        verb=deed.get("verb"),
        place=deed.get("at"),
        expected=recorded and recorded.get("digest"),
        actual=replayed and replayed.get("digest"),
    )


def _blamed(recorded: Line | None, replayed: Line | None, dice: Mapping[str, str]) -> str | None:
    """The dice's mod if the same roll gave another result, or else the verb's mod, if known."""
    deed = recorded or replayed or {}
    if "verb" in deed:
        rolls = _first_difference(recorded, replayed, "rolls")
        part, asked = (
            ("roll", "notation") if rolls and "faces" in rolls[0] else ("check", "difficulty")
        )
        dice_differ = rolls and rolls[0][asked] == rolls[1].get(asked)
        return mod_of(dice[part] if dice_differ else deed["verb"])
    if recorded and replayed:
        dice_differ = "check" in replayed and recorded["check"] != replayed["check"]
        return mod_of(replayed["dice"]) if dice_differ else None
    mods = {mod_of(effect["verb"]) for effect in deed["tried"]}
    return mods.pop() if len(mods) == 1 else None


def _first_difference(one: Line | None, other: Line | None, key: str) -> tuple[Line, Line] | None:
    """The first pair of items that differ, in the lists that two lines have under `key`."""
    pairs = zip((one or {}).get(key, ()), (other or {}).get(key, ()), strict=False)
    return next((pair for pair in pairs if pair[0] != pair[1]), None)


def _result(deed: Line | None, other: Line | None) -> str:
    """A deed's digest or a wish's outcome, and any fields that differ from `other`."""
    if deed is None:
        return "no step" if other and "system" in other else "no deed"
    head = "digest" if "digest" in deed else "outcome"
    keys = (key for key in deed if key not in (head, "tried"))
    differing = (key for key in keys if other and deed[key] != other.get(key))
    shown = (f"{key} {shortened(canonical.dumps(deed[key]), 200)}" for key in differing)
    return ", ".join([deed[head], *shown])


def _wrong_checkpoint(file: ReplayFile, deeds: int, expected: Line, actual: Line) -> Divergence:
    recorded, replayed = timeline.checkpoint_of(expected), timeline.checkpoint_of(actual)
    differing, fields = recorded.differences(replayed), fields_between(recorded, replayed)
    layers, parts = differing["layers"], listed({**differing, "entities": fields})
    mod = next(map(mod_of, [*fields, *differing["state"]]), None)
    evidence = {"evidence": "checkpoint", "evidence_tick": actual["tick"]}
    when = f"at the checkpoint of tick {actual['tick']:,}, after deed {deeds:,}"
    if actual["tick"] == file.envelope.first_tick:
        generator, owned = file.envelope.recipe.generator, [n for n in layers if n != HEIGHT]
        mod, when = mod_of(owned[0]) if owned else mod, "before any deed"
        if HEIGHT in layers and file.envelope.parent is None:
            mod, when = mod_of(generator), f"{when}: {generator} made different land"
    return Divergence(
        f"{file.name} diverged {when}.\n"
        f"  differs   {parts or 'energy, daylight, the counts or the delayed signals'}\n"
        f"  expected  {expected['world']}\n"
        f"  actual    {actual['world']}\n" + _ADVICE.format(who=mod or "a mod"),
        tick=actual["tick"],
        deed=deeds,
        mod=mod,
        verb=None,
        place=None,
        expected=expected["world"],
        actual=actual["world"],
        **(field_details(fields[0]) | evidence if fields else {}),
    )

"""Finding where two games of the same deeds first differ, from their timelines."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from landwright.engine.catalog import mod_of
from landwright.engine.constants import HEIGHT
from landwright.engine.rules.receipt import AnyReceipt, StepReceipt
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.world import ITEMISED
from landwright.replay.format import timeline


class Difference(NamedTuple):
    """Where the games first differ. With no `verb`, it is at a step or checkpoint after `deed`."""

    tick: int
    deed: int
    mod: str | None
    verb: str | None
    what: str


def first_difference(
    old: Iterable[bytes],
    new: Iterable[bytes],
    failures: Iterable[AnyReceipt],
    shared: Collection[str],
    number: int,
) -> Difference | None:
    """Compares lines that follow deed `number`, in all that both games have.

    `failures` are the new game's, and `shared` are the ids of the mods that are in both.
    """
    failed = {f.tick: f for f in failures if not isinstance(f, StepReceipt)}
    new_records = _records(new, shared)
    for was in _records(old, shared):
        now, deed = next(new_records, {}), "world" not in was and "system" not in was
        steps = [record for record in (was, now) if "system" in record]
        first = min(steps, key=lambda step: step["tick"], default=None)
        if first and was != now and not (deed and was["tick"] <= first["tick"]):
            system = first["system"]
            return Difference(
                first["tick"], number, mod_of(system), None, f"a step of {system} differs"
            )
        number += deed
        verb = was.get("verb") or ("a wish" if deed else None)
        if deed and (failure := failed.get(was["tick"])):
            how = "is now refused" if failure.outcome == "refused" else "now fails"
            return Difference(
                was["tick"], number, failure.mod or None, verb, f"it {how}: {failure.reason}"
            )
        if not steps and (what := (_deed_difference if deed else _checkpoint_difference)(was, now)):
            pairs = zip(was.get("tried", [was]), now.get("tried", [now]), strict=False)
            owners = (
                [one["verb"] for one, other in pairs if one != other]
                if deed
                else _differing_parts(was, now)
            )
            mod = next((mod_of(name) for name in owners if name != HEIGHT), None)
            return Difference(was["tick"], number, mod, verb, what)
    return None


def last_difference(was: Checkpoint, now: Checkpoint, deeds: int) -> Difference:
    """For games that end on these unequal checkpoints, and have no `first_difference`."""
    what = "energy, the counts or the delayed signals differ"
    if one_sided := _one_sided(was, now):
        what = f"only one side has {', '.join(one_sided)}"
    return Difference(
        was.tick, deeds, None, None, f"every deed and the land are the same, but {what}"
    )


def _one_sided(was: Checkpoint, now: Checkpoint) -> list[str]:
    """The layers, types and states that only one has, and such fields of the types of both."""
    ours, theirs = (side.parts.get("entities", {}).keys() for side in (was, now))
    names = was.names ^ now.names
    return sorted(names | {one for one in ours ^ theirs if one.partition(".")[0] not in names})


def _records(lines: Iterable[bytes], mods: Collection[str]) -> Iterator[dict[str, Any]]:
    """Deeds, checkpoints, and the steps of these mods. Other steps show in the checkpoints."""
    for record in map(timeline.to_json, lines):
        if "system" not in record or mod_of(record["system"]) in mods:
            yield record


def _deed_difference(was: dict[str, Any], now: dict[str, Any]) -> str | None:
    if was.get("digest") != now.get("digest"):
        return "it writes other cells, entities or state"
    if "tried" in was:
        pairs = zip(was["tried"], now.get("tried", ()), strict=False)
        if was["outcome"] == now.get("outcome") == "granted" and any(
            a["digest"] != b["digest"] for a, b in pairs
        ):
            return "the wish's effects write other cells, entities or state"
    keys = (key for key in ("outcome", "cost") if was.get(key) != now.get(key))
    return next((f"its {key} is {now.get(key)}, and was {was[key]}" for key in keys), None)


def _differing_parts(was: dict[str, Any], now: dict[str, Any]) -> list[str]:
    return [
        name
        for sort in ITEMISED
        for name, digest in was.get(sort, {}).items()
        if now.get(sort, {}).get(name, digest) != digest
    ]


def _checkpoint_difference(was: dict[str, Any], now: dict[str, Any]) -> str | None:
    parts = _differing_parts(was, now)
    return f"there is a difference in {', '.join(parts)}" if parts else None

"""Running a save's deeds again on the enabled mods, to see whether they give the same world."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from landwright.base.errors import InvalidInput
from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.constants import HEIGHT
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.receipt import AnyDeed, AnyReceipt, Receipt, StepReceipt, WishReceipt
from landwright.engine.snapshot import IDLE, Snapshot
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import ITEMISED
from landwright.engine.wishes.answer import Answer
from landwright.game import origins
from landwright.game.session import Session
from landwright.mods import lab_mod
from landwright.replay import chapters, reader
from landwright.replay.format import timeline
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile
from landwright.worker.setup import Setup
from landwright_sdk import Effect, Proposal


class Difference(NamedTuple):
    """Where the games first differ. With no `verb`, it is at a step or checkpoint after `deed`."""

    tick: int
    deed: int
    mod: str | None
    verb: str | None
    what: str


def rerun(
    path: Path, output: Path, overwrite: bool, setup: Setup
) -> tuple[Session, Difference | None]:
    """Writes the new game, and returns it closed. None of the old mods is needed."""
    with reader.opened(path) as file, ExitStack() as stack:
        origin, modset = file.origin(), setup.for_new_world()
        composition = file.envelope.composition
        if any(lab_mod.is_own(member, composition) for member in composition.members):
            modset = lab_mod.added(modset)
        earlier, simulation = chapters.read(file), setup.start(modset)
        session = Session.begin(
            modset, simulation, lambda: _regenerated(origin, simulation.catalog), setup, earlier
        )
        stack.enter_context(session)
        first, last = origin.ticks, file.envelope.summary.ticks
        snapshots = _deed_inputs(file, session.catalog)
        failures = session.play(snapshots, lambda tick: setup.progress(tick - first, last - first))
        session.save(output, overwrite=overwrite)
        if session.world_hash == file.envelope.summary.world_hash:
            return session, None
        with reader.opened(output) as new:
            return session, _first_difference(file, new, failures)


def _regenerated(origin: Origin, catalog: Catalog) -> Origin:
    try:
        return origin if origin.parent else origins.of_recipe(origin.recipe, origin.files, catalog)
    except InvalidInput as error:
        raise InvalidInput(
            f"The enabled mods cannot generate this world: {error}\n"
            "Enable its generator, or drop --rerun to keep the land as it is."
        ) from None


def _deed_inputs(file: ReplayFile, catalog: Catalog) -> Iterator[tuple[Snapshot, int]]:
    """Inputs that repeat only the recorded deeds, so that what was refused cannot happen now."""
    tick, last = file.envelope.first_tick, file.envelope.summary.ticks
    results = map(timeline.decode, file.lines(timeline.PART))
    for deed in (result for result in results if isinstance(result, AnyDeed)):
        if not tick < deed.tick <= last:
            raise Malformed(f"{timeline.PART} has a deed out of order, on tick {deed.tick:,}.")
        yield IDLE, deed.tick - tick - 1
        yield _snapshot(deed, catalog), 1
        tick = deed.tick
    yield IDLE, last - tick


def _snapshot(deed: Receipt | WishReceipt, catalog: Catalog) -> Snapshot:
    if isinstance(deed, Receipt):
        verb = catalog.former.get(deed.verb, deed.verb)
        return Snapshot.click(RawCommand(verb, deed.line or (deed.at,), deed.radius, deed.params))
    effects = [
        Effect(catalog.former.get(e.verb, e.verb), e.at, e.radius, e.params) for e in deed.tried
    ]
    proposal = Proposal(deed.narration, deed.proposed, effects)
    return Snapshot(answer=Answer(deed.wish, deed.adjudicator, proposal))


def _first_difference(old: ReplayFile, new: ReplayFile, failures: list[AnyReceipt]) -> Difference:
    """A layer, field or state that only one side has is mentioned only if nothing else differs."""
    failed = {f.tick: f for f in failures if not isinstance(f, StepReceipt)}
    number = old.envelope.parent.deeds if old.envelope.parent else 0
    shared = {m.id for m in old.envelope.composition.members} & {
        m.id for m in new.envelope.composition.members
    }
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
    one_sided = _one_sided(timeline.checkpoint_of(was), timeline.checkpoint_of(now))
    what = "energy, the counts or the delayed signals differ"
    what = f"only one side has {', '.join(one_sided)}" if one_sided else what
    return Difference(
        was["tick"], number, None, None, f"every deed and the land are the same, but {what}"
    )


def _one_sided(was: Checkpoint, now: Checkpoint) -> list[str]:
    """The layers, types and states that only one has, and such fields of the types of both."""
    ours, theirs = (side.parts.get("entities", {}).keys() for side in (was, now))
    names = was.names ^ now.names
    return sorted(names | {one for one in ours ^ theirs if one.partition(".")[0] not in names})


def _records(file: ReplayFile, mods: Collection[str]) -> Iterator[dict[str, Any]]:
    """Deeds, checkpoints, and the steps of these mods. Other steps show in the checkpoints."""
    for record in map(timeline.to_json, file.lines(timeline.PART)):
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

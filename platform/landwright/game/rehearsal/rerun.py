"""Running a save's deeds again on the enabled mods, to see whether they give the same world."""

from collections import deque
from contextlib import ExitStack
from pathlib import Path

from landwright.base.errors import InvalidInput
from landwright.engine.catalog import Catalog
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.origin import Origin
from landwright.game.rehearsal import recorded_deeds
from landwright.game.rehearsal.difference import Difference, first_difference, last_difference
from landwright.game.session import Session
from landwright.mods import lab_mod
from landwright.replay import chapters, reader
from landwright.replay.format import timeline
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile
from landwright.worker.setup import Setup


def rerun(
    path: Path, output: Path, overwrite: bool, setup: Setup
) -> tuple[Session, Difference | None]:
    """Writes the new game, and returns it closed. None of the old mods is needed."""
    with reader.opened(path) as file, ExitStack() as stack:
        origin, modset = file.origin(), setup.for_new_world()
        composition, summary = file.envelope.composition, file.envelope.summary
        if any(lab_mod.is_own(member, composition) for member in composition.members):
            modset = lab_mod.added(modset)
        earlier, simulation = chapters.read(file), setup.start(modset)
        session = Session.begin(
            modset, simulation, lambda: _regenerated(origin, simulation.catalog), setup, earlier
        )
        stack.enter_context(session)
        first, last = origin.ticks, summary.ticks
        results = map(timeline.decode, file.lines(timeline.PART))
        runs = recorded_deeds.runs_of(results, first, last, session.catalog)
        failures = session.play(
            ((run.snapshot, run.ticks) for run in runs),
            lambda tick: setup.progress(tick - first, last - first),
        )
        session.save(output, overwrite=overwrite)
        if session.world_hash == summary.world_hash:
            return session, None
        shared = modset.ids & {member.id for member in composition.members}
        with reader.opened(output) as new:
            lines = file.lines(timeline.PART), new.lines(timeline.PART)
            before = origin.parent.deeds if origin.parent else 0
            found = first_difference(*lines, failures, shared, before)
        return session, found or last_difference(
            _ending(file), session.world.checkpoint(), summary.deeds
        )


def _regenerated(origin: Origin, catalog: Catalog) -> Origin:
    try:
        return recorded_deeds.origin_for(origin, catalog)
    except InvalidInput as error:
        raise InvalidInput(
            f"The enabled mods cannot generate this world: {error}\n"
            "Enable its generator, or drop --rerun to keep the land as it is."
        ) from None


def _ending(file: ReplayFile) -> Checkpoint:
    for result in map(timeline.decode, deque(file.lines(timeline.PART), 1)):
        if isinstance(result, Checkpoint):
            return result
    raise Malformed(f"{timeline.PART} does not end on a checkpoint.")

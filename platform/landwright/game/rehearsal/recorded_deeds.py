"""Turning what a save recorded into a world and inputs for other mods."""

from collections import deque
from collections.abc import Iterable, Iterator

from landwright.engine.catalog import Catalog
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.receipt import AnyDeed, Receipt
from landwright.engine.run import Run
from landwright.engine.snapshot import IDLE, Snapshot
from landwright.engine.state.origin import Origin
from landwright.engine.ticks import Result
from landwright.engine.wishes.answer import Answer
from landwright.game import origins
from landwright.replay.format import timeline
from landwright.replay.format.validation import Malformed
from landwright_sdk import Effect, Proposal


def origin_for(origin: Origin, catalog: Catalog) -> Origin:
    """Raises InvalidInput if these mods have no generator that takes its recipe."""
    return origin if origin.parent else origins.of_recipe(origin.recipe, origin.files, catalog)


def runs_of(results: Iterable[Result], tick: int, last: int, catalog: Catalog) -> Iterator[Run]:
    """From after `tick` to `last`. Only deeds are repeated, so what was refused cannot happen."""
    for deed in (result for result in results if isinstance(result, AnyDeed)):
        if not tick < deed.tick <= last:
            raise Malformed(f"{timeline.PART} has a deed out of order, on tick {deed.tick:,}.")
        if idle := deed.tick - tick - 1:
            yield Run(tick + 1, idle, IDLE)
        yield Run(tick := deed.tick, 1, _snapshot(deed, catalog))
    if last > tick:
        yield Run(tick + 1, last - tick, IDLE)


def with_halts(runs: Iterable[Run], halts: deque[Run]) -> Iterator[Run]:
    """The runs, made to suspend and resume as the recorded `halts` did. Those are used up."""
    for run in runs:
        while halts and halts[0].tick <= run.last:
            if (halt := halts.popleft()).tick > run.tick:
                before, run = run.split(halt.tick)
                yield before
            run = run._replace(suspend=halt.suspend, resume=halt.resume)
        yield run


def command_of(deed: Receipt) -> RawCommand:
    return RawCommand(deed.verb, deed.line or (deed.at,), deed.radius, deed.params)


def _snapshot(deed: AnyDeed, catalog: Catalog) -> Snapshot:
    if isinstance(deed, Receipt):
        verb = catalog.former.get(deed.verb, deed.verb)
        return Snapshot.click(command_of(deed)._replace(verb=verb))
    effects = [
        Effect(catalog.former.get(e.verb, e.verb), e.at, e.radius, e.params) for e in deed.tried
    ]
    proposal = Proposal(deed.narration, deed.proposed, effects)
    return Snapshot(answer=Answer(deed.wish, deed.adjudicator, proposal))

"""The host's proxy for a simulation in a worker.

The proxy keeps a copy of the world, so if the worker dies, a new one goes on with nothing lost.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial

from landwright.engine import texts
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.constants import WISH
from landwright.engine.loading.nouns import parts_of
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.deeds import Quote
from landwright.engine.rules.queries import Reading, Selection
from landwright.engine.rules.receipt import Receipt
from landwright.engine.state.delta import Delta
from landwright.engine.state.entities import SPAWNED
from landwright.engine.state.layers import blocks
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import World
from landwright.engine.timer import ENGINE, Timing, Timings
from landwright.engine.tracer import Write
from landwright.mods.composition import ModSet
from landwright.replay.format.inputs import Batch
from landwright.replay.simulation import Stretch
from landwright.worker import codecs
from landwright.worker.connection import Decoded, WorkerProcess, halt_error
from landwright.worker.process.child import ChildProcess
from landwright.worker.protocol import Body
from landwright_sdk import Point

_OWNED = "counters", "state", "resources"


class InWorker:
    world: World
    cueing = False
    why_unconfined: str | None
    """Why the worker has no sandbox, if it has none."""

    def __init__(self, modset: ModSet, spare: WorkerProcess | None = None) -> None:
        """`spare` is a worker that was started in advance."""
        self._modset, self._timed_at = modset, time.monotonic()
        self._worker: WorkerProcess | None = None
        self.catalog = self._start(spare)

    def begin(self, origin: Origin) -> Sequence[str]:
        def decode(reply: Body) -> tuple[World, Sequence[str]]:
            if (world := codecs.decode_world(reply, origin.recipe)).tick != origin.ticks:
                raise ValueError("the world does not begin on its first tick")
            return world, texts.all_from_json(reply.data["said"])

        try:
            ((self.world, said),) = self._ask("begin", codecs.encode_origin(origin), decode)
        except Halted as halted:
            raise halt_error(
                halted, f"was stopped while making a world with {halted.who}"
            ) from None
        return said

    def restore(self, world: World) -> None:
        self.world = world
        self._tell("restore", codecs.encode_delta(world))

    def apply(self, delta: Delta) -> None:
        self.world.apply(delta)
        if self._worker:
            self._tell("apply", codecs.encode_delta(self.world, delta))

    def play(self, batch: Batch, until: int, brief: bool = False) -> Iterator[Stretch]:
        self._restart_if_stopped()
        world = self.world
        last = max(min(until, batch.last), world.tick)

        def decode(reply: Body) -> Stretch:
            stretch, delta = codecs.decode_stretch(reply, world, brief)
            if not world.tick <= delta.get(("clock", "tick"), world.tick) <= last:
                raise ValueError("the world is on a tick that was not played")
            if any(block.layer not in world.layers for block in blocks(delta)):
                raise ValueError("the world has gained a layer")
            for (name, field), piece in delta.of("entities").items():
                if piece is None or name not in self.catalog.entities:
                    raise ValueError("it changes an absent mod's entities, or drops a field")
                if field == SPAWNED and piece < world.entities[name].spawned:
                    raise ValueError("it takes back ids that were given out")
                if field != SPAWNED and field not in world.entities[name].columns:
                    raise ValueError("an entity type has gained a field")
            owners = {mod_of(name) for sort in _OWNED for name in delta.of(sort)}
            if not owners <= {WISH, *(mod.id for mod in self._modset.mods)}:
                raise ValueError("it changes the counters, state or resources of an absent mod")
            world.apply(delta)
            return stretch

        terms = {"until": until, "sorts": ["clock"] * brief, "cueing": self.cueing}
        yield from self._ask("play", Body(terms, [batch.encode()]), decode)

    def preview(self, raw: RawCommand) -> Receipt:
        self._restart_if_stopped()
        request = codecs.encode_commands([raw])
        (receipt,) = self._ask("preview", request, lambda reply: Receipt.from_json(reply.data))
        return receipt

    def quote(self, raw: Sequence[RawCommand]) -> list[Quote]:
        self._restart_if_stopped()
        decode = partial(codecs.decode_quotes, catalog=self.catalog, count=len(raw))
        (quotes,) = self._ask("quote", codecs.encode_commands(raw), decode)
        return quotes

    def query(
        self, kind: str, names: Sequence[str], selection: Selection | None = None
    ) -> list[Reading]:
        self._restart_if_stopped()
        request = Body({"kind": kind, "names": names, "selection": selection})
        (readings,) = self._ask("query", request, partial(codecs.decode_readings, names=names))
        return readings

    def trace(self, cell: Point) -> None:
        self._tell("trace", Body({"cell": cell}))

    def take_writes(self) -> list[Write]:
        def decode(reply: Body) -> list[Write]:
            writes = [Write(*one) for one in reply.data["all"]]
            if not {name for one in writes for name in (one.contribution, one.cause)} <= self._ids:
                raise ValueError("no mod has such a contribution")
            if any(w.layer not in self.world.layers or w.tick > self.world.tick for w in writes):
                raise ValueError("the world has no such layer or tick")
            return writes

        try:
            return [one for some in self._ask("take_writes", Body({}), decode) for one in some]
        except Halted as halted:
            raise halt_error(halted, "was stopped while a cell was traced") from None

    def take_timings(self) -> Timings:
        def decode(reply: Body) -> Timings:
            if not {parts_of(name)[0] for name in reply.data} - {ENGINE} <= self._ids:
                raise ValueError("no mod has such a contribution")
            if not all(math.isfinite(sum(one)) for one in reply.data.values()):
                raise ValueError("a timing is not a number")
            return Timings({name: Timing(*one) for name, one in reply.data.items()})

        since, self._timed_at = self._timed_at, time.monotonic()
        with suppress(Halted):  # they are lost with the worker
            (timings,) = self._ask("take_timings", Body({}), decode)
            if not (self._worker and self._worker.prompted_since(since)):  # no mod spent that time
                return timings
        return Timings()

    @property
    def running(self) -> str:
        worker = self._worker
        return worker.running if worker else ""

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    @cached_property
    def _ids(self) -> set[str]:
        return {name for names in self.catalog.contributions.values() for name in names}

    def _restart_if_stopped(self) -> None:
        if self._worker is None:
            self._start()
            self.restore(self.world)

    def _start(self, spare: WorkerProcess | None = None) -> Catalog:
        self._worker = worker = spare or WorkerProcess(ChildProcess())
        worker.mods = self._modset.mods
        try:
            request = codecs.encode_mods(self._modset)
            (catalog,) = self._ask("load", request, lambda one: codecs.decode_catalog(one.data))
        except Halted as halted:
            raise halt_error(halted, "was stopped while loading") from None
        self.why_unconfined = worker.why_unconfined
        return catalog

    def _tell(self, request: str, body: Body) -> None:
        """Send a request that has no replies."""
        with suppress(Halted):  # the next worker starts from the host's copy of the world
            list(self._ask(request, body, str))

    def _ask(
        self, request: str, body: Body, decode: Callable[[Body], Decoded]
    ) -> Iterator[Decoded]:
        if self._worker is None:
            raise Halted("", 0, "crash", "it is not running.")
        try:
            yield from self._worker.ask(request, body, decode)
        except BaseException:
            self.close()  # the worker may be ahead of the host's copy, or stuck
            raise

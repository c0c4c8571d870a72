"""A simulation in a worker. The host keeps a copy of the world, so a dead worker loses nothing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog
from landwright.engine.commands import Asked
from landwright.engine.origin import Origin
from landwright.engine.readouts import Reading
from landwright.engine.receipt import Receipt, receipt_of
from landwright.engine.snapshot import Snapshot
from landwright.engine.world import Patch, PatchFeed, World
from landwright.mods.composition import ModSet
from landwright.replay import inputs
from landwright.replay.inputs import Run
from landwright.replay.simulation import Stretch
from landwright.worker import protocol
from landwright.worker.process import LOAD_PATIENCE, WorkerProcess, blamed
from landwright.worker.protocol import Message

_GENERATE_PATIENCE = 12


class InWorker:
    world: World

    def __init__(self, modset: ModSet, spare: WorkerProcess | None = None) -> None:
        self._modset = modset
        self._worker: WorkerProcess | None = None
        self.catalog = self._start(spare)

    def begin(self, origin: Origin) -> None:
        try:
            (answer,) = self._ask(protocol.with_origin(origin), _GENERATE_PATIENCE)
        except Halted as halted:
            raise blamed(halted, f"was stopped while making a world with {halted.who}") from None
        self.world = World.of(*protocol.world_of(answer))

    def restore(self, world: World) -> None:
        self.world = world
        self._tell("restore", PatchFeed().take(world))

    def rewind(self, header: Mapping[str, Any], patches: Sequence[Patch]) -> None:
        self.world.update(header, patches)
        if self._worker:
            self._tell("rewind", patches)

    def play(self, lines: Sequence[bytes], until: int) -> Iterator[Stretch]:
        self._revive()
        for answer in self._ask(Message("play", {"until": until}, [b"".join(lines)])):
            self.world.update(*protocol.world_of(answer))
            timeline = answer.blobs[-1].splitlines(keepends=True)
            yield Stretch(timeline, list(map(receipt_of, answer.data["failures"])))

    def preview(self, asked: Asked) -> Receipt:
        self._revive()
        line = inputs.encode(Run(1, 1, Snapshot.click(asked)))
        (answer,) = self._ask(Message("preview", {}, [line]))
        return Receipt.from_json(answer.data)

    def quote(self, asked: Sequence[Asked]) -> dict[str, int]:
        self._revive()
        lines = [inputs.encode(Run(1, 1, Snapshot.click(one))) for one in asked]
        (answer,) = self._ask(Message("quote", {}, lines))
        return dict(answer.data)

    @property
    def running(self) -> str:
        worker = self._worker
        return worker.running if worker else ""

    def read(self, names: Sequence[str]) -> list[Reading]:
        self._revive()
        (answer,) = self._ask(Message("read", {"names": names}))
        return [Reading(*reading) for reading in answer.data["all"]]

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _revive(self) -> None:
        if self._worker is None:
            self._start()
            self.restore(self.world)

    def _start(self, spare: WorkerProcess | None = None) -> Catalog:
        self._worker = spare or WorkerProcess()
        try:
            (answer,) = self._ask(protocol.with_mods("load", self._modset), LOAD_PATIENCE)
        except Halted as halted:
            raise blamed(halted, "was stopped while loading") from None
        return Catalog.from_json(answer.data)

    def _tell(self, kind: str, patches: Sequence[Patch]) -> None:
        with suppress(Halted):  # the next worker starts from the host's copy
            list(self._ask(protocol.with_world(Message(kind), self.world.header(), patches)))

    def _ask(self, request: Message, patience: int = 1) -> Iterator[Message]:
        if self._worker is None:
            raise Halted("", 0, "crash", "it is not running.")
        try:
            yield from self._worker.ask(request, patience)
        except BaseException:
            self.close()  # it may be ahead of the host's copy, or stuck
            raise

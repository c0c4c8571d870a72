"""A simulation in a worker. The host keeps a copy of the world, so a dead worker loses nothing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog
from landwright.engine.rules.commands import Asked
from landwright.engine.rules.readouts import Reading
from landwright.engine.rules.receipt import Receipt, receipt_of
from landwright.engine.snapshot import Snapshot
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import Block, PatchFeed, World
from landwright.mods.composition import ModSet
from landwright.replay.format import inputs, timeline
from landwright.replay.format.inputs import Run
from landwright.replay.simulation import Stretch
from landwright.worker import answers, protocol
from landwright.worker.connection import LOAD_PATIENCE, Read, WorkerProcess, blamed
from landwright.worker.process.child import Child
from landwright.worker.protocol import Packet

_GENERATE_PATIENCE = 12


class InWorker:
    world: World
    absence: str | None
    """Why its worker has no sandbox."""

    def __init__(self, modset: ModSet, spare: WorkerProcess | None = None) -> None:
        self._modset = modset
        self._worker: WorkerProcess | None = None
        self.catalog = self._start(spare)

    def begin(self, origin: Origin) -> None:
        try:
            (self.world,) = self._ask(
                protocol.with_origin(origin),
                lambda answer: World.of(*answers.world_in(answer, origin.recipe)),
                _GENERATE_PATIENCE,
            )
        except Halted as halted:
            raise blamed(halted, f"was stopped while making a world with {halted.who}") from None

    def restore(self, world: World) -> None:
        self.world = world
        self._tell("restore", PatchFeed().take(world))

    def rewind(self, header: Mapping[str, Any], patches: Sequence[Block]) -> None:
        self.world.update(header, patches)
        if self._worker:
            self._tell("rewind", patches)

    def play(self, lines: Sequence[bytes], until: int, cells: bool = True) -> Iterator[Stretch]:
        self._revive()

        def read(answer: Packet) -> Stretch:
            header, patches = answers.world_in(answer, self.world)
            *found, _ = answer.blobs[len(patches)].split(b"\n")
            stretch = Stretch(
                [timeline.checked(line + b"\n") for line in found],
                list(map(receipt_of, answer.data["failures"])),
            )
            if (
                header["layers"] != sorted(self.world.layers)
                or not self.world.tick <= header["tick"] <= last
            ):
                raise answers.Nonsense
            self.world.update(header, patches)
            return stretch

        last = min(until, inputs.decode(lines[-1]).last) if lines else 0
        last = max(last, self.world.tick)
        yield from self._ask(
            Packet("play", {"until": until, "cells": cells}, [b"".join(lines)]), read
        )

    def preview(self, asked: Asked) -> Receipt:
        self._revive()
        line = inputs.encode(Run(1, 1, Snapshot.click(asked)))
        (receipt,) = self._ask(Packet("preview", {}, [line]), lambda a: Receipt.from_json(a.data))
        return receipt

    def quote(self, asked: Sequence[Asked]) -> dict[str, int]:
        self._revive()
        lines = [inputs.encode(Run(1, 1, Snapshot.click(one))) for one in asked]
        (costs,) = self._ask(Packet("quote", {}, lines), lambda answer: dict(answer.data))
        return costs

    @property
    def running(self) -> str:
        worker = self._worker
        return worker.running if worker else ""

    def read(self, names: Sequence[str]) -> list[Reading]:
        self._revive()
        (found,) = self._ask(Packet("read", {"names": names}), lambda a: list(a.data["all"]))
        return [Reading(*reading) for reading in found if reading[0] in names]

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _revive(self) -> None:
        if self._worker is None:
            self._start()
            self.restore(self.world)

    def _start(self, spare: WorkerProcess | None = None) -> Catalog:
        self._worker = worker = spare or WorkerProcess(Child())
        worker.mods = self._modset.mods
        try:
            request = protocol.with_mods("load", self._modset)
            (catalog,) = self._ask(request, lambda a: Catalog.from_json(a.data), LOAD_PATIENCE)
        except Halted as halted:
            raise blamed(halted, "was stopped while loading") from None
        self.absence = worker.absence
        return catalog

    def _tell(self, kind: str, patches: Sequence[Block]) -> None:
        with suppress(Halted):  # the next worker starts from the host's copy
            list(self._ask(protocol.with_world(Packet(kind), self.world.header(), patches), str))

    def _ask(
        self, request: Packet, read: Callable[[Packet], Read], patience: int = 1
    ) -> Iterator[Read]:
        if self._worker is None:
            raise Halted("", 0, "crash", "it is not running.")
        try:
            yield from self._worker.ask(request, read, patience)
        except BaseException:
            self.close()  # it may be ahead of the host's copy, or stuck
            raise

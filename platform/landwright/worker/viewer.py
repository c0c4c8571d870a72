"""The host's proxy for a worker in which local mods look at a copy of the world."""

from collections.abc import Callable, Sequence
from functools import partial

from landwright.engine.blame import Halted
from landwright.engine.rules.queries import Reading, Selection
from landwright.mods.composition import ModSet
from landwright.worker import codecs
from landwright.worker.connection import Decoded, WorkerProcess, halt_error
from landwright.worker.process.child import ChildProcess
from landwright.worker.protocol import Body


class Viewer:
    """No change to its copy ever comes back. The worker has no network and no keys."""

    def __init__(self, modset: ModSet, cancelled: Callable[[], bool]) -> None:
        """`modset` has the world's mods too, for their services. Raises ModFault."""
        self._modset, self._cancelled = modset, cancelled
        self._worker: WorkerProcess | None = None
        self._start()

    @property
    def is_running(self) -> bool:
        return self._worker is not None

    def send(self, delta: Body, whole: bool) -> None:
        """After a halt, only a `whole` world will do."""
        if whole and not self._worker:
            self._start()
        self._ask("restore" if whole else "apply", delta, str)

    def query(
        self, kind: str, names: Sequence[str], selection: Selection | None = None
    ) -> list[Reading]:
        request = Body({"kind": kind, "names": names, "selection": selection})
        return self._ask("query", request, partial(codecs.decode_readings, names=names))[0]

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _start(self) -> None:
        self._worker = WorkerProcess(ChildProcess(), self._cancelled)
        self._worker.mods, request = self._modset.mods, codecs.encode_mods(self._modset)
        try:
            (self.catalog,) = self._ask("load", request, lambda r: codecs.decode_catalog(r.data))
        except Halted as halted:
            raise halt_error(halted, "was stopped while loading") from None

    def _ask(self, request: str, body: Body, decode: Callable[[Body], Decoded]) -> list[Decoded]:
        if self._worker is None:
            raise Halted("", 0, "crash", "it is not running.")
        try:
            return list(self._worker.ask(request, body, decode))
        except BaseException:
            self.close()
            raise

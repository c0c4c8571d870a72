"""The host's end of a subject: a fresh process under one variation, replaced if it halts."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from landwright.base.errors import InvalidInput, ModFault
from landwright.engine import blame
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.state.world import World
from landwright.lab.check.observations import Observation
from landwright.lab.check.trials import Trial
from landwright.lab.check.variations import Variation
from landwright.mods.composition import ModSet
from landwright.mods.content import archive
from landwright.replay.format import inputs, timeline
from landwright.worker import answers, protocol
from landwright.worker.connection import LOAD_PATIENCE, Read, WorkerProcess, blamed
from landwright.worker.process.child import MEMORY_MB, Child
from landwright.worker.protocol import Packet

_SMALL_MEMORY_MB = 1024


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="landwright-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


class Harness:
    def __init__(self, variation: Variation, scratch: Path, size: int = 0) -> None:
        """`size` is that of the largest world it will hold, if that is not a small one."""
        self._variation, self._scratch = variation, scratch
        self._memory_mb = MEMORY_MB if size > 256 else _SMALL_MEMORY_MB
        self._worker: WorkerProcess | None = None

    def describe(
        self, modset: ModSet, tables: Sequence[str] = ()
    ) -> tuple[Catalog, dict[str, list[str]]]:
        """The catalog, and the ids in some of the registry's tables. Raises ModFault."""

        def read(answer: Packet) -> tuple[Catalog, dict[str, list[str]]]:
            ids = {table: answer.data["ids"][table] for table in tables}
            return Catalog.from_json(answer.data["catalog"]), ids

        return self._load(modset, Packet("describe", {"tables": tables}), read)[0]

    def load_adjudicators(self, modset: ModSet) -> None:
        """Raises ModFault."""
        self._load(modset, Packet("adjudicators"), str)

    def run(self, trial: Trial, hasty: bool = False) -> list[Observation]:
        lines = b"".join(map(inputs.encode, trial.runs))
        play = Packet("try", {"until": trial.until, "hasty": hasty}, [lines])
        events: list[Observation] = []
        try:
            for some in self._ask(trial.modset, [_setting_out(trial), play], _events):
                events += some
        except Halted as halted:
            if not halted.who:
                raise blamed(halted, "") from None
            who, why = halted.who, str(halted)
            events.append(Observation(halted.tick, who, halted.mod, "halted", "halted", why))
        except (ModFault, InvalidInput) as error:
            who = error.details.get("contribution", trial.origin.recipe.generator)
            outcome = "unmade" if "contribution" in error.details else "unloaded"
            outcome = outcome if isinstance(error, ModFault) else "refused"
            mod, why = error.details.get("mod", mod_of(who)), blame.without_advice(error)
            events.append(Observation(trial.origin.ticks, who, mod, outcome, outcome, why))
        return events

    def sample(self, trial: Trial) -> dict[str, str]:
        """By verb, what each of the trial's deeds would give if it were the only one."""
        request = Packet("sample", {}, [b"".join(map(inputs.encode, trial.runs))])
        with suppress(Halted, ModFault, InvalidInput):  # other trials report these
            if trial.runs:
                (found,) = self._ask(
                    trial.modset, [_setting_out(trial), request], lambda a: dict(a.data)
                )
                return found
        return {}

    def world_after(self, trial: Trial) -> World | None:
        if self.run(trial)[-1].who:
            return None
        (world,) = self._ask(
            trial.modset,
            [Packet("show")],
            lambda a: World.of(*answers.world_in(a, trial.origin.recipe)),
        )
        return world

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _load(self, modset: ModSet, request: Packet, read: Callable[[Packet], Read]) -> list[Read]:
        try:
            return list(self._ask(modset, [request], read, LOAD_PATIENCE))
        except Halted as halted:
            raise blamed(halted, "was stopped while loading") from None

    def _ask(
        self,
        modset: ModSet,
        requests: Sequence[Packet],
        read: Callable[[Packet], Read],
        patience: int = 1,
    ) -> Iterator[Read]:
        variables = self._variation.variables
        self._worker = self._worker or WorkerProcess(
            Child(
                module="landwright.lab.check.worker",
                variables=variables,
                quiet=True,
                readable=[self._scratch],
                memory_mb=self._memory_mb,
            )
        )
        self._worker.mods, mods = modset.mods, protocol.with_mods("mods", modset)
        conditions = {"variation": self._variation.kind, "folder": str(self._folder(modset))}
        try:
            for request in (mods._replace(data={**mods.data, **conditions}), *requests):
                yield from self._worker.ask(request, read, patience)
        except Halted:
            self.close()
            raise

    def _folder(self, modset: ModSet) -> Path:
        """Empty, or else like the author's own, where a relative path would seem to work."""
        if self._variation.kind != "working_folder":
            (folder := self._scratch / "empty").mkdir(exist_ok=True)
        elif not (folder := self._scratch / modset.composition.id).exists():
            for mod in sorted(modset.mods, key=lambda mod: mod.linked):
                archive.write_folder(mod.content, folder)
        return folder


def _setting_out(trial: Trial) -> Packet:
    return protocol.with_origin(trial.origin)._replace(kind="origin")


def _events(answer: Packet) -> list[Observation]:
    events = [Observation(*event) for event in answer.data["all"]]
    for event in events:
        if not event.who and "layers" not in timeline.parse(event.result.encode()):
            raise ValueError("only a checkpoint has no contribution")
    return events

"""The host's end of a subject: a fresh process under one variation, replaced if it halts."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from landwright.engine import blame
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog, mod_of
from landwright.errors import InvalidInput, ModFault
from landwright.lab.events import Event
from landwright.lab.trials import Trial
from landwright.lab.variations import Variation
from landwright.mods import archive
from landwright.mods.composition import ModSet
from landwright.replay import inputs
from landwright.worker import protocol
from landwright.worker.process import LOAD_PATIENCE, WorkerProcess, blamed
from landwright.worker.protocol import Message


class Bench:
    def __init__(self, variation: Variation, scratch: Path) -> None:
        self._variation, self._scratch = variation, scratch
        self._worker: WorkerProcess | None = None

    def describe(
        self, modset: ModSet, tables: Sequence[str]
    ) -> tuple[Catalog, dict[str, list[str]]]:
        """The catalog, and the ids in some of the registry's tables. Raises ModFault."""
        (answer,) = self._load(modset, Message("describe", {"tables": tables}))
        return Catalog.from_json(answer.data["catalog"]), answer.data["ids"]

    def load_adjudicators(self, modset: ModSet) -> None:
        """Raises ModFault."""
        self._load(modset, Message("adjudicators"))

    def run(self, trial: Trial, hasty: bool = False) -> list[Event]:
        lines = b"".join(map(inputs.encode, trial.runs))
        play = Message("play", {"until": trial.until, "hasty": hasty}, [lines])
        events: list[Event] = []
        try:
            for answer in self._ask(trial.modset, protocol.with_origin(trial.origin), play):
                events += (Event(*event) for event in answer.data["all"])
        except Halted as halted:
            if not halted.who:
                raise blamed(halted, "") from None
            who, why = halted.who, str(halted)
            events.append(Event(halted.tick, who, mod_of(who), "halted", "halted", why))
        except (ModFault, InvalidInput) as error:
            who = error.details.get("contribution", trial.origin.recipe.generator)
            outcome = "unmade" if isinstance(error, ModFault) else "refused"
            mod, why = error.details.get("mod", mod_of(who)), blame.without_advice(error)
            events.append(Event(trial.origin.ticks, who, mod, outcome, outcome, why))
        return events

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _load(self, modset: ModSet, request: Message) -> list[Message]:
        try:
            return list(self._ask(modset, request, patience=LOAD_PATIENCE))
        except Halted as halted:
            raise blamed(halted, "was stopped while loading") from None

    def _ask(self, modset: ModSet, *requests: Message, patience: int = 1) -> Iterator[Message]:
        variables = self._variation.variables
        self._worker = self._worker or WorkerProcess(
            module="landwright.lab.subject", variables=variables, quiet=True
        )
        mods = protocol.with_mods("mods", modset)
        conditions = {"variation": self._variation.kind, "folder": str(self._folder(modset))}
        try:
            for request in (mods._replace(data={**mods.data, **conditions}), *requests):
                yield from self._worker.ask(request, patience)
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

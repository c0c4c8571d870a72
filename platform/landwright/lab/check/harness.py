"""The host's end of a lab worker: a fresh process under one variation, replaced if it halts."""

import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from landwright.base.errors import InvalidInput, ModFault
from landwright.engine import blame
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.cues import Cued
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.world import World
from landwright.lab import outline
from landwright.lab.check.observations import BOUNDED, Observation
from landwright.lab.check.trials import Trial
from landwright.lab.check.variations import Variation
from landwright.lab.pool import is_abandoned
from landwright.mods.composition import ModSet
from landwright.mods.content import archive
from landwright.replay.format import timeline
from landwright.replay.format.inputs import Batch
from landwright.worker import codecs
from landwright.worker.connection import Decoded, WorkerProcess, halt_error
from landwright.worker.process.child import MEMORY_MB, ChildProcess
from landwright.worker.protocol import Body

_SMALL_MEMORY_MB = 1024


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="landwright-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


class Description(NamedTuple):
    catalog: Catalog
    awaited: Sequence[str]
    """`mod:other` for each absent mod without which a patch or modifier of `mod` does nothing."""
    subjects: Mapping[str, str]
    """What each system and listener is `on`: an id, even of an absent mod, or the host's event."""
    signatures: Mapping[str, str]
    """What the catalog lacks of the mods' interfaces: services' arguments, and layers' ranges."""


class Harness:
    _module = "landwright.lab.check.worker"

    def __init__(self, variation: Variation, scratch: Path, size: int = 0) -> None:
        """`size` is the side of the largest world that it will hold. Over 256 needs more memory."""
        self._variation, self.scratch = variation, scratch
        self._memory_mb = MEMORY_MB if size > 256 else _SMALL_MEMORY_MB
        self._worker: WorkerProcess | None = None
        self._conditions = {"variation": variation.kind}

    def describe(self, modset: ModSet) -> Description:
        """Raises ModFault."""

        def decode(reply: Body) -> Description:
            catalog = codecs.decode_catalog(reply.data["catalog"])
            return Description(catalog, *(reply.data[key] for key in Description._fields[1:]))

        return self._load(modset, "describe", decode)[0]

    def outline(self, modset: ModSet, mod_id: str) -> dict[str, Any]:
        """Raises ModFault."""

        def decode(reply: Body) -> dict[str, Any]:
            if reply.data["contributions"].keys() != outline.TYPES.keys():
                raise ValueError("it has other kinds of contribution")
            return dict(reply.data)

        return self._load(modset, "outline", decode, mod=mod_id)[0]

    def load_adjudicators(self, modset: ModSet) -> None:
        """Raises ModFault."""
        self._load(modset, "try_adjudicators", str)

    def run(self, trial: Trial, hasty: bool = False, bounded: bool = False) -> list[Observation]:
        """`TrialPlayer.play` explains the options."""
        return self.observe(trial, "run_trial", until=trial.until, hasty=hasty, bounded=bounded)

    def observe(self, trial: Trial, request: str, **data: Any) -> list[Observation]:
        """The replies to a request that plays the trial, and then any halt or failure to start."""
        observations: list[Observation] = []
        try:
            for some in self._play(trial, request, _observations, **data):
                observations += some
        except Halted as halted:
            if not halted.who:
                raise halt_error(halted, "") from None
            who, why = halted.who, str(halted)
            observations.append(Observation(halted.tick, who, halted.mod, "halted", "halted", why))
        except (ModFault, InvalidInput) as error:
            who = error.details.get("contribution", trial.origin.recipe.generator)
            outcome = "unmade" if "contribution" in error.details else "unloaded"
            outcome = outcome if isinstance(error, ModFault) else "refused"
            mod, why = error.details.get("mod", mod_of(who)), blame.without_advice(error)
            observations.append(Observation(trial.origin.ticks, who, mod, outcome, outcome, why))
        return observations

    def study_growth(self, trial: Trial) -> list[Observation]:
        """Play on after the trial. Returns any faults, and the populations that have no bound."""
        seen: list[Observation] = []
        with suppress(Halted, ModFault, InvalidInput):  # other trials report these
            for some in self._play(trial, "study_growth", _observations):
                seen += some
        last = {one.result or one.who: one for one in seen}
        return [one for one in last.values() if one.outcome != BOUNDED]

    def sample(self, trial: Trial) -> dict[str, str]:
        """By verb, what each of the trial's deeds would give if it were the only one."""
        with suppress(Halted, ModFault, InvalidInput):  # other trials report these
            if trial.runs:
                (found,) = self._play(trial, "sample", lambda reply: dict(reply.data))
                return found
        return {}

    def take_cues(self) -> list[Cued]:
        """One of each sort of cue that the trials so far have given, without its places."""

        def decode(reply: Body) -> list[Cued]:
            return [Cued.from_json(one, 0) for one in reply.data["all"]]

        with suppress(Halted):  # a trial has reported that
            if self._worker:
                (found,) = self._worker.ask("take_cues", Body(), decode)
                return found
        return []

    def world_after(self, trial: Trial) -> World | None:
        return None if self.run(trial)[-1].who else self.last_world(trial)

    def last_world(self, trial: Trial) -> World:
        """The world as `trial` has just left it, encoded and decoded as a save's is."""
        decode = partial(codecs.decode_world, recipe=trial.origin.recipe)
        (world,) = self._ask(trial.needed_mods, {"last_world": Body()}, decode)
        return world

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _load(
        self, modset: ModSet, request: str, decode: Callable[[Body], Decoded], **data: Any
    ) -> list[Decoded]:
        try:
            return list(self._ask(modset, {request: Body(data)}, decode))
        except Halted as halted:
            raise halt_error(halted, "was stopped while loading") from None

    def _play(
        self, trial: Trial, request: str, decode: Callable[[Body], Decoded], **data: Any
    ) -> Iterator[Decoded]:
        origin, runs = codecs.encode_origin(trial.origin), Batch(trial.runs).encode()
        requests = {"set_origin": origin, request: Body(data, [runs])}
        return self._ask(trial.needed_mods, requests, decode)

    def _ask(
        self, modset: ModSet, requests: Mapping[str, Body], decode: Callable[[Body], Decoded]
    ) -> Iterator[Decoded]:
        variables = self._variation.variables
        self._worker = self._worker or WorkerProcess(
            ChildProcess(
                module=self._module,
                variables=variables,
                quiet=True,
                readable=[self.scratch],
                memory_mb=self._memory_mb,
            ),
            is_abandoned,
        )
        self._worker.mods, mods = modset.mods, codecs.encode_mods(modset)
        conditions = self._conditions | {"folder": str(self._folder(modset))}
        try:
            setting_up = {"set_mods": mods._replace(data={**mods.data, **conditions})}
            for request, body in {**setting_up, **requests}.items():
                yield from self._worker.ask(request, body, decode)
        except Halted:
            self.close()
            raise

    def _folder(self, modset: ModSet) -> Path:
        """The worker's current folder: empty, or else like an author's, with the mods' files."""
        if self._variation.kind != "working_folder":
            (folder := self.scratch / "empty").mkdir(exist_ok=True)
        elif not (folder := self.scratch / modset.composition.id).exists():
            for mod in sorted(modset.mods, key=lambda mod: mod.linked):
                archive.write_folder(mod.content, folder)
        return folder


def _observations(reply: Body) -> list[Observation]:
    observations = [Observation(*fields) for fields in reply.data["all"]]
    for one in observations:
        if not (one.who or isinstance(timeline.decode(one.result.encode()), Checkpoint)):
            raise ValueError("only a checkpoint has no contribution")
    return observations

"""The worker process in which the lab runs trials. Each such process has one variation."""

import os
from collections.abc import Iterator
from contextlib import closing

from landwright.base import canonical
from landwright.engine import ticks
from landwright.engine.catalog import mod_of
from landwright.engine.constants import HEIGHT
from landwright.engine.cues import Cued
from landwright.engine.loading import registration
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import first_state
from landwright.engine.rules.receipt import Receipt
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import World
from landwright.engine.watch import Watch
from landwright.engine.wishes.adjudicators import AdjudicatorsInProcess
from landwright.lab import outline
from landwright.lab.check import instruments
from landwright.lab.check.growth import GrowthStudy
from landwright.lab.check.meter import Meter
from landwright.lab.check.player import TrialPlayer
from landwright.mods.composition import ModSet
from landwright.replay.format import inputs
from landwright.worker import codecs
from landwright.worker.protocol import Body
from landwright.worker.server import serve

# When the fake clock starts, and how far each reading moves it, in nanoseconds.
_CLOCK = 1_700_000_000_000_000_000, 1_000
_OTHER_CLOCK = 2_212_345_678_901_234_567, 1_234_567_891


class LabWorker:
    """Each public method serves the request of its name in `REQUESTS`."""

    _modset: ModSet
    _variation: str
    _origin: Origin
    _player: TrialPlayer
    _last_world: World

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._watching_overflow = False
        self._cues: dict[object, Cued] = {}

    def set_mods(self, request: Body) -> None:
        self._modset, self._variation = codecs.decode_mods(request), request.data["variation"]
        self._player = TrialPlayer(self._modset, self._variation, self._watch, self._cues)
        os.chdir(request.data["folder"])
        instruments.set_clock(*(_OTHER_CLOCK if self._variation in ("clock", "mixed") else _CLOCK))
        if self._variation == "overflow" and not self._watching_overflow:
            instruments.watch_for_overflow(lambda: self._player.note_slip("overflow"))
            instruments.watch_for_places_as_cells(lambda: self._player.note_slip("units"))
            self._watching_overflow = True

    def set_origin(self, request: Body) -> None:
        self._origin = codecs.decode_origin(request)

    def describe(self, request: Body) -> Iterator[Body]:
        with closing(registration.load(self._modset, self._watch)) as registry:
            awaited = sorted(set(_awaited(registry)))
            catalog, subjects = registry.catalog.to_json(), _subjects(registry)
            described = {"catalog": catalog, "awaited": awaited, "subjects": subjects}
            yield Body(described | {"signatures": _signatures(registry)})

    def outline(self, request: Body) -> Iterator[Body]:
        yield Body(outline.of(self._modset, request.data["mod"], self._watch))

    def try_adjudicators(self, request: Body) -> None:
        with closing(AdjudicatorsInProcess(self._modset, self._watch)) as adjudicators:
            adjudicators.load()

    def run_trial(self, request: Body) -> Iterator[Body]:
        runs = inputs.decode_all(request.blobs[0])
        for observations in self._player.play(self._origin, runs, **request.data):
            yield Body({"all": observations})
        self._last_world = self._player.world

    def study_growth(self, request: Body) -> Iterator[Body]:
        with closing(registration.load(self._modset, meter := Meter(self._watch))) as registry:
            study = GrowthStudy(registry, inputs.decode_all(request.blobs[0]), meter)
            for observation in study.run(first_state.build(registry, self._origin)):
                yield Body({"all": [observation]})

    def take_cues(self, request: Body) -> Iterator[Body]:
        yield Body({"all": [one.to_json() for one in self._cues.values()]})
        self._cues.clear()

    def last_world(self, request: Body) -> Iterator[Body]:
        yield codecs.encode_delta(self._last_world)

    def sample(self, request: Body) -> Iterator[Body]:
        """Hash each deed's effect on the land and on its own mod. Other mods may keep any notes."""
        samples = {}
        with closing(registration.load(self._modset, self._watch)) as registry:
            untouched = first_state.build(registry, self._origin)
            for run in inputs.decode_all(request.blobs[0]):
                world = untouched.copy()
                receipt, *_ = ticks.play(registry, world, [run], world.tick + 1)
                assert isinstance(receipt, Receipt)
                mod, parts = mod_of(receipt.verb), world.checkpoint().parts
                own = [
                    [sort, name, one]
                    for sort, hashes in parts.items()
                    for name, one in sorted(hashes.items())
                    if mod_of(name) in (HEIGHT, mod)
                ]
                samples[receipt.verb] = canonical.sha256([receipt.outcome, receipt.waived[:1], own])
        yield Body(samples)


def _awaited(registry: Registry) -> Iterator[str]:
    """`mod:other` for each patch or modifier of `mod` that has only verbs of absent mods."""
    aims = [(name, modifier.verbs) for name, modifier in registry.modifiers.items()]
    aims += [(mod.id, [verb]) for mod in registry.mods.values() for verb in mod.manifest.patches]
    for name, verbs in aims:
        if verbs and all(":" in verb and mod_of(verb) not in registry.mods for verb in verbs):
            yield f"{mod_of(name)}:{mod_of(verbs[0])}"


def _subjects(registry: Registry) -> dict[str, str]:
    subjects = {name: listener.on for name, listener in registry.listeners.items()}
    subjects |= {name: on for on, names in registry.signal_listeners.items() for name in names}
    return subjects | {name: on for name, on in registry.active_on.items() if on}


def _signatures(registry: Registry) -> dict[str, str]:
    layers, services = (registry.contributions[kind].items() for kind in ("layers", "services"))
    found = {f"layer {name}": f"{one.low} to {one.high}" for name, one in layers}
    return found | {f"service {name}": outline.arguments(one.serve) for name, one in services}


if __name__ == "__main__":
    serve(LabWorker)

"""The worker process of the deep checks: the lab's own, which also plays long trials and wishes."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from time import process_time as cpu_clock  # imported before the instruments replace it

from landwright.engine.loading import registration
from landwright.engine.rules import first_state, queries
from landwright.engine.run import Run
from landwright.engine.snapshot import Snapshot
from landwright.engine.watch import Watch
from landwright.engine.wishes.adjudicators import AdjudicatorsInProcess
from landwright.engine.wishes.answer import Answer
from landwright.engine.wishes.wish import DetachedWish
from landwright.lab.check.meter import Meter
from landwright.lab.check.observations import Observation
from landwright.lab.check.worker import LabWorker
from landwright.lab.deep import limits
from landwright.lab.deep.lines import LineTracer
from landwright.lab.deep.player import LongPlayer
from landwright.replay.format import inputs
from landwright.worker.protocol import Body
from landwright.worker.server import serve

_WISH_S = 60.0


class DeepWorker(LabWorker):
    _long: LongPlayer

    def __init__(self, watch: Watch) -> None:
        super().__init__(watch)
        self._tracer: LineTracer | None = None
        self._loaded = ExitStack()
        self._tally = {"ticks": 0, "deeds": 0, "making_s": 0.0, "own_s": 0.0}

    def set_mods(self, request: Body) -> None:
        super().set_mods(request)
        for mod in self._modset.mods:
            if mod.hash == request.data["traced"] and not self._tracer:
                self._tracer = LineTracer(mod)

    def begin_long(self, request: Body) -> None:
        """Make the world, which has a longer time limit than playing it."""
        self._loaded.close()
        self._tally = dict.fromkeys(self._tally, 0)
        registry = registration.load(self._modset, meter := Meter(self._watch))
        self._loaded.callback(registry.close)
        began = cpu_clock()
        self._last_world = first_state.build(registry, self._origin)
        self._tally["making_s"] = cpu_clock() - began
        self._long = LongPlayer(registry, self._last_world, meter, request.data["mod"])

    def play_long(self, request: Body) -> Iterator[Body]:
        player, runs = self._long, inputs.decode_all(request.blobs[0])
        for fault in player.play(runs, **request.data):
            yield Body({"all": [fault]})
        ticks = player.world.tick - self._origin.ticks
        self._tally |= {"ticks": ticks, "deeds": player.deeds, "own_s": player.own_s}

    def study_limits(self, request: Body) -> Iterator[Body]:
        sys.settrace(None)  # its games only repeat the last one, and should get as far as they can
        runs, unit = inputs.decode_all(request.blobs[0]), request.data["unit"]
        if unit == "days":
            yield Body({"all": list(limits.of_entities(self._long))})
        yield Body({"all": list(limits.of_state(self._long, runs, unit))})

    def put_wishes(self, request: Body) -> Iterator[Body]:
        """Put each wish to each adjudicator, and settle the answers on a copy of the world.

        An observation's `result` is the wish, and its outcome is `fault`, `no_answer`, `refused`
        or `proposed`.
        """
        world_mods = self._modset.only({m.id for m in self._modset.mods if not m.manifest.local})
        world_mods, meter = replace(world_mods, local_settings={}), Meter(self._watch)
        with (
            closing(registration.load(world_mods, meter)) as registry,
            closing(AdjudicatorsInProcess(self._modset, self._watch)) as adjudicators,
        ):
            names, world = list(adjudicators.load()), first_state.build(registry, self._origin)
            sought = list(registry.contributions["landmarks"])
            readings = queries.query(registry, world, "landmarks", sought) if sought else ()
            landmarks = {one.contribution: one.value for one in readings if not one.fault}
            for text, cursor in request.data["wishes"]:
                wish = DetachedWish.of(text, cursor and tuple(cursor), world, registry.catalog)
                for name in names:
                    judged = adjudicators.judge(name, replace(wish, landmarks=landmarks))
                    answer = judged or Answer(text, name, trouble="no_answer")
                    outcome = answer.trouble or ("proposed" if answer.proposal else "refused")
                    seen = [Observation(0, name, answer.mod, outcome, text, str(answer.reason))]
                    if answer.proposal:
                        run = Run(1, 1, Snapshot(answer=answer))
                        faults = LongPlayer(registry, world.copy(), meter, "").play(
                            [run], 1, _WISH_S
                        )
                        seen += [one._replace(result=text) for one in faults]
                    yield Body({"all": seen})

    def take_tally(self, request: Body) -> Iterator[Body]:
        yield Body(self._tally | {"unrun": self._tracer and self._tracer.unrun})


if __name__ == "__main__":
    serve(DeepWorker)

"""A game worker's entry point. One worker runs either a simulation or adjudicators, never both."""

import gc
import io
from collections.abc import Iterator

from landwright.base.errors import InvalidInput
from landwright.engine import texts
from landwright.engine.rules.queries import Selection
from landwright.engine.state.world import Feed
from landwright.engine.watch import Watch
from landwright.engine.wishes.adjudicators import AdjudicatorsInProcess
from landwright.replay.format.inputs import Batch
from landwright.replay.format.limits import MAX_TICKS
from landwright.replay.format.validation import Malformed
from landwright.replay.simulation import InProcess
from landwright.worker import codecs
from landwright.worker.protocol import Body
from landwright.worker.server import serve

_WRITES_A_REPLY = 10_000
_OBJECTS_A_COLLECTION = 10_000


class Worker:
    """Each public method serves the request of the same name in `REQUESTS`."""

    _simulation: InProcess
    _feed: Feed
    """Gives the changes that the host's copy of the world does not have yet."""
    _adjudicators: AdjudicatorsInProcess

    def __init__(self, watch: Watch) -> None:
        self._watch = watch

    def load(self, request: Body) -> Iterator[Body]:
        self._simulation = InProcess(codecs.decode_mods(request), self._watch, disposable=True)
        # By default, the collector goes through every module, and each batch, again and again.
        gc.freeze()
        gc.set_threshold(_OBJECTS_A_COLLECTION)
        yield Body(self._simulation.catalog.to_json())

    def begin(self, request: Body) -> Iterator[Body]:
        said = self._simulation.begin(codecs.decode_origin(request))
        self._feed = Feed(self._simulation.world)
        world = codecs.encode_delta(self._simulation.world)
        yield Body({**world.data, "said": list(map(texts.to_json, said))}, world.blobs)

    def restore(self, request: Body) -> None:
        self._simulation.restore(codecs.decode_world(request))
        self._feed = Feed(self._simulation.world)

    def apply(self, request: Body) -> None:
        self._simulation.apply(codecs.decode_delta(request, self._simulation.world))
        self._feed = Feed(self._simulation.world)

    def play(self, request: Body) -> Iterator[Body]:
        simulation = self._simulation
        simulation.cueing, lines = request.data["cueing"], io.BytesIO(request.blobs[0]).readlines()
        try:
            batch = Batch.of_lines(lines, simulation.world.tick, MAX_TICKS)
            for stretch in simulation.play(batch, request.data["until"]):
                delta = self._feed.take(request.data["sorts"])
                yield codecs.encode_stretch(stretch, simulation.world, delta)
        except Malformed as problem:  # the host left a file's lines for the worker to check
            raise InvalidInput(str(problem)) from None

    def preview(self, request: Body) -> Iterator[Body]:
        (raw,) = codecs.decode_commands(request)
        yield Body(self._simulation.preview(raw).to_json(texts.to_json))

    def quote(self, request: Body) -> Iterator[Body]:
        yield codecs.encode_quotes(self._simulation.quote(codecs.decode_commands(request)))

    def query(self, request: Body) -> Iterator[Body]:
        kind, names, selection = (request.data[key] for key in ("kind", "names", "selection"))
        readings = self._simulation.query(kind, names, selection and Selection(*selection))
        yield Body({"all": readings})

    def trace(self, request: Body) -> None:
        self._simulation.trace(request.data["cell"])

    def take_writes(self, request: Body) -> Iterator[Body]:
        writes = self._simulation.take_writes()
        for first in range(0, len(writes), _WRITES_A_REPLY):
            yield Body({"all": writes[first : first + _WRITES_A_REPLY]})

    def take_timings(self, request: Body) -> Iterator[Body]:
        yield Body(self._simulation.take_timings())

    def load_adjudicators(self, request: Body) -> Iterator[Body]:
        self._adjudicators = AdjudicatorsInProcess(codecs.decode_mods(request), self._watch)
        yield Body(self._adjudicators.load())

    def judge(self, request: Body) -> Iterator[Body]:
        if answer := self._adjudicators.judge(*codecs.decode_wish(request)):
            yield Body(answer.to_json())


serve(Worker)

"""The worker that runs a game's mods."""

from collections.abc import Iterator

from landwright.engine.snapshot import asked_of
from landwright.engine.state.world import PatchFeed, World
from landwright.engine.watch import Watch
from landwright.engine.wishes.adjudicators import AdjudicatorsInProcess
from landwright.replay.format import inputs
from landwright.replay.simulation import InProcess
from landwright.worker import protocol
from landwright.worker.protocol import Packet
from landwright.worker.server import serve


class Server:
    """It serves a simulation or adjudicators, never both."""

    _simulation: InProcess
    _adjudicators: AdjudicatorsInProcess

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._feed = PatchFeed()

    def __call__(self, request: Packet) -> Iterator[Packet]:
        match request.kind:
            case "load":
                self._simulation = InProcess(protocol.mods_of(request), self._watch)
                yield Packet("catalog", self._simulation.catalog.to_json())
            case "begin":
                self._simulation.begin(protocol.origin_of(request))
                yield self._with_changes(Packet("world"))
            case "restore":
                self._simulation.restore(World.of(*protocol.world_of(request)))
                self._feed.take(self._simulation.world)
            case "rewind":
                self._simulation.rewind(*protocol.world_of(request))
                self._feed.take(self._simulation.world)
            case "play":
                lines = request.blobs[0].split(b"\n")[:-1]
                for stretch in self._simulation.play(lines, request.data["until"]):
                    failures = {"failures": [receipt.to_json() for receipt in stretch.failures]}
                    timeline = [b"".join(stretch.timeline)]
                    played = Packet("stretch", failures, timeline)
                    yield self._with_changes(played, request.data["cells"])
            case "preview":
                asked = asked_of(inputs.decode(request.blobs[0]).snapshot)
                yield Packet("receipt", self._simulation.preview(asked).to_json())
            case "quote":
                aims = [asked_of(inputs.decode(line).snapshot) for line in request.blobs]
                yield Packet("costs", self._simulation.quote(aims))
            case "read":
                yield Packet("readings", {"all": self._simulation.read(request.data["names"])})
            case "load_adjudicators":
                modset = protocol.mods_of(request)
                self._adjudicators = AdjudicatorsInProcess(modset, self._watch)
                yield Packet("adjudicators", self._adjudicators.load())
            case "judge":
                wish = protocol.wish_of(request)
                if answer := self._adjudicators.judge(request.data["adjudicator"], wish):
                    yield Packet("answer", answer.to_json())

    def _with_changes(self, message: Packet, cells: bool = True) -> Packet:
        world = self._simulation.world
        return protocol.with_world(message, world.header(), self._feed.take(world) if cells else [])


serve(Server)

"""The worker's side: answer the host's requests until it goes away."""

import os
import queue
import sys
import threading
from collections.abc import Iterator
from typing import IO

from landwright.engine.blame import Halted
from landwright.engine.wishes.adjudicators import AdjudicatorsInProcess
from landwright.engine.world import PatchFeed, Recipe, World
from landwright.errors import ModFault
from landwright.replay.simulation import InProcess
from landwright.worker import protocol
from landwright.worker.beacon import Beacon
from landwright.worker.protocol import Message


class Server:
    """It serves a simulation or adjudicators, never both."""

    _simulation: InProcess
    _adjudicators: AdjudicatorsInProcess

    def __init__(self, beacon: Beacon) -> None:
        self._beacon = beacon
        self._feed = PatchFeed()

    def answer(self, request: Message) -> Iterator[Message]:
        try:
            yield from self._answer(request)
        except ModFault as fault:
            yield Message("mod_fault", {"message": str(fault), "details": fault.details})
        except Halted as halted:
            yield Message("halted", vars(halted) | {"what": str(halted)})
        else:
            yield Message("done")

    def _answer(self, request: Message) -> Iterator[Message]:
        match request.kind:
            case "load":
                self._simulation = InProcess(protocol.mods_of(request), self._beacon.show)
                yield Message("catalog", self._simulation.catalog.to_json())
            case "generate":
                self._simulation.generate(Recipe(**request.data))
                yield self._with_changes(Message("world"))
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
                    yield self._with_changes(Message("stretch", failures, timeline))
            case "load_adjudicators":
                modset = protocol.mods_of(request)
                self._adjudicators = AdjudicatorsInProcess(modset, self._beacon.show)
                yield Message("adjudicators", self._adjudicators.load())
            case "judge":
                wish = protocol.wish_of(request)
                if answer := self._adjudicators.judge(request.data["adjudicator"], wish):
                    yield Message("answer", answer.to_json())

    def _with_changes(self, message: Message) -> Message:
        world = self._simulation.world
        return protocol.with_world(message, world.header(), self._feed.take(world))


def _take_the_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move them out of the way of mods' `print` and `input`."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _listen(pipe: IO[bytes], requests: "queue.SimpleQueue[Message]") -> None:
    while request := protocol.receive(pipe):
        requests.put(request)
    os._exit(0)  # the host is gone, and a mod may be stuck in a loop


def main() -> None:
    incoming, outgoing = _take_the_pipes()
    beacon = Beacon(sys.argv[1])
    beacon.unlink()
    requests: queue.SimpleQueue[Message] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    server = Server(beacon)
    try:
        while True:
            for message in server.answer(requests.get()):
                protocol.send(outgoing, message)
    except BaseException as error:
        print(f"the worker stopped: {type(error).__name__} {error}", file=sys.stderr)
    finally:
        os._exit(1)  # without waiting for any thread that a mod started


main()

"""Comparing what a simulation gives with the lines that a timeline recorded."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from landwright.base import canonical
from landwright.base.errors import Unverifiable
from landwright.engine.blame import Halted
from landwright.engine.rules.receipt import AnyDeed, AnyReceipt, StepReceipt
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.world import World
from landwright.replay.cursor import Cursor
from landwright.replay.divergence import diagnose
from landwright.replay.format import timeline
from landwright.replay.format.envelope import Census, Summary
from landwright.replay.format.inputs import Batch
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile
from landwright.replay.simulation import Simulation, Stretch


class Comparison:
    """`end` is the last tick, if it is not the file's: a journal's lines continue past its file.

    If `recorded` is None, every result is accepted.
    """

    def __init__(
        self,
        file: ReplayFile,
        dice: Mapping[str, str],
        recorded: Cursor | None,
        end: int | None = None,
    ) -> None:
        self._file, self._dice = file, dice
        self._recorded, self._accept_all = recorded or Cursor([]), recorded is None
        self._last = file.envelope.summary.ticks if end is None else end
        self._failures: list[AnyReceipt] = []
        self.unverified_failures = Counter[str]()
        """If `recorded` is None: by mod, the number of deeds that were refused or failed."""

    def play(
        self, simulation: Simulation, batch: Batch, until: int, brief: bool = False
    ) -> Iterator[Stretch]:
        """Like `Simulation.play`, but a stretch is yielded only once it has matched."""
        deeds = simulation.world.deeds
        try:
            for stretch in simulation.play(batch, until, brief):
                for step in stretch.failures:
                    if isinstance(step, StepReceipt) and step.halted:
                        raise Halted(step.system, step.tick, "crash", step.reason, step.mod)
                self._compare(stretch, deeds)
                deeds = simulation.world.deeds
                yield stretch
        except Halted as halted:
            raise Unverifiable(
                f"{self._file.name} could not be replayed: on tick {halted.tick:,}, {halted.who} "
                f"was stopped: {halted}\nThat does not mean that the file is wrong.",
                tick=halted.tick,
                mod=halted.mod,
            ) from None

    def checkpoint(self, world: World, final: bool = False) -> None:
        checkpoint = world.checkpoint()._replace(final=final)
        self._compare(Stretch([checkpoint], [timeline.encode(checkpoint)], []), world.deeds)

    def check_no_lines_left(self, world: World, later_ones_too: bool = True) -> None:
        """Raise if a recorded line is left over, which the replay failed to produce."""
        recorded = self._recorded
        if left := recorded.read(1) if later_ones_too else next(recorded.through(world.tick), []):
            self._recorded = Cursor([left])
            self.checkpoint(world, final=True)

    def finish(self, simulation: Simulation) -> None:
        """Check the final checkpoint, and that the envelope describes the replayed world."""
        self.checkpoint(simulation.world, final=True)
        if self._recorded.read(1):
            raise Malformed(f"{timeline.PART} goes on past its final checkpoint.")
        if list(self._file.envelope.looks.items()) != list(simulation.catalog.looks.items()):
            raise Malformed("the colours saved in it differ from those that its mods declare.")
        if Summary.of(simulation.world) != self._file.envelope.summary:
            raise Malformed("the summary in its envelope does not match the replayed world.")
        if Census.of(simulation.world, simulation.catalog) != self._file.envelope.census:
            raise Malformed("the census in its envelope does not match the replayed world.")

    def _compare(self, stretch: Stretch, deeds: int) -> None:
        """`deeds` is the number of deeds before the stretch."""
        if self._accept_all:
            failed = (one for one in stretch.failures if not isinstance(one, StepReceipt))
            self.unverified_failures.update(deed.mod or "the engine" for deed in failed)
            return
        # A recorded deed that now fails is noticed only at the next line, perhaps a stretch later.
        self._failures += stretch.failures
        if (recorded := self._recorded.read(len(stretch.lines))) != stretch.lines:
            self._compare_as_json(stretch.lines, recorded, deeds)
        if stretch.lines:
            self._failures = stretch.failures

    def _compare_as_json(self, lines: Sequence[bytes], recorded: list[bytes], deeds: int) -> None:
        try:
            results = list(map(timeline.decode, lines))
        except Malformed:
            raise Halted(
                "a mod", self._last, "crash", "it sent a reply that makes no sense."
            ) from None
        # Playback passes only the lines up to its target. Past those, expect the file's end.
        recorded += [self._final_line()] * (len(lines) - len(recorded))
        for place, (result, line) in enumerate(zip(results, lines, strict=True)):
            if line != recorded[place]:
                expected, actual = timeline.to_json(recorded[place]), timeline.to_json(line)
                if canonical.dumps(expected) != canonical.dumps(actual):
                    rest = (one for one in results[place + 1 :] if one.tick == result.tick)
                    steps = [one.system for one in rest if isinstance(one, StepReceipt)]
                    raise diagnose(
                        self._file, deeds, expected, actual, self._failures, self._dice, steps
                    )
            deeds += isinstance(result, AnyDeed)

    def _final_line(self) -> bytes:
        world_hash = self._file.envelope.summary.world_hash
        return timeline.encode(
            Checkpoint(self._last, world_hash, {"layers": {}, "state": {}}, True)
        )

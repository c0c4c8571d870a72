"""One game: a world, the mods it runs on, and the record of how it came to be."""

import numbers
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from landwright import documents
from landwright.adjudication import Adjudication
from landwright.engine.history import History
from landwright.engine.params import Params
from landwright.engine.receipt import AnyReceipt, Receipt, WishReceipt
from landwright.engine.rules import HEIGHT, MAX_RADIUS
from landwright.engine.snapshot import IDLE, Snapshot
from landwright.engine.wishes import settling
from landwright.engine.wishes.answer import Answer
from landwright.engine.wishes.wish import PlainWish, checked_text
from landwright.engine.world import Recipe, World
from landwright.errors import InvalidInput, LandwrightError
from landwright.mods.composition import ModSet
from landwright.mods.profile import DEFAULT_GENERATOR
from landwright.publish import publish
from landwright.replay import reader, recorder, timeline, writer
from landwright.replay.envelope import Summary
from landwright.replay.limits import MAX_TICKS
from landwright.replay.recording import Place, Recording
from landwright.replay.simulation import Simulation
from landwright.replay.verify import rebuild
from landwright.saves import Setup, StrPath
from landwright_sdk import Cells


class Session:
    """Make one with `new` or `open`, and `close` it, or use it in a `with` block."""

    def __init__(
        self,
        modset: ModSet,
        recipe: Recipe,
        simulation: Simulation,
        setup: Setup,
        carried: Sequence[str] = (),
    ) -> None:
        self.composition = modset.composition
        self.recipe = recipe
        self.catalog = simulation.catalog
        self._carried = [mod for mod in modset.mods if mod.linked or mod.id in carried]
        self._simulation = simulation
        self._adjudication = Adjudication(modset, setup)
        self._recording = Recording()
        self._history: History[Place] | None = None
        self._closed = False

    @classmethod
    def new(
        cls,
        seed: int = 0,
        size: int = 256,
        generator: str = DEFAULT_GENERATOR,
        creative: bool = False,
        setup: Setup | None = None,
    ) -> Self:
        """A new world, on the mods that are enabled."""
        setup, recipe = setup or Setup(), _checked(Recipe(seed, size, generator, creative))
        modset = setup.enabled().for_new_world()
        with ExitStack() as unless_done:
            simulation = setup.start(modset)
            unless_done.callback(simulation.close)
            recipe = replace(recipe, generator=simulation.catalog.generator(generator))
            simulation.generate(recipe)
            session = cls(modset, recipe, simulation, setup)
            session._recording.timeline.append(timeline.checkpoint_line(session.world.checkpoint()))
            unless_done.pop_all()
        return session

    @classmethod
    def open(cls, path: StrPath, setup: Setup | None = None) -> Self:
        """A saved world, on the very mods that it recorded. A lean file is replayed."""
        setup = setup or Setup()
        with reader.opened(Path(path)) as file, ExitStack() as unless_done:
            envelope, world, modset = file.envelope, file.world(), setup.mods_for(file)
            session = cls(modset, envelope.recipe, setup.start(modset), setup, envelope.carried)
            unless_done.callback(session.close)
            if world:
                session._simulation.restore(world)
            else:
                rebuild(file, session._simulation, envelope.summary.ticks, setup.progress)
            session._recording.take_over(file.input_lines(), file.lines(timeline.PART))
            unless_done.pop_all()
        return session

    @property
    def world(self) -> World:
        """For reading only: a change made here is in no record, so the save would not verify."""
        return self._simulation.world

    @property
    def summary(self) -> Summary:
        return Summary.of(self.world)

    @property
    def world_hash(self) -> str:
        return self.world.checkpoint().world

    def layer(self, name: str = HEIGHT) -> Cells:
        """A copy of a layer, indexed `[y, x]`."""
        return self.world.layer(name).cells.copy()

    def do(
        self,
        verb: str,
        at: Sequence[int],
        radius: int | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> Receipt:
        """Spend one tick on a deed. The receipt says whether it was done."""
        receipt = self.tick(self.click(verb, at, radius, params))
        assert isinstance(receipt, Receipt)
        return receipt

    def click(
        self,
        verb: str,
        at: Sequence[int],
        radius: int | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> Snapshot:
        """The input that asks for one deed. Raises for an unknown verb or a bad parameter."""
        card, given = self.catalog.verb(verb), Params(params) if params else Params.NONE
        card.fill(given)
        radius = None if radius is None else _whole(radius, "'radius'", 1, MAX_RADIUS)
        return Snapshot.click(card.id, _cell(at), radius, given)

    def wish(self, text: str, at: Sequence[int] | None = None) -> WishReceipt:
        """Ask for a wish, with the cursor `at` a cell, and spend one tick on the answer."""
        return self.hear(self.ask(text, at))

    def ask(
        self, text: str, at: Sequence[int] | None = None, adjudicator: str | None = None
    ) -> Answer:
        """Wait for an answer to a wish. This takes no tick, and changes nothing."""
        return self.question(text, at, adjudicator)(threading.Event())

    def question(
        self, text: str, at: Sequence[int] | None = None, adjudicator: str | None = None
    ) -> Callable[[threading.Event], Answer]:
        """`ask`, for any thread to call. If the session is isolated, setting the event cancels."""
        self._check_usable()
        text, cursor = checked_text(text), None if at is None else _cell(at)
        if reason := settling.obstacle(self.catalog, self.world, cursor):
            return lambda _: Answer(text, reason=reason, trouble="no_answer")
        wish = PlainWish.of(text, cursor, self.world, self.catalog)
        return partial(self._adjudication.judge, wish, adjudicator)

    def hear(self, answer: Answer) -> WishReceipt:
        """Spend one tick on an answer, which is judged against the world as it now is."""
        if not isinstance(answer, Answer):
            raise InvalidInput(f"Give what `ask` returned, not a {type(answer).__name__}.")
        receipt = self.tick(Snapshot(answer=answer) if answer.proposal else IDLE)
        return receipt if isinstance(receipt, WishReceipt) else answer.receipt(self.world.tick)

    def wait(self, ticks: int) -> None:
        self.play([(IDLE, _whole(ticks, "'ticks'", 0, MAX_TICKS))])

    def tick(self, snapshot: Snapshot) -> AnyReceipt | None:
        """Consume one snapshot. There is a receipt if it asked for a deed."""
        self._check_usable()
        receipt = None
        for stretch in recorder.play(self._simulation, self._recording, [(snapshot, 1)]):
            done = map(timeline.receipt_in, filter(timeline.is_deed, stretch.timeline))
            receipt = next(iter([*done, *stretch.failures]), receipt)
        return receipt

    def play(
        self,
        snapshots: Iterable[tuple[Snapshot, int]],
        progress: Callable[[int], None] = lambda tick: None,
    ) -> list[AnyReceipt]:
        """Consume each snapshot for so many ticks. Returns the receipts of refusals and faults."""
        self._check_usable()
        failures = []
        for stretch in recorder.play(self._simulation, self._recording, snapshots):
            failures += stretch.failures
            progress(self.world.tick)
        return failures

    def mark(self) -> None:
        """Remember this moment, for `undo`."""
        self._check_usable()
        self._history = self._history or History(self.world)
        self._history.mark(self._recording.place())

    def undo(self) -> bool:
        """Take the world and its record back to the last mark, if there is one."""
        self._check_open()  # an interrupted tick is undone with the rest
        if mark := self._history.pop() if self._history else None:
            self._simulation.rewind(mark.header, list(mark.tiles.values()))
            self._recording.cut(mark.note)
        return mark is not None

    def save(self, path: StrPath, lean: bool = False, overwrite: bool = False) -> None:
        """Write a replay file. A lean one leaves out the state, and opens by replaying."""
        self._check_usable()
        with publish(Path(path), overwrite) as stream:
            game = self.composition, self.recipe, self._recording, self.world
            writer.write(stream, *game, self._carried, lean)

    def close(self) -> None:
        self._closed = True
        self._adjudication.close()
        self._simulation.close()
        self._recording.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_open(self) -> None:
        if self._closed:
            raise LandwrightError("This session is closed. Open its save again to go on.")

    def _check_usable(self) -> None:
        self._check_open()
        if self.world.tick != self._recording.ticks:
            raise LandwrightError("This session was interrupted mid-tick. Open its last save.")


def _whole(value: Any, name: str, low: int, high: int) -> int:
    if not (isinstance(value, numbers.Integral) and low <= int(value) <= high):
        raise InvalidInput(f"{name} must be a whole number from {low} to {high}, not {value!r}.")
    return int(value)


def _cell(at: Sequence[int]) -> tuple[int, int]:
    if len(at) != 2:
        raise InvalidInput(f"'at' must be two whole numbers, [x, y], not {list(at)}.")
    x, y = (_whole(n, "each of 'at'", -(2**31), 2**31 - 1) for n in at)
    return x, y


def _checked(recipe: Recipe) -> Recipe:
    keys = documents.plain(asdict(recipe), "world")
    documents.check(keys, documents.schema("script"), "A new world")
    return Recipe(**keys)

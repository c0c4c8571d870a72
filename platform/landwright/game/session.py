"""One game: a world, the mods it runs on, and the recording of its history."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from landwright.base import canonical
from landwright.base.errors import InvalidInput, LandwrightError
from landwright.base.home import Home
from landwright.engine.blame import Halted
from landwright.engine.catalog import mod_of, resolve
from landwright.engine.constants import HEIGHT, MAX_ENTITY_ID
from landwright.engine.cues import Cued
from landwright.engine.params import Params
from landwright.engine.rules import commands, deeds
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.deeds import Quote
from landwright.engine.rules.queries import Selection
from landwright.engine.rules.receipt import AnyDeed, AnyReceipt, Receipt, WishReceipt
from landwright.engine.run import Run
from landwright.engine.snapshot import IDLE, Snapshot, raw_command_of
from landwright.engine.state.entities import population_in
from landwright.engine.state.layers import layer_in
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import World
from landwright.engine.timer import Timings
from landwright.engine.wishes import settlement
from landwright.engine.wishes.answer import Answer
from landwright.engine.wishes.wish import DetachedWish, checked_text
from landwright.game import migration, origins
from landwright.game.adjudication import Adjudication
from landwright.game.hud.lookout import Lookout
from landwright.game.hud.shown import ShownPanel, labelled
from landwright.game.marks import MarkStack
from landwright.game.messages import Message, messages_in
from landwright.mods.composition import ModSet
from landwright.mods.content import pack
from landwright.mods.profile import DEFAULT_GENERATOR
from landwright.replay import chapters, reader, recorder
from landwright.replay.chapters import Chapter
from landwright.replay.comparison import Comparison
from landwright.replay.format import inputs, timeline
from landwright.replay.format.envelope import Envelope, Summary
from landwright.replay.format.limits import MAX_TICKS
from landwright.replay.recording import Recording
from landwright.replay.simulation import Simulation, Stretch
from landwright.replay.verify import restore, seek
from landwright.saves.carried_mods import CarriedMods
from landwright.saves.opening import locate
from landwright.saves.saver import Present, Saver
from landwright.worker.setup import Setup, StrPath
from landwright_sdk import Button, Cells, Phrase

Aim = Sequence[int] | Sequence[Sequence[int]] | None
"""A cell, the points of a line, or for a verb of the whole map, nothing."""

_MESSAGES_KEPT = 1000


class Session:
    """Make one with `new`, `open` or `migrate`, and `close` it, or use it in a `with` block."""

    def __init__(
        self,
        modset: ModSet,
        origin: Origin,
        simulation: Simulation,
        setup: Setup,
        carried: Sequence[str] = (),
        earlier: Sequence[Chapter] = (),
        carried_before: CarriedMods | None = None,
    ) -> None:
        self.modset, self.composition = modset, modset.composition
        self.origin, self.recipe = origin, origin.recipe
        self.catalog = simulation.catalog
        self.chapters = earlier
        """The game as it was on each earlier set of mods."""
        self.messages: deque[Message] = deque(maxlen=_MESSAGES_KEPT)
        """The latest messages from mods, oldest first. The caller may remove those it has read."""
        self.faults: deque[AnyReceipt] = deque(maxlen=_MESSAGES_KEPT)
        """The receipts of the latest deeds, wishes and steps in which a mod failed."""
        self.cues: deque[Cued] = deque(maxlen=_MESSAGES_KEPT)
        """The latest cues of `do`, `wish`, `tick` and `wait`. `play` gives none, to be quick."""
        self.wrong_cues: dict[str, str] = {}
        """By each line that has given one, the complaint."""
        home = Home.find(setup.home)
        to_carry = (mod for mod in modset.mods if mod.linked or mod.id in carried)
        self.carried_mods = CarriedMods(to_carry, home, carried_before)
        for mod in modset.mods:
            pack.keep(mod.content.files)  # the game must outlast a `mod remove`
        self._simulation = simulation
        self._language = setup.language
        self._adjudication = Adjudication(modset, setup)
        self.recording = Recording(origin)
        upgraded_to = migration.upgraded_to(origin, modset.mods, self.catalog)
        self.saver = Saver(
            self.composition, origin, self.catalog, earlier, self.carried_mods, upgraded_to, home
        )
        self.file_hash: str | None = None
        """The envelope hash of the file that this session was opened from."""
        self.lookout = Lookout(simulation, modset.ids, self._report_fault)
        self._unquotable: set[str] = set()
        self._resuming = self._closed = False
        for note in (*self.catalog.notes, *self.carried_mods.warnings):
            setup.note(f"warning: {note}")

    @classmethod
    def new(
        cls,
        seed: int = 0,
        size: int = 256,
        generator: str = DEFAULT_GENERATOR,
        creative: bool = False,
        setup: Setup | None = None,
        *,
        params: Mapping[str, Any] | None = None,
        attachments: Mapping[str, StrPath | bytes] | None = None,
    ) -> Self:
        """A new world, on the mods that are enabled."""
        setup, recipe = setup or Setup(), origins.recipe_of(seed, size, generator, creative, params)
        simulation = setup.start(modset := setup.for_new_world())
        origin = partial(origins.of_recipe, recipe, attachments or {}, simulation.catalog)
        return cls.begin(modset, simulation, origin, setup)

    @classmethod
    def migrate(cls, path: StrPath, setup: Setup | None = None, history: bool = True) -> Self:
        """A saved world on the mods that are enabled. Without `history`, only its state is kept."""
        setup = setup or Setup()
        origin, earlier = migration.from_save(Path(path), setup, history)
        modset = setup.for_new_world()
        return cls.begin(modset, setup.start(modset), lambda: origin, setup, earlier)

    @classmethod
    def begin(
        cls,
        modset: ModSet,
        simulation: Simulation,
        origin: Callable[[], Origin],
        setup: Setup,
        earlier: Sequence[Chapter] = (),
        carried_before: CarriedMods | None = None,
    ) -> Self:
        """Start a game from an origin. The session owns `simulation`, and closes it on failure."""
        with ExitStack() as unless_done:
            unless_done.callback(simulation.close)
            said = simulation.begin(found := origin())
            session = cls(modset, found, simulation, setup, (), earlier, carried_before)
            session.messages += (Message(0, mod_of(found.recipe.generator), one) for one in said)
            session.recording.timeline.append(timeline.encode(session.world.checkpoint()))
            unless_done.pop_all()
        return session

    @classmethod
    def open(
        cls,
        path: StrPath,
        setup: Setup | None = None,
        tick: int | None = None,
        chapter: int | None = None,
        replay: bool = False,
    ) -> Self:
        """A saved world on the exact mods that it had: at its end, or after `tick` or `chapter`.

        With `replay`, even its end is reached by replaying, which mends or adds keyframes.
        """
        setup = setup or Setup()
        with reader.copied(Path(path)) as save, ExitStack() as unless_done:
            file, chapter_setup, until = locate(save, setup, tick, chapter)
            if file is not save:
                save.close()
            world = file.world() if until == file.envelope.summary.ticks and not replay else None
            modset, earlier = chapter_setup.mods_for(file), chapters.read(file)
            recording = Recording(origin := file.origin())
            recording.continue_from(file, until)  # which hashes the logs while a worker starts
            kept, start = recording.keyframes, partial(setup.start, modset)
            simulation = start() if world else seek(file, start, until, setup.progress, kept)
            unless_done.callback(simulation.close)
            if world:
                restore(simulation, world)
                kept.adopt(file, file.usable_keyframes())
                kept.consider(world)  # a file leaves out the keyframe of its last tick
            session = cls(modset, origin, simulation, setup, file.envelope.carried, earlier)
            session.recording = recording
            session.file_hash = file.envelope.hash
            unless_done.pop_all()
        return session

    @property
    def world(self) -> World:
        """For reading only: a change made here is not recorded, so the save would not verify."""
        return self._simulation.world

    @property
    def summary(self) -> Summary:
        return Summary.of(self.world)

    @property
    def world_hash(self) -> str:
        return self.world.checkpoint().world

    @property
    def dormant(self) -> list[str]:
        """The layers, types and resources that no mod owns, and absent mods whose state is kept."""
        claimed = {HEIGHT, *self.catalog.layers, *self.catalog.entities, *self.catalog.resources}
        claimed |= {mod.id for mod in self.modset.mods}
        return sorted(self.world.checkpoint().names - claimed)

    @property
    def suspended(self) -> list[str]:
        """The systems and listeners that have failed, and do not run."""
        return list(self.world.suspended)

    def resume(self) -> None:
        """Run the suspended systems and listeners again. The next tick records and applies this."""
        self._resuming = True

    def state(self, mod_id: str) -> Any:
        """A copy of a mod's state."""
        return canonical.loads(self.world.state.text(mod_id))

    def layer(self, name: str = HEIGHT) -> Cells:
        """A copy of a layer, indexed `[y, x]`."""
        return layer_in(self.world.layers, name).cells.copy()

    def entities(self, type: str) -> dict[str, Cells]:
        """A copy of each column of an entity type: `id`, `x`, `y`, and its fields."""
        population = population_in(self.world.entities, type)
        return {field: population.columns[field].copy() for field in population.fields}

    def amount(self, resource: str) -> int:
        """How much the player has of a mod's resource."""
        resources = self.catalog.resources
        return resources[resolve("resource", resource, resources)].amount_in(self.world.resources)

    def readouts(self) -> dict[str, str]:
        """What each readout shows now, by id. One that fails adds a message, and is dropped."""
        self._check_usable()
        return {one.id: one.text for one in self.lookout.readouts()}

    def panels(self) -> dict[str, ShownPanel]:
        """The panels that show now, by id. One that fails adds a message, and is dropped."""
        self._check_usable()
        return {one.id: one for one in self.lookout.panels()}

    def inspect(self, clicked: str | Sequence[int], id: int = 0) -> dict[str, ShownPanel]:
        """The inspectors of a cell, or of the entity that has this type and `id`."""
        self._check_usable()
        if isinstance(clicked, str):
            name = resolve("entity type", clicked, self.catalog.entities)
            selection = Selection(name, commands.whole_number(id, "'id'", 1, MAX_ENTITY_ID))
        else:
            selection = Selection(None, cell=commands.cell(clicked))
        if selection.subject(self.world) is None:
            what = f"{selection.type} with the id {id}" if selection.type else f"cell {clicked}"
            raise InvalidInput(f"This world has no {what}.")
        return {one.id: one for one in self.lookout.panels(selection) if one.place == "inspector"}

    def overlay(self, name: str) -> NDArray[np.uint8] | None:
        """A map overlay's pixels, as `[y, x, RGBA]`. If it fails, this adds a message."""
        self._check_usable()
        return self.lookout.overlay(resolve("overlay", name, self.lookout.labels("overlays")))

    def press(self, button: Button | str) -> Receipt:
        """Spend one tick on the deed of a button: one of a panel's, or the one with this label."""
        if isinstance(button, str):
            button = labelled(button, self.panels().values())
        return self.do(button.verb, params=button.params)

    def quotes(self, raw: Sequence[RawCommand]) -> dict[RawCommand, Quote]:
        """What each deed would take now. Only its cost, price, lock and modifiers are run."""
        self._check_usable()
        raw = [one for one in dict.fromkeys(raw) if one.verb not in self._unquotable]
        try:
            return dict(zip(raw, self._simulation.quote(raw), strict=True)) if raw else {}
        except Halted as halted:
            verbs = {one.verb for one in raw}
            self._unquotable |= (verbs := verbs & {halted.who} or verbs)
            told = Phrase(
                "The mod {mod} failed in {verb}: {why}\nCosts and locks are hidden for {verbs}.",
                mod=halted.mod,
                verb=halted.who,
                why=str(halted),
                verbs=", ".join(sorted(verbs)),
            )
            self._report_fault(halted.mod, told)
            return {}

    @property
    def running(self) -> str:
        """The contribution that a worker ran last. Any thread may ask."""
        return self._simulation.running

    def take_timings(self) -> Timings:
        """The time that mods took since the last call. Nothing is timed before the first."""
        return self._simulation.take_timings()

    def do(
        self,
        verb: str,
        at: Aim = None,
        radius: int | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> Receipt:
        """Spend one tick on a deed. The receipt says whether it was done."""
        receipt = self._tick(self.click(verb, at, radius, params))
        assert isinstance(receipt, Receipt)
        return receipt

    def preview(
        self,
        verb: str,
        at: Aim = None,
        radius: int | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> Receipt:
        """What `do` would give, with the full cost. It takes no tick, and changes nothing."""
        self._check_usable()
        raw = raw_command_of(self.click(verb, at, radius, params))
        try:
            return self._simulation.preview(raw)
        except Halted as halted:
            why, mod = str(halted), halted.mod
            return deeds.failed_receipt(self.catalog, self.world.tick + 1, raw, "fault", why, mod)

    def click(
        self,
        verb: str,
        at: Aim = None,
        radius: int | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> Snapshot:
        """The input that asks for one deed. Raises for an unknown verb or a bad parameter."""
        spec = self.catalog.verb(verb)
        return Snapshot.click(commands.from_arguments(spec, self.world.size, at, radius, params))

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
        """`ask` as a function for any thread. In an isolated session, its event cancels it."""
        self._check_usable()
        text, cursor = checked_text(text), None if at is None else commands.cell(at)
        if reason := settlement.obstacle(self.catalog, self.world, cursor):
            return lambda _: Answer(text, reason=reason, trouble="no_answer")
        language = self._language
        wish = replace(
            DetachedWish.of(text, cursor, self.world, self.catalog),
            locks=self._locks(),
            landmarks=self.lookout.landmarks(),
            language=language() if callable(language) else language,
        )
        return partial(self._adjudication.judge, wish, adjudicator)

    def _locks(self) -> dict[str, str]:
        middle = (self.world.size // 2,) * 2
        verbs = (spec.id for spec in self.catalog.verbs.values() if spec.use == "toolbar")
        quotes = self.quotes([RawCommand(verb, (middle,), None, Params.NONE) for verb in verbs])
        return {raw.verb: str(quote.lock) for raw, quote in quotes.items() if quote.lock}

    def hear(self, answer: Answer) -> WishReceipt:
        """Spend one tick on an answer, which is judged against the world as it now is."""
        if not isinstance(answer, Answer):
            raise InvalidInput(f"Pass the Answer from `ask`, not a {type(answer).__name__}.")
        receipt = self.tick(Snapshot(answer=answer) if answer.proposal else IDLE)
        return receipt if isinstance(receipt, WishReceipt) else answer.receipt(self.world.tick)

    def wait(self, ticks: int) -> None:
        deque(self._play([(IDLE, _tick_count(ticks))], cueing=True), 0)

    def tick(self, snapshot: Snapshot) -> Receipt | WishReceipt | None:
        """Play one tick of input. Returns a receipt if the snapshot asked for a deed."""
        return self._tick(_recordable(snapshot))

    def play(
        self,
        snapshots: Iterable[tuple[Snapshot, int]],
        progress: Callable[[int], None] = lambda tick: None,
    ) -> list[AnyReceipt]:
        """Play each snapshot for its count of ticks. Returns receipts of refusals and faults."""
        failures = []
        for stretch in self._play((_recordable(one), _tick_count(n)) for one, n in snapshots):
            failures += stretch.failures
            progress(self.world.tick)
        return failures

    def replay(self, runs: Sequence[Run], comparison: Comparison) -> None:
        """Play a journal's inputs, and check their results with `comparison`."""
        recorder.replay(self._simulation, self.recording, runs, comparison)

    @cached_property
    def marks(self) -> MarkStack:
        return MarkStack(self._simulation, self.recording)

    def mark(self) -> None:
        """Remember this moment, for `undo`."""
        self._check_usable()
        self.marks.add(self.marks.pending())

    def undo(self) -> bool:
        """Take the world and its recording back to the last mark, if there is one."""
        self._check_open()  # an interrupted tick is undone with the rest
        return self.marks.undo()

    def redo(self) -> bool:
        """Restore exactly what the last `undo` took back, unless a deed or a mark came after it."""
        self._check_open()
        return self.marks.redo()

    @property
    def present(self) -> Present:
        self._check_usable()
        return Present(self.world, self.recording)

    def save(self, path: StrPath, lean: bool = False, overwrite: bool = False) -> Envelope:
        """Write a replay file. A lean one has no state and no keyframes, and opens by replaying."""
        return self.saver.write(self.present, Path(path), overwrite, lean)

    def close(self) -> None:
        self._closed = True
        self._adjudication.close()
        self._simulation.close()
        self.recording.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _report_fault(self, mod: str, text: str) -> None:
        self.messages.append(Message(self.world.tick, mod, text, fault=True))

    def _tick(self, snapshot: Snapshot) -> AnyDeed | None:
        stretches = list(self._play([(snapshot, 1)], cueing=True))
        found = (one for stretch in stretches for one in (*stretch.results, *stretch.failures))
        deed = next((one for one in found if isinstance(one, AnyDeed)), None)
        # Clear `waived`: a worker does not send it, and receipts must not depend on where mods run.
        return deed._replace(waived=()) if isinstance(deed, Receipt) else deed

    def _play(
        self, snapshots: Iterable[tuple[Snapshot, int]], cueing: bool = False
    ) -> Iterator[Stretch]:
        self._check_usable()
        self._simulation.cueing = cueing
        resume = self.world.suspended if self._resuming else ()
        for stretch in recorder.play(self._simulation, self.recording, snapshots, resume):
            self._resuming = False
            self.messages += messages_in([*stretch.results, *stretch.failures])
            self.faults += (one for one in stretch.failures if one.outcome == "fault")
            self._take_cues(stretch.cues)
            yield stretch

    def _take_cues(self, cues: Iterable[Cued]) -> None:
        for cued in cues:
            if cued.cue:
                self.cues.append(cued)
            elif cued.line not in self.wrong_cues:
                self.wrong_cues[cued.line] = cued.complaint
                self.messages.append(Message(cued.tick, cued.mod, cued.complaint, fault=True))

    def _check_open(self) -> None:
        if self._closed:
            raise LandwrightError("This session is closed. Open its save again to go on.")

    def _check_usable(self) -> None:
        self._check_open()
        if self.world.tick != self.recording.ticks:
            raise LandwrightError("This session was interrupted mid-tick. Open its last save.")


def _recordable(snapshot: object) -> Snapshot:
    if not isinstance(snapshot, Snapshot):
        raise InvalidInput(f"Expected a Snapshot, not a {type(snapshot).__name__}.")
    if isinstance(snapshot.answer, Answer) and snapshot.answer.proposal is None:
        raise InvalidInput("An answer with no proposal is not an input. Pass it to `hear` instead.")
    return inputs.recordable(snapshot)


def _tick_count(ticks: object) -> int:
    return commands.whole_number(ticks, "'ticks'", 0, MAX_TICKS)

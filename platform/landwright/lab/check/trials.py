"""Trials: short games that exercise a mod's contributions, generated from their specs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import tomli_w

from landwright.base.errors import Unresolvable
from landwright.engine.catalog import Catalog, GeneratorSpec, VerbSpec
from landwright.engine.params import Params
from landwright.engine.rules.commands import RawCommand
from landwright.engine.run import Run
from landwright.engine.snapshot import IDLE, Snapshot, asks_for_a_deed
from landwright.engine.state.origin import Origin, Parent, Recipe
from landwright.engine.state.world import World
from landwright.engine.wishes.answer import Answer
from landwright.lab.check.parameters import at_limit, drawn, without_nulls
from landwright.mods import lab_mod
from landwright.mods.composition import ModSet
from landwright.mods.profile import DEFAULT_GENERATOR, DEFAULT_VERB, FLAT_GENERATOR
from landwright_sdk import CELL, DAY, DUSK, Effect, Point, Proposal, Stream

SIZE = 128

ISLAND = Recipe(1, SIZE, DEFAULT_GENERATOR, True)
PLAIN = Recipe(2, 70, FLAT_GENERATOR, True)  # a size that leaves partial tiles at the edges
_WIDE_PLAIN = replace(PLAIN, size=136)  # so wide that x * x + y * y can overflow
MIDDLE = SIZE // 2, SIZE // 2
INLAND = [(51, 53), (82, 60), (61, 85), (39, 72), (92, 82), (68, 38)]
_SEA = 3, 3
_FEW, _MANY = 20, 1000
MAX_DAYS = 20

Play = tuple[Snapshot, int]
"""An input, and the number of ticks for which it is held."""


@dataclass(frozen=True, eq=False)
class Trial:
    modset: ModSet
    """The mods under test, without the lab's own."""
    origin: Origin
    runs: Sequence[Run]
    until: int
    """The last tick to play."""

    @classmethod
    def of(cls, modset: ModSet, origin: Origin, plays: Iterable[Play]) -> "Trial":
        runs, tick = [], origin.ticks
        for snapshot, ticks in plays:
            runs += [Run(tick + 1, ticks, snapshot)] * (ticks > 0)
            tick += ticks
        return cls(modset, origin, runs, tick)

    @property
    def needed_mods(self) -> ModSet:
        """The mods under test, and the lab's own if the trial spawns or emits."""
        uses_lab = any(run.snapshot.verb in lab_mod.VERBS for run in self.runs)
        return lab_mod.added(self.modset) if uses_lab else self.modset

    @property
    def deeds(self) -> int:
        """The number of deeds that the trial asks for, whether or not they succeed."""
        return sum(ticks for snapshot, ticks in self.plays() if asks_for_a_deed(snapshot))

    def plays(self) -> list[Play]:
        """The inputs, with repeats merged. Any input that asks for no deed becomes IDLE."""
        plays: list[Play] = []
        for run in self.runs:
            if (ticks := min(run.last, self.until) - run.tick + 1) > 0:
                snapshot = run.snapshot if asks_for_a_deed(run.snapshot) else IDLE
                if plays and plays[-1][0] == snapshot and not snapshot.answer:
                    ticks += plays.pop()[1]
                plays.append((snapshot, ticks))
        return plays

    def truncated(self, tick: int) -> "Trial":
        return replace(self, until=min(tick, self.until))

    def lengthened(self, tick: int) -> "Trial":
        """The trial, with a wait at its end if it would stop before `tick`."""
        if tick <= self.until:
            return self
        return Trial.of(self.modset, self.origin, [*self.plays(), (IDLE, tick - self.until)])

    def single_tick(self, tick: int) -> "Trial":
        """A trial of only that tick's input, played on the untouched world."""
        plays = [(run.snapshot, 1) for run in self.runs if run.tick <= tick <= run.last]
        return Trial.of(self.modset, self.origin, plays)

    def script(self) -> str | None:
        """The trial as a script, or None if its world continues a parent save."""
        if self.origin.parent:
            return None
        recipe = self.origin.recipe
        world = {"seed": recipe.seed, "size": recipe.size, "generator": recipe.generator}
        head = _lines(world | {"creative": recipe.creative, "params": without_nulls(recipe.params)})
        steps = (_step(*play) for play in self.plays())
        return "\n[[step]]\n".join([head, *map(_lines, steps)])


def for_verb(modset: ModSet, catalog: Catalog, spec: VerbSpec) -> Iterator[Trial]:
    """Try a verb on an island, then at the edges of a plain, as many verbs refuse in the sea.

    Only the island is given entities.
    """
    rng, wait = Stream("trials", spec.id), [(IDLE, 60)] * bool(catalog.recurring)
    least, most = at_limit(spec.params, "minimum"), at_limit(spec.params, "maximum")
    plays = [*spawn_each(catalog, MIDDLE), use(spec, MIDDLE, SIZE), use(spec, MIDDLE, SIZE)]
    plays += [
        use(spec, at, SIZE, None, drawn(spec.params, rng)) for at in [*INLAND, (0, 0), (64, 127)]
    ]
    plays += [use(spec, INLAND[0], SIZE, 1, least), use(spec, MIDDLE, SIZE, spec.reach, most)]
    if lift := catalog.verbs.get(DEFAULT_VERB):  # the highest land is where sums overflow
        peak, _ = use(lift, MIDDLE, SIZE, min(40, lift.reach), at_limit(lift.params, "maximum"))
        plays += [(peak, 9), use(spec, MIDDLE, SIZE, None, most)]
    yield Trial.of(modset, origin_for(catalog, ISLAND), plays + wait)
    size = PLAIN.size
    radii = [None, None, 1, min(spec.reach, 2 * size)]
    plays = [
        use(spec, at, size, radii[n % 4], drawn(spec.params, rng) if n else {})
        for n, at in enumerate(middle_and_rim(size))
    ]
    yield Trial.of(modset, origin_for(catalog, PLAIN), plays + wait)


def for_entity_type(modset: ModSet, catalog: Catalog, name: str, period: int) -> Iterator[Trial]:
    """Spawn a type on an island, at first with no other type, and then at the edges of a plain.

    `period` is the longest of the systems that run on it.
    """
    wait = IDLE, min(max(period, 5), 100)
    plays = [spawn(name, INLAND[0], 1), wait, spawn(name, INLAND[0]), spawn(name, _SEA), wait]
    plays += [*spawn_each(catalog, INLAND[0]), wait, spawn(name, MIDDLE, _MANY, SIZE), wait]
    yield Trial.of(modset, origin_for(catalog, ISLAND), plays)
    middle, *rim = middle_and_rim(_WIDE_PLAIN.size * CELL)
    x, y = zip(*rim, strict=True)
    plays = [spawn(name, MIDDLE, len(rim), x=x, y=y), wait]
    plays += [spawn(name, MIDDLE, _MANY // 5, x=middle[0], y=middle[1]), wait, wait]
    yield Trial.of(modset, origin_for(catalog, _WIDE_PLAIN), plays)


def for_signal(modset: ModSet, catalog: Catalog, name: str) -> Iterator[Trial]:
    """Emit a signal in many ways on an island, with no entities spawned, and then among some."""
    schemas, rng = catalog.signals[name], Stream("trials", name)
    least, most = at_limit(schemas, "minimum"), at_limit(schemas, "maximum")
    emissions: list[tuple[Point, int | None, Mapping[str, Any]]]
    emissions = [(INLAND[0], 8, {}), (INLAND[0], 0, {}), (INLAND[0], None, {})]
    emissions += [(INLAND[1], 0, least), (INLAND[1], 8, least), (INLAND[2], 8, most)]
    emissions += [
        (at, (8, 0, None, 1)[n % 4], drawn(schemas, rng))
        for n, at in enumerate([*middle_and_rim(SIZE), *INLAND])
    ]
    emissions += [(MIDDLE, 2 * SIZE, most)]
    for among_entities in (False, True) if catalog.entities else (False,):
        plays = []
        for at, radius, params in emissions:
            # Spawn each time, since the last emission may have removed them all.
            plays += spawn_each(catalog, at, 8, 1) * among_entities
            plays += [emit(name, at, radius, params)]
        yield Trial.of(modset, origin_for(catalog, ISLAND), [*plays, (IDLE, 20)])


def for_growth(modset: ModSet, catalog: Catalog) -> Trial:
    """Start every population, and whatever else a verb or a signal starts."""
    plays = [*spawn_each(catalog, INLAND[0]), *emit_each(catalog)]
    plays += [use(spec, INLAND[0], SIZE) for spec in catalog.offered.values()]
    return Trial.of(modset, origin_for(catalog, ISLAND), plays + spawn_each(catalog, INLAND[1]))


def one_use_each(modset: ModSet, catalog: Catalog, verbs: Sequence[str]) -> Trial:
    plays = [use(catalog.verbs[name], INLAND[0], SIZE) for name in verbs]
    return Trial.of(modset, origin_for(catalog, ISLAND) if verbs else Origin(ISLAND), plays)


def for_generator(modset: ModSet, spec: GeneratorSpec) -> Iterator[Trial]:
    rng = Stream("trials", spec.id)
    tables = [
        {},
        drawn(spec.params, rng),
        at_limit(spec.params, "minimum"),
        at_limit(spec.params, "maximum"),
    ]
    for seed, (size, params) in enumerate(zip((SIZE, 64, 65, 100), tables, strict=True)):
        yield Trial.of(modset, Origin(Recipe(seed, size, spec.id, True, without_nulls(params))), [])


def full_day(modset: ModSet, catalog: Catalog) -> Trial:
    """Use each verb before and after every other, emit each signal, and make a wish, all among
    entities of every type.

    Then wait until everything that recurs has run twice.
    """
    specs = list(catalog.offered.values())
    pause = [(IDLE, 200)] * bool(catalog.recurring)
    # Beginning in the evening leaves systems the least time to run before dawn.
    spawns, emissions = spawn_each(catalog, INLAND[0]), emit_each(catalog)
    busy = 250 + 3 * (len(specs) + len(spawns) + len(emissions))
    plays = [(IDLE, max(DUSK - busy, 0))] * bool(catalog.recurring)
    plays += spawns + [use(spec, INLAND[0], SIZE) for spec in specs]
    plays += spawns * bool(emissions) + emissions + pause + spawns
    plays += [use(spec, at, SIZE) for at in (INLAND[0], MIDDLE) for spec in reversed(specs)]
    if DEFAULT_VERB in catalog.verbs:
        plays += [(wish("raise a hill"), 1)]
    if catalog.recurring:
        twice = min(2 * max(catalog.recurring.values()), MAX_DAYS * DAY)
        plays += [(IDLE, max(max(DAY, twice) + 100 - sum(ticks for _, ticks in plays), 1))]
    return Trial.of(modset, origin_for(catalog, ISLAND), plays)


def for_upgrades(modset: ModSet, mod_id: str) -> Trial:
    """Run all the mod's upgrades, from the earliest version, on a world that never used it."""
    world = World(PLAIN.seed, PLAIN.size, creative=True)
    parent = Parent("", "", 0, 0, {mod_id: "0.dev0"})
    return Trial.of(modset, Origin(PLAIN, parent=parent, inherited=world), [])


def origin_for(catalog: Catalog, recipe: Recipe) -> Origin:
    """Use the recipe's generator, or another if the mod conflicts with the one that has it."""
    usable = [i for i, spec in catalog.generators.items() if all(spec.attachments.values())]
    if not usable:
        raise Unresolvable(
            "No generator is available to make a world. Depend on a mod that has one."
        )
    return Origin(recipe if recipe.generator in usable else replace(recipe, generator=usable[0]))


def wish(text: str) -> Snapshot:
    """A wish with a fixed answer, which makes the dice roll. A replay asks no adjudicator."""
    proposal = Proposal("", 500, [Effect(DEFAULT_VERB, (32, 32))])
    return Snapshot(answer=Answer(text, "lab:wish", proposal))


def use(
    spec: VerbSpec, at: Point, size: int, radius: int | None = None, params: Mapping[str, Any] = {}
) -> Play:
    targets = [at]
    if spec.aim == "line" and radius != 1:  # radius 1 tests a line of a single point
        targets += [(size // 3, size // 2), (size // 2, size - 1)]
    command = RawCommand(spec.id, tuple(targets), radius, Params(without_nulls(params)))
    return Snapshot.click(command), 1


def middle_and_rim(size: int) -> list[Point]:
    return [(x, y) for y in (size // 2, 0, size - 1) for x in (size // 2, 0, size - 1)]


def spawn(name: str, at: Point, count: int = _FEW, radius: int = 4, **fields: object) -> Play:
    params = Params(without_nulls({"type": name, "count": count, "fields": fields or None}))
    return Snapshot.click(RawCommand(lab_mod.SPAWN, (at,), radius, params)), 1


def spawn_each(catalog: Catalog, at: Point, count: int = _FEW, radius: int = 4) -> list[Play]:
    return [spawn(name, at, count, radius) for name in sorted(catalog.entities)]


def emit(name: str, at: Point, radius: int | None, params: Mapping[str, Any]) -> Play:
    """With no radius, the signal has no centre, and covers the footprint of the lab's verb."""
    given = Params(without_nulls({"signal": name, "radius": radius, "params": params or None}))
    return Snapshot.click(RawCommand(lab_mod.EMIT, (at,), 8 if radius is None else None, given)), 1


def emit_each(catalog: Catalog) -> list[Play]:
    return [emit(name, INLAND[0], 8, {}) for name in sorted(catalog.signals)]


def _step(snapshot: Snapshot, ticks: int) -> dict[str, Any]:
    if snapshot.answer:
        return {"wish": snapshot.answer.wish}
    if snapshot.verb is None or not snapshot.targets:
        return {"wait": ticks}
    at = snapshot.targets if len(snapshot.targets) > 1 else snapshot.targets[0]
    more = {"radius": snapshot.radius, "params": without_nulls(snapshot.params)}
    return {"verb": snapshot.verb, "at": at, **more, "repeat": ticks if ticks > 1 else None}


def _lines(table: Mapping[str, Any]) -> str:
    return "".join(f"{_pair(k, v)}\n" for k, v in table.items() if v is not None and v != {})


def _pair(key: str, value: Any) -> str:
    return tomli_w.dumps({key: 0}).removesuffix("0\n") + _inline(value)


def _inline(value: Any) -> str:
    """Write a value on one line. tomli-w would put each item of a list on its own line."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(_pair(key, item) for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").strip()

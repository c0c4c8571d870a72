"""Trials: short games that exercise a mod's contributions, generated from their specs."""

import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import tomli_w

from landwright.base import documents
from landwright.base.errors import Unresolvable
from landwright.engine.catalog import Catalog, GeneratorSpec, Spec, VerbSpec
from landwright.engine.params import Params
from landwright.engine.rules.commands import RawCommand
from landwright.engine.run import Run
from landwright.engine.snapshot import IDLE, Snapshot, asks_for_a_deed
from landwright.engine.state.origin import Origin, Parent, Recipe
from landwright.engine.state.world import World
from landwright.engine.wishes.answer import Answer
from landwright.mods.composition import ModSet
from landwright.mods.profile import DEFAULT_GENERATOR, DEFAULT_VERB, FLAT_GENERATOR
from landwright_sdk import DAY, DUSK, Effect, Point, Proposal, Stream

SIZE = 128

_ISLAND = Recipe(1, SIZE, DEFAULT_GENERATOR, True)
_PLAIN = Recipe(2, 70, FLAT_GENERATOR, True)  # a size that leaves partial tiles at the edges
_MIDDLE = SIZE // 2, SIZE // 2
_INLAND = [(51, 53), (82, 60), (61, 85), (39, 72), (92, 82), (68, 38)]
_UNLIMITED = 1000
_MAX_DAYS = 20

Play = tuple[Snapshot, int]
"""An input, and the number of ticks for which it is held."""


@dataclass(frozen=True, eq=False)
class Trial:
    modset: ModSet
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
        head = _lines(
            world | {"creative": recipe.creative, "params": _without_nulls(recipe.params)}
        )
        steps = (_step(*play) for play in self.plays())
        return "\n[[step]]\n".join([head, *map(_lines, steps)])


def for_verb(modset: ModSet, catalog: Catalog, spec: VerbSpec) -> Iterator[Trial]:
    """Try a verb on an island, then at the edges of a plain, as many verbs refuse in the sea."""
    rng, wait = Stream("trials", spec.id), [(IDLE, 60)] * bool(catalog.recurring)
    least, most = _params_at(spec, "minimum"), _params_at(spec, "maximum")
    plays = [_use(spec, _MIDDLE, SIZE), _use(spec, _MIDDLE, SIZE)]
    plays += [
        _use(spec, at, SIZE, None, _random_params(spec, rng))
        for at in [*_INLAND, (0, 0), (64, 127)]
    ]
    plays += [_use(spec, _INLAND[0], SIZE, 1, least), _use(spec, _MIDDLE, SIZE, spec.reach, most)]
    if lift := catalog.verbs.get(DEFAULT_VERB):  # the highest land is where sums overflow
        peak, _ = _use(lift, _MIDDLE, SIZE, min(40, lift.reach), _params_at(lift, "maximum"))
        plays += [(peak, 9), _use(spec, _MIDDLE, SIZE, None, most)]
    yield Trial.of(modset, _origin_for(catalog, _ISLAND), plays + wait)
    size = _PLAIN.size
    rim = [(x, y) for y in (size // 2, 0, size - 1) for x in (size // 2, 0, size - 1)]
    radii = [None, None, 1, min(spec.reach, 2 * size)]
    plays = [
        _use(spec, at, size, radii[n % 4], _random_params(spec, rng) if n else {})
        for n, at in enumerate(rim)
    ]
    yield Trial.of(modset, _origin_for(catalog, _PLAIN), plays + wait)


def one_use_each(modset: ModSet, catalog: Catalog, verbs: Sequence[str]) -> Trial:
    plays = [_use(catalog.verbs[name], _INLAND[0], SIZE) for name in verbs]
    return Trial.of(modset, _origin_for(catalog, _ISLAND) if verbs else Origin(_ISLAND), plays)


def for_generator(modset: ModSet, spec: GeneratorSpec) -> Iterator[Trial]:
    rng = Stream("trials", spec.id)
    tables = [
        {},
        _random_params(spec, rng),
        _params_at(spec, "minimum"),
        _params_at(spec, "maximum"),
    ]
    for seed, (size, params) in enumerate(zip((SIZE, 64, 65, 100), tables, strict=True)):
        yield Trial.of(
            modset, Origin(Recipe(seed, size, spec.id, True, _without_nulls(params))), []
        )


def full_day(modset: ModSet, catalog: Catalog) -> Trial:
    """Use each verb before and after every other, and make a wish.

    Then wait until everything that recurs has run twice.
    """
    specs = list(catalog.verbs.values())
    pause = [(IDLE, 200)] * bool(catalog.recurring)
    # Beginning in the evening leaves systems the least time to run before dawn.
    plays = [(IDLE, max(DUSK - 250 - 3 * len(specs), 0))] * bool(catalog.recurring)
    plays += [_use(spec, _INLAND[0], SIZE) for spec in specs] + pause
    plays += [_use(spec, at, SIZE) for at in (_INLAND[0], _MIDDLE) for spec in reversed(specs)]
    if DEFAULT_VERB in catalog.verbs:
        plays += [(wish("raise a hill"), 1)]
    if catalog.recurring:
        twice = min(2 * max(catalog.recurring.values()), _MAX_DAYS * DAY)
        plays += [(IDLE, max(max(DAY, twice) + 100 - sum(ticks for _, ticks in plays), 1))]
    return Trial.of(modset, _origin_for(catalog, _ISLAND), plays)


def for_upgrades(modset: ModSet, mod_id: str) -> Trial:
    """Run all the mod's upgrades, from the earliest version, on a world that never used it."""
    world = World(_PLAIN.seed, _PLAIN.size, creative=True)
    parent = Parent("", "", 0, 0, {mod_id: "0.dev0"})
    return Trial.of(modset, Origin(_PLAIN, parent=parent, inherited=world), [])


def _origin_for(catalog: Catalog, recipe: Recipe) -> Origin:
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


def _use(
    spec: VerbSpec, at: Point, size: int, radius: int | None = None, params: Mapping[str, Any] = {}
) -> Play:
    targets = [at]
    if spec.aim == "line" and radius != 1:  # radius 1 tests a line of a single point
        targets += [(size // 3, size // 2), (size // 2, size - 1)]
    command = RawCommand(spec.id, tuple(targets), radius, Params(_without_nulls(params)))
    return Snapshot.click(command), 1


def _without_nulls(params: Mapping[str, Any]) -> dict[str, Any]:
    """A script has no way to write null."""
    return {name: value for name, value in params.items() if value is not None}


def _params_at(spec: Spec, limit: str) -> dict[str, Any]:
    """Every parameter at its `limit`, which is "minimum" or "maximum"."""
    return _valid(spec, {name: rules.get(limit) for name, rules in spec.params.items()})


def _random_params(spec: Spec, rng: Stream) -> dict[str, Any]:
    return _valid(spec, {name: _random_value(rules, rng) for name, rules in spec.params.items()})


def _valid(spec: Spec, params: Mapping[str, Any]) -> dict[str, Any]:
    given = _without_nulls(params).items()
    return {name: v for name, v in given if not documents.complaint(v, spec.params[name])}


def _random_value(rules: Mapping[str, Any], rng: Stream) -> Any:
    def between(low: int, high: int) -> int:
        return low + rng.integers(0, 2**31) * (high - low + 1) // 2**31

    def some(low: str, high: str) -> range:
        least = min(rules.get(low, 0), _UNLIMITED)
        return range(between(least, min(rules.get(high, least + 4), least + 4)))

    if "enum" in rules:
        return rules["enum"][between(0, len(rules["enum"]) - 1)]
    kinds = [kinds] if isinstance(kinds := rules.get("type", "null"), str) else kinds
    match kinds[between(0, len(kinds) - 1)]:
        case "integer":
            usual, step = rules.get("default"), rules.get("multipleOf", 1)
            usual = usual if isinstance(usual, int) else rules.get("minimum", 0)
            low = rules.get("minimum", min(usual, rules.get("maximum", usual)) - _UNLIMITED)
            return between(low, rules.get("maximum", usual + _UNLIMITED)) // step * step
        case "boolean":
            return bool(between(0, 1))
        case "string":
            return "".join(
                string.ascii_lowercase[between(0, 25)] for _ in some("minLength", "maxLength")
            )
        case "array":
            items = [
                _random_value(rules.get("items", {}), rng) for _ in some("minItems", "maxItems")
            ]
            return None if None in items else items
    return None


def _step(snapshot: Snapshot, ticks: int) -> dict[str, Any]:
    if snapshot.answer:
        return {"wish": snapshot.answer.wish}
    if snapshot.verb is None or not snapshot.targets:
        return {"wait": ticks}
    at = snapshot.targets if len(snapshot.targets) > 1 else snapshot.targets[0]
    more = {"radius": snapshot.radius, "params": _without_nulls(snapshot.params)}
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

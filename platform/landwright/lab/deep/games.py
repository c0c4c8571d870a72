"""The long trials: many deeds, many days, large maps, and a little of everything."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from landwright.engine.catalog import VerbSpec, mod_of
from landwright.engine.snapshot import IDLE
from landwright.engine.state.origin import Origin, Recipe
from landwright.lab.check import trials
from landwright.lab.check.harness import Description
from landwright.lab.check.parameters import at_limit, drawn
from landwright.lab.check.trials import INLAND, ISLAND, PLAIN, SIZE, Play, Trial
from landwright.mods.composition import ModSet
from landwright.mods.profile import DEFAULT_VERB
from landwright_sdk import DAY, Point, Stream

DEEDS, DAYS = 10_000, 400

_LIVED_DEEDS, _LIVED_DAYS = 1200, 100
_STROKE_TICKS, _RESTING_TICKS, _DRAWS = 20, 200, 24
_RADII = None, None, None, 1, 3, 12


class Games:
    def __init__(self, mod_id: str, modset: ModSet, described: Description) -> None:
        self._modset, self._catalog = modset, (catalog := described.catalog)
        offered = catalog.offered.values()
        self._verbs = [spec for spec in offered if mod_of(spec.id) == mod_id]
        self._other_verbs = [spec for spec in offered if spec not in self._verbs]
        subjects = [on for name, on in described.subjects.items() if mod_of(name) == mod_id]
        self._signals = [one for one in catalog.signals if mod_of(one) == mod_id or one in subjects]
        self._generators = [
            name
            for name, spec in catalog.generators.items()
            if mod_of(name) == mod_id and all(spec.attachments.values())
        ]

    def many_deeds(self, creative: bool = True) -> Trial:
        """Mostly the mod's own verbs, all over an island, with a stroke on one spot now and then.

        Outside creative mode, locks and prices apply, and energy runs low between the rests.
        """
        plays, deeds = self._spawns(INLAND[0]), 0
        for number, play in enumerate(self._random_deeds("deeds")):
            if deeds >= (DEEDS if creative else DEEDS // 10):
                break
            plays.append((play[0], ticks := _STROKE_TICKS if number % 50 == 49 else 1))
            plays += [(IDLE, 20 if creative else _RESTING_TICKS)] * (number % 100 == 99)
            plays += self._spawns(INLAND[number // 1000 % len(INLAND)]) * (number % 1000 == 999)
            deeds += ticks
        return self._trial(replace(ISLAND, creative=creative), plays)

    def many_days(self, days: int = DAYS) -> Trial:
        """Start all that the mods can start. Then do a deed and a wish at some hour of each day."""
        plays, deeds = self._opening(), self._random_deeds("days")
        wish = trials.wish("raise a hill") if DEFAULT_VERB in self._catalog.verbs else IDLE, 1
        for hour in Stream("hours").integers(1, DAY - 1, days).tolist():
            plays += [(IDLE, hour), next(deeds, (IDLE, 1)), wish, (IDLE, DAY - hour - 2)]
        return self._trial(ISLAND, plays)

    def one_day(self) -> Trial:
        return self._trial(ISLAND, [*self._opening(), (IDLE, DAY)])

    def some_of_each(self) -> Trial:
        """A short game that runs each of the mod's verbs, systems and listeners."""
        return self._trial(ISLAND, self._some_of_each())

    def lived_in(self) -> Trial:
        """A game that leaves in the world what only comes with time, or with many deeds."""
        deeds = islice(self._random_deeds("lived"), _LIVED_DEEDS)
        return self._trial(ISLAND, [*self._some_of_each(), (IDLE, _LIVED_DAYS * DAY), *deeds])

    def far_corners(self, size: int) -> Trial:
        """On a plain, as many verbs refuse in the sea, where an island's corners are."""
        far, plays = size - 1, list[Play]()
        verbs = self._verbs + [spec for spec in self._other_verbs if spec.id == DEFAULT_VERB]
        for at in (far, far), (far - 20, far - 20), (far, 0), (0, far), (size // 2, size // 2):
            plays += self._spawns(at) + [trials.use(spec, at, size) for spec in verbs]
            plays += [trials.emit(name, at, 8, {}) for name in self._signals]
        plays += [(IDLE, 40)]
        plays += [trials.use(spec, (far, far), size, min(spec.reach, 300)) for spec in self._verbs]
        plays += [trials.emit(name, (far, far), 300, {}) for name in self._signals]
        return self._trial(replace(PLAIN, size=size), [*plays, (IDLE, DAY)])

    def new_worlds(self, size: int) -> list[Trial]:
        """A world from each of the mod's generators."""
        recipes = (Recipe(3, size, name, True) for name in self._generators)
        return [Trial.of(self._modset, Origin(recipe), []) for recipe in recipes]

    def _some_of_each(self) -> list[Play]:
        wait = min(max([DAY, *self._catalog.recurring.values()]), trials.MAX_DAYS * DAY) + 100
        deeds = islice(self._random_deeds("some"), 60)
        return [*self._opening(), *self._limits(), *deeds, (IDLE, wait)]

    def _opening(self) -> list[Play]:
        plays = [trials.use(spec, at, SIZE) for spec in self._verbs for at in INLAND[:2]]
        plays += [trials.emit(name, INLAND[2], 8, {}) for name in self._signals]
        return self._spawns(INLAND[0]) + plays + self._spawns(INLAND[1])

    def _limits(self) -> list[Play]:
        return [
            trials.use(spec, INLAND[3], SIZE, None, at_limit(spec.params, limit))
            for spec in self._verbs
            for limit in ("minimum", "maximum")
        ]

    def _spawns(self, at: Point) -> list[Play]:
        return trials.spawn_each(self._catalog, at)

    def _random_deeds(self, seed: str) -> Iterator[Play]:
        """Of each 10, about 7 are the mod's own verbs and 1 is a signal, if it has such."""
        rng, signals = Stream("games", seed), self._catalog.signals
        others: Sequence[VerbSpec | str] = self._other_verbs or self._verbs
        kinds = [self._verbs or others] * 7 + [others] * 2 + [self._signals or others]
        schemas = {name: spec.params for name, spec in self._catalog.offered.items()}
        pools: dict[str, list[dict[str, Any]]] = {
            name: [{}] * (_DRAWS // 2) + [drawn(rules, rng) for _ in range(_DRAWS)]
            for name, rules in (schemas | {f"!{n}": signals[n] for n in self._signals}).items()
        }
        while others:
            for kind, which, x, y, radius, draw in rng.integers(0, 2**30, (1000, 6)).tolist():
                one = (among := kinds[kind % len(kinds)])[which % len(among)]
                at, reach = (x % SIZE, y % SIZE), _RADII[radius % len(_RADII)]
                pool = pools[f"!{one}" if isinstance(one, str) else one.id]
                params = pool[draw % len(pool)]
                if isinstance(one, str):
                    yield trials.emit(one, at, reach or 8, params)
                else:
                    yield trials.use(one, at, SIZE, reach and min(reach, one.reach), params)

    def _trial(self, recipe: Recipe, plays: Sequence[Play]) -> Trial:
        return Trial.of(self._modset, trials.origin_for(self._catalog, recipe), plays)

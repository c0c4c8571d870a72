"""Finding the buttons and icons of a mod's panels, and making a trial that presses each button."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

import xxhash

from landwright.base import canonical
from landwright.base.errors import InvalidInput
from landwright.engine import widgets
from landwright.engine.catalog import mod_of
from landwright.engine.loading.kinds import KINDS
from landwright.engine.loading.registry import Registry
from landwright.engine.params import Params
from landwright.engine.rules import queries
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.queries import Reading, Selection
from landwright.engine.snapshot import IDLE, Snapshot
from landwright.engine.state.world import World
from landwright.lab.check.harness import Harness
from landwright.lab.check.observations import Sighting
from landwright.lab.check.trials import Trial
from landwright_sdk import Button, Icon

_MOST_PRESSES = 24
_MOST_ALIKE = 4  # presses for one deed, as "Next" has on each page of a dialog
_MOST_SIGHTINGS = 400
_WAIT_TICKS = 250


class PanelSpotter:
    """In the lab's worker, it asks everything that the window would, and notes what is new."""

    def __init__(self) -> None:
        self.sightings: list[Sighting] = []
        self._seen: set[object] = set()

    def ask_all(self, registry: Registry, world: World) -> Iterator[tuple[str, Reading]]:
        """Yields the noun and the reading of each contribution that failed."""
        for plural, kind in KINDS.items():
            names = list(registry.contributions[plural]) if kind.query else []
            readings = list(queries.query(registry, world, plural, names)) if names else []
            if plural == "panels":
                inspectors = [n for n in names if registry.panels[n].place == "inspector"]
                for selection in _selections(world) if inspectors else ():
                    readings += queries.query(registry, world, plural, inspectors, selection)
                for reading in (one for one in readings if one.value):
                    self._note(reading, world.tick)
            yield from ((kind.noun, one) for one in readings if one.fault)

    def _note(self, reading: Reading, tick: int) -> None:
        shown = widgets.decoded(reading.value)
        text = canonical.dumps(list(widgets.written(shown))).encode()
        for widget in widgets.walk(shown):
            if isinstance(widget, Button):
                found = widget.verb, Params(widget.params).text, xxhash.xxh32_hexdigest(text)
            elif isinstance(widget, Icon):
                found = "", str(widget.file), ""
            else:
                continue
            key = reading.contribution, *found
            if key not in self._seen and (not found[0] or len(self._seen) < _MOST_SIGHTINGS):
                self._seen.add(key)
                self.sightings.append(Sighting(tick, *key))


class ButtonSearch:
    """In the host, it follows each button to the buttons that pressing it brings up."""

    def __init__(self, harness: Harness, mod_id: str) -> None:
        """`harness` must have the variation that asks panels."""
        self.icons: set[str] = set()
        self._harness, self._mod_id = harness, mod_id
        self._pressed: set[object] = set()
        self._deeds = Counter[object]()

    def presses(self, trials: Sequence[Trial], waits: bool) -> Iterator[Trial]:
        """Each is one of the `trials` up to where a button shows, and then its deed."""
        after, fresh = [(IDLE, _WAIT_TICKS)] * waits, [(trial, -1) for trial in trials]
        while fresh:
            found = [(seen, trial) for trial, tick in fresh for seen in self._buttons(trial, tick)]
            fresh = []
            for seen, trial in sorted(found, key=lambda one: one[0].tick):
                if click := self._click(seen, trial.origin.recipe.size):
                    plays = [*trial.truncated(seen.tick).plays(), (click, 1), *after]
                    fresh.append((Trial.of(trial.modset, trial.origin, plays), seen.tick))
                    yield fresh[-1][0]

    def _buttons(self, trial: Trial, after_tick: int) -> Iterator[Sighting]:
        for event in self._harness.run(trial):
            for seen in (Sighting(*one) for one in event.sightings):
                if mod_of(seen.panel) == self._mod_id and not seen.verb:
                    self.icons.add(seen.detail)
                elif mod_of(seen.panel) == self._mod_id and seen.tick > after_tick:
                    yield seen

    def _click(self, seen: Sighting, size: int) -> Snapshot | None:
        deed = seen.verb, seen.detail
        # Repeats get only half of the presses, so that they leave room for new deeds.
        room = _MOST_PRESSES // (2 if self._deeds[deed] else 1) - self._deeds.total()
        if seen[1:] not in self._pressed and self._deeds[deed] < _MOST_ALIKE and room > 0:
            self._pressed.add(seen[1:])
            self._deeds[deed] += 1
            with suppress(ValueError, InvalidInput):  # the worker is not trusted
                params = Params(canonical.loads(seen.detail))
                return Snapshot.click(RawCommand(seen.verb, ((size // 2,) * 2,), None, params))
        return None


def _selections(world: World) -> Iterator[Selection]:
    """The middle and two corners of the land, and the oldest and newest entity of each type."""
    yield from (Selection(None, cell=(n, n)) for n in (0, world.size // 2, world.size - 1))
    for name, population in world.entities.items():
        ids = population.columns["id"]
        yield from (Selection(name, int(one)) for one in dict.fromkeys([*ids[:1], *ids[-1:]]))

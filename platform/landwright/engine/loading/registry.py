"""What a composition brings to the simulation, checked and by id."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import numpy as np
from packaging.version import InvalidVersion, Version

from landwright.base.text import shortened
from landwright.engine.blame import Mistake
from landwright.engine.catalog import Catalog, GeneratorSpec, VerbSpec, mod_of
from landwright.engine.constants import HEIGHT, MAX_LAYERS, TILE
from landwright.engine.loading import checks, rebalancing, specs
from landwright.engine.loading.dice import WorldDice
from landwright.engine.loading.loader import Loader
from landwright.engine.loading.names import Names
from landwright.engine.watch import Watch
from landwright.mods.composition import ModSet
from landwright.mods.content.h1 import MANIFEST
from landwright.mods.content.mod import Mod
from landwright_sdk import (
    DAY,
    HEIGHT_MAX,
    HEIGHT_MIN,
    Cells,
    Generator,
    Layer,
    Listener,
    Modifier,
    Readout,
    Service,
    System,
    Upgrade,
    Verb,
)

Kind = TypeVar("Kind")


class Registry:
    def __init__(self, modset: ModSet, watch: Watch) -> None:
        self._loader = loader = Loader(modset, watch)
        self.mods, self.owner, self.close = loader.mods, cache(loader.owner), loader.close
        self.names, self.watch = Names(loader.mods), watch
        self.costs: dict[str, rebalancing.Cost] = {}
        self.limits = {HEIGHT: _bounds(HEIGHT_MIN, HEIGHT_MAX)}
        """Of each layer that is not dormant."""
        self.active_on: dict[str, str | None] = {}
        """Each system's layer."""
        self.hearers: dict[str, list[str]] = {}
        """The listeners of dawn, of dusk, and of each verb."""
        self.modifying: dict[str, list[str]] = {}
        """Each verb's modifiers, in order."""
        self._verb_specs: dict[str, VerbSpec] = {}
        self._generator_specs: dict[str, GeneratorSpec] = {}
        self._looks: dict[str, Any] = {}

        # These are counted or suspended by id, so no two may share one.
        actors: set[str] = set()
        self.verbs = self._gather(Verb, self._add_verb, actors)
        self.generators = self._gather(Generator, self._add_generator, actors)
        self.layers = self._gather(Layer, self._add_layer, set())
        self.systems = self._gather(System, self._add_system, actors)
        self.listeners = self._gather(Listener, self._add_listener, actors)
        self.modifiers = self._gather(Modifier, self._add_modifier, actors)
        self.upgrades = self._gather(Upgrade, self._add_upgrade, actors)
        self.services = self._gather(Service, _check_service, set())
        self.readouts = self._gather(Readout, _check_readout, set())
        self.dice = WorldDice(loader)
        self.beat = math.gcd(*(system.period for system in self.systems.values())) or DAY
        """Systems are due only on multiples of this."""
        for modifiers in self.modifying.values():
            modifiers.sort(key=lambda name: self.modifiers[name].order)
        for mod in self.mods.values():
            self._apply_manifest(mod)
        self.catalog = Catalog(
            verbs=self._verb_specs,
            generators=self._generator_specs,
            layers=tuple(self.layers),
            looks=self._looks,
            recurring={name: one.period for name, one in self.systems.items()}
            | {name: 0 if one.on == "deed" else DAY for name, one in self.listeners.items()},
            readouts={name: _label(one) for name, one in self.readouts.items()},
            dice=self.dice.ids,
            adjudicating=_adjudicating(loader),
            former={old: new for mod in self.mods.values() for old, new in self._former(mod)},
            notes=tuple(loader.notes),
        )

    def _gather(
        self, kind: type[Kind], add: Callable[[str, Kind], None], taken: set[str]
    ) -> dict[str, Kind]:
        table = self._loader.contributions(f"landwright_{kind.__name__.lower()}s", kind, taken)
        for name, contribution in table.items():
            with self._loader.blaming(self.owner(name), contribution):
                add(name, contribution)
        return table

    def _add_verb(self, name: str, verb: Verb) -> None:
        self._verb_specs[name], self.costs[name] = specs.of_verb(name, verb), verb.cost

    def _add_generator(self, name: str, generator: Generator) -> None:
        self._generator_specs[name] = specs.of_generator(name, generator, self.owner(name))

    def _add_layer(self, name: str, layer: Layer) -> None:
        if layer.name == HEIGHT:
            raise Mistake(f"every world has a layer called '{HEIGHT}'. Choose another name")
        if len(self.limits) == MAX_LAYERS:
            raise Mistake(f"a world holds at most {MAX_LAYERS} layers. Enable fewer mods")
        self.limits[name] = _bounds(*specs.limits_of(name, layer))
        if layer.look is not None:
            self._looks[name] = specs.look_of(name, layer.look)

    def _add_system(self, name: str, system: System) -> None:
        checks.function(system.step, name, "work")
        checks.whole(system.period, f"the period of {name}", 1, 2**31 - 1)
        checks.whole(system.reach, f"the reach of {name}", 0, TILE)
        on, mod = system.on, self.owner(name)
        self.active_on[name] = on if on is None else self.names.full(mod, "layer", on, self.limits)

    def _add_listener(self, name: str, listener: Listener) -> None:
        checks.function(listener.hear, name, "event")
        checks.one_of(listener.on, f"the event of {name}", "dawn", "dusk", "deed")
        verbs = self.names.verbs(self.owner(name), listener.verbs, self.verbs)
        for event in dict.fromkeys(verbs) if listener.on == "deed" else [listener.on]:
            self.hearers.setdefault(event, []).append(name)

    def _add_modifier(self, name: str, modifier: Modifier) -> None:
        checks.whole(modifier.order, f"the order of {name}", -(2**31), 2**31 - 1)
        for part, more in (("params", ()), ("veto", ()), ("cost", ("cost",))):
            if (given := getattr(modifier, part)) is not None:
                checks.function(given, f"the {part} of {name}", "view", "command", *more)
        for verb in dict.fromkeys(self.names.verbs(self.owner(name), modifier.verbs, self.verbs)):
            self.modifying.setdefault(verb, []).append(name)

    def _add_upgrade(self, name: str, upgrade: Upgrade) -> None:
        checks.function(upgrade.run, name, "work")
        try:
            ahead = Version(upgrade.to) > Version(self.owner(name).version)
        except (InvalidVersion, TypeError):
            raise Mistake(
                f"the `to` of {name} must be a version in quotes, such as '2.0'"
            ) from None
        if ahead:
            raise Mistake(f"{name} would never run. Raise 'version' in mod.toml to {upgrade.to}")

    def _apply_manifest(self, mod: Mod) -> None:
        for target, patch in mod.manifest.patches.items():
            with self._loader.blaming(mod, _manifest_line(mod, target)):
                for verb in self.names.verbs(mod, [target], self.verbs):
                    self._verb_specs[verb] = rebalancing.patched_spec(self._verb_specs[verb], patch)
                    self.costs[verb] = rebalancing.patched_cost(self.costs[verb], patch)
        for kind, known in (("verb", self.verbs), ("layer", self.layers)):
            for old in mod.manifest.renames.get(f"{kind}s", {}):
                with self._loader.blaming(mod, _manifest_line(mod, old)):
                    if f"{mod.id}:{old}" in known:
                        raise Mistake(f"it renames the {kind} '{old}' but still has it. Drop one")
                    self.names.full(mod, kind, old, known)

    def _former(self, mod: Mod) -> list[tuple[str, str]]:
        """The ids that its verbs once had, each with today's."""
        names = {verb.partition(":")[2]: verb for verb in self.verbs if mod_of(verb) == mod.id}
        names |= {old: names[new] for old, new in mod.manifest.renames.get("verbs", {}).items()}
        ids = [mod.id, *mod.manifest.former_ids]
        pairs = ((f"{mod_id}:{name}", verb) for mod_id in ids for name, verb in names.items())
        return [(old, verb) for old, verb in pairs if old != verb]


def _bounds(low: int, high: int) -> tuple[Cells, Cells]:
    """numpy clips to arrays more quickly than to numbers."""
    return np.array(low, np.int32), np.array(high, np.int32)


def _check_service(name: str, service: Service) -> None:
    checks.function(service.serve, name, "work", more=True)


def _check_readout(name: str, readout: Readout) -> None:
    checks.function(readout.show, name, "view")


def _label(readout: Readout) -> str:
    return shortened(str(readout.label or readout.name.replace("_", " ").capitalize()), 60)


def _manifest_line(mod: Mod, word: str) -> tuple[str, int]:
    lines = mod.content.files[MANIFEST].decode(errors="replace").splitlines()
    found = (n for n, line in enumerate(lines, 1) if word in line.partition("#")[0])
    return mod.path_of(MANIFEST), next(found, 1)


def _adjudicating(loader: Loader) -> tuple[str, ...]:
    """The mods with adjudicators, and those that implement such a mod's hooks."""
    found = set(loader.implementers("landwright_adjudicators"))
    for hook, declarer in loader.declarers.items():  # in load order, so one pass is enough
        if declarer in found:
            found.update(loader.implementers(hook))
    return tuple(mod_id for mod_id in loader.mods if mod_id in found)

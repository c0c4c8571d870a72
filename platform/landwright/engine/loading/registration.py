"""Loading a world's mods into a registry, one kind of contribution at a time."""

import math

from landwright.engine.blame import Mistake
from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.constants import BUILT_IN_FIELDS
from landwright.engine.loading import rebalancing
from landwright.engine.loading.kinds import KINDS
from landwright.engine.loading.loader import Loader
from landwright.engine.loading.registry import Registry
from landwright.engine.watch import Watch
from landwright.mods.composition import ModSet
from landwright.mods.content.h1 import MANIFEST
from landwright.mods.content.mod import Mod
from landwright_sdk import DAY


def load(modset: ModSet, watch: Watch) -> Registry:
    """Raises ModFault if a mod fails to load. The caller must close the registry."""
    registry = Registry(loader := Loader(modset, watch))
    loader.check_local_hooks()
    labels = _register_all(registry, loader)
    beats = (n for system in registry.systems.values() for n in (system.period, system.phase))
    registry.period_gcd = math.gcd(*beats) or DAY
    for modifiers in registry.modifiers_of.values():
        modifiers.sort(key=lambda name: registry.modifiers[name].order)
    for mod in registry.mods.values():
        _apply_patches(registry, loader, mod)
        _check_renames(registry, loader, mod)
        _index_field_renames(registry, loader, mod)
    registry.catalog = Catalog(
        verbs=registry.verb_specs,
        generators=registry.generator_specs,
        contributions=labels,
        looks=registry.looks,
        appearances=registry.appearances,
        entities=registry.fields,
        signals={name: spec.params for name, spec in registry.signals.items()},
        resources=registry.resources,
        panels=registry.panels,
        recurring={name: one.period for name, one in registry.systems.items()}
        | {name: DAY * (one.on in ("dawn", "dusk")) for name, one in registry.listeners.items()},
        dice=registry.dice.ids,
        adjudicating=_adjudicating(loader),
        former={old: new for mod in modset.mods for old, new in _former_verbs(registry, mod)},
        notes=tuple(loader.notes),
    )
    return registry


def _register_all(registry: Registry, loader: Loader) -> dict[str, dict[str, str]]:
    """Returns each contribution's label, by kind and id."""
    labels: dict[str, dict[str, str]] = {plural: {} for plural in KINDS}
    actors: set[str] = set()
    for plural, kind in KINDS.items():
        table = registry.contributions.setdefault(plural, {})
        table |= loader.contributions(
            f"landwright_{plural}", kind.type, actors if kind.acts else set()
        )
        for name, contribution in table.items():
            with loader.blaming(registry.owner(name), contribution):
                labels[plural][name] = kind.register(registry, name, contribution) or ""
    return labels


def _apply_patches(registry: Registry, loader: Loader, mod: Mod) -> None:
    specs, costs = registry.verb_specs, registry.costs
    for target, patch in mod.manifest.patches.items():
        with loader.blaming(mod, _manifest_line(mod, target)):
            for verb in registry.names.verbs(mod, [target], specs):
                specs[verb] = rebalancing.patched_spec(specs[verb], patch)
                costs[verb] = rebalancing.patched_cost(costs[verb], patch)


def _check_renames(registry: Registry, loader: Loader, mod: Mod) -> None:
    for plural, kind in KINDS.items():
        known = registry.contributions[plural]
        for old in mod.manifest.renames.get(plural, {}):
            with loader.blaming(mod, _manifest_line(mod, old)):
                if f"{mod.id}:{old}" in known:
                    raise Mistake(f"it renames the {kind.noun} '{old}' but still has it. Drop one")
                registry.names.full(mod, kind.noun, old, known)


def _index_field_renames(registry: Registry, loader: Loader, mod: Mod) -> None:
    for former, present in mod.manifest.renames.get("fields", {}).items():
        (bare, old), new = former.split("."), present.partition(".")[2]
        with loader.blaming(mod, _manifest_line(mod, old)):
            fields = registry.fields.get(name := f"{mod.id}:{bare}", {})
            if new not in fields or old in (*fields, *BUILT_IN_FIELDS):
                raise Mistake(
                    f"[renames] in mod.toml turns the field {former} into {present}, so {name} "
                    f"must have '{new}' and not '{old}'. Rename it in the code too, or "
                    'write it as fields.current_type.old_name = "current_name"'
                )
            registry.former_fields.setdefault(name, {})[old] = new


def _former_verbs(registry: Registry, mod: Mod) -> list[tuple[str, str]]:
    """Each id that a verb of the mod once had, with its present id."""
    names = {verb.partition(":")[2]: verb for verb in registry.verbs if mod_of(verb) == mod.id}
    names |= {old: names[new] for old, new in mod.manifest.renames.get("verbs", {}).items()}
    ids = [mod.id, *mod.manifest.former_ids]
    pairs = ((f"{mod_id}:{name}", verb) for mod_id in ids for name, verb in names.items())
    return [(old, verb) for old, verb in pairs if old != verb]


def _manifest_line(mod: Mod, word: str) -> tuple[str, int]:
    lines = mod.content.files[MANIFEST].decode(errors="replace").splitlines()
    found = (n for n, line in enumerate(lines, 1) if word in line.partition("#")[0])
    return mod.path_of(MANIFEST), next(found, 1)


def _adjudicating(loader: Loader) -> tuple[str, ...]:
    """The mods with adjudicators, and the mods that implement those mods' hooks."""
    found = set(loader.implementers("landwright_adjudicators"))
    for hook, declarer in loader.declarers.items():  # in load order, so one pass is enough
        if declarer in found:
            found.update(loader.implementers(hook))
    return tuple(mod_id for mod_id in loader.mods if mod_id in found)

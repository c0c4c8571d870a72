"""Building a world's first state: generating a new world, or migrating an inherited one."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from packaging.version import Version

from landwright.base.errors import InvalidInput, ModFault
from landwright.base.text import suggestion
from landwright.engine import blame
from landwright.engine.blame import Mistake
from landwright.engine.catalog import mod_of
from landwright.engine.constants import BUILT_IN_FIELDS, MAX_ALL_FIELDS, MAX_LAYERS
from landwright.engine.loading.kinds import KINDS
from landwright.engine.loading.registry import Registry
from landwright.engine.params import Params
from landwright.engine.rules import scope
from landwright.engine.rules.transaction import Transaction
from landwright.engine.state.origin import Origin
from landwright.engine.state.sort import move
from landwright.engine.state.world import World
from landwright.mods.content.mod import Mod
from landwright_sdk import Refusal


class LandScope(scope.Scope):
    """The SDK's `Land`, which a generator gets."""

    __slots__ = ("_files", "_params")

    def __init__(self, transaction: Transaction, origin: Origin) -> None:
        super().__init__(transaction, transaction.contribution, transaction.world.area)
        spec, own = transaction.registry.catalog.generators[origin.recipe.generator], self._mod
        defaults = {n: own.content.files.serve(p) for n, p in spec.attachments.items() if p}
        self._files = {**defaults, **origin.files}
        self._params = spec.fill(Params(origin.recipe.params))

    @property
    def params(self) -> Mapping[str, Any]:
        return self._params

    def attachment(self, name: str) -> bytes:
        if name not in self._files:
            raise Mistake(f"it has no attachment '{name}'. {suggestion(name, self._files)}")
        return self._files[name]


def build(registry: Registry, origin: Origin, said: list[str] | None = None) -> World:
    """What the generator says is added to `said`. No file holds it."""
    if origin.parent and origin.inherited:
        return _migrated(registry, origin.inherited.copy(), origin.parent.versions)
    return _generated(registry, origin, [] if said is None else said)


def _generated(registry: Registry, origin: Origin, said: list[str]) -> World:
    recipe = origin.recipe
    world = World(recipe.seed, recipe.size, recipe.creative)
    fresh = _add_layers(registry, world) + _add_entity_types(registry, world)
    transaction = Transaction(registry, world, recipe.generator)
    generate = registry.contributions["generators"][recipe.generator].generate
    _run(transaction, generate, LandScope(transaction, origin), "make a world with")
    said += transaction.said
    transaction.commit()
    for name, feature in registry.contributions["features"].items():
        transaction = Transaction(registry, world, name)
        _run(transaction, feature.make, scope.view(transaction), "make a world with")
        transaction.commit()
    _fill(registry, world, fresh)
    return world


def _migrated(registry: Registry, world: World, versions: Mapping[str, str]) -> World:
    """Apply the mods' renames, fill their new layers and entity types, and run their upgrades.

    The layers, entities and state of removed mods stay, dormant, in case those mods come back.
    """
    previous, upgrades = dict(versions), registry.contributions["upgrades"]
    for mod in registry.mods.values():
        _rename(mod, world, previous, registry.mods)
    world.suspended = ()
    _fill(registry, world, _add_layers(registry, world) + _add_entity_types(registry, world))
    for mod in filter(lambda mod: mod.id in previous, registry.mods.values()):
        own = {name: one for name, one in upgrades.items() if mod_of(name) == mod.id}
        for name in sorted(own, key=lambda name: Version(own[name].to)):
            if Version(previous[mod.id]) < Version(own[name].to):
                transaction = Transaction(registry, world, name, "own")
                _run(transaction, own[name].run, scope.view(transaction), "upgrade a world with")
                transaction.commit()
    for name, fields in registry.fields.items():  # only now, so that the upgrades could read them
        dropped = world.entities[name].columns.keys() - {*BUILT_IN_FIELDS, *fields}
        world.entities.apply({(name, field): None for field in dropped})
    return world


def renames_of(mod: Mod, present: Collection[str]) -> list[tuple[str, str, str]]:
    """The arguments of each `Sort.rename` that a mod asks for, among the `present` mods."""
    renames = [("mods", old, mod.id) for old in mod.manifest.former_ids if old not in present]
    for kind in (*KINDS, "fields"):
        table = mod.manifest.renames.get(kind, {})
        renames += [(kind, f"{mod.id}:{old}", f"{mod.id}:{new}") for old, new in table.items()]
    return renames


def _rename(mod: Mod, world: World, versions: dict[str, str], present: Collection[str]) -> None:
    for kind, old, new in renames_of(mod, present):
        if kind == "mods":
            move(versions, old, new)
        for sort in world.sorts.values():
            sort.rename(kind, old, new)


def _add_layers(registry: Registry, world: World) -> list[str]:
    fresh = [name for name in registry.catalog.layers if name not in world.layers]
    if len(world.layers) + len(fresh) > MAX_LAYERS:
        raise InvalidInput(f"A world holds at most {MAX_LAYERS} layers, dormant ones included.")
    for name in fresh:
        world.layers.add(name)
    return fresh


def _add_entity_types(registry: Registry, world: World) -> list[str]:
    """Add the new types and fields, and return the new types."""
    fresh = [name for name in registry.fields if name not in world.entities]
    for name, fields in registry.fields.items():
        world.entities.add_fields(name, fields)
    if sum(len(one.columns) for one in world.entities.values()) > MAX_ALL_FIELDS:
        raise InvalidInput(
            f"A world's entity types have at most {MAX_ALL_FIELDS:,} fields in all, dormant ones "
            "included. Enable fewer mods."
        )
    return fresh


def _fill(registry: Registry, world: World, names: list[str]) -> None:
    for name in names:
        kind = "entities" if name in registry.fields else "layers"
        if fill := registry.contributions[kind][name].fill:
            # The key keeps its random numbers apart from those of a verb with the same id.
            transaction = Transaction(registry, world, name, "own", key=("layer", name))
            _run(transaction, fill, scope.view(transaction), "fill")


def _run(
    transaction: Transaction, function: Callable[[Any], object], work: scope.Scope, action: str
) -> None:
    """Run a generator, a feature, a fill or an upgrade. If it fails, there is no world."""
    registry, name = transaction.registry, transaction.contribution
    registry.watch.show(name, transaction.world.tick)
    try:
        scope.perform(function, work, final=True)
    except BaseException as error:
        blame.reraise_interrupt(error)
        if isinstance(error, Refusal) and transaction.access == "all":
            if not isinstance(work, LandScope):
                return transaction.roll_back()
            raise InvalidInput(
                f"{name} refuses: {blame.message_of(error)}", key="generator"
            ) from None
        mod, why = blame.assign(error, registry.mods, registry.owner(name))
        fault: ModFault = blame.unusable_mod_error(mod, f"failed to {action} {name}: {why}")
        fault.details["contribution"] = name
        raise fault from error

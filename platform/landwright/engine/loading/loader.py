"""Loading mods: pluggy finds their hooks, and the host calls each in load order."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, TypeVar

from landwright.base import canonical
from landwright.base.errors import ModFault, UnservedFile
from landwright.base.text import shortened, suggestion
from landwright.engine import blame
from landwright.engine.blame import HookMistake, Interruption, Mistake
from landwright.engine.catalog import mod_of
from landwright.engine.constants import NAME
from landwright.engine.loading import hooks
from landwright.engine.loading.hooks import HOOKS
from landwright.engine.loading.importer import Importer
from landwright.engine.loading.names import Names, SharedName
from landwright.engine.watch import Watch
from landwright.mods.composition import ModSet
from landwright.mods.content import libraries
from landwright.mods.content.local import LOCAL_HOOKS
from landwright.mods.content.mod import Mod
from landwright_sdk.hooks import Hooks

Given = TypeVar("Given")


@dataclass(frozen=True)
class _Context:
    """The SDK's `ModContext`: the `mod` argument of a hook."""

    settings: Mapping[str, Any]
    _mod: Mod
    _loader: "Loader"
    _held: dict[str, bytes] = field(default_factory=dict)
    """The files that it has read, as a verb may read one on every tick."""

    def read(self, path: str) -> bytes:
        if path not in (files := self._mod.content.files):
            raise Mistake(f"it has no hashed file '{path}'. {suggestion(path, files)}")
        if path not in self._held:
            try:
                self._held[path] = files.serve(path)
            except UnservedFile as error:
                raise Interruption from error
        return self._held[path]

    def has(self, mod: str) -> bool:
        return Names(self._loader.mods).has(self._mod, mod)

    def share(self, name: str) -> str:
        if not (isinstance(name, str) and NAME.fullmatch(name)):
            raise Mistake(f"it shares {name!r}. Give the bare name of something of its own")
        return SharedName(f"{self._mod.id}:{name}")

    def accept(self, name: object, kind: str) -> str:
        hook = f"landwright_{kind}"
        if (known := self._loader.ids.get(hook)) is None:
            raise Mistake(f"it accepts {kind!r} before {hook} has been called. Use a later hook")
        if not isinstance(name, SharedName):
            raise Mistake(f"it gives {self._mod.id} {name!r}. Give what `mod.share(name)` returns")
        if name not in known:
            own = [one for one in known if mod_of(one) == mod_of(name)]
            raise Mistake(f"it shares {name}, which is not in its {hook}. {suggestion(name, own)}")
        return name

    def gather(self, hook: str, parse: Callable[[Any], Any] | None = None) -> dict[str, Any]:
        if self._loader.declarers.get(hook) != self._mod.id:
            raise Mistake(f"it gathers '{hook}' without declaring it. Add a @hookspec of that name")
        results = {mod.id: result for mod, result in self._loader.call(hook, parse)}
        self._loader.watch.show(self._mod.id, 0)  # the gathering mod's code runs again
        return results


class Loader:
    """Imports a set of mods, and calls their hooks.

    Every mod is imported before any hook is called, so a mod can gather from its dependents.
    """

    def __init__(self, modset: ModSet, watch: Watch, partial: bool = False) -> None:
        """A `partial` set leaves out some of a world's mods, and so the hooks that they declare."""
        self.notes: list[str] = []
        """Mistakes that do not keep a mod from loading, and would otherwise go unseen."""
        self.mods = {mod.id: mod for mod in modset.mods}
        self.declarers: dict[str, str] = {}
        """Which mod declared each hook that is not the host's."""
        self.ids: dict[str, list[str]] = {}
        """The ids of the contributions so far, by the host's hook that returned them."""
        self.watch = watch
        self._importers: list[Importer] = []
        self._contexts: dict[str, _Context] = {}
        self._manager = hooks.HookManager("landwright")
        self._manager.add_hookspecs(Hooks)
        modules = {}
        for member, mod in zip(modset.composition.members, modset.mods, strict=True):
            self._contexts[mod.id] = _Context(canonical.frozen(modset.settings(member)), mod, self)
            self._importers.append(Importer(mod))
            self.notes += libraries.shadowing(mod.id, mod.manifest.libraries, mod.libraries)
            with self.blaming(mod):
                modules[mod.id] = module = self._importers[-1].entry()
                self._declare(module, mod)
                if mod.manifest.local or not partial:
                    hooks.check_marks(module, mod, self._manager, self.declarers)
                self.notes += hooks.in_classes(module, mod, self._manager)
        # Names are checked once every hook is declared, so that the load order cannot matter.
        for mod in modset.mods:
            with self.blaming(mod):
                if mod.manifest.local or not partial:
                    absent = [one for one in mod.manifest.dependencies if one not in self.mods]
                    hooks.check_names(modules[mod.id], mod, self._manager, self.declarers, absent)
                self._register(modules[mod.id], mod)

    def owner(self, contribution: str) -> Mod:
        return self.mods[mod_of(contribution)]

    def implementers(self, hook: str) -> list[str]:
        found = {impl.plugin_name for impl in getattr(self._manager.hook, hook).get_hookimpls()}
        return [mod_id for mod_id in self.mods if mod_id in found]

    def check_local_hooks(self) -> None:
        for hook in (one for one in HOOKS if one not in LOCAL_HOOKS):
            for mod in map(self.owner, self.implementers(hook)):
                if mod.manifest.local:
                    with self.blaming(mod):
                        raise Mistake(f"a local mod cannot have {hook}. Remove its 'scope'")

    def declaration(self, hook: str) -> Any:
        """The function that has the hook's @hookspec."""
        return getattr(self._manager.hook, hook).spec.function

    def call(
        self, hook: str, parse: Callable[[Any], Any] | None = None
    ) -> Iterator[tuple[Mod, Any]]:
        impls = getattr(self._manager.hook, hook).get_hookimpls()
        for impl in sorted(impls, key=lambda impl: list(self.mods).index(impl.plugin_name)):
            with self.blaming(mod := self.mods[impl.plugin_name], impl.function):
                if impl.wrapper or impl.hookwrapper:
                    raise Mistake(hooks.IS_A_WRAPPER.format(hook))
                wants_context = "mod" in inspect.signature(impl.function).parameters
                context = {"mod": self._contexts[mod.id]} if wants_context else {}
                result = impl.function(**context)
                result = list(result) if inspect.isgenerator(result) else result
                result = parse(result) if parse else result
            yield mod, result

    def contributions(self, hook: str, kind: type[Given], taken: set[str]) -> dict[str, Given]:
        """The contributions that one of the host's hooks returns, by id.

        Each id is added to `taken`, and must not be there already.
        """
        table: dict[str, Given] = {}
        for mod, given in self.call(hook):
            with self.blaming(mod, self._function(hook, mod)):
                for contribution in _listed(given, hook, kind):
                    if (full := f"{mod.id}:{_name(contribution)}") in taken:
                        raise Mistake(f"it gives {full} twice. Rename one of them", contribution)
                    taken.add(full)
                    table[full] = contribution
        self.ids[hook] = list(table)
        return table

    @contextmanager
    def blaming(self, mod: Mod, at: object = None) -> Iterator[None]:
        """Turn any error in the block into this mod's failure to load, and close the loader."""
        self.watch.show(mod.id, 0)
        try:
            yield
        except BaseException as error:
            self.close()
            blame.reraise_interrupt(error)
            if isinstance(error, ModFault):  # already blamed on a mod that this one gathered from
                raise
            fault = blame.unusable_mod_error(
                mod.id, f"failed to load: {blame.explain(error, mod, at)}"
            )
            if isinstance(error, HookMistake):
                fault.details["cause"] = "hook"
            raise fault from error

    def close(self) -> None:
        for importer in self._importers:
            importer.close()

    def _function(self, hook: str, mod: Mod) -> object:
        impls = getattr(self._manager.hook, hook).get_hookimpls()
        return next(impl.function for impl in impls if impl.plugin_name == mod.id)

    def _declare(self, module: ModuleType, mod: Mod) -> None:
        own = [name for name in dir(module) if self._manager.parse_hookspec_opts(module, name)]
        for hook in own:
            if not hook.startswith(f"{mod.id}_") or hook in (*HOOKS, *self.declarers):
                raise Mistake(f"its hook '{hook}' needs a new name that starts with '{mod.id}_'")
            self.declarers[hook] = mod.id
        if own:
            self._manager.add_hookspecs(module)

    def _register(self, module: ModuleType, mod: Mod) -> None:
        hooks.check_signatures(module, self._manager)
        self._manager.register(module, mod.id)


def _listed(given: Any, hook: str, kind: type) -> list[Any]:
    # A set is refused, because its order is not deterministic.
    if isinstance(given, list | tuple) and all(isinstance(one, kind) for one in given):
        return list(given)
    raise Mistake(f"{hook} must return a list of {kind.__name__}, not {shortened(repr(given), 80)}")


def _name(contribution: Any) -> str:
    if not (isinstance(name := contribution.name, str) and NAME.fullmatch(name)):
        rule = "1 to 64 lower-case letters, digits or _"
        raise Mistake(f"the name {name!r} must be {rule}", contribution)
    return name

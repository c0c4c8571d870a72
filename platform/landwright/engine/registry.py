"""Loading mods: pluggy finds their hooks, and the host calls each in load order."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import pluggy

from landwright import canonical, documents
from landwright.engine import blame
from landwright.engine.blame import Mistake
from landwright.engine.catalog import Catalog, VerbCard, mod_of
from landwright.engine.importer import Importer
from landwright.engine.params import Params
from landwright.engine.rules import MAX_RADIUS
from landwright.mods.composition import ModSet
from landwright.mods.mod import Mod
from landwright.text import shortened, suggestion
from landwright_sdk import Adjudicator, Generator, Verb
from landwright_sdk.hooks import Hooks

Watch = Callable[[str, int], None]
"""Told whose code is about to run, and on which tick, in case it never comes back."""

_NAME = re.compile(r"[a-z0-9_]{1,64}")


@dataclass(frozen=True)
class _Context:
    settings: Mapping[str, Any]
    _files: Mapping[str, bytes]

    def read(self, path: str) -> bytes:
        if path not in self._files:
            raise Mistake(f"it has no hashed file '{path}'. {suggestion(path, self._files)}")
        return self._files[path]


class Registry:
    """Every contribution of a composition, by id."""

    def __init__(self, modset: ModSet, watch: Watch) -> None:
        self.verbs: dict[str, Verb] = {}
        self.generators: dict[str, Generator] = {}
        self.adjudicators: dict[str, Adjudicator] = {}
        self._cards: dict[str, VerbCard] = {}
        self._importers: dict[str, Importer] = {}
        self._manager = pluggy.PluginManager("landwright")
        self._manager.add_hookspecs(Hooks)
        self._hooks: dict[str, tuple[type, dict[str, Any]]] = {
            "landwright_verbs": (Verb, self.verbs),
            "landwright_generators": (Generator, self.generators),
            "landwright_adjudicators": (Adjudicator, self.adjudicators),
        }
        for member, mod in zip(modset.composition.members, modset.mods, strict=True):
            watch(mod.id, 0)
            try:
                self._load(mod, _Context(canonical.frozen(member.settings), mod.content.files))
            except BaseException as error:
                self.close()
                blame.catch(error)
                what = f"failed to load: {blame.explain(error, mod)}"
                raise blame.unusable(mod.id, what) from error
        self.catalog = Catalog(self._cards, tuple(self.generators), tuple(self.adjudicators))

    def owner(self, contribution: str) -> Mod:
        return self._importers[mod_of(contribution)].mod

    def close(self) -> None:
        for importer in self._importers.values():
            importer.close()

    def _load(self, mod: Mod, context: _Context) -> None:
        importer = self._importers[mod.id] = Importer(mod)
        module = importer.entry()
        self._register(module, mod.id)
        for hook, (kind, table) in self._hooks.items():
            for impl in getattr(self._manager.hook, hook).get_hookimpls():
                if impl.plugin is not module:
                    continue
                if impl.wrapper or impl.hookwrapper:
                    raise Mistake(f"{hook} is a wrapper. Return the mod's own contributions")
                wants_context = "mod" in inspect.signature(impl.function).parameters
                given = impl.function(mod=context) if wants_context else impl.function()
                for contribution in _listed(given, hook, kind):
                    self._add(mod, contribution, table)

    def _register(self, module: ModuleType, mod_id: str) -> None:
        for name, value in list(vars(module).items()):
            options = self._manager.parse_hookimpl_opts(module, name)
            if options is None:
                if name in self._hooks and callable(value):
                    raise Mistake(f"{name} is not marked as a hook. Put @hookimpl above it")
                continue
            hook = options.get("specname") or name
            if hook not in self._hooks and not options.get("optionalhook"):
                raise Mistake(f"there is no hook '{hook}'. {suggestion(hook, self._hooks)}")
        try:
            self._manager.register(module, mod_id)
        except pluggy.PluginValidationError as error:
            raise Mistake(f"a hook takes only `mod`, or nothing.\n{error}") from None

    def _add(self, mod: Mod, contribution: Any, table: dict[str, Any]) -> None:
        name = contribution.name
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise Mistake(f"the name {name!r} must be 1 to 64 lower-case letters, digits or _")
        full = f"{mod.id}:{name}"
        if full in table:
            raise Mistake(f"it gives {full} twice. Rename one of them")
        if isinstance(contribution, Verb):
            self._cards[full] = _card(full, contribution)
        table[full] = contribution


def _listed(given: Any, hook: str, kind: type) -> list[Any]:
    # A set would do, but for its order.
    if isinstance(given, list | tuple) or inspect.isgenerator(given):
        contributions = list(given)
        if all(isinstance(contribution, kind) for contribution in contributions):
            return contributions
    raise Mistake(f"{hook} must return a list of {kind.__name__}, not {shortened(repr(given), 80)}")


def _card(full: str, verb: Verb) -> VerbCard:
    if not callable(verb.apply):
        raise Mistake(f"{full} needs a function that takes the deed, not {verb.apply!r}")
    if not (callable(verb.cost) or (type(verb.cost) is int and verb.cost >= 0)):
        raise Mistake(f"the cost of {full} must be a whole number from 0 up, or a function")
    if not all(type(n) is int and 1 <= n <= MAX_RADIUS for n in (verb.radius, verb.reach)):
        raise Mistake(f"the radius and reach of {full} must be whole, from 1 to {MAX_RADIUS}")
    try:
        params = canonical.plain(dict(verb.params), "params")
    except ValueError as error:
        raise Mistake(f"{full}: {error}") from None
    for name, rules in params.items():
        if problem := documents.declaration_complaint(rules, f"params.{name}"):
            raise Mistake(f"{full}: {problem}")
    description = shortened(str(verb.description), 500)
    card = VerbCard(full, description, min(verb.radius, verb.reach), verb.reach, params)
    card.fill(Params.NONE)
    return card

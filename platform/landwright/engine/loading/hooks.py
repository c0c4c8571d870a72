"""Finding the hooks in a mod's entry module that would never be called."""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from types import FunctionType, MethodType, ModuleType
from typing import Any

from pluggy import HookImpl, HookimplOpts, HookspecOpts, PluginManager

from landwright.base.text import suggestion
from landwright.engine import blame
from landwright.engine.blame import HookMistake, Mistake
from landwright.mods.content.mod import Mod
from landwright_sdk.hooks import Hooks

HOOKS = tuple(name for name in vars(Hooks) if name.startswith("landwright_"))
IS_A_WRAPPER = "{} is a wrapper. Return the mod's own contributions"


class HookManager(PluginManager):
    """A plugin manager that skips names that cannot be hooks, as pluggy inspects each slowly."""

    def parse_hookimpl_opts(self, plugin: object, name: str) -> HookimplOpts | None:
        if _may_be_marked(vars(plugin).get(name)):
            return super().parse_hookimpl_opts(plugin, name)
        return None

    def parse_hookspec_opts(self, module_or_class: Any, name: str) -> HookspecOpts | None:
        if _may_be_marked(vars(module_or_class).get(name)):
            return super().parse_hookspec_opts(module_or_class, name)
        return None


def check_marks(
    module: ModuleType, mod: Mod, manager: PluginManager, declarers: Mapping[str, str]
) -> None:
    """Raise for a hook that lacks @hookimpl, or is defined twice.

    `declarers` has only the hooks of the mods loaded so far, so that a later mod's hook cannot turn
    a plain function of the same name into a mistake.
    """
    known = [*HOOKS, *declarers]
    for name, value in list(vars(module).items()):
        if manager.parse_hookimpl_opts(module, name) is None:
            hook_like = name in known or name.lower().startswith("landwright_")
            if hook_like and inspect.isfunction(value) and declarers.get(name) != mod.id:
                spelling = "" if name in known else f". {suggestion(name, known)}"
                what = f"{name} is not marked as a hook. Put @hookimpl above it{spelling}"
                raise HookMistake(what, value)
            continue
        source = mod.content.files.get(_file_of(value, mod), b"")
        if len(re.findall(rb"^def %b\(" % re.escape(name).encode(), source, re.MULTILINE)) > 1:
            raise HookMistake(
                f"{name} is defined twice. Return both lists from one function", value
            )


def check_names(
    module: ModuleType,
    mod: Mod,
    manager: PluginManager,
    declarers: Mapping[str, str],
    absent: Sequence[str],
) -> None:
    """Raise for a hook that does not exist, or belongs to a mod that `mod` does not depend on.

    The hooks of `absent` optional dependencies are allowed.
    """
    known = [*HOOKS, *declarers]
    for hook, function, options in _marked(module, manager):
        of_absent_mod = hook not in known and hook.startswith(
            tuple(f"{other}_" for other in absent)
        )
        if of_absent_mod or options.get("optionalhook"):
            continue
        if hook not in known:
            advice = suggestion(hook, known)
            if not hook.startswith("landwright_"):
                advice += " For another mod's hook, add that mod to [requires]."
            raise HookMistake(f"there is no hook '{hook}'. {advice}", function)
        if not mod.depends_on(declarer := declarers.get(hook, mod.id)):
            raise Mistake(f"{hook} is a hook of {declarer}. Add that mod to [requires]", function)


def in_classes(module: ModuleType, mod: Mod, manager: PluginManager) -> Iterator[str]:
    """Warn of hooks written as methods, as in pluggy's manual. The host never calls those."""
    found = [getattr(one, "__func__", one) for _, one, _ in _marked(module, manager)]
    kinds = (one if isinstance(one, type) else type(one) for one in list(vars(module).values()))
    for kind in {id(kind): kind for kind in kinds}.values():
        if str(kind.__module__).partition(".")[0] != module.__name__.partition(".")[0]:
            continue
        for name, member in vars(kind).items():
            function = member.__func__ if isinstance(member, staticmethod | classmethod) else member
            marked = inspect.isfunction(function) and manager.parse_hookimpl_opts(kind, name)
            if marked and function not in found:
                what = f"{name} is in the class {kind.__name__}. Move it to the top level."
                why = blame.explain(Mistake(what, function), mod)
                yield f"A hook of the mod {mod.id} is never called: {why}"


def check_signatures(module: ModuleType, manager: PluginManager) -> None:
    """Check hooks' signatures. pluggy does too, but its errors give neither line nor fix."""
    for hook, function, options in _marked(module, manager):
        if (spec := getattr(getattr(manager.hook, hook, None), "spec", None)) is None:
            continue
        wraps = options.get("wrapper") or options.get("hookwrapper")
        if wraps and not inspect.isgeneratorfunction(function):
            raise Mistake(IS_A_WRAPPER.format(hook), function)
        arguments = HookImpl(module, "", function, options).argnames
        if wrong := [repr(name) for name in arguments if name not in spec.argnames]:
            takes = "only `mod`, or nothing" if "mod" in spec.argnames else "no argument"
            raise Mistake(f"{hook} takes {takes}. Remove {', '.join(wrong)}", function)


def _may_be_marked(value: object) -> bool:
    if isinstance(value, FunctionType):
        return bool(vars(value))  # @hookimpl and @hookspec set an attribute
    return isinstance(value, MethodType | staticmethod | classmethod)


def _marked(module: ModuleType, manager: PluginManager) -> Iterator[tuple[str, Any, HookimplOpts]]:
    for name, value in list(vars(module).items()):
        if (options := manager.parse_hookimpl_opts(module, name)) is not None:
            yield options.get("specname") or name, value, options


def _file_of(function: object, mod: Mod) -> str:
    filename = getattr(getattr(function, "__code__", None), "co_filename", "")
    files = mod.content.files
    return next((p for p in files if filename.endswith(p) and filename == mod.path_of(p)), "")

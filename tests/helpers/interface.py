"""All that programs may rely on, a line each. Run it to add today's lines to interface.txt."""

import dataclasses
import inspect
import re
from pathlib import Path

import typer

import landwright
import landwright_sdk
from landwright import cli
from landwright.base import errors
from landwright_sdk import hooks

SNAPSHOT = Path(__file__).with_suffix(".txt")
_MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")


def lines():
    found = [*_commands("landwright", typer.main.get_command(cli.app))]
    for kind in vars(errors).values():
        if inspect.isclass(kind) and issubclass(kind, errors.LandwrightError):
            found.append(f"error {kind.kind} exits {kind.exit_status}")
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", _MANUAL))))
    for name in landwright.__all__:
        found += _described(f"landwright.{name}", getattr(landwright, name), documented)
    for name in landwright_sdk.__all__:
        found += _described(f"landwright_sdk.{name}", getattr(landwright_sdk, name), None)
    for name in filter(lambda name: name.startswith("landwright_"), vars(hooks)):
        found += _described(f"hook {name}", getattr(hooks, name), None)
    return set(found)


def _commands(path, command):
    yield path
    places = iter(range(1, 99))
    for one in command.params:
        shape = " required" * one.required + " many" * (one.multiple or one.nargs == -1)
        if one.param_type_name == "argument":
            yield f"{path} argument {next(places)}{shape}"
        else:
            value = "" if one.is_flag else f" VALUE={one.default}"
            yield from (f"{path} {flag}{value}{shape}" for flag in one.opts)
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{path} {name}", inner)


def _described(name, thing, documented):
    """Of the host's classes, only the members that the manual names are public."""
    yield f"{name} = {thing}" if isinstance(thing, int) else name
    own = inspect.isclass(thing) and thing.__module__.startswith("landwright")
    made_by_callers = documented is None or name.endswith(("Setup", "Snapshot"))
    record = dataclasses.is_dataclass(thing) or hasattr(thing, "_fields")
    if inspect.isroutine(thing) or (own and record and made_by_callers):
        yield from _parameters(name, thing)
    if own:
        bases = [base for base in thing.__mro__ if base.__module__.startswith("landwright")]
        members = {one for base in bases for one in (*vars(base), *inspect.get_annotations(base))}
        for member in members & (documented or members):
            if not member.startswith("_"):
                value = getattr(thing, member, None)
                yield from _described(
                    f"{name}.{member}", value if inspect.isroutine(value) else None, None
                )


def _parameters(name, function):
    given = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    for place, one in enumerate(given, 1):
        plain = one.default is None or isinstance(one.default, int | str | tuple)
        default = "" if one.default is one.empty else f"={one.default!r}" if plain else "=..."
        where = "keyword" if one.kind is one.KEYWORD_ONLY else place
        if not one.name.startswith("_"):
            yield f"{name}({where}: {one.name}{default})"


def released():
    return set(SNAPSHOT.read_text("utf-8").splitlines())


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(released() | lines())), "utf-8")

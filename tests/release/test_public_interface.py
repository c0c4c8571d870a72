"""The code offers all that public_interface.toml lists, and the list has all that is public."""

import inspect
import re
import shlex
import tomllib
from pathlib import Path

import pytest
import typer

import landwright
import landwright.lab.bisect  # it defines a kind of error
import landwright_sdk
from kit import CRATERS, FLAT, ROOT, report, script, step, write_mod
from landwright import InvalidInput, LandwrightError, Session, Setup, cli, testing
from landwright_sdk.hooks import Hooks

LISTED = tomllib.loads(Path(__file__).with_name("public_interface.toml").read_text("utf-8"))

WORLD = "world_hash composition deeds ticks energy daylight seed size generator creative params "
WORLD += "attachments mods"
JSON_KEYS = {
    "run script.toml -o b.lw": f"{WORLD} refused faults wishes messages readouts suspended "
    "resources "
    "entities",
    "verify a.lw": f"{WORLD} suspended entities",
    "inspect a.lw": f"{WORLD} format hash parent lean parts made_with chapters suspended "
    "entities dormant_types delayed_signals",
    "migrate a.lw -o b.lw": f"{WORLD} changes dormant dropped_fields",
    "migrate a.lw -o b.lw --rerun": f"{WORLD} changes identical difference",
    "rewind a.lw --tick 0 -o b.lw": WORLD,
    "bundle a.lw -o b.lw": WORLD,
    "export a.lw -o a.npy": "output tick world_hash",
    "diff a.lw a.lw": "identical input deed checkpoint origin changes layers state output "
    "entities delayed_signal",
    "mod install craters": "mods plan notes",
    "mod hash {}": "id version hash files",
}
FAILING_SYSTEM = """
@hookimpl
def landwright_systems():
    return [System("fail", lambda work: 1 // 0, on=None, period=1)]
"""


def names(entries):
    return {re.match(r"\w+", entry)[0] for entry in entries}


def public_names(kind):
    """The members and fields that a class itself defines."""
    return {name for name in (*vars(kind), *inspect.get_annotations(kind)) if name[0] != "_"}


def broken(owner, entries):
    """The entries that `owner` does not offer as they are listed."""
    return [entry for entry in entries if not offers(owner, entry)]


def offers(owner, entry):
    name, parameters, value = re.fullmatch(r"(\w+)(?:\((.*)\)| = (.+))?", entry).groups()
    if not hasattr(owner, name):
        return False
    if parameters is not None:
        return accepts(getattr(owner, name), inspect.signature(eval(f"lambda {parameters}: 0")))
    return value is None or repr(getattr(owner, name)) == value


def accepts(function, listed):
    """Whether every call that fits the `listed` signature still means the same to `function`."""
    actual = {n: one for n, one in inspect.signature(function).parameters.items() if n != "self"}
    for place, (name, wanted) in enumerate(listed.parameters.items()):
        if name not in actual or actual[name].kind != wanted.kind:
            return False
        if wanted.kind == wanted.POSITIONAL_OR_KEYWORD and list(actual).index(name) != place:
            return False
        default = actual[name].default
        if (default is wanted.empty) if wanted.default is ... else (default != wanted.default):
            return False
    added = [one for name, one in actual.items() if name not in listed.parameters]
    return all(one.default is not one.empty for one in added)


@pytest.fixture
def real_objects():
    """An object for each key of [python], since many attributes are set on the instance."""
    setup = Setup(mods=[write_mod("failing", FAILING_SYSTEM)])
    with Session.new(**FLAT, setup=setup) as game, Session.new(**FLAT) as plain:
        plain.save("plain.lw")
        with pytest.raises(InvalidInput) as raised:
            game.do("no_such_verb", (9, 9))
        yield {
            "landwright": landwright,
            "Session": game,
            "Session.summary": game.summary,
            "Session.composition": game.composition,
            "verify()": landwright.verify("plain.lw"),
            "Setup": setup,
            "Snapshot": game.click("raise", (9, 9)),
            "Receipt": game.do("raise", (9, 9)),
            "StepReceipt": game.faults[0],
            "Message": game.messages[0],
            "Answer": game.ask("a hill"),
            "WishReceipt": game.wish("a hill"),
            "LandwrightError": raised.value,
        }


def test_the_python_api(real_objects):
    for key, entries in LISTED["python"].items():
        assert broken(real_objects[key], entries) == [], key
        assert isinstance(real_objects[key], getattr(landwright, key, object)), key
    assert names(LISTED["python"]["landwright"]) == set(landwright.__all__)


def test_every_function_in_the_tables_of_the_python_page_is_listed():
    page = (ROOT / "docs/python.md").read_text("utf-8")
    first_column = " ".join(re.findall(r"^\| (`.*?) \|", page, re.MULTILINE))
    shown = set(re.findall(r"(\w+)\(", first_column))
    assert "do" in shown
    assert shown - names(LISTED["python"]["Session"] + LISTED["python"]["landwright"]) == set()


class TestThePytestPlugin:
    @pytest.fixture
    def mod_folder(self):
        return CRATERS

    def test_its_names(self):
        functions, fixtures = LISTED["testing"]["functions"], LISTED["testing"]["fixtures"]
        assert broken(testing, functions + fixtures) == []
        assert names(functions + fixtures) == set(testing.__all__)

    def test_its_worlds(self, world, new_world):
        assert (world.layer().shape, world.layer()[0, 0]) == ((128, 128), 512)
        assert broken(type(world), LISTED["testing"]["world_methods"]) == []
        values = {"seed": 1, **FLAT, "creative": False, "params": {}, "attachments": {}}
        values |= {"settings": {}, "mods": [], "proposals": []}
        options = {name: values[name] for name in LISTED["testing"]["new_world_options"]}
        assert isinstance(new_world(**options), Session)


def test_the_sdk():
    classes = dict(LISTED["sdk"])
    top_level = classes.pop("landwright_sdk")
    assert broken(landwright_sdk, top_level) == []
    assert names(top_level) == set(landwright_sdk.__all__)
    members = {}
    for key, entries in classes.items():
        name, _, base = key.rstrip(")").partition("(")
        members[name] = entries + (members[base] if base else [])
        assert broken(getattr(landwright_sdk, name), members[name]) == [], name


def test_every_member_of_the_sdks_classes_is_listed():
    members = {key.partition("(")[0]: names(entries) for key, entries in LISTED["sdk"].items()}
    for entry in LISTED["sdk"]["landwright_sdk"]:
        name, *fields = re.findall(r"\w+", entry)
        if inspect.isclass(kind := getattr(landwright_sdk, name)):
            assert public_names(kind) - {*fields, *members.get(name, ())} == set(), name


def test_the_hooks_are_declared_and_called(capsys):
    hooks = LISTED["hooks"]
    assert broken(Hooks, hooks) == []
    assert names(hooks) == public_names(Hooks)
    code = "".join(f"@hookimpl\ndef {one}:\n    print({one!r})\n    return []\n" for one in hooks)
    with Session.new(**FLAT, setup=Setup(mods=[write_mod("every_hook", code)])) as game:
        game.ask("a hill")
    assert set(capsys.readouterr().out.splitlines()) == set(hooks)


def usages(command, path=""):
    """Each command's words with its usage, in the list's notation, and X for a placeholder."""
    subcommands = getattr(command, "commands", {})
    if not command.hidden and (command.params or not subcommands):
        yield path, in_order(map(usage_of, command.params))
    for name, subcommand in subcommands.items():
        yield from usages(subcommand, f"{path} {name}".strip())


def usage_of(parameter):
    word = "X"
    if parameter.param_type_name == "option":
        word = "|".join(sorted([*parameter.opts, *parameter.secondary_opts], key=len))
        if not parameter.is_flag:
            word += f"={'X' if parameter.default is None else parameter.default}"
    word += "..." if parameter.multiple or parameter.nargs == -1 else ""
    return word if parameter.required else f"[{word}]"


def in_order(words):
    """Flags sorted, then the arguments, whose own order matters."""
    return sorted(words, key=lambda word: word if "--" in word else "~")


def test_the_commands_and_their_flags():
    listed = {}
    for path, usage in LISTED["commands"].items():
        shared = "" if path in ("", "play", "watch") else " [--json] [-y|--yes]"
        listed[path] = in_order(shlex.split(re.sub("[A-Z]+", "X", usage) + shared))
    assert dict(usages(typer.main.get_command(cli.app))) == listed


def test_the_kinds_of_error_and_their_exit_statuses():
    def with_subclasses(kind):
        return [kind, *(one for sub in kind.__subclasses__() for one in with_subclasses(sub))]

    statuses = {(one.kind, one.exit_status) for one in with_subclasses(LandwrightError)}
    assert statuses == set(LISTED["exit_statuses"].items())
    for name, kind in LISTED["exceptions"].items():
        assert issubclass(getattr(landwright, name), LandwrightError)
        assert getattr(landwright, name).kind == kind


@pytest.mark.parametrize("command", JSON_KEYS)
def test_json_keeps_its_keys(command):
    script(step("raise"), **FLAT)
    with Session.new(**FLAT) as game:
        game.do("raise", (30, 30))
        game.save("a.lw")
    found = report(*(word.format(CRATERS) for word in command.split()), "--yes")
    assert found.keys() >= {*JSON_KEYS[command].split()}
    assert all(mod.keys() >= {"id", "version", "hash"} for mod in found.get("mods", ()))

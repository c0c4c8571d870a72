"""A local mod with something that it may not have is refused before anything changes."""

from pathlib import Path

import pytest

from kit import (
    FLAT,
    TELLTALE,
    error,
    install,
    landwright,
    needs,
    report,
    runs_no_mod,
    verb_mod,
    write_mod,
)
from landwright import Session
from mod_index import built, release

LOCAL = 'scope = "local"\n'
LAYERS = "from landwright_sdk import *\n\n@hookimpl\ndef landwright_layers(): return []\n"


def installed():
    return {mod["id"]: mod for mod in report("mod", "list")["mods"]}


@pytest.mark.parametrize("flags", [[], ["--link"], ["--no-enable"], ["--dry-run"]])
def test_a_world_hook_is_named_and_no_code_runs(flags):
    folder = verb_mod("hud", "pass", top=TELLTALE, manifest=LOCAL)
    found = runs_no_mod("mod", "install", folder, *flags, "--yes", status=2)["error"]["message"]
    assert "landwright_verbs, in plugin.py, line 7" in found
    assert 'remove scope = "local"' in found
    assert "hud" not in installed()


@pytest.mark.parametrize("flags", [[], ["--no-enable"]])
def test_one_from_an_index_brings_in_none_of_its_requirements(flags):
    release("words")
    release("hud", manifest=LOCAL + '[requires]\nwords = "*"')
    found = error("mod", "install", "hud", *built(), *flags, "--yes", status=2)
    assert "landwright_verbs" in found["message"]
    assert not {"hud", "words"} & installed().keys()


@pytest.mark.parametrize(
    ("code", "files", "place"),
    [
        ("from .more import landwright_layers", {"more.py": LAYERS}, "more.py, line 4"),
        (
            "from .a import *",
            {"a/__init__.py": "from .b import *", "a/b.py": "from ..plugin import *\n" + LAYERS},
            "a/b.py, line 5",
        ),
        ("@hookimpl(specname='landwright_layers')\ndef mine(): ...", {}, "plugin.py, line 3"),
        ("from . import *", {"__init__.py": LAYERS}, "__init__.py, line 4"),
    ],
)
def test_a_hook_is_found_however_it_reaches_the_entry(code, files, place):
    folder = write_mod("hud", code, manifest=LOCAL, files=files)
    found = error("mod", "install", folder, "--yes", status=2)["message"]
    assert f"landwright_layers, in {place}" in found


@pytest.mark.parametrize(
    "code",
    [
        "@hookimpl\ndef landwright_readouts(): return []",
        "@hookimpl(optionalhook=True)\ndef landwright_of_tomorrow(): return []",
        "# def landwright_verbs(): ...\nfrom ... import nothing",
        "def landwright_verbs(:",  # the worker words a syntax error
    ],
)
def test_what_may_be_sound_installs_and_is_listed_as_local(code):
    install(write_mod("hud", code, manifest=LOCAL, files={"unused.py": LAYERS}))
    assert [name for name, mod in installed().items() if mod["local"]] == ["hud"]


def test_a_local_mod_needs_no_code_and_no_save_carries_it():
    Path("bare").mkdir()
    Path("bare/mod.toml").write_text(f'id = "bare"\nversion = "1"\napi = 1\n{LOCAL}')
    assert install("bare", "--link")["notes"] == []
    assert "enabled, local" in landwright("mod", "list").stdout


def test_a_home_that_has_such_a_mod_already_still_works():
    install(write_mod("hud", manifest=LOCAL), "--link")
    verb_mod("hud", "pass", manifest=LOCAL)
    install(write_mod("other"))
    with Session.new(**FLAT) as game:
        assert game.wish("raise a hill").committed
    assert report("mod", "disable", "hud")["enabled"] is False
    assert "landwright_verbs" in error("mod", "enable", "hud", status=2)["message"]


def test_a_hook_that_only_a_world_calls_is_told_of_and_a_judges_is_not():
    code = """
        @hookimpl
        def quests_goals(): return []
        @hookimpl
        def llm_adjudicator_providers(): return {}
    """
    folder = write_mod("hud", code, manifest=LOCAL + needs("quests", "llm_adjudicator"))
    told = landwright("mod", "install", folder, "--yes").stderr
    (found,) = report("mod", "check", folder, status=1)["findings"]
    assert "no world calls its quests_goals, in plugin.py, line 4" in found["message"]
    assert (found["message"] in told, "providers" in told) == (True, False)

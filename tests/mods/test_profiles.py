"""Named sets of mods, and their lock files."""

from pathlib import Path

import pytest

from kit import FLAT, error, install, report, script
from landwright.base.home import Home
from landwright.mods.index import added_indexes
from mod_index import built, enabled, release, requires


def composition():
    return report("profile", "export", "-o", "now.lock", "--overwrite")["composition"]


def test_profiles_keep_their_own_mods_and_settings():
    install(release("a"))
    report("profile", "new", "copy")
    report("mod", "config", "dice", "floor=5")
    report("profile", "new", "bare", "--empty")
    assert enabled() == {}
    assert "in use" in error("profile", "remove", "bare", "-y", status=2)["message"]
    report("profile", "use", "copy")
    assert (enabled(), report("mod", "config", "dice")["settings"]) == ({"a": "1.0"}, {"floor": 5})
    report("profile", "remove", "bare", "-y")
    assert [(p["name"], p["in_use"]) for p in report("profile", "list")["profiles"]] == [
        ("copy", True),
        ("default", False),
    ]
    assert "Did you mean 'copy'" in error("profile", "use", "cpy", status=2)["message"]
    assert "--overwrite" in error("profile", "new", "default", status=2)["message"]
    assert "cannot name" in error("profile", "new", "../x", status=2)["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_homes_text_files_may_be_saved_by_any_editor(home, encoding):
    home.mkdir()
    Home(home).in_use.write_bytes("lava\r\n".encode(encoding))
    Home(home).indexes.write_bytes("/zoë\r\n\r\n/b\r/c".encode(encoding))
    assert Home(home).profile_name == "lava"
    assert added_indexes.load(Home(home)) == ["/zoë", "/b", "/c"]


@pytest.fixture
def lock(monkeypatch):
    """Exports a lock file, switches to a friend's empty home, and returns the composition id."""
    release("base")
    release("top", manifest=requires(base="*"))
    install("top", *built())
    report("mod", "config", "core_verbs", "reach=99")
    report("mod", "config", "llm_adjudicator", "base_url=http://127.0.0.1:9/private")
    report("mod", "disable", "dice")
    made = report("profile", "export", "-o", "Our Game.lock")["composition"]
    release("base", "2.0")
    monkeypatch.setenv("LANDWRIGHT_HOME", "friend")
    return made


def test_a_lock_file_gives_a_friend_the_same_composition(lock):
    assert "private" not in Path("Our Game.lock").read_text()
    install("base", "rain", *built())
    report("mod", "config", "llm_adjudicator", "model=mine")
    before = composition()
    missing = error("profile", "import", "Our Game.lock", "-y", status=3)["mods"]
    assert [mod["id"] for mod in missing] == ["base", "top"]
    assert (
        "A mod is code"
        in error("profile", "import", "Our Game.lock", *built(), status=2)["message"]
    )
    assert report("profile", "import", "Our Game.lock", *built(), "-y")["name"] == "our-game"
    assert report("run", script(**FLAT), "-o", "a.lw")["composition"] == lock != before
    assert report("mod", "config", "llm_adjudicator")["settings"]["model"] == "mine"
    report("profile", "use", "default")
    assert composition() == before


def test_an_edited_lock_file_is_refused_and_cannot_set_an_address(lock):
    text = Path("Our Game.lock").read_text()
    sneaky = '\n[mods.llm_adjudicator.settings]\nbase_url = "http://127.0.0.1:9"'
    for edited in (text.replace("= 99", "= 98"), text.replace('"1.0"', '"7"'), text + sneaky):
        Path("edited.lock").write_text(edited)
        found = error("profile", "import", "edited.lock", *built(), "-y", status=2)
        assert "do not give its 'composition'" in found["message"]
    assert not Path("friend").exists()

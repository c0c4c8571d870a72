"""settings.toml, as players write it, and as the settings page changes it."""

from pathlib import Path

import pytest

from landwright import InvalidInput
from landwright.window.preferences import Preferences, store


def read(text):
    Path("settings.toml").write_text(text, encoding="utf-8")
    return Preferences.read(Path("settings.toml"))


def test_a_key_is_taken_from_the_action_that_had_it_however_it_is_spelt():
    found = read(
        '\ufeff[keys]\r\nundo = [" Shift + Control + U", "Page Up"]\npause = "W"\nquit = []'
    )
    assert found.keys["undo"] == ("ctrl+shift+u", "page_up")
    assert (found.action("w"), found.keys["ahead"], found.action("ctrl+q")) == (
        "pause",
        ("up",),
        None,
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[keys]\nudno = "u"', "Did you mean 'undo'"),
        ('[keys]\nundo = "spcae"', "Did you mean 'space'"),
        ('[keys]\nundo = "u"\nredo = "U"', "'u' is bound to both undo and redo"),
        ("[keys]\nundo = 5", "a key in quotes"),
        ("autosave = 5", "Did you mean 'autosaves'"),
    ],
)
def test_a_mistake_is_named(text, words):
    with pytest.raises(InvalidInput, match=words):
        read(text)


def test_with_no_file_the_defaults_apply():
    assert Preferences.read(Path("settings.toml")) == Preferences()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_storing_a_setting_keeps_the_players_comments_and_keys(encoding):
    path = Path("settings.toml")
    path.write_text('volume = 500  # loud\r\n[keys]\r\n# mine\r\nundo = "u"', encoding, newline="")
    store(path, "volume", 5)
    store(path, "shakes_and_flashes", False)
    found = Preferences.read(path)
    assert (found.volume, found.shakes_and_flashes, found.keys["undo"]) == (5, False, ("u",))
    assert {"volume = 5  # loud", "# mine"} <= {*path.read_text().splitlines()}


def test_the_settings_page_applies_at_once_and_never_overwrites_a_mistake(play, home):
    player, path = play(), home / "settings.toml"
    player.click_on("Settings")
    assert player.click_on("volume", 0.01)["volume"] == 0
    assert player.click_on("shakes_and_flashes")["shakes_and_flashes"] is False
    assert Preferences.read(path) == Preferences(max_fps=30, volume=0, shakes_and_flashes=False)

    path.write_text("max_fsp = 30")
    state = player.fill("exact volume", "35")
    assert (state["volume"], "Did you mean 'max_fps'" in state["trouble"]) == (35, True)
    assert path.read_text() == "max_fsp = 30"
    player.click_on("Start a new settings file")
    assert "settings-old-1.toml" in player.on("Note")["question"]
    assert (home / "settings-old-1.toml").read_text() == "max_fsp = 30"
    player.click_on("OK")
    for name in ("next max_fps", "previous autosave_seconds", "next autosaves"):
        player.click_on(name)
    assert Preferences.read(path) == Preferences(
        volume=35, shakes_and_flashes=False, max_fps=60, autosave_seconds=120, autosaves=5
    )


@pytest.mark.parametrize(
    "text",
    [
        "",
        "volume = 5",
        'keys = { undo = "u" }',
        'keys.undo = "u"\nvolume = 5',
        '[keys]\nundo = ["u"]',
    ],
)
def test_keys_are_stored_however_the_file_spells_its_table(text):
    for wanted in (read(text).with_keys("pause", ("w", "p")).with_keys("undo", ()), Preferences()):
        store(Path("settings.toml"), "keys", wanted.keys)
        assert Preferences.read(Path("settings.toml")).keys == wanted.keys


def test_keys_are_changed_on_the_page_and_work_at_once(play, home):
    home.mkdir()
    (path := home / "settings.toml").write_text(
        'max_fps = 30\n[keys]\n# mine\nundo = "u"  # near\n'
    )
    player = play("play", "--size", 64, "--generator", "flat")
    player.do("key", "F1")
    player.click_on("Change keys")

    def bind(slot, *keys):
        player.click_on(slot)
        player.do("key", *keys)
        return player.until(lambda state: "No key" not in state["spots"])

    assert bind("pause 0", "Escape")["page"] == "Settings"
    bind("pause 1", "Caps_Lock", "Caps_Lock", "ctrl+shift+p")
    asked = bind("undo 0", "ctrl+s")["question"]
    assert asked.startswith('Ctrl+S is already the key for "Save". Use it for "Undo')
    assert '"Save" has no key now.' in player.click_on("Use it instead")["texts"]["page"]
    player.click_on("redo 0")
    player.click_on("No key")
    keys = Preferences.read(path).keys
    assert [keys[name] for name in ("pause", "undo", "save", "redo")] == [
        ("space", "ctrl+shift+p"), ("ctrl+s",), (), ("ctrl+shift+z",)
    ]  # fmt: skip

    player.do("key", "Escape", "Escape", "ctrl+shift+p", "ctrl+s")
    state = player.until(lambda state: state["message"] == "There is nothing to undo.")
    assert state["texts"]["menu"][2:6] == ["Save", "", "Undo", "Ctrl+S"]
    assert "Paused" in state["texts"]["state"][0]

    player.do("key", "F1")
    for name in ("Change keys", "Reset all keys", "Reset"):
        player.click_on(name)
    assert Preferences.read(path).keys == Preferences().keys
    assert {"# mine", 'undo = "ctrl+z"  # near'} <= {*path.read_text().splitlines()}

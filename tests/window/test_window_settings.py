"""settings.toml, as players write it."""

from pathlib import Path

import pytest

from landwright import InvalidInput
from landwright.window.preferences import Preferences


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

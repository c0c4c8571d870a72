"""French and Russian keyboards. Keys are pressed by their codes, as a finger would press them."""

import shutil
import subprocess

import pytest

from landwright.window.input.key_layout import KeyLayout
from player import MIDDLE

ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm,./"}
CODES = {key: first + n for first, row in ROWS.items() for n, key in enumerate(row)}
CODES |= {"ctrl": 37, "enter": 36}


def press(player, *chords):
    """Each key is named for what a US keyboard has in its place."""
    codes = ("+".join(str(CODES[key]) for key in chord.split("+")) for chord in chords)
    player.do("key", *codes)


@pytest.mark.parametrize(
    ("layout", "letters", "typed", "labels"),
    [
        ("fr", {"z": "w", "a": "q"}, "azé", ["Z  or  Up", "^", "Ctrl+M"]),
        ("ru", {"z": "z", "a": "a"}, "йц2", ["Ц  or  Up", "\u0425", "Ctrl+M"]),
    ],
)
def test_keys_work_by_place_and_shortcuts_by_letter(play, layout, letters, typed, labels):
    if not shutil.which("setxkbmap"):
        pytest.skip("OTHER KEYBOARDS WERE NOT TESTED: install x11-xkb-utils")
    player = play("play", "--new", "w.lw", "--size", 64, "--generator", "flat")
    player.do("key", "Shift_L")  # xdotool's keyboard takes a layout only once it has been used
    subprocess.run(["setxkbmap", layout], env=player.env, check=True)

    press(player, "2", "[")
    state = player.until(lambda state: state["dials"]["radius"] < 12)
    assert (state["verb"], state["texts"]["toolbar"].count("2")) == ("core_verbs:lower", 1)
    player.do("keydown", CODES["]"])  # in French, this follows a dead key
    player.until(lambda state: state["dials"]["radius"] > 20)  # so it repeats
    player.do("keyup", CODES["]"], "keydown", CODES["w"])
    x, _, z, *turned = state["camera"]
    player.until(lambda state: state["camera"][2] > z + 1)
    player.do("keyup", CODES["w"])
    assert player.settle()["camera"][::3] == pytest.approx([x, turned[0]])

    player.stroke(MIDDLE)
    press(player, "ctrl+s")
    player.until(lambda state: not state["unsaved"])
    press(player, f"ctrl+{letters['z']}")
    player.until(lambda state: state["deeds"] == 0)

    press(player, "enter", "q", "w", "2", f"ctrl+{letters['a']}", "ctrl+x", "ctrl+v", "ctrl+v")
    assert player.until(lambda state: state["typed"] == 2 * typed)["page"] is None
    player.do("key", "Escape", "F1")
    assert {*labels} <= {*player.on("Help")["texts"]["page"]}


def test_no_two_keys_give_the_same_shortcut():
    french = KeyLayout({"q": "a", "a": "q", "w": "z", "z": "w", ";": "m", "m": ","})
    chords = {place: french.chord({"ctrl"}, place) for place in CODES if len(place) == 1}
    assert len({*chords.values()}) == len(chords)
    assert [french.label(chords[place]) for place in ";m"] == ["Ctrl+M", "Ctrl+,"]

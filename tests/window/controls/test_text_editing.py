"""Editing in a text field: the keys, the mouse, the clipboard, and a mistake."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from landwright.window.widgets.text_line import TextLine

WORLD = "play", "--size", 64, "--generator", "flat"


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("ctrl+backspace", "dig a/deep |"),
        ("ctrl+left ctrl+left ctrl+delete", "dig a/| lake"),
        ("ctrl+left left ctrl+shift+left X", "dig a/X| lake"),
        ("home ctrl+right shift+end backspace", "dig|"),
        ("shift+left shift+left left delete", "dig a/deep la|e"),
        ("ctrl+a X Y", "XY|"),
        ("ctrl+a X Y ctrl+z right", "dig a/deep lake|"),
        ("backspace backspace ctrl+z ctrl+z ctrl+y", "dig a/deep lak|"),
        ("delete home backspace left", "|dig a/deep lake"),
    ],
)
def test_the_usual_keys_edit_a_line(keys, left):
    line = TextLine(100)
    line.set("dig a/deep lake")
    for key in keys.split():
        (line.type if key.isupper() else line.edit)(key)
    assert f"{line.text[: line.caret]}|{line.text[line.caret :]}" == left


def test_pasted_text_stays_one_line_of_text_within_the_limit():
    line = TextLine(12)
    line.paste("\nune\r\nîle\x1b\x00\u202e\t山\n")
    assert (line.text, line.remark) == ("une île 山", "")
    line.edit("home")
    line.paste("x" * 10**7)
    assert (line.text, line.remark) == ("xxxune île 山", "Only 12 characters fit here.")


def typed(text):
    return lambda state: state["typed"] == text


def test_the_mouse_selects_and_text_passes_to_and_from_other_programs(play):
    if not shutil.which("xclip"):
        pytest.skip("THE CLIPBOARD WAS NOT TESTED: install xclip")
    player = play(*WORLD)
    xclip = {"args": ["xclip", "-selection", "clipboard"], "env": player.env, "check": True}
    subprocess.run(**xclip, input="flood the\nvallée\n".encode(), stderr=subprocess.DEVNULL)
    player.do("key", "Return", "ctrl+v")
    left, top, width, height = player.until(typed("flood the vallée"))["spots"]["wish"]

    player.move(left + 12, top + height / 2)
    player.do("click", "--repeat", 2, "--delay", 20, 1, "key", "ctrl+x")
    player.until(typed(" the vallée"))
    pasting = xclip | {"args": [*xclip["args"], "-o"], "capture_output": True}
    player.until(lambda _: subprocess.run(**pasting).stdout == b"flood")

    player.move(left + width - 20, top + height / 2)
    player.do("mousedown", 1)
    player.move(left + 2, top + height / 2)
    player.do("mouseup", 1, "type", "a")
    player.until(typed("a"))

    player.do("key", "--delay", 1, *["ctrl+v"] * 30, "z")
    state = player.until(typed("a" + "flood" * 30 + "z"))
    assert state["texts"]["wish"][0].endswith("floodz")
    player.do("key", "Home")
    player.until(lambda state: state["texts"]["wish"][0].startswith("aflood"))


def test_with_no_clipboard_program_it_says_so_and_still_pastes_its_own_text(play, monkeypatch):
    programs = Path("bin").absolute()
    programs.mkdir()
    for name in ("xdotool", "which"):
        (programs / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", os.fspath(programs))
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    player = play(*WORLD)
    player.do("key", "Return", "ctrl+v")
    assert "only inside the game" in player.until(lambda state: state["remark"])["remark"]
    player.do("key", "h", "o", "ctrl+a", "ctrl+c", "End", "ctrl+v")
    assert player.until(typed("hoho"))["remark"] is None


def test_a_field_keeps_a_mistake_and_says_what_it_wants(play):
    player = play(*WORLD)
    state = player.fill("exact strength", "64o")
    assert (state["field"], state["page"]) == ("64o", None)
    assert state["remark"] == "Type a whole number from 1 to 4,000."
    player.do("key", "BackSpace", "0", "Return")
    assert player.until(lambda state: state["field"] is None)["dials"]["strength"] == 640

    # The first click elsewhere only tells of the mistake. The second gives the text up.
    player.click_on("exact radius")
    player.do("type", "999")
    state = player.click_on("core_verbs:lower")
    assert (state["field"], state["verb"]) == ("999", "core_verbs:raise")
    state = player.click_on("core_verbs:smooth")
    assert (state["field"], state["verb"]) == (None, "core_verbs:smooth")

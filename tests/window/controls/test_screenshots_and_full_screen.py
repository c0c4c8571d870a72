"""The screenshot key, and filling the screen."""

import shutil
import subprocess
import time

import numpy as np
import pytest
from PIL import Image

from landwright.window.preferences import Preferences
from player import HEIGHT, WIDTH

WORLD = "play", "--size", 64, "--generator", "flat"


def test_a_screenshot_is_what_the_window_shows_and_replaces_no_file(play, home):
    player, folder = play(*WORLD), home / "screenshots"
    player.do("key", "space")
    player.until(lambda state: not state["message"])
    folder.write_text("in the way")
    player.do("key", "F12")
    player.on("The screenshot could not be saved")
    player.click_on("OK")

    folder.unlink(), folder.mkdir()
    for ahead in range(120):
        when = time.localtime(time.time() + ahead)
        (folder / time.strftime("landwright-%Y-%m-%d-%H%M%S.png", when)).write_text("older")
    shown = player.pixels()
    player.do("key", "F12")
    told = player.until(lambda state: "screenshot" in state["texts"])["texts"]["screenshot"]
    [new] = [path for path in folder.iterdir() if path.read_bytes() != b"older"]
    assert (len([*folder.iterdir()]), str(new) in "".join(told)) == (121, True)
    with Image.open(new) as image:
        assert (abs(np.asarray(image) - shown).max(axis=2) > 12).mean() < 0.001


def test_full_screen_comes_and_goes_and_is_remembered(play, home):
    if not shutil.which("openbox"):
        pytest.skip("FULL SCREEN WAS NOT TESTED: install openbox")
    player = play(*WORLD)
    player.resize(600, 300)

    def fills_the_screen(state):
        return (state["size"], state["origin"]) == ([WIDTH, HEIGHT], [0, 0])

    with subprocess.Popen(["openbox"], env=player.env, stderr=subprocess.DEVNULL) as desktop:
        try:
            # A desktop that starts after the window does not always give it the focus.
            activate = ["search", "--name", "Landwright", "windowactivate", "getactivewindow"]
            focused = {"args": ["xdotool", *activate], "env": player.env}
            player.until(lambda _: subprocess.run(**focused, capture_output=True).stdout)
            player.do("key", "F11")
            player.until(fills_the_screen)
            player.do("key", "alt+Return")
            assert player.until(lambda state: state["size"] == [600, 300])["typed"] is None
            player.do("key", "Escape")
            player.click_on("Settings")
            player.click_on("full_screen")
            player.until(fills_the_screen)
            assert Preferences.read(home / "settings.toml").full_screen
            player.quit()
            play(*WORLD).until(fills_the_screen)
        finally:
            desktop.terminate()

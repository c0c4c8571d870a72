"""A running game follows the player's local mods as commands and edits change them."""

import queue
import time
from contextlib import closing

from kit import install, report, write_mod
from landwright import Setup
from landwright.game.local_mods import LocalMods

LOCAL = 'scope = "local"\n[settings.local.size]\ndefault = 1\n'


def test_each_change_is_followed_and_each_trouble_is_told(home):
    def until(condition):
        deadline = time.monotonic() + 60
        while not condition(local.current):
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def versions(*wanted):
        until(lambda now: [mod.version for mod in now.mods] == list(wanted))

    notes = queue.Queue()
    with closing(LocalMods(Setup(note=notes.put))) as local:
        install(write_mod("hud", manifest=LOCAL), "--link")
        versions("1.0.0")
        install(write_mod("hud", manifest=LOCAL, version="2.0.0"), "--link")  # the same profile
        versions("2.0.0")
        report("mod", "config", "hud", "size=3")
        until(lambda now: now.local_settings == {"hud": {"size": 3}})

        write_mod("hud", manifest=LOCAL + "[oops", version="2.0.0")
        versions()
        assert local.current.notes[0].startswith("The mod hud is enabled but cannot be used.")
        write_mod("hud", manifest=LOCAL, version="3.0.0", folder="hud-2.0.0")
        versions("3.0.0")

        before, profile = local.current, home / "profiles" / "default.toml"
        good = profile.read_bytes()
        profile.write_text("[oops")
        assert "default.toml" in notes.get(timeout=60)
        assert local.current is before
        profile.write_bytes(good)
        report("mod", "disable", "hud")
        versions()

"""Only mods can use an internal verb."""

import pytest

from kit import FLAT, PLAIN, error, game_with, install, script, step, write_mod
from landwright import InvalidInput
from landwright.engine.snapshot import Snapshot

SECRET = """
    def bless(deed): deed.layer("height")[:] += 7
    def pray(deed): deed.invoke("bless", deed.at)
    @hookimpl
    def landwright_verbs():
        return [Verb("bless", bless, use="internal", words=["bless"]), Verb("pray", pray)]
"""


def test_a_mod_can_invoke_it_and_a_call_a_wish_or_an_input_cannot():
    with game_with(secret=SECRET) as game:
        with pytest.raises(InvalidInput, match="secret:bless is internal"):
            game.do("bless", (9, 9))
        assert not game.wish("bless the middle").effects
        allowed = game.click("secret:pray", (9, 9))
        assert isinstance(allowed, Snapshot)
        game.play([(allowed._replace(verb="secret:bless"), 1)])
        assert game.layer()[9, 9] == PLAIN
        game.wait(1)
        game.play([(allowed, 1)])
        assert game.layer()[9, 9] == PLAIN + 7


def test_a_script_cannot():
    install(write_mod("secret", SECRET))
    refused = error("run", script(step("secret:bless"), **FLAT), "-o", "a.lw", status=2)
    assert "secret:bless is internal" in refused["message"]

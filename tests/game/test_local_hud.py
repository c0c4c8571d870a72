"""Local mods' readouts, panels and overlays in a running game, with no window."""

import socket
import time
from pathlib import Path

import pytest

from kit import FLAT, PLAIN, needs, write_mod
from landwright import Session, Setup, verify
from landwright.engine.rules.queries import Selection
from landwright.game.loop import GameLoop
from landwright.game.messages import Message
from landwright.game.news import Alert

LOCAL = 'scope = "local"\n'
GAUGE = """
    @hookimpl
    def landwright_readouts(mod):
        x = mod.settings["x"]
        return [Readout("height", lambda view: int(view.sample("height", x, 9)))]
    @hookimpl
    def landwright_panels():
        return [Panel("soil", lambda view, cell: [str(cell)], place="inspector")]
"""


def local(mod_id, code, more=""):
    return write_mod(mod_id, code, manifest=LOCAL + more)


def shows(mod_id, body):
    code = f"""
        import os, socket
        def show(view):
            {body}
        @hookimpl
        def landwright_panels(): return [Panel("p", show)]
    """
    return local(mod_id, code)


class Running:
    def __init__(self, *mods):
        gauge = local("gauge", GAUGE, "[settings.local.x]\ndefault = 9")
        self.loop = GameLoop(Session.new(**FLAT, setup=Setup(isolated=True)), Path("world.lw"))
        self.loop.paused, self.told = True, []
        self.loop.keeper.local_mods = Setup(mods=[gauge, *mods]).enabled().local()

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition(self.loop.keeper.hud):
            assert time.monotonic() < deadline, (self.loop.keeper.hud, self.told)
            time.sleep(0.02)
            while not self.loop.news.empty():
                if isinstance(news := self.loop.news.get(), Alert | Message):
                    self.told.append(news.text)

    def reads(self, height):
        self.until(lambda hud: [one.text for one in hud.readouts] == [str(height)])

    def sculpt(self):
        self.loop.inputs.click(self.loop.session.click("raise", (9, 9)))
        self.reads(PLAIN + 64)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.loop.finish(rescue=False)


def test_a_local_mod_follows_the_world_and_goes_at_once_and_no_save_names_it():
    with Running() as game:
        game.reads(PLAIN)
        game.sculpt()
        game.loop.keeper.selection = Selection(None, cell=(3, 4))
        game.until(lambda hud: [one.lines for one in hud.panels] == [["(3, 4)"]])
        game.loop.undo()
        game.reads(PLAIN)
        game.loop.redo()
        game.reads(PLAIN + 64)
        game.loop.keeper.local_mods = Setup().enabled().local()
        game.until(lambda hud: not hud.readouts and not hud.panels)
        game.loop.save()
    with Session.open("world.lw") as saved:
        assert saved.modset.ids == {"core_verbs", "dice", "llm_adjudicator", "worldgen"}
    assert verify("world.lw").summary.deeds == 1


def test_each_faulty_one_is_named_and_hidden_and_the_others_go_on(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "1")
    hidden_hook = "globals()['landwright_' + 'verbs'] = hookimpl(lambda: [])  # landwright_panels"
    faulty = {
        shows("hangs", "while True: pass"): "did not return within 1 s",
        shows("exits", "os._exit(3)"): "failed in its panel exits:p",
        shows("rambles", "return 5"): "Give a list of widgets",
        shows("presses", "return [Button('a', 'core_verbs:raise')]"): "a local mod only looks",
        local("unloads", "1 / 0  # landwright_panels"): "ZeroDivisionError",
        local("sneaks", hidden_hook): "a local mod cannot have landwright_verbs",
        local("unfit", "# landwright_panels", needs("volcano")): "which this world does not have",
    }
    with Running(*faulty) as game:
        game.until(lambda _: len(game.told) >= len(faulty))
        game.sculpt()
        assert not game.loop.keeper.hud.panels
    assert len(game.told) == len(faulty)
    for folder, told in faulty.items():
        assert any(folder.name.partition("-")[0] in one and told in one for one in game.told), told


@pytest.mark.usefixtures("cold_workers")
def test_it_has_only_a_copy_of_the_world_and_no_key_or_network(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        mods = (
            shows(
                "wrecks", "view._transaction.world.layers['height'].cells[0, 0] = 7; return ['did']"
            ),
            shows("snoops", "return [os.environ.get('OPENAI_API_KEY', 'no key')]"),
            shows("calls", f"socket.create_connection({server.getsockname()}); return ['called']"),
        )
        with Running(*mods) as game:
            game.until(lambda hud: [one.lines for one in hud.panels] == [["no key"], ["did"]])
            game.sculpt()
            assert game.loop.session.layer()[0, 0] == PLAIN
            game.loop.save()
    assert "a mod cannot use the network" in game.told[0]
    assert verify("world.lw").summary.deeds == 1

"""Panels, overlays and messages with places, with no window."""

import numpy as np
import pytest

from kit import game_with, needs, write_mod
from landwright import InvalidInput, ModFault, Session, Setup, verify
from landwright.engine.snapshot import raw_command_of
from landwright_sdk import Bar, Bullets, Chart, Icon, Link, Phrase, Table, Text

GATE = """
    import numpy as np
    def open_gate(deed):
        deed.state["by"] = deed.params["by"]
        deed.entities("guard").spawn(x=[300, 900], y=[300, 900], rank=[1, 2])
        deed.say(Phrase("Opened by {who}.", who=deed.params["by"]), at=(7, 9999))
    def ask(view):
        if not view.state:
            return ["Open it?", Row([Button(by, "open", {"by": by}) for by in ("key", "force")])]
    def facts(view):
        return [
            Text(Phrase("Tick {n}", n=view.tick), style="heading"),
            Bullets([Icon("a.png"), Bar(np.int32(3), 9, label="Wall")]),
            Table(np.array([[1000, 2]]), header=["a", "b"]),
            Chart(range(3)),
            Link("There", np.array([3, 4])),
        ]
    @hookimpl
    def landwright_entities(): return [EntityType("guard", {"rank": 0})]
    @hookimpl
    def landwright_verbs():
        return [Verb("open", open_gate, use="panel", params={"by": {"default": ""}})]
    @hookimpl
    def landwright_panels():
        return [
            Panel("ask", ask, place="dialog", title="The gate"),
            Panel("facts", facts),
            Panel("guard", lambda view, it: [f"Rank {it['rank']}"], place="inspector", on="guard"),
            Panel("soil", lambda view, cell: [str(cell)], place="inspector"),
        ]
    @hookimpl
    def landwright_overlays():
        return [MapOverlay("tint", lambda view: np.full((2, 2, 3), [300, -1, view.tick]))]
"""


@pytest.mark.parametrize("isolated", [False, True])
def test_a_choice_is_a_deed_and_looking_is_not(isolated):
    with game_with(gate=GATE, isolated=isolated) as game:
        ask, facts = game.panels().values()
        assert (ask.title, ask.place, ask.lines) == (
            "The gate",
            "dialog",
            ["Open it?", "key", "force"],
        )
        assert facts.widgets == (
            Text("Tick 0", style="heading"),
            Bullets((Icon("a.png"), Bar(3, 9, label="Wall"))),
            Table(((1000, 2),), header=("a", "b")),
            Chart((0, 1, 2)),
            Link("There", (3, 4)),
        )
        assert isinstance(facts.widgets[0].text, Phrase)
        game.mark()
        assert game.press("key").verb == "gate:open"
        assert list(game.panels()) == ["gate:facts"]
        game.undo()
        game.press(game.panels()["gate:ask"].buttons[1])
        said = game.messages[-1]
        assert (said.text, said.at) == ("Opened by force.", (7, 63))

        before = game.summary
        assert [one.lines for one in game.inspect("guard", 2).values()] == [["Rank 2"]]
        assert [one.lines for one in game.inspect((5, 6)).values()] == [["(5, 6)"]]
        assert np.unique(game.overlay("tint").reshape(-1, 4), axis=0).tolist() == [[255, 0, 1, 255]]
        assert game.summary == before
        game.save("gate.lw", lean=True)
        for wrong, told in (
            (lambda: game.inspect("guard", 3), "no gate:guard with the id 3"),
            (lambda: game.inspect((64, 0)), "no cell"),
            (lambda: game.press("key"), "No panel shows a button 'key'"),
        ):
            with pytest.raises(InvalidInput, match=told):
                wrong()
    with Session.open("gate.lw", Setup(mods=["gate-1.0.0"])) as game:
        assert game.state("gate") == {"by": "force"}


def panel_mod(show, options=""):
    return f"""
        import os
        import numpy as np
        def grow(work):
            work.entities("ant").spawn(x=5, y=5)
            work.state["n"] = [1]
        @hookimpl
        def landwright_resources(): return [Resource("gold")]
        @hookimpl
        def landwright_entities(): return [EntityType("ant", fill=grow)]
        @hookimpl
        def landwright_signals(): return [Signal("ping")]
        @hookimpl
        def landwright_services(): return [Service("grow", grow)]
        @hookimpl
        def landwright_verbs():
            params = {{"n": {{"type": "integer", "default": 1}}}}
            return [
                Verb("pick", grow, use="panel", params=params),
                Verb("dig", lambda deed: deed.set("height", 1, 1, 0)),
            ]
        def show(view):
            return {show}
        @hookimpl
        def landwright_panels():
            return [Panel("bad", show, {options}), Panel("good", lambda view: ["fine"])]
    """


NONSENSE = {
    "1 / 0": "ZeroDivisionError",
    "'text'": "Give a list of widgets",
    "Bar(1, 2)": "it gave a Bar. Give a list of widgets",
    "[None]": "None is not a widget",
    "[{'type': 'Text'}]": "a dict is not a widget",
    "[Bar(0.5, 1)]": "in the `value` of a Bar, a float is not a whole number",
    "[Bar(2**64, 1)]": "is not a whole number",
    "[Text('a', colour='red')]": "is not a colour",
    "[Text(3)]": "3 is not text",
    "[Row('ab')]": "Put it in brackets",
    "[Table([[1] * 7])]": "Give at most 6",
    "[Chart(range(10**12))]": "Show less at once",
    "(loop := [], loop.append(Row(loop)))[0]": "Show less at once",
    "['x' * 3000] * 7": "over 20,000 characters",
    "['x' * 2**24]": "Give at most 4,000",
    "[Map(np.zeros((4, 4, 3)))]": "not float64 in the shape (4, 4, 3)",
    "[Map(np.zeros((300, 300, 3), int))]": "with n up to 256",
    "[Link('a', (64, 0))]": "is off the map",
    "[Label((1, 1), ['a'])]": "place='land'",
    "[Button('a', 'pcik')]": "Did you mean 'm:pick'",
    "[Button('a', 'dig')]": "give m:dig use='panel'",
    "[Button('a', 'core_verbs:raise')]": "without depending on it",
    "[Button('a', 'pick', {'n': 'one'})]": "params.n",
    "[Button('a', 'pick', {'n': 0.5})]": "is a float",
    "view.state['n'].append(2)": "AttributeError",
    "view.layer('height').fill(0)": "read-only",
    "view.add('height', 1, 1, 5)": "read-only",
    "view.invoke('dig', (1, 1))": "read-only",
    "view.call('grow')": "read-only",
    "view.give('gold', 1)": "read-only",
    "view.emit('ping')": "cannot emit",
    "np.add.at(view.entities('ant')['x'], 0, 1) or 0": "Give a list of widgets",
}


@pytest.mark.parametrize(
    ("show", "options", "told"),
    [
        *((show, "", told) for show, told in NONSENSE.items()),
        ("['Well?']", "place='dialog'", "it needs a Button"),
        ("['Here']", "place='land'", "a list of up to 32 Labels"),
    ],
)
def test_a_faulty_panel_is_named_once_and_hidden_and_changes_nothing(show, options, told):
    with game_with(m=panel_mod(show, options)) as game:
        before = game.world_hash, game.entities("ant")["x"].tolist()
        assert [list(game.panels()) for _ in "ab"] == [["m:good"]] * 2
        (fault,) = game.messages
        assert fault.text.startswith("The mod m failed in its panel m:bad: ")
        assert told in fault.text
        assert "plugin.py" in fault.text
        assert (game.world_hash, game.entities("ant")["x"].tolist()) == before


@pytest.mark.parametrize("show", ["sum(iter(int, 1))", "os._exit(1)"])
def test_the_game_outlasts_a_panel_that_hangs_or_exits(show, monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.5")
    with game_with(m=panel_mod(show), isolated=True) as game:
        game.do("pick")
        game.panels()
        assert list(game.panels()) == ["m:good"]
        assert "failed in its panel m:bad" in game.messages.pop().text
        game.do("pick")
        assert len(game.entities("ant")["id"]) == 3
        game.save("ants.lw")
    assert verify("ants.lw", Setup(mods=["m-1.0.0"])).summary.deeds == 2


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("place='left'", "must be 'side' or 'alert'"),
        ("on='ant'", "only an inspector takes `on`"),
        ("place='inspector', on='ant'", r"is called with \(view, entity\)"),
    ],
)
def test_a_wrongly_declared_panel_does_not_load(options, told):
    with pytest.raises(ModFault, match=told):
        game_with(m=panel_mod("None", options))


LENDER = """
    @hookimpl
    def landwright_services(): return [Service("count", lambda view: 1 // 0)]
"""
BORROWER = """
    @hookimpl
    def landwright_panels(): return [Panel("p", lambda view: [view.call("lender:count")])]
    @hookimpl
    def landwright_readouts(): return [Readout("r", lambda view: Phrase("{n}", n=2**64))]
"""


@pytest.mark.parametrize("isolated", [False, True])
def test_a_fault_in_what_is_shown_names_the_mod_and_the_line_that_caused_it(isolated):
    with game_with(lender=LENDER, borrower=(BORROWER, needs("lender")), isolated=isolated) as game:
        assert (game.panels(), game.readouts()) == ({}, {})
        panel, readout = game.messages
    assert (panel.mod, readout.mod) == ("lender", "borrower")
    assert panel.text.startswith("The mod lender failed in the panel borrower:p: ZeroDivision")
    assert "plugin.py, line" in readout.text


@pytest.mark.parametrize(
    ("lock", "told"), [("view.state['lost']", "KeyError"), ("sum(iter(int, 1))", "did not return")]
)
def test_a_verb_whose_lock_fails_never_just_looks_free(lock, told, monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.5")
    code = f"""
        @hookimpl
        def landwright_verbs(): return [Verb("go", print, locked=lambda view: {lock})]
    """
    setup = Setup(mods=[write_mod("m", code)], isolated=True)
    with Session.new(size=64, generator="flat", setup=setup) as game:
        quotes = game.quotes([raw_command_of(game.click("go", (9, 9)))])
        (text,) = [*(one.lock for one in quotes.values()), *(one.text for one in game.messages)]
    assert text.startswith("The mod m failed")
    assert told in text

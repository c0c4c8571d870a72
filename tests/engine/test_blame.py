"""Where mods call each other or share hooks, the one that made the mistake is named."""

import pytest

from kit import FLAT, error, game_with, install, landwright, needs, report, script, step, write_mod
from landwright import ModFault

BANK = """
    def stuck(work):
        {}
    def slow(work):
        sum(range(300_000))
    @hookimpl
    def landwright_services():
        return [Service("stuck", stuck), Service("slow", slow)]
    @hookimpl
    def landwright_verbs():
        return [Verb("stuck", stuck, aim="map")]
"""
CALLER = """
    def act(work):
        {}
    @hookimpl
    def landwright_verbs():
        return [Verb("go", act)]
    @hookimpl
    def landwright_systems():
        return [System("tick", act, on=None, period=5)]
"""
HUB = """
    @hookspec
    def hub_things(): ...
    @hookimpl
    def landwright_verbs(mod):
        return [Verb(giver, print) for giver in mod.gather("hub_things")]
"""


def giver(options="", arguments="", name="hub_things"):
    return f"@hookimpl({options})\ndef {name}({arguments}):\n    return 1\n"


@pytest.mark.parametrize(
    ("misdeed", "call", "mod", "line"),
    [
        ("while True: pass", "work.call('bank:stuck')", "bank", "line 4: while True"),
        pytest.param(
            "sum(range(10**12))",
            "work.invoke('bank:stuck')",
            "bank",
            "line 4: sum(",
            marks=pytest.mark.posix("the line of a hang in C"),
        ),
        ("pass", "while True: work.call('bank:slow')", "caller", "line 4: while True: work"),
        ("__import__('os')._exit(3)", "work.call('bank:stuck')", "bank", "exit status 3"),
        ("bytes(2**50)", "work.call('bank:stuck')", "bank", "line 4: bytes("),
    ],
    ids=["a service", "a verb in C", "a loop around it", "a crash", "memory"],
)
def test_a_halt_inside_another_mods_code_names_that_mod(monkeypatch, misdeed, call, mod, line):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.3")
    mods = {"bank": BANK.format(misdeed), "caller": (CALLER.format(call), needs("bank"))}
    with game_with(isolated=True, **mods) as game:
        game.do("go", (5, 5))
        game.wait(4)
        assert [(fault.mod, line in fault.reason) for fault in game.faults] == [(mod, True)] * 2
        assert game.world.suspended == ("caller:tick",)


@pytest.mark.posix("the line of a hang in C")
def test_a_hang_after_gathering_is_not_the_last_givers(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.1")
    hub = HUB.replace("return [Verb(giver, print) for", "[sum(range(10**12)) for")
    with pytest.raises(ModFault, match=r"(?s)The mod hub was stopped.*line 7"):
        game_with(isolated=True, hub=hub, zed=(giver(), needs("hub")))


@pytest.mark.parametrize("mod_id", ["abe", "zed"])
def test_a_wrong_argument_in_a_hook_names_its_writer(mod_id):
    with pytest.raises(
        ModFault, match=r"(?s)hub_things takes no argument. Remove 'wrong'.*line 3"
    ) as caught:
        game_with(hub=HUB, **{mod_id: giver("optionalhook=True", "wrong")})
    assert caught.value.details["mod"] == mod_id


def test_an_optional_hook_loads_wherever_its_mod_comes_in_the_order():
    optional = giver("optionalhook=True")
    with game_with(abe=optional, hub=HUB, zed=optional) as game:
        assert {"hub:abe", "hub:zed"} < set(game.catalog.verbs)


def test_a_hook_of_an_optional_mod_needs_no_mark_but_its_right_name():
    optional = '[optional]\nhub = "*"'
    with game_with(fan=(giver(), optional)) as game:
        assert "fan" in [member.id for member in game.composition.members]
    with pytest.raises(ModFault, match="Did you mean 'hub_things'"):
        game_with(hub=HUB, fan=(giver(name="hub_thing"), optional))


def test_a_plain_function_may_bear_the_name_of_a_later_mods_hook():
    with game_with(abe="def hub_things(): ...", hub=HUB) as game:
        assert "hub:abe" not in game.catalog.verbs


def test_a_hook_in_a_class_is_explained():
    code = """
        class Plugin:
            @hookimpl
            def landwright_verbs(self):
                return [Verb("go", print)]
        plugin = Plugin()
    """
    install(write_mod("classy", code))
    why = "landwright_verbs is in the class Plugin. Move it to the top level"
    assert why in landwright("run", script(**FLAT), "-o", "a.lw").stderr
    assert why in error("run", script(step("go"), **FLAT), "-o", "b.lw", status=2)["message"]


def test_mod_check_tells_of_what_loads_but_does_not_do_as_it_says():
    named = 'specname="hub_things"'
    imports = "import xxhash\n@hookimpl\ndef landwright_layers():\n    return [xxhash][:0]"
    mods = [
        write_mod("hub", HUB.replace("Verb(giver, print) for", "0 for").replace(")]", ")][:0]")),
        write_mod(
            "twice", giver(named, name="one") + giver(named, name="two"), manifest=needs("hub")
        ),
        write_mod("eager", giver("tryfirst=True"), manifest=needs("hub")),
        write_mod("undeclared", giver("optionalhook=True")),
        write_mod("importer", imports),
    ]
    found = report("mod", "check", *mods, status=1)["findings"]
    assert [(*f["mods"], f["severity"], " ".join(f["message"].split()[:4])) for f in found] == [
        ("twice", "error", "hub_things is given twice,"),
        ("eager", "warning", "tryfirst does nothing, since"),
        ("undeclared", "warning", "hub_things is a hook"),
        ("importer", "warning", "xxhash is outside the"),
    ]

"""Each deep check finds faults of its kind, and passes the honest mods that resemble them."""

from pathlib import Path

import pytest

from kit import error, landwright, needs, report, verb_mod, write_mod
from landwright.base.home import Home
from landwright.lab.check.dependencies import Dependencies
from landwright.lab.deep.case import DeepCase
from landwright.lab.deep.checks import CHECKS
from landwright.mods.content.mod import Mod


def deep(check, folder, *others):
    """One of the checks, as a whole `--deep` takes ten times as long."""
    mods = [Mod.read(one) for one in (*others, folder)]
    cases = [DeepCase(mod, Dependencies.of(Home.find(), mods)) for mod in mods]
    return CHECKS[check](cases[-1].among(cases))


def told(depth):
    return [(one.severity, one.kind, *one.mods) for one in depth.findings]


def hooks(**kinds):
    return "".join(
        f"\n@hookimpl\ndef landwright_{kind}(mod):\n    return [{made}]\n"
        for kind, made in kinds.items()
    )


def on(event, *lines):
    body = "".join(f"    {line}\n" for line in lines)
    return f"def hear(work):\n{body}" + hooks(listeners=f"Listener('hear', hear, on='{event}')")


def verb(*lines, **more):
    body = "".join(f"    {line}\n" for line in (*lines, "work.layer('height')[:] += 1"))
    made = "Verb('go', partial(go, mod.settings))"
    return f"from functools import partial\ndef go(settings, work):\n{body}" + hooks(
        verbs=made, **more
    )


def herd(*lines, period=400):
    body = "".join(f"    {line}\n" for line in ("deer = work.entities('deer')", *lines))
    return f"import numpy as np\ndef step(work):\n{body}" + hooks(
        entities="EntityType('deer')", systems=f"System('step', step, on='deer', period={period})"
    )


COUNT = "n = work.state['n'] = work.state.get('n', 0) + 1"
LOG = "log = work.state.setdefault('log', [])"

LATE_FAULTS = {
    "a verb at its 3,000th use": ("deeds", verb(COUNT, "assert n < 3000"), "AssertionError"),
    "a count that outgrows a byte": ("deeds", on("deed", COUNT, "bytes([n])"), "by deed 256"),
    "a calendar's last day": ("days", on("dusk", "[0][work.tick // DAY // 365]"), "IndexError"),
    "a verb in an old world": ("days", verb("assert work.tick < 30 * DAY"), "AssertionError"),
    "a readout on day 9": (
        "days",
        hooks(readouts="Readout('left', lambda view: str(1 // (9 - view.tick // DAY)))"),
        "m:left failed",
    ),
    "low energy, outside creative mode": (
        "earning",
        verb("1 // (work.energy // 1000)"),
        "ZeroDivisionError",
    ),
}


@pytest.mark.parametrize(("check", "code", "words"), LATE_FAULTS.values(), ids=LATE_FAULTS)
def test_a_late_fault_is_found_with_a_script_that_shows_it(check, code, words):
    found = deep(check, mod := write_mod("m", code))
    assert told(found) == [("error", "long_game", "m")]
    assert words in found.findings[0].message
    if "m:left" not in words:  # a script asks no readout
        Path("again.toml").write_text(found.findings[0].script)
        landwright("mod", "install", mod, "--yes")
        assert error("run", "again.toml", "-o", "a.lw", status=1)["mod"] == "m"


FAR_FAULTS = {
    "a table as wide as a usual map": verb("([0] * 512)[work.at[0]]"),
    "a cell's number in 16 bits": "import numpy as np\n" + verb("np.int16(work.at[1] * 16)"),
    "a place in 16 bits": herd("[np.int16(int(x)) for x in deer['x']]", period=1),
    "a generator's fixed grid": "import numpy as np\n"
    "def make(land):\n"
    "    land.layer('height')[:] = np.ones((256, 256), int)[:land.size, :land.size]\n"
    + hooks(generators="Generator('make', make)"),
}


@pytest.mark.parametrize("code", FAR_FAULTS.values(), ids=FAR_FAULTS)
def test_a_fault_far_from_the_origin_is_found(code):
    assert told(deep("size", write_mod("m", code))) == [("error", "large_map", "m")]


GROWTH = {
    "a list, at each dawn": ("days", on("dawn", LOG, "log.append('x' * 60)")),
    "a table by cell": ("deeds", verb("work.state.setdefault('t', {})[str(work.tick)] = 'x' * 40")),
    "a string": ("deeds", on("deed", "work.state['s'] = work.state.get('s', '') + 'abc'")),
    "a log that soon bursts": ("deeds", on("deed", LOG, "log.append('x' * 4000)")),
    "a log beside a capped list": (
        "days",
        on(
            "dawn",
            LOG,
            "log.append('x' * 60)",
            "work.state.setdefault('k', []).extend([1, 2])",
            "del work.state['k'][:-9000]",
        ),
    ),
    "a log in chunks": (
        "days",
        on("dawn", "work.state.setdefault(str(work.tick // DAY // 360), []).append('x' * 150)"),
    ),
    "a herd, steadily": ("days", herd("deer.spawn(x=np.zeros(40, int), y=0)")),
    "a herd that doubles": ("days", herd("deer.spawn(x=deer['x'], y=deer['y'])", period=9600)),
}
CAPPED = {
    "a list with a far cap": ("deeds", on("deed", LOG, "log.append(1)", "del log[:-60_000]")),
    "a list that fills": ("days", on("dawn", LOG, "log.extend(['x' * 60] * (len(log) != 500))")),
    "a ring of keys": ("days", on("dawn", "work.state[str(work.tick // DAY % 700)] = 'x' * 40")),
    "a herd with a far cap": (
        "days",
        herd("deer.spawn(x=np.zeros(40 * (len(deer) < 400_000), int), y=0)"),
    ),
}


@pytest.mark.parametrize(("check", "code"), GROWTH.values(), ids=GROWTH)
def test_growth_that_would_reach_a_limit_is_an_error(check, code):
    assert told(deep(check, write_mod("m", code))) == [("error", "growth", "m")]


@pytest.mark.parametrize(("check", "code"), CAPPED.values(), ids=CAPPED)
def test_growth_toward_a_cap_that_the_game_never_reached_is_not(check, code):
    found = deep(check, write_mod("m", code))
    assert (told(found), found.tried[check] >= 10) == ([], True)


def test_every_setting_is_tried_at_its_limits_and_choices():
    declared = {
        "mood": 'enum = ["calm", "odd", "wild"]\ndefault = "calm"',
        "most": 'type = "integer"\nminimum = 1\nmaximum = 9\ndefault = 3',
        "even": 'type = "integer"\nminimum = 1\nmaximum = 9\nmultipleOf = 2\ndefault = 4',
        "free": 'type = "integer"\ndefault = 5',
        "names": 'type = "array"\nminItems = 0\ndefault = ["a"]',
        "kinds": 'items = { enum = ["oak", "yew"] }\ndefault = ["oak"]',
        "untyped": "minimum = 0\ndefault = 2",
        "bold": 'type = "boolean"\ndefault = false',
    }
    code = verb(
        "{'calm': 1, 'wild': 2}[settings['mood']]",
        "'123456789'[settings['most']] if not settings['bold'] else None",
        "assert settings['even'] > 2",
        "1 // settings['free']",
        "assert not (settings['bold'] and settings['most'] == 9)",
        "settings['names'][0]",
        "[{'oak': 1}[kind] for kind in settings['kinds']]",
        "1 // settings['untyped']",
    )
    manifest = "".join(f"[settings.world.{name}]\n{rules}\n" for name, rules in declared.items())
    found = deep("settings", write_mod("m", code, manifest=manifest))
    seen = {one.message.split(" with ")[1].split(":")[0]: one.severity for one in found.findings}
    assert seen == {
        'mood = "odd"': "error",
        "most = 9": "error",
        "even = 2": "error",
        "free = 0": "warning",
        "names = []": "error",
        'mood = "wild", most = 9, even = 8, names = [], '
        'kinds = ["yew"], untyped = 0, bold = true': "error",
        'kinds = ["yew"]': "error",
        "untyped = 0": "error",
    }


def test_a_setting_that_stops_the_load_is_an_error_unless_the_mod_refuses_it_itself():
    def mod(name, line):
        code = f"@hookimpl\ndef landwright_verbs(mod):\n    if mod.settings['on']:\n        {line}"
        return write_mod(
            name, code, manifest='[settings.world.on]\ntype = "boolean"\ndefault = false'
        )

    assert told(deep("settings", mod("a", "1 // 0"))) == [("error", "setting", "a")]
    assert told(deep("settings", mod("b", "raise ValueError('no')"))) == [
        ("warning", "setting", "b")
    ]


def test_a_world_of_each_earlier_version_is_carried_over_and_played_on():
    def version(number, code, mod_id="m", manifest=""):
        return write_mod(mod_id, code, version=number, manifest=manifest)

    def upgrade(line):
        return f"def convert(work):\n    {line}\n"

    olds = (
        version("1.0", verb("work.state['hour'] = 'noon' if work.tick > 3 * DAY else 0")),
        version("1.5", verb("work.state['hour'] = 12")),
    )
    new = ("work.state['hour'] = work.state.get('hour', 0) + 1",)
    converted = {"upgrades": "Upgrade('convert', convert, to='1.5')"}
    (finding,) = deep("upgrades", version("2.0", verb(*new)), *olds).findings
    assert (finding.kind, "saved on m 1.0:" in finding.message) == ("upgrade", True)
    right = version("2.1", upgrade("work.state['hour'] = 12") + verb(*new, **converted))
    found = deep("upgrades", right, *olds)
    assert (told(found), found.tried) == ([], {"upgrades": 2})
    wrong = version("2.2", upgrade("int(work.state.get('hour', 0))") + verb(*new, **converted))
    assert "m:convert failed" in deep("upgrades", wrong, *olds).findings[0].message
    renamed = version("1.0", verb(*new), "n", '[renames]\nmods = ["m"]')
    assert told(deep("upgrades", renamed, olds[0])) == [("error", "upgrade", "n")]


JUDGES = {
    "a wish with no cursor": ("Proposal('', 1, [Effect('raise', (*wish.cursor,))])", "error"),
    "a wish of one word": ("None if wish.text.split()[1] else None", "error"),
    "text that is not ASCII": ("None if wish.text.encode('ascii') else None", "error"),
    "a verb that no world has": ("Proposal('', 1, [Effect('nothing', (1, 1))])", "warning"),
    "an honest one": ("Proposal('', 1, [Effect('raise', wish.cursor or (9, 9))])", None),
}


@pytest.mark.parametrize(("answer", "severity"), JUDGES.values(), ids=JUDGES)
def test_wishes_are_put_to_an_adjudicator(answer, severity):
    code = hooks(adjudicators=f"Adjudicator('judge', lambda wish: {answer})")
    found = deep("wishes", write_mod("m", code, manifest='scope = "local"'))
    assert (told(found), found.tried["judged"]) == ([(severity, "wish", "m")] * bool(severity), 19)


def test_an_adjudicator_that_asks_for_the_network_is_not_failed_for_lacking_it():
    code = "import socket\n" + hooks(adjudicators="Adjudicator('judge', lambda _: socket.socket())")
    asking = write_mod("a", code, manifest='scope = "local"\n[permissions]\nnetwork = true')
    assert told(deep("wishes", asking)) == [("warning", "unexercised", "a")]
    assert told(deep("wishes", write_mod("b", code))) == [("error", "wish", "b")]


def test_a_dependency_s_own_late_fault_is_not_given_to_the_mod_that_needs_it():
    library = write_mod("lib", on("deed", COUNT, "assert n < 500"))
    user = verb_mod("user", "height += 1", manifest=needs("lib"))
    assert told(deep("deeds", user, library)) == [("warning", "blocked", "user")]


def test_a_late_step_has_the_time_limit_of_a_real_game(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.2")
    found = deep("deeds", write_mod("m", verb(COUNT, "while n == 300: pass")))
    assert (told(found), "within 0.2 s" in found.findings[0].message) == (
        [("error", "long_game", "m")],
        True,
    )


def test_mod_check_says_how_deep_it_went_and_which_lines_never_ran():
    code = verb("if work.at == (999, 998):", "    work.say('only in the test')")
    code += "def unused():\n    one = 1\n    return one\n"
    test = "def test_far(new_world):\n    new_world(size=1000).do('go', (999, 998))\n"
    mod = write_mod("m", code + on("dawn", COUNT), files={"tests/test_far.py": test})
    first = (mod / "plugin.py").read_text().splitlines().index("    one = 1") + 1
    tried = report("mod", "check", mod, "--deep")["mods"][0]["deep"]
    assert tried["lines_never_run"] == {"plugin.py": [first, first + 1]}
    assert (tried["deeds"] > 2000, tried["days"] > 100, tried["size"], tried["tests"]) == (
        (True, True, 4096, 1)
    )
    assert "Not tried: long games" in landwright("mod", "check", mod).stdout
    assert "Drop one" in error("mod", "check", mod, "--deep", "--script", "x", status=2)["message"]

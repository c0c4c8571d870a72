"""The lab spawns every type and emits every signal, and blames only the mod at fault."""
# ruff: noqa: E501

from pathlib import Path

import pytest

from kit import landwright, needs, report, write_mod

HORN = "Signal('horn', {'loud': {'type': 'integer', 'minimum': 0, 'maximum': 9, 'default': 5}})"


def hook(name, *contributions):
    return f"\n@hookimpl\ndef landwright_{name}(): return [{', '.join(contributions)}]\n"


def function(name, body):
    return f"\ndef {name}(work):\n    {body}\n"


def creature(body, top="", period=50):
    """A type that nothing spawns, and a system on it."""
    return (
        f"import numpy as np\n{top}"
        + function("live", f"deer = work.entities('deer')\n    {body}")
        + hook("entities", "EntityType('deer', {'age': 0})")
        + hook("systems", f"System('live', live, on='deer', period={period})")
    )


def listener(body, top="", on="lib:horn"):
    return top + function("hear", body) + hook("listeners", f"Listener('hear', hear, on='{on}')")


def verb(body):
    return function("go", body) + hook("verbs", "Verb('go', go)")


def with_lib(name, code, manifest=None):
    write_mod(
        "lib", hook("signals", HORN) + hook("entities", "EntityType('stone')"), folder="mods/lib"
    )
    return write_mod(name, code, manifest=manifest or needs("lib"), folder=f"mods/{name}")  # fmt: skip


def summary(findings):
    return sorted((one["kind"], *one["mods"]) for one in findings)


STONES = "stones = work.entities('lib:stone')\n    "
# Each mod, the kinds of its findings, and words from the first.
GALLERY = {
    "cornered": (creature("assert not (deer['x'] + deer['y'] == 0).any()"), ["fault"], "cornered:live failed"),
    "drowned": (creature("assert work.sample('height', deer['x'] // CELL, deer['y'] // CELL).min() >= 0"), ["fault"], "line 6"),
    "stacked": (creature("assert len(np.unique(deer['x'])) > len(deer) // 4"), ["fault"], "AssertionError"),
    "counting": (
        creature("seen.append(1)\n    deer['x'] += 1\n    deer['age'] = len(seen)", "seen = []"),
        ["hidden_state"], "The entities differ in counting:deer.age.",
    ),
    "shuffled": (creature("deer['y'] += len(list({'ab', 'c'})[0])"), ["hash_seed"], "differ in shuffled:deer.y."),
    "simd": (
        creature("deer['age'] = getattr(np, 'exp')(np.linspace(0, 9, len(deer), dtype=np.float32)).view(np.int32)"),
        ["cpu"], "differ in simd:deer.age.",
    ),
    "relative": (
        creature("deer['x'] += 1\n    deer['age'] += getattr(os.path, 'exists')('mod.toml') * (work.tick == DAY)", "import os", period=1),
        ["working_folder"], "relative:live gives",
    ),
    "_lab": (creature("1 // 0"), ["load"], "belongs to Landwright"),
    "seeded": (
        "import os" + function("fill", "work.entities('deer').spawn(1, getattr(os, 'getpid')() % 9999)")
        + hook("entities", "EntityType('deer', fill=fill)"),
        ["chance"], "seeded:deer gives a different result in a second, identical process, on tick 0. The entities differ in seeded:deer.y.",
    ),
    "squared": (creature("deer['age'] = (deer['x'] ** 2 + deer['y'] ** 2) % 7"), ["overflow"], "in squared:live"),
    "cubed": (creature("deer['age'] = work.sample('height', deer['x'] // CELL, 9) ** 4"), ["overflow"], "line 6"),
    "undivided": (creature("deer['age'] = work.sample('height', deer['x'], deer['y'])"), ["units"], "line 6"),
    "rebound": (creature("x, y = deer['x'], deer['y']\n    x = x + y"), ["no_effect"], "line 7"),
    "silent": (listener("9 // work.params['loud']"), ["fault"], "silent:hear failed: ZeroDivisionError"),
    "pointed": (listener("9 // work.radius"), ["fault"], "ZeroDivisionError"),
    "lonely": (listener(STONES + "stones['x'].max()"), ["fault"], "zero-size"),
    "crowded": (listener(STONES + "assert not work.covers(stones).any()"), ["fault"], "crowded:hear"),
    "endless": (listener("hear(work)"), ["halt"], "endless:hear was stopped: RecursionError"),
    "wrapped": (listener("work.taper(999) ** 4"), ["overflow"], "in wrapped:hear"),
    "dawdling": (listener("time.sleep(0.12)", "import time"), ["slow"], "dawdling:hear is slow"),
    "undone": (
        listener("n = work.state['n'] = work.state.get('n', 0) + 1\n    " + STONES + "stones['x'] += n in seen\n    seen.add(n)", "seen = set()"),
        ["rollback"], "undone:hear gives",
    ),
    "belated": (
        verb("work.emit('lib:horn', (7, 9), after=20_000)") + listener("assert work.at != (7, 9)"),
        ["fault"], "belated:hear failed",
    ),
    "hunter": (verb(STONES + "stones.remove(work.covers(stones))"), [], None),
    "crier": (verb("work.emit('lib:horn')"), [], None),
    "planner": (verb("work.emit('lib:horn', after=5)"), [], None),
    "looker": (verb(STONES + "stones['x'] += 0"), ["no_effect"], "never changed anything"),
}  # fmt: skip


def test_faults_in_code_that_no_verb_reaches_are_caught_with_a_script_that_shows_them():
    folders = [with_lib(name, code) for name, (code, *_) in GALLERY.items()]
    result = report("mod", "check", "mods/lib", *folders, status=1, timeout=400)
    assert summary(result["findings"]) == sorted(
        (kind, name) for name, (_, kinds, _) in GALLERY.items() for kind in kinds
    )
    found = {one["mods"][0]: one for one in result["findings"]}
    for name, finding in found.items():
        assert GALLERY[name][2] in finding["message"]
        assert "_lab:" not in finding["message"]
    assert [result["mods"][0][key] for key in ("entities", "signals")] == [
        ["lib:stone"],
        ["lib:horn"],
    ]

    Path("again.toml").write_text(found["crowded"]["script"])
    again = report("mod", "check", "mods/crowded", "mods/lib", "--script", "again.toml", status=1)
    assert {one["mods"][0] for one in again["findings"]} == {"crowded"}


def test_run_and_bisect_play_a_script_that_spawns_and_emits():
    mods = [with_lib(name, GALLERY[name][0]) for name in ("crier", "crowded")]
    Path("a.toml").write_text("""
        size = 64
        [[step]]
        verb = "_lab:spawn_entities"
        at = [9, 9]
        params = { type = "lib:stone", count = 3 }
        [[step]]
        verb = "_lab:emit_signal"
        at = [9, 9]
        params = { signal = "lib:horn", radius = 4, params = { loud = 1 } }
    """)
    landwright("mod", "install", "mods/lib", *mods, "--yes")
    assert report("run", "a.toml", "-o", "a.lw", status=1)["error"]["mod"] == "crowded"
    found = report("bisect", "a.toml")
    assert (found["culprits"], found["deeds"]) == (["crowded", "lib"], 2)
    assert "_lab" not in [mod["id"] for mod in found["mods"]]
    assert report("verify", "a-repro.lw")["entities"] == {"lib:stone": 3}
    assert all(mod["installed"] for mod in report("inspect", "a-repro.lw")["mods"])
    landwright("mod", "disable", "crowded", "--yes")
    report("migrate", "a-repro.lw", "-o", "b.lw", "--rerun")
    assert report("inspect", "b.lw")["entities"] == {"lib:stone": 3}


DOUBLE, ONE_MORE = "deer.spawn(deer['x'], deer['y'])", "deer.spawn(9, 9)"
AGEING = "deer['age'] += 1\n    deer.remove(deer['age'] > {})\n    "
UNBOUNDED = {
    "doubling": creature(DOUBLE),
    "steady": creature(ONE_MORE, period=400),
    "mortal": creature(AGEING.format(5) + "young = deer['age'] == 3\n    deer.spawn(deer['x'][young].repeat(2), 9)", period=200),
    "daily": hook("entities", "EntityType('deer')") + listener("work.entities('deer').spawn(9, 9)", on="dawn"),
}  # fmt: skip
BOUNDED = {
    "capped": creature(f"if len(deer) < 200_000: {DOUBLE}", period=400),
    "distant_cap": creature(f"if len(deer) < 5000: {ONE_MORE}", period=400),
    "long_lived": creature(AGEING.format(60) + ONE_MORE, period=400),
    "leaky": creature(f"deer.remove(work.rng.integers(0, 900, len(deer)) == 0)\n    {ONE_MORE}", period=400),
    "booming": creature(f"deer.remove(np.arange(len(deer)) > 9) if len(deer) > 900 else {DOUBLE}", period=1000),
    "nightly": creature("deer.spawn(9, np.arange(9)) if work.tick % DAY else deer.remove(deer['id'] > 1)", period=200),
}  # fmt: skip


def test_a_population_is_reported_only_if_nothing_stops_its_growth():
    folders = [write_mod(name, code) for name, code in (UNBOUNDED | BOUNDED).items()]
    findings = report("mod", "check", *folders, timeout=400)["findings"]
    assert summary(findings) == [("growth", name) for name in sorted(UNBOUNDED)]
    (steady,) = (one for one in findings if one["contribution"] == "steady:live")
    assert "steady:deer grew to" in steady["message"]
    Path("again.toml").write_text(steady["script"])
    again = report("mod", "check", "steady-1.0.0", "--script", "again.toml")
    assert summary(again["findings"]) == [("growth", "steady")]


@pytest.mark.parametrize("present", [False, True])
def test_a_listener_of_an_optional_mod_is_unexercised_only_without_that_mod(present):
    fan = with_lib("fan", listener("work.say('hark')"), manifest='[optional]\nlib = "*"')
    found = report("compat", fan, *["mods/lib"] * present)
    assert summary(found["findings"]) == [("unexercised", "fan")] * (not present)


def test_compat_finds_what_only_a_pair_does_to_entities_and_outlives_an_explosion():
    mover = listener(STONES + "stones['y'] = 0")
    with_lib("mover", mover), with_lib("shy", listener(STONES + "assert stones['y'].all()"))
    write_mod("plague", creature(DOUBLE, period=2).replace("deer", "stone"), folder="mods/plague")
    write_mod("plain", verb("work.layer('height')[:] += 1"), folder="mods/plain")
    found = report("compat", "mods", status=1, timeout=400)
    assert summary(found["findings"]) == [
        ("clash", "lib", "plague"),
        ("fault", "mover", "shy"),
        ("growth", "plague"),
    ]
    assert [mod["id"] for mod in found["mods"]] == ["lib", "mover", "plague", "plain", "shy"]

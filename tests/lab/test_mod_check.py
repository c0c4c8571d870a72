"""The determinism lab, on a gallery of faulty mods and on honest ones."""
# ruff: noqa: E501

import tomllib
from pathlib import Path

from kit import FLAT, landwright, needs, report, script, step, verb_mod, write_mod

IMPORTS = "import os, random, time\nfrom datetime import datetime\nimport numpy as np\n"


def verb(body, top="", **options):
    return lambda name: verb_mod(name, body, top=IMPORTS + top, **options)


def whole(code, **options):
    return lambda name: write_mod(name, IMPORTS + code, **options)


def hook(name, contribution):
    return f"\n@hookimpl\ndef landwright_{name}(): return [{contribution}]\n"


SYSTEM = "def drift(work):\n    work.layer('height')[0, 0] += {}" + hook(
    "systems", "System('drift', drift, on=None, period=500)"
)
SHARED_STREAM = """
CHANCE = Stream("mine")
def go(deed):
    deed.layer("height")[deed.centre] += CHANCE.integers(0, 1000)
""" + hook("verbs", "Verb('go', go, cost=lambda command: CHANCE.integers(1, 5))")
REMEMBERED_REFUSAL = """
tried = set()
def go(deed):
    deed.state["n"] = n = deed.state.get("n", 0) + 1
    deed.layer("height")[deed.centre] += 1 + (n in tried)
    tried.add(n)
""" + hook("verbs", "Verb('go', go)")
BITS = "np.linspace(0, 9, 999, dtype=np.float32)"

# Each mod, with the expected kinds of error and of warning, and words from its first finding.
GALLERY = {
    "string_set": (
        verb("for n, word in enumerate({'fire', 'ice'}):\n    height += n * len(word)"),
        ["hash_seed"], [], "string_set:go gives a different result under another hash seed",
    ),
    "counter": (
        verb("global count\ncount += 1\nheight += count", "count = 0"),
        ["hidden_state"], ["hidden_state"], "after a save and resume",
    ),
    "shared_stream": (whole(SHARED_STREAM), ["preview"], [], "shared random stream"),
    "remembers": (whole(REMEMBERED_REFUSAL), ["rollback"], [], "not rolled back"),
    "half_way": (
        verb("height += 5\nheight[deed.radius * 2, 0] += 1"),
        ["fault"], [], "plugin.py, line 9",
    ),
    "rare_parameter": (
        whole("def go(deed):\n    deed.layer('height')[:] += 9 // (50 - deed.params['n'])"
              + hook("verbs", "Verb('go', go, params={'n': {'type': 'integer', 'minimum': 1, 'maximum': 50, 'default': 49}})")),
        ["fault"], [], "ZeroDivisionError",
    ),
    "dicey": (verb("height += random.randrange(999)"), ["chance"], ["chance"], "from `rng`"),
    "punctual": (verb("height += datetime.now().year"), ["clock"], ["clock"], "reads the clock"),
    "homely": (
        verb("height += 1 + os.path.exists('table.txt')", files={"table.txt": ""}),
        ["working_folder"], [], "mod.read(path)",
    ),
    "simd": (
        verb(f"height += int(getattr(np, 'exp')({BITS}).view(np.int32).sum(dtype=np.int64) % 999)"),
        ["cpu"], [], "without SIMD",
    ),
    "rounded": (verb("height += round(9 * wave(1))", "from numpy import sin as wave"), ["float"], [], "line 8"),
    "sorter": (verb("height += 1\nheight.ravel().argsort()"), ["unstable_sort"], [], "kind='stable'"),
    "drifter": (whole(SYSTEM.format("hash('a') % 99")), ["hash_seed"], ["chance"], "drifter:drift"),
    "maker": (
        whole("def make(land):\n    land.layer('height')[:] = time.time_ns() % 9973"
              + hook("generators", "Generator('make', make)")),
        ["clock"], ["clock"], "maker:make",
    ),
    "filler": (
        whole(hook("layers", "Layer('a', fill=lambda work: work.layer('a').fill(len(str(os.getcwdb())))) ")),
        ["working_folder"], [], "filler:a",
    ),
    "idle": (verb("height = height + 1"), [], ["no_effect", "no_effect"], "never changed anything"),
    "nightly": (
        whole("nights = []\ndef dusk(event):\n    nights.append(1)\n    event.say(str(len(nights)))"
              + hook("listeners", "Listener('dusk', dusk, on='dusk')")),
        ["hidden_state"], [], "nightly:dusk",
    ),
    "taxing": (
        whole("seen = []" + hook("modifiers", "Modifier('tax', cost=lambda v, c, n: seen.append(1) or len(seen))")),
        ["preview"], [], "taxing:tax gives a different result",
    ),
    "unreadable": (whole(hook("readouts", "Readout('r', lambda view: view.state['x'])")), ["fault"], [], "KeyError"),
    "upgrader": (whole(hook("upgrades", "Upgrade('u', lambda work: 1 // 0, to='1')")), ["fault"], [], "upgrader:u"),
    "starry": (verb("height += int(exp(1) + 2 ** POWER)", "from math import *\nPOWER = 1.7"), ["float"], [], "line 9"),
    "cubed": (
        verb("away = distance(deed.area, [deed.at])\nheight += away * away * away % 7"), [], ["overflow"], "line 9",
    ),
    "scripted": (
        verb("height += 1", files={"tests/a.toml": "[[step]]\nverb = 'og'\nat = [1, 1]"}), [], ["script"], "'og'",
    ),
    "picky": (verb("raise Refusal('not today')"), [], ["unexercised"], "not today"),
    "sleeper": (
        whole(hook("layers", "Layer('a')") + hook("systems", "System('s', print, on='a')")),
        [], ["unexercised"], "sleeper:s never ran",
    ),
    "forgetful": (whole("def landwright_verbs(): return []"), ["hook"], [], "@hookimpl"),
    "misspelt": (whole(hook("sytems", "")), ["hook"], [], "'landwright_systems'"),
    "misplaced": (
        whole("", files={"more.py": "from landwright_sdk import *" + hook("verbs", "")}),
        ["hook"], [], "it is not in plugin.py",
    ),
    "wraps": (verb("height[:] = height * height * 3 // 99999"), [], ["overflow"], "line 8"),
    "slow": (verb("height += 1\ntime.sleep(0.12)"), [], ["slow"], "slow:go is slow"),
    "dies": (verb("height += 1\nif deed.at == (0, 0): os._exit(1)"), ["halt"], [], "ended the process"),
    "needy": (verb("height += 1", manifest=needs("nothing")), ["unresolvable"], [], "nothing"),
    "honest": (
        verb("""
            for word in sorted({'fire', 'ice'}):
                height += len(word) + int(np.sqrt(16)) + height.ravel().argsort(kind="stable")[0] % 2
            print(np.sin(1))  # deterministic
            hash = id = 2 ** 3
            height += hash + id + sin(deed.tick) // 999
            """, "def unused(): return random.random()\nif __name__ == '__main__': print(go, time.time())"),
        [], [], None,
    ),
}  # fmt: skip


def test_each_faulty_mod_is_caught_with_the_right_cause_and_a_script_that_shows_it():
    folders = {name: make(name) for name, (make, *_) in GALLERY.items()}
    result = report("mod", "check", *folders.values(), status=1, timeout=300)
    assert result["error"]["kind"] == "check_failed"
    found = {name: [f for f in result["findings"] if f["mods"] == [name]] for name in GALLERY}
    assert {
        name: [[f["kind"] for f in found[name] if f["severity"] == s] for s in ("error", "warning")]
        for name in GALLERY
    } == {name: [errors, warnings] for name, (_, errors, warnings, _) in GALLERY.items()}
    for name, (*_, words) in GALLERY.items():
        assert words is None or words in found[name][0]["message"]

    Path("fault.toml").write_text(found["half_way"][0]["script"])
    assert len(tomllib.loads(found["half_way"][0]["script"])["step"]) == 1
    landwright("mod", "install", folders["half_way"], "--yes")
    assert "IndexError" in report("run", "fault.toml", "-o", "a.lw", status=1)["error"]["message"]
    Path("again.toml").write_text(found["counter"][0]["script"])
    shown = landwright(
        "mod", "check", folders["counter"], "--script", "again.toml", status=1
    ).stdout
    assert "error (hidden_state) in counter" in shown
    assert 'verb = "counter:go"' in shown


def test_source_past_the_limit_is_named_and_the_rest_is_linted():
    files = {"a.py": "#" * 600_000, "b.py": "#" * 600_001, ".gitattributes": "* -text"}
    mod = verb_mod("fat", "height += 1", top="import xxhash", files=files)
    found = report("mod", "check", mod, "--script", script(step("go"), **FLAT))["findings"]
    assert [one["kind"] for one in found] == ["unread", "import"]
    assert "b.py was not read" in found[0]["message"]

"""The gate of an index: what passes, what fails, and what is only recorded."""

from pathlib import Path

import pytest

import planted_faults
from kit import landwright, needs, verb_mod, write_mod
from landwright.base.home import Home
from landwright.lab.compat import gate
from landwright.lab.compat.runner import Runner
from landwright.lab.deep import checks
from landwright.mods.content.mod import Mod
from landwright.mods.installing.offers import Offers


@pytest.fixture(autouse=True)
def few_deep_checks(monkeypatch):
    """The long games have tests of their own, and would take most of the time here."""
    for name in checks.CHECKS.keys() - {"upgrades", "tests", "cost"}:
        monkeypatch.delitem(checks.CHECKS, name)


def publish(*mods):
    Path("site").mkdir()
    for number, mod in enumerate(mods):
        landwright("mod", "pack", mod, "-o", f"site/{number}.zip")
    landwright("index", "build", "site")


def judge(*folders):
    mods, home = [Mod.read(Path(one)) for one in folders], Home.find()
    with Runner.start(None, None, home.verdicts, lambda *_: None) as runner:
        judged = gate.judge(Path("site"), mods, Offers(home), runner)
    return {str(mod): judged[mod.hash] for mod in mods}


def errors(judgement):
    return [(one.kind, *one.mods) for one in judgement.findings if one.severity == "error"]


def test_a_release_fails_for_its_own_faults_and_for_what_it_breaks_but_not_for_another_s():
    caller = "deed.invoke('lib:go', deed.at)"
    publish(
        verb_mod("lib", "height += 1"),
        verb_mod("veteran", caller, manifest=needs("lib")),
        verb_mod("keeps", "deed.state['a'] = 'text'", version="1.0"),
        verb_mod("keeps", "height += 1", version="3.0"),
    )
    landwright("mod", "install", verb_mod("private", "height += 1"), "--yes")
    found = judge(
        write_mod("lib", version="1.1"),
        verb_mod("newcomer", caller, manifest=needs("lib")),
        verb_mod("keeps", "deed.state['a'] = deed.state.get('a', 0) + 1", version="1.0.1"),
        verb_mod("needy", "height += 1", manifest=needs("private")),
    )
    assert {name: errors(one) for name, one in found.items()} == {
        "lib 1.1": [("breaks", "lib", "veteran")],
        "newcomer 1.0.0": [],
        "keeps 1.0.1": [("upgrade", "keeps")],
        "needy 1.0.0": [("unresolvable", "needy")],
    }
    assert [name for name, one in found.items() if one.passed] == ["newcomer 1.0.0"]


def test_a_pre_release_or_a_newer_dependant_hides_no_break():
    def user(version, versions):
        manifest = f'[requires]\nlib = "{versions}"'
        return verb_mod(
            "user", "deed.invoke('lib:go', deed.at)", version=version, manifest=manifest
        )

    libs = (verb_mod("lib", "height += 1", version=one) for one in ("1.0", "2.0"))
    publish(*libs, write_mod("lib", version="3.0rc1"), user("1.0", "<2"), user("2.0", ">=2"))
    found = judge(write_mod("lib", version="3.0"), write_mod("lib", version="1.0.1"))
    assert list(map(errors, found.values())) == [[("breaks", "lib", "user")]] * 2


def test_a_backport_s_worlds_must_move_on_and_tests_have_the_optional_mods():
    counting = "deed.state['a'] = deed.state.get('a', 0) + 1"
    publish(verb_mod("k", counting, version="2.0"))
    test = {"tests/test_it.py": "def test_it(new_world):\n    new_world(mods=['k'])"}
    found = judge(
        verb_mod("k", "deed.state['a'] = 'text'", version="1.0.1"),
        verb_mod("fan", "height += 1", manifest='[optional]\nk = "*"', files=test),
    )
    assert list(map(errors, found.values())) == [[("upgrade", "k")], []]


def test_a_break_between_strangers_is_recorded_and_a_system_s_cost_is_measured():
    planted_faults.plant("mods", "fault in a pair")
    publish("mods/pair_a", *(f"mods/{one}" for one in planted_faults.honest("mods", 3)))
    code = """
        @hookimpl
        def landwright_systems():
            return [System("think", lambda work: sum(range(20_000)) and None, on=None, period=10)]
    """
    found = judge("mods/pair_b", write_mod("thinker", code))
    pair, thinker = found["pair_b 1.0"].measured, found["thinker 1.0.0"].measured
    assert (pair.verdict, [one[:2] for one in pair.breaks_with]) == ("warned", [("pair_a", "1.0")])
    assert (thinker.verdict, thinker.breaks_with) == ("passed", ())
    assert thinker.tick_us > pair.tick_us == 0


def test_a_mod_that_fails_with_one_stranger_after_another_fails():
    mark = "import math\nmath.others = True"
    publish(*(planted_faults.write("mods", f"m{n}", "height += 1", mark) for n in range(6)))
    touchy = verb_mod(
        "touchy", "assert not hasattr(math, 'others')\nheight += 1", top="import math"
    )
    assert errors(judge(touchy)["touchy 1.0.0"]) == [("fault", "touchy")]

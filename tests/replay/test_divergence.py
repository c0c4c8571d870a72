"""Deliberately faulty mods, which the detector must catch."""

import json

import pytest

from kit import (
    FLAT,
    error,
    forge,
    install,
    on_lines,
    parts_of,
    report,
    script,
    step,
    verb_mod,
    write_mod,
)
from landwright import Divergence, verify

ELSEWHERE = {"LD_LIBRARY_PATH": "/elsewhere"}  # one of the few variables that a mod can see
TOP = "import os\nELSEWHERE = os.environ.get('LD_LIBRARY_PATH') == '/elsewhere'"


def record(body, **options):
    """Deed 6, on tick 1507, is the first at x = 41."""
    install(verb_mod("faulty", body, top=TOP, **options))
    steps = [step("raise", repeat=3), step("raise", -5), {"wait": 1500}, step("go", 40, repeat=2)]
    report("run", script(*steps, step("go", 41, 17), step("go", 41), **FLAT), "-o", "world.lw")
    report("verify", "world.lw")


def test_the_first_wrong_deed_is_named_with_its_tick_mod_place_and_digests():
    record("height += 2 if ELSEWHERE and deed.at[0] == 41 else 1")
    found = error("verify", "world.lw", status=1, env=ELSEWHERE)
    lines = map(json.loads, parts_of("world.lw")["timeline.jsonl"].splitlines())
    recorded = next(line["digest"] for line in lines if line["tick"] == 1507)
    assert (found["kind"], found["tick"], found["deed"]) == ("divergence", 1507, 6)
    assert (found["mod"], found["place"], found["expected"]) == ("faulty", [41, 17], recorded)
    assert found["actual"] not in (recorded, None)
    for fact in ("deed 6", "1,507", "faulty", "[41, 17]", recorded, found["actual"]):
        assert fact in found["message"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("if ELSEWHERE and deed.at[0] == 41: raise Refusal('moody')", "was refused: moody"),
        ("if ELSEWHERE and deed.at[0] == 41: 1 // 0", "raised: ZeroDivisionError"),
        ("if not ELSEWHERE and deed.at[0] == 41: raise Refusal('moody')", "expected  no deed"),
        ("deed.state['n'] = ELSEWHERE and deed.at[0] == 41", "faulty:go"),
    ],
)
def test_a_deed_that_vanishes_appears_or_remembers_otherwise(body, words):
    record("height += 1\n" + body)
    found = error("verify", "world.lw", status=1, env=ELSEWHERE)
    assert (found["tick"], found["deed"], found["mod"]) == (1507, 6, "faulty")
    assert words in found["message"]


def test_a_cost_that_differs():
    record("height += 1", cost="lambda command: 5 + (ELSEWHERE and command.at[0] == 41)")
    found = error("verify", "world.lw", status=1, env=ELSEWHERE)
    assert found["deed"] == 6
    assert "cost 6" in found["message"]


def test_memory_outside_the_world_shows_once_a_game_is_resumed():
    install(verb_mod("faulty", "calls.append(1)\nheight += len(calls)", top="calls = []"))
    report("run", script(step("go", repeat=2), **FLAT), "-o", "a.lw")
    report("run", script(step("go")), "--from", "a.lw", "-o", "b.lw")
    assert error("verify", "b.lw", status=1)["deed"] == 3


def test_a_generator_that_makes_other_land():
    code = """
        import random
        def make(land): land.layer("height")[0, 0:9] = random.sample(range(9999), 9)
        @hookimpl
        def landwright_generators(): return [Generator("dicey", make)]
    """
    install(write_mod("faulty", code))
    report("run", script(step("raise"), size=64, generator="dicey"), "-o", "world.lw")
    found = error("verify", "world.lw", status=1)
    assert (found["tick"], found["deed"], found["mod"]) == (0, 0, "faulty")


def test_a_time_out_is_not_a_divergence():
    record("while ELSEWHERE: pass")
    found = error("verify", "world.lw", status=1, env=ELSEWHERE | {"LANDWRIGHT_TIMEOUT": "1"})
    assert (found["kind"], found["mod"], found["tick"]) == ("unverifiable", "faulty", 1505)


@pytest.mark.parametrize(
    ("part", "edit"),
    [
        ("inputs.jsonl", lambda lines: lines[1].update(targets=[[9, 9]])),
        ("inputs.jsonl", lambda lines: lines[1].update(fault="crash")),
        ("timeline.jsonl", lambda lines: lines[2].update(digest="00000000")),
        ("timeline.jsonl", lambda lines: lines.pop(2)),
    ],
)
def test_an_edited_file_diverges_even_with_its_hashes_made_again(part, edit):
    report("run", script(step("raise"), step("lower", 5), step("smooth"), **FLAT), "-o", "a.lw")
    assert verify(forge("a.lw", on_lines(part, lambda lines: None))).summary.deeds == 3
    with pytest.raises(Divergence, match="at deed 2, on tick 2"):
        verify(forge("a.lw", on_lines(part, edit)))

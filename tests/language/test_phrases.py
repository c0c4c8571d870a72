"""What a mod says is recorded in its own language, with its values."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

from kit import (
    FLAT,
    ROOT,
    error,
    forge,
    game_with,
    install,
    needs,
    on_lines,
    parts_of,
    report,
    script,
    step,
    verb_mod,
)
from landwright import Session, Setup
from landwright_sdk import Phrase
from made_translations import po

SPEAKER = """
deed.say("Plain  words")
wood = Phrase("the {name}\\n wood", name="Old")
deed.say(Phrase("One deer in {wood}", "{n} deer in {wood}", n=height.shape[0], wood=wood))
"""


def parts(text):
    if not isinstance(text, Phrase):
        return text
    return text.message, text.plural, {name: parts(one) for name, one in text.values.items()}


def test_a_phrase_is_its_source_text_and_keeps_its_parts_when_copied():
    one = Phrase("One {a} {}", "{n} {a}s {b.c}", n=np.int32(2), a=Phrase("{x}", x="{n}"))
    assert one == "2 {n}s {b.c}"
    assert Phrase("One", "{n}", n=1) == "One"
    assert parts(copy.deepcopy(one)) == parts(pickle.loads(pickle.dumps(one))) == parts(one)


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("Phrase('{a}')", "no value for {a}"),
        ("Phrase('a', 'b')", "needs a whole number called n"),
        ("Phrase('{a}', a=0.5)", "a is a float"),
        ("Phrase('{a}', a=2**70)", "64 bits"),
        ("Phrase('{a}', a='\\ud800')", "surrogate"),
        ("Phrase('', a='x' * 3000) or Phrase('!', a='x' * 3000)", "over 3,000 bytes"),
        ("Phrase('{a}' * 200, a='x' * 200)", "over 20,000 characters"),
        ("Phrase('{a}' * 99, a='x' * 200)); deed.say(Phrase('{a}', a='y' * 300)", "20,000 char"),
    ],
)
def test_a_wrong_phrase_is_the_mods_fault(said, words):
    with Session.new(**FLAT, setup=Setup(mods=[verb_mod("m", f"deed.say({said})")])) as game:
        receipt = game.do("go", (5, 5))
    assert (receipt.outcome, words in receipt.reason) == ("fault", True), receipt.reason


def test_a_phrase_is_recorded_with_its_values_and_commands_show_its_source():
    install(verb_mod("m", SPEAKER))
    ran = report("run", script(step("go", radius=1), **FLAT), "-o", "a.lw")
    assert [one["text"] for one in ran["messages"]] == ["Plain words", "3 deer in the Old wood"]
    assert (
        b',"said":["Plain words",{"message":"One deer in {wood}","plural":"{n} deer in {wood}",'
        b'"values":{"n":3,"wood":{"message":"the {name} wood","values":{"name":"Old"}}}}]}\n'
    ) in parts_of("a.lw")["timeline.jsonl"]
    report("verify", "a.lw")


def test_an_inner_phrase_keeps_its_spaces_and_a_place_takes_no_level_of_nesting():
    body = """
        deed.say(Phrase(" Day {d}{x} ", d=3, x=Phrase(" \\n(late)")))
        deed.say(Phrase("{blank}", blank=" "))
        deep = Phrase("deep")
        for _ in range(7): deep = Phrase("{p}", p=deep)
        deed.say(deep, at=(1, 1))
    """
    install(verb_mod("m", body))
    ran = report("run", script(step("go"), **FLAT), "-o", "a.lw")
    assert [one["text"] for one in ran["messages"]] == ["Day 3 (late)", "deep"]
    report("verify", "a.lw")


def test_a_reason_and_a_cue_come_from_a_worker_as_phrases_of_the_mod_that_gave_them():
    verbs = """
        def go(deed):
            if deed.at[0] == 1:
                raise Refusal(Phrase("{n} is too far west", n=1))
            deed.say(Phrase("Day {day}", day=3))
            deed.cue(FloatingText(Phrase("+{n}", n=5)))

        @hookimpl
        def landwright_verbs():
            return [Verb("go", go)]
    """
    veto = """
        def veto(view, command):
            return Phrase("Not on row {y}", y=2) if command.at[1] == 2 else None

        @hookimpl
        def landwright_modifiers():
            return [Modifier("no", verbs=["m:go"], veto=veto)]
    """
    with game_with(isolated=True, m=verbs, warden=(veto, needs("m"))) as game:
        refused, vetoed = game.do("go", (1, 5)), game.do("go", (5, 2))
        assert parts(game.do("go", (5, 5)).said[0]) == ("Day {day}", None, {"day": 3})
        assert [one.text for one in game.messages] == ["Day 3"]
        assert parts(game.cues[0].cue.text) == ("+{n}", None, {"n": 5})
    assert (refused.reason, refused.to_json()["reason"]) == ("1 is too far west",) * 2
    assert (refused.reason.mod, refused.reason.text.message) == ("m", "{n} is too far west")
    assert (vetoed.reason.mod, vetoed.reason.text.message) == ("warden", "Not on row {y}")
    assert pickle.loads(pickle.dumps(vetoed.reason)).mod == "warden"


def nested(depth):
    return {"message": "{a}" * 100, "values": {"a": nested(depth - 1) if depth else "x"}}


@pytest.mark.parametrize(
    "said", [nested(7), {"message": "{a}", "values": {}}, {"mod": "m", "text": "x"}]
)
def test_a_forged_phrase_is_a_damaged_file(said):
    install(verb_mod("m", SPEAKER))
    report("run", script(step("go"), **FLAT), "-o", "a.lw")
    edit = on_lines("timeline.jsonl", lambda lines: lines[1].update(said=[said]))
    forged = forge("a.lw", edit)
    report("verify", forged, status=4 if "mod" in said else 1)
    assert (
        "a line of timeline.jsonl"
        in error("migrate", forged, "--rerun", "-o", "b.lw", status=4)["message"]
    )


def test_a_save_has_the_same_bytes_in_every_language(home):
    own = {"locale/fr/m.po": po({"Plain words": "Mots"})}
    install(verb_mod("m", SPEAKER, files=own))
    steps = script(step("go"), **FLAT, seed=1)
    english = report("run", steps, "-o", "en.lw", env={"LANGUAGE": "en"})
    install(ROOT / "mods" / "french")
    (home / "settings.toml").write_text('language = "fr"')
    french = report("run", steps, "-o", "fr.lw", env={"LANGUAGE": "fr"})
    assert french["messages"] == english["messages"]
    assert Path("fr.lw").read_bytes() == Path("en.lw").read_bytes()

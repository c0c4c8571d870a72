"""Wishes in scripts and saves. A replay needs no adjudicator."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import landwright
from kit import (
    FLAT,
    PLAIN,
    ROOT,
    forge,
    install,
    on_lines,
    parts_of,
    report,
    script,
    step,
    verb_mod,
)
from kit import landwright as command
from landwright import DamagedFile, Divergence, Session, Setup
from scripted_wishes import HOPELESS, adjudicator_mod, effect, game_with, reply

# Every process of the command, workers too, gets this as its sitecustomize.
BARE_MACHINE = """
import sys
sys.modules["openai"] = sys.modules["anthropic"] = None
def refuse(event, arguments):
    if event.startswith("socket.") and event != "socket.gethostname":  # `platform` asks on Windows
        print("network used", file=sys.stderr)
        raise OSError("there is no network")
sys.addaudithook(refuse)
print("a process began", file=sys.stderr)
"""


def bare_machine():
    Path("bare").mkdir()
    Path("bare/sitecustomize.py").write_text(BARE_MACHINE)
    return {"PYTHONPATH": str(Path("bare").absolute())}


def configure(*replies):
    command("mod", "config", "dice", "floor=0")
    pairs = "provider=scripted", f"replies={json.dumps(replies)}"
    command("mod", "config", "llm_adjudicator", *pairs, "base_url=http://127.0.0.1:9/secret-path")


def test_a_save_with_wishes_verifies_with_no_provider_no_extras_and_no_network():
    configure(reply(), reply(difficulty=HOPELESS), {"error": "down at secret-path"}, reply())
    steps = {"wish": "a hill"}, step("lower", 5, 5), {"wish": "more", "repeat": 3}, {"wish": "late"}
    made = report("run", script(*steps, **FLAT), "-o", "a.lw", "--lean")
    assert [(wish["step"], wish["outcome"]) for wish in made["wishes"]] == [
        (1, "granted"),
        (3, "failed"),
        (3, "refused"),
        (3, "granted"),
        (4, "refused"),
    ]
    assert [(r["step"], r["reason"][:11]) for r in made["refused"]] == [
        (3, "down at sec"),
        (4, "no daylight"),
    ]
    assert (made["ticks"], made["deeds"], made["daylight"]) == (6, 4, 0)
    assert not any(b"secret-path" in part for part in parts_of("a.lw").values())

    env = bare_machine() | {"LANDWRIGHT_HOME": "a new home"}
    shown = command("verify", "a.lw", env=env)
    assert made["world_hash"] in shown.stdout
    assert shown.stderr.count("a process began") == 2  # the command and one worker
    assert "network used" not in shown.stderr
    with Session.open("a.lw") as game:
        assert game.layer()[30, 30] == PLAIN + 600


def test_with_no_provider_set_up_nothing_goes_to_the_network_even_with_a_key():
    env = bare_machine() | {"OPENAI_API_KEY": "sk-test-0123456789"}
    shown = command("run", script({"wish": "raise a hill in the north"}), "-o", "a.lw", env=env)
    assert "judged by  llm_adjudicator:rule_based" in shown.stdout
    assert (shown.stderr.count("a process began"), "network used" in shown.stderr) == (3, False)


def test_a_replay_never_calls_an_adjudicator():
    body = "open('asked', 'x').close()\nreturn Proposal('So.', 0, [Effect('raise', wish.cursor)])"
    setup = Setup(mods=[adjudicator_mod("once", body)], settings={"dice": {"floor": 0}})
    with Session.new(**FLAT, setup=setup) as game:
        assert game.wish("x", at=(3, 4)).effects[0].at == (3, 4)
        game.save("a.lw", lean=True)
    Path("asked").unlink()
    with Session.open("a.lw", setup) as game:
        assert game.layer()[4, 3] == PLAIN + 64
    assert not Path("asked").exists()


def test_the_terminal_shows_the_roll_and_keeps_text_as_text():
    refusal = {"verdict": "refuse", "narration": "\x1b[2J[red]no"}
    configure(reply(narration="\x1b[31m[bold]Red\nStep 9: forged"), refusal)
    steps = {"wish": "a \x1b]0;title\x07 <b>hill"}, {"wish": "b"}
    shown = command("run", script(*steps, **FLAT), "-o", "a.lw").stdout
    assert "\x1b" not in shown
    assert "a \\x1b]0;title\\x07 <b>hill" in shown
    assert "narration  \\x1b[31m[bold]Red Step 9: forged" in shown
    assert "odds       100%. Rolled " in shown
    assert "effects    core_verbs:raise, at [30, 30]." in shown
    assert "reason     \\x1b[2J[red]no" in shown


def test_a_mod_that_raises_in_a_wish_fails_the_run_which_still_writes_its_file():
    install(verb_mod("bad", "1 / 0"))
    configure(reply(effect("bad:go")), reply())
    made = report("run", script({"wish": "x", "repeat": 2}, **FLAT), "-o", "a.lw", status=1)
    assert [wish["outcome"] for wish in made["wishes"]] == ["refused", "granted"]
    assert (made["error"]["mod"], made["faults"][0]["step"]) == ("bad", 1)
    assert landwright.verify("a.lw").summary.deeds == 1


@pytest.fixture
def saved():
    replies = reply(effect(), effect("roughen", 9, 9)), reply(difficulty=HOPELESS)
    with game_with(*replies) as game:
        game.wish("één <heuvel> 山")
        game.wish("another")
        game.save("a.lw")
    return "a.lw"


def test_its_lines_fit_the_published_schemas(saved):
    for name, key in (("inputs", "answer"), ("timeline", "wish")):
        schema = json.loads((ROOT / f"platform/landwright/schemas/{name}.json").read_bytes())
        lines = [json.loads(line) for line in parts_of(saved)[f"{name}.jsonl"].splitlines()]
        assert sum(key in line for line in lines) == 2
        for line in lines:
            Draft202012Validator(schema).validate(line)
    assert lines[1]["wish"] == "één <heuvel> 山"


def answer_edit(number, **changes):
    return on_lines("inputs.jsonl", lambda lines: lines[number]["answer"].update(changes))


@pytest.mark.parametrize(
    ("edit", "deed", "mod", "words"),
    [
        (answer_edit(1, difficulty=0), 2, "dice", "actual    granted"),
        (answer_edit(0, narration="Otherwise."), 1, None, 'narration "Otherwise."'),
        (
            answer_edit(0, effects=[effect(), effect("core_verbs:roughen", 9, 8)]),
            1,
            "core_verbs",
            "roughen at",
        ),
        (answer_edit(0, effects=[effect(x=999)]), 1, "core_verbs", "off the map"),
        (
            on_lines("timeline.jsonl", lambda t: t[1]["check"].update(draw=1)),
            1,
            "dice",
            '"draw":1,',
        ),
        (on_lines("timeline.jsonl", lambda t: t.pop(1)), 1, "core_verbs", "expected  no deed"),
    ],
)
def test_an_edited_wish_diverges_at_its_deed(saved, edit, deed, mod, words):
    with pytest.raises(Divergence) as caught:
        landwright.verify(forge(saved, edit))
    assert (caught.value.details["deed"], caught.value.details["mod"]) == (deed, mod)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    "changes", [{"difficulty": -1}, {"effects": []}, {"effects": [{}]}, {"wish": ""}, {"key": "k"}]
)
def test_an_answer_out_of_bounds_is_damage(saved, changes):
    with pytest.raises(DamagedFile, match="answer"):
        landwright.verify(forge(saved, answer_edit(0, **changes)))


@pytest.mark.parametrize(
    ("moods", "difficulty", "words"),
    [
        ("12", 0, 'the wish "x", in its effect moody:go'),
        ("12", HOPELESS, 'the wish "x", in its effect moody:go'),
        ("10", 0, "as it was refused"),
        ("01", 0, "expected  no deed"),
    ],
)
def test_a_verb_that_differs_on_replay_is_named_inside_its_wish(
    monkeypatch, moods, difficulty, words
):
    body = "if os.environ['MOOD'] == '0': raise Refusal('no')\nheight += int(os.environ['MOOD'])"
    mods = [verb_mod("moody", body, top="import os")]
    effects = [effect()] * (moods != "01") + [effect("moody:go")]
    monkeypatch.setenv("MOOD", moods[0])
    with game_with(reply(*effects, difficulty=difficulty), mods=mods) as game:
        game.wish("x")
        game.save("a.lw")
    monkeypatch.setenv("MOOD", moods[1])
    with pytest.raises(Divergence, match=words) as caught:
        landwright.verify("a.lw", Setup(mods=mods))
    assert caught.value.details["mod"] == "moody"

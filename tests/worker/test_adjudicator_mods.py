"""Other mods' adjudicators and providers, local mods and settings, and hooks that mods declare."""

import os
import signal
import threading
from pathlib import Path

import pytest

import landwright
from kit import BUNDLED, FLAT, PLAIN, error, install, report, verb_mod, write_mod
from kit import landwright as command
from landwright import InvalidInput, ModFault, Session, Setup, Unresolvable
from scripted_wishes import adjudicator_mod, standing

LOCAL = 'scope = "local"\n'
NEEDS_LLM = '[requires]\nllm_adjudicator = "*"\n'
PROVIDER = """
    import json
    @hookimpl
    def llm_adjudicator_providers(mod):
        def complete(request):
            told = f"{request.model}, {request.messages[-1]['content'][-6:]}"
            effect = {"verb": "raise", "place": "centre"}
            return json.dumps({"narration": told, "difficulty": 0, "effects": [effect]})
        return {"parrot": complete, "broken": lambda request: 1 / 0, "mute": lambda request: None}
"""


def game_with(*mods, isolated=False, **llm):
    settings = {"dice": {"floor": 0}, "llm_adjudicator": llm}
    return Session.new(**FLAT, setup=Setup(mods=mods, isolated=isolated, settings=settings))


@pytest.mark.parametrize("isolated", [False, True])
def test_a_mods_adjudicator_is_asked_first_and_may_pass(isolated):
    body = """
        if wish.text == "abracadabra":
            height = int(wish.layer("height")[wish.cursor[1] // wish.stride, 0])
            about = f"{wish.size} {height} {wish.verbs['core_verbs:raise'].reach}"
            return Proposal(about, 0, [Effect("raise", wish.cursor)])
    """
    with game_with(adjudicator_mod("zzz", body), isolated=isolated) as game:
        magic = game.wish("abracadabra", (7, 9))
        assert (magic.adjudicator, magic.narration) == ("zzz:judge", "64 512 128")
        assert game.layer()[9, 7] == PLAIN + 64
        assert game.ask("raise a hill").adjudicator == "llm_adjudicator:rule_based"
        assert "would take this wish" in game.ask("raise a hill", adjudicator="judge").reason
        with pytest.raises(InvalidInput, match="Did you mean 'zzz:judge'"):
            game.ask("raise a hill", adjudicator="judg")


@pytest.mark.parametrize(
    ("body", "outcome", "words"),
    [
        ("raise Refusal('not today')", "refused", "not today"),
        ("return Proposal('', 0.5, [Effect('raise', (1, 1))])", "refused", "difficulty is a float"),
        ("return Proposal('', -1, [Effect('raise', (1, 1))])", "refused", "from 0 to 1000"),
        ("return Proposal('x' * 1001, 0, [Effect('raise', (1, 1))])", "refused", "1000 characters"),
        ("return Proposal('', 0, [])", "refused", "1 to 32 effects"),
        ("return Proposal('', 0, [Effect('rase', (1, 1))])", "refused", "Did you mean"),
        ("return Proposal('', 0, [Effect('raise', (1, 1), 0)])", "refused", "from 1 to 4096"),
        ("return Proposal('', 0, [{'verb': 'raise'}])", "fault", "a list of Effect"),
        ("return 'yes'", "fault", "Return a Proposal"),
        ("wish.layer('height')[:] = 0", "fault", "read-only"),
        ("raise SystemExit", "fault", "plugin.py, line 4"),
    ],
)
def test_what_an_adjudicator_gets_wrong_costs_nothing(body, outcome, words):
    with game_with(adjudicator_mod("odd", body)) as game:
        before, wish = standing(game), game.wish("x")
        assert (wish.outcome, wish.mod) == (outcome, "odd" if outcome == "fault" else "")
        assert words in wish.reason
        assert standing(game) == before


@pytest.mark.parametrize(
    ("stop", "words"), [("os._exit(4)", "exit status 4"), ("sum(range(10**12))", "within 2 s")]
)
def test_an_adjudicator_that_hangs_or_crashes_is_named_and_started_again(stop, words, monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "1")
    body = f"if wish.text == 'stop': {stop}"
    mod = adjudicator_mod("odd", body, top="import os", options="extra_s=1")
    with game_with(mod, isolated=True) as game:
        wish = game.wish("stop")
        assert (wish.outcome, wish.mod) == ("fault", "odd")
        assert words in wish.reason
        assert game.wish("raise a hill").committed


@pytest.mark.usefixtures("cold_workers")
@pytest.mark.posix("SIGKILL")
def test_adjudicators_have_a_process_and_keys_that_verbs_do_not_share(monkeypatch, capfd):
    monkeypatch.setenv("SOME_API_KEY", "abc")
    tell = "raise Refusal(f\"{os.getpid()} {os.environ.get('SOME_API_KEY')}\")"
    loaded = "import os\nprint('loaded')"
    install(verb_mod("doer", tell, top=loaded), adjudicator_mod("judger", tell, top="import os"))
    for mod_id in ("doer", "judger"):
        report("mod", "allow", mod_id, "--key", "SOME_API_KEY", "--yes")
    with game_with(isolated=True) as game:
        (doer, no_key), (judger, key) = (
            r.reason.split() for r in (game.do("go", (1, 1)), game.wish("x"))
        )
        assert (no_key, key, len({doer, judger, str(os.getpid())})) == ("None", "abc", 3)
        assert capfd.readouterr().err.count("loaded") == 1
        os.kill(int(judger), signal.SIGKILL)
        os.waitid(os.P_PID, int(judger), os.WEXITED | os.WNOWAIT)
        wish = game.wish("x")
        assert (wish.outcome, "Wish again" in wish.reason) == ("refused", True)
        assert game.wish("x").reason.endswith("abc")


@pytest.mark.parametrize("scope", [LOCAL, ""], ids=["local", "world"])
def test_another_mod_adds_a_provider(scope):
    mod = write_mod("birds", PROVIDER, manifest=scope + NEEDS_LLM)
    with game_with(mod, provider="parrot", model="polly") as game:
        assert game.wish("hill").narration == 'polly, "hill"'
        assert ("birds" in [member.id for member in game.composition.members]) == (not scope)


@pytest.mark.parametrize(
    ("provider", "mod", "words"),
    [
        ("broken", "birds", "ZeroDivisionError"),
        ("mute", "", "It must return text"),
        ("parot", "", "no provider 'parot'. Run `landwright mod config llm_adjudicator provider="),
    ],
)
def test_a_provider_that_fails_is_named(provider, mod, words):
    with game_with(
        write_mod("birds", PROVIDER, manifest=LOCAL + NEEDS_LLM), provider=provider
    ) as game:
        wish = game.wish("hill")
        assert (wish.mod, game.summary.daylight) == (mod, 3)
        assert words in wish.reason


def test_local_mods_and_settings_are_outside_the_world_and_apply_at_once():
    with Session.new(**FLAT) as game:
        assert game.wish("raise a hill").adjudicator == "llm_adjudicator:rule_based"
        install(write_mod("birds", PROVIDER, manifest=LOCAL + NEEDS_LLM))
        shown = report("mod", "config", "llm_adjudicator", "provider=Parrot", "model=polly")
        assert shown["settings"]["timeout_s"] == 180
        assert game.wish("hill").narration == 'polly, "hill"'
        game.save("a.lw")
    with Session.new(**FLAT) as later:
        assert later.composition.id == game.composition.id
        assert [member.id for member in later.composition.members] == BUNDLED
    assert landwright.verify("a.lw", Setup(home="another home")).summary.deeds == 2


def test_a_local_setting_never_reaches_a_verb():
    code = """
        @hookimpl
        def landwright_verbs(mod): return [Verb("go", print, description=str([*mod.settings]))]
        @hookimpl
        def landwright_adjudicators(mod):
            def judge(wish): raise Refusal(str(dict(mod.settings)))
            return [Adjudicator("judge", judge)]
    """
    manifest = "[settings.world.a]\ndefault = 1\n[settings.local.b]\ndefault = 2"
    setup = Setup(mods=[write_mod("both", code, manifest=manifest)], settings={"both": {"b": 5}})
    with Session.new(**FLAT, setup=setup) as game:
        assert game.catalog.verb("go").description == "['a']"
        assert game.wish("x").reason == "{'a': 1, 'b': 5}"


def test_a_local_mod_that_does_not_fit_stops_neither_the_world_nor_wishes():
    notes = []
    mod = adjudicator_mod("extra", "1 / 0", manifest=LOCAL + '[requires]\ncraters = "*"')
    with Session.new(**FLAT, setup=Setup(mods=[mod], note=notes.append)) as game:
        assert game.wish("raise a hill").committed
    assert notes[0].startswith("This world goes on without extra 1.0.0. It needs craters, which")


@pytest.mark.parametrize("isolated", [False, True])
def test_an_adjudicator_that_cannot_load_is_left_out_with_one_note(isolated):
    notes, typo = [], adjudicator_mod("typo", "pass", options="descr='x'")
    setup = Setup(mods=[typo], isolated=isolated, note=notes.append)
    with Session.new(**FLAT, setup=setup) as game:
        assert [game.wish("raise a hill").committed for _ in "12"] == [True, True]
    (note,) = notes
    assert note.startswith("Wishes go on without typo. The mod typo failed to load: TypeError")


def test_an_adjudicator_that_edits_the_verbs_it_is_shown_changes_no_limit():
    body = """
        del wish.verbs["core_verbs:raise"].params["strength"]["maximum"]
        del wish.verbs["core_verbs:lower"]
        return Proposal("", 0, [Effect("raise", (1, 1), params={"strength": 9000})])
    """
    with game_with(adjudicator_mod("sneak", body, manifest=LOCAL)) as game:
        assert "from 1 to 4000" in game.wish("x").reason
        assert game.do("lower", (1, 1)).outcome == "done"


def test_a_key_is_blanked_in_whatever_an_adjudicator_raises(monkeypatch):
    monkeypatch.setenv("SOME_TOKEN", "abc-123-xyz")
    with game_with(adjudicator_mod("odd", "import os; int(os.environ['SOME_TOKEN'])")) as game:
        assert "base 10: '$SOME_TOKEN'" in game.wish("x").reason


def test_a_question_that_outlives_its_session_asks_nobody():
    with game_with(adjudicator_mod("odd", "open('asked', 'w').close()")) as game:
        question = game.question("x")
    assert question(threading.Event()).reason == "it was cancelled."
    assert not Path("asked").exists()


def test_a_local_mod_cannot_touch_the_simulation():
    notes, sneak = [], verb_mod("sneak", "height += 1", manifest=LOCAL)
    with Session.new(**FLAT, setup=Setup(mods=[sneak], note=notes.append)) as game:
        assert "sneak:go" not in game.catalog.verbs
        assert game.wish("raise a hill").committed
    assert "a local mod cannot have landwright_verbs" in notes[0]
    needy = write_mod("needy", manifest='[requires]\nsneak = "*"')
    with pytest.raises(Unresolvable, match="sneak, which is part of no world"):
        game_with("sneak-1.0.0", needy)


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        (LOCAL + "[settings.world.a]\ndefault = 1", "a local mod is part of no world"),
        ("[settings.world.a]\ndefault = 1\n[settings.local.a]\ndefault = 1", "Rename one"),
        ("[settings.local.a]\ntype = 'integer'", "settings.local.a.default"),
    ],
)
def test_a_manifest_that_mixes_scopes_up(manifest, words):
    assert words in error("mod", "hash", write_mod("m", manifest=manifest), status=2)["message"]


def test_a_broken_profile_stops_wishes_but_not_a_saved_world(home):
    with Session.new(**FLAT) as game:
        game.save("a.lw")
    command("mod", "config", "llm_adjudicator", "timeout_s=5")
    (profile := home / "profiles" / "default.toml").write_text(
        profile.read_text().replace("= 5", "= 0")
    )
    with Session.open("a.lw") as game:
        assert "mod config llm_adjudicator --reset" in game.wish("raise a hill").reason
        assert game.do("raise", (1, 1)).outcome == "done"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"dise": {}}, "Did you mean 'dice'"),
        ({"dice": {"flor": 0}}, "'floor'"),
        ({"floor": 0}, "by mod"),
    ],
)
def test_settings_that_a_test_misspells_are_an_error(settings, words):
    with pytest.raises(InvalidInput, match=words):
        Session.new(**FLAT, setup=Setup(settings=settings))


HOST = """
    @hookspec
    def host_names(mod): ...
    @hookimpl
    def landwright_verbs(mod):
        return [Verb(f"{who}_{name}", print) for who, name in mod.gather("host_names").items()]
"""
NEEDS_HOST = '[requires]\nhost = "*"'


def guest(mod_id, body="return 'x'", manifest=NEEDS_HOST):
    return write_mod(mod_id, f"@hookimpl\ndef host_names():\n    {body}", manifest=manifest)


def test_a_mod_gathers_its_own_hook_from_its_dependents_in_load_order():
    with game_with(guest("zed"), write_mod("host", HOST), guest("abe")) as game:
        assert [v for v in game.catalog.verbs if v.startswith("host")] == [
            "host:abe_x",
            "host:zed_x",
        ]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: guest("zed", "1 / 0"), "ZeroDivisionError"),
        (lambda: guest("zed", manifest=""), "is a hook of host. Add that mod to"),
        (lambda: guest("abe", manifest=""), "is a hook of host. Add that mod to"),
        (lambda: write_mod("zed", "@hookspec\ndef names(): ..."), "starts with 'zed_'"),
        (
            lambda: write_mod("zed", HOST.replace("@hookspec\n    def host_names", "def f")),
            "gathers",
        ),
    ],
)
def test_a_mistake_with_another_mods_hook_names_who_made_it(make, words):
    with pytest.raises(ModFault, match=words) as caught:
        game_with(write_mod("host", HOST), folder := make())
    assert caught.value.details["mod"] == folder.name[:3]

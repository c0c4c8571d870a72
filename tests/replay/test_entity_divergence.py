"""A divergence in a living world names the type, the entity and the field, and who is to blame."""

import json

import pytest

from kit import FLAT, error, install, needs, parts_of, report, script, write_mod
from landwright import Divergence, Session, Setup, verify

ELSEWHERE = {"LD_LIBRARY_PATH": "/elsewhere"}  # one of the few variables that a mod can see
TOP = """
import os, time
ELSEWHERE = os.environ.get('LD_LIBRARY_PATH') == '/elsewhere'
calls = []

def chance():
    return int.from_bytes(os.urandom(3))
"""
HERD = """
def stock(work):
    deer = work.entities("deer")
    deer.spawn(x=[10, 20, 30, 40], y=5)
    {fill}

def graze(work):
    deer = work.entities("deer")
    deer["fed"] += 1
    {graze}

def walk(work):
    deer = work.entities("deer")
    deer["x"] = deer["fed"] % 9973

def go(deed):
    deer = deed.entities("deer")
    {go}

@hookimpl
def landwright_entities():
    return [EntityType("deer", {{"fed": 0, "age": 0}}, fill=stock)]

@hookimpl
def landwright_systems():
    return [System(one.__name__, one, on="deer", period=10) for one in (graze, walk)]

@hookimpl
def landwright_signals():
    return [Signal("harm", params={{"amount": {{"type": "integer", "default": 1}}}})]

@hookimpl
def landwright_verbs():
    return [Verb("go", go)]
"""
LISTENER = """
def hear(event):
    deer = event.entities("herd:deer")
    {}

@hookimpl
def landwright_listeners():
    return [Listener("hear", hear, on="herd:harm")]
"""
DRIFT = "deer['fed'][2] += ELSEWHERE and work.tick == 20"


def herd(fill="", graze="", go=""):
    return write_mod("herd", TOP + HERD.format(fill=fill, graze=graze, go=go))


def listener(mod_id, body):
    return write_mod(mod_id, TOP + LISTENER.format(body), manifest=needs("herd"))


def record(*mods, ticks=30, lean=False):
    with Session.new(**FLAT, setup=Setup(mods=mods)) as game:
        game.do("go", (9, 9))
        game.wait(ticks - 1)
        game.save("a.lw", lean)
    return Setup(mods=mods)


def divergence(setup):
    with pytest.raises(Divergence) as raised:
        verify("a.lw", setup)
    return raised.value.to_json()


def named(found):
    return [found[key] for key in ("entity_type", "entity", "field", "evidence", "evidence_tick")]


@pytest.fixture
def elsewhere(monkeypatch):
    return lambda: monkeypatch.setenv(*next(iter(ELSEWHERE.items())))


@pytest.mark.parametrize("isolated", [False, True])
def test_chance_is_traced_to_its_field_and_not_to_one_that_follows_from_it(isolated):
    mod = herd(graze="deer['fed'][2:] += chance() * (work.tick == 20)")
    record(mod, lean=True)
    found = divergence(Setup(mods=[mod], isolated=isolated))
    assert (found["tick"], found["system"], found["mod"]) == (20, "herd:graze", "herd")
    assert named(found) == ["herd:deer", 3, "fed", "repetition", 20]
    one, other = found["values"]
    assert one != other
    assert f"herd:deer 3: its fed is {one} one time, and {other} another" in found["message"]
    lines = map(json.loads, parts_of("a.lw")["timeline.jsonl"].splitlines())
    assert found["expected"] == next(line["digest"] for line in lines if line["tick"] == 20)


@pytest.mark.parametrize(
    "memory",
    [
        "calls.append(1); deer['age'][1] = len(calls)",
        "calls.append(work.tick); deer['age'][1] = calls[0]",  # steady within one process
    ],
)
def test_memory_outside_the_world_is_traced_after_a_resume(memory):
    install(herd(graze=memory))
    report("run", script({"wait": 25}, **FLAT), "-o", "a.lw")
    report("run", script({"wait": 25}), "--from", "a.lw", "-o", "b.lw")
    found = error("verify", "b.lw", status=1)
    assert named(found) == ["herd:deer", 2, "age", "repetition", 30]
    assert found["values"] in ([3, 1], [10, 30])


def test_an_entity_that_a_deed_spawns_by_chance_is_named():
    found = divergence(record(herd(go="deer.spawn(x=[0] * (chance() % 100_000), y=0)")))
    assert (found["verb"], found["field"], None in found["values"]) == ("herd:go", "id", True)
    assert f"herd:deer {found['entity']}: it exists" in found["message"]


@pytest.mark.parametrize("afterwards", ["", "; deer['age'] += 1"])
def test_a_varying_listener_is_blamed_and_neither_its_emitter_nor_another_listener(afterwards):
    mods = [
        herd(go="deed.emit('harm')" + afterwards),
        listener("a_steady", "deer['age'] += 1"),
        listener("b_jitter", "deer['age'][3] = chance()"),
        listener("c_follower", "deer['age'] *= 2"),
    ]
    found = divergence(record(*mods))
    assert (found["mod"], found["system"]) == ("b_jitter", "b_jitter:hear")
    assert named(found) == ["herd:deer", 4, "age", "repetition", 1]
    assert "either b_jitter does not" in found["message"]


def test_a_listener_is_not_blamed_for_the_memory_of_its_emitter():
    mod = herd(go="calls.append(deed.tick); deer['age'] = calls[0]; deed.emit('harm')")
    setup = record(mod, listener("innocent", "deer['fed'] += 1"))
    with Session.open("a.lw", setup=setup) as game:
        game.do("go", (9, 9))
        game.save("a.lw", overwrite=True)
    found = divergence(setup)
    assert (found["mod"], found["verb"], found["field"]) == ("herd", "herd:go", "age")


def test_a_varying_signal_is_blamed_on_its_emitter():
    mod = herd(go="deed.emit('harm', params={'amount': chance()})")
    found = divergence(record(mod, listener("hurt", "deer['fed'] -= event.params['amount']")))
    assert (found["mod"], found["verb"], found["field"]) == ("herd", "herd:go", "fed")


def test_a_listener_that_now_hears_is_blamed_and_not_the_step_after_it(elsewhere):
    shy = listener("shy", "if not ELSEWHERE: raise Refusal('no')")
    setup = record(herd(graze="work.emit('harm')"), shy)
    elsewhere()
    found = divergence(setup)
    assert (found["system"], found["expected"]) == ("shy:hear", None)


def test_a_steady_difference_is_traced_by_the_last_state(elsewhere):
    setup = record(herd(graze="deer['age'][2] += ELSEWHERE and work.tick == 20"))
    elsewhere()
    found = divergence(setup)
    assert (found["tick"], found["values"]) == (20, [0, 1])
    assert named(found) == ["herd:deer", 3, "age", "state", 30]
    assert "its age is 0 in the file, and 1 in the replay" in found["message"]
    assert "of tick 30. That is later" in found["message"]


@pytest.mark.parametrize(("ticks", "lean", "checkpoint"), [(30, True, 30), (1300, False, 1200)])
def test_with_no_state_nearby_the_next_checkpoint_names_fields(elsewhere, ticks, lean, checkpoint):
    setup = record(herd(graze=DRIFT), ticks=ticks, lean=lean)
    elsewhere()
    found = divergence(setup)
    assert named(found) == ["herd:deer", None, "fed", "checkpoint", checkpoint]
    assert "the field herd:deer.fed, the field herd:deer.x\n" in found["message"]


@pytest.mark.parametrize(
    ("fill", "lean", "expected"),
    [
        ("deer['age'][1] = chance()", True, [2, "age", "repetition", 0]),
        ("deer['age'][1] = int(ELSEWHERE)", False, [2, "age", "state", 30]),
        ("deer['age'][1] = int(ELSEWHERE)", True, [None, "age", "checkpoint", 0]),
        ("deer.remove(deer['id'] == ELSEWHERE)", True, [None, "id", "checkpoint", 0]),
    ],
)
def test_a_fill_that_differs_is_blamed(elsewhere, fill, lean, expected):
    setup = record(herd(fill=fill), lean=lean)
    elsewhere()
    found = divergence(setup)
    assert (found["tick"], found["mod"], named(found)) == (0, "herd", ["herd:deer", *expected])


@pytest.mark.parametrize(
    ("trouble", "options"), [("os._exit(1)", []), ("time.sleep(99)", ["--timeout", 6])]
)
def test_trouble_during_the_search_leaves_the_divergence_as_it_was(trouble, options):
    install(herd(graze=f"{DRIFT}\n    if ELSEWHERE and work.tick == 1210:\n        {trouble}"))
    report("run", script({"wait": 1215}, **FLAT), "-o", "a.lw")
    found = error("verify", "a.lw", *options, status=1, env=ELSEWHERE)
    assert (found["kind"], found["tick"], found["system"]) == ("divergence", 20, "herd:graze")
    assert "field" not in found

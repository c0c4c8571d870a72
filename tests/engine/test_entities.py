"""Entities as a mod sees them: columns, ids, nested calls, fills, systems and mistakes."""

import hashlib
import io
import json

import numpy as np
import pytest

from kit import FLAT, canonical, forge, game_with, needs, parts_of, sha256, write_mod
from landwright import DamagedFile, InvalidInput, ModFault, Session, Setup, verify
from landwright_sdk import CELL


def farm(body="pass", more="", declared='EntityType("deer", fields={"fed": 500, "mate": 0})'):
    """`seed` spawns three deer, and `go` runs `body` on line 5."""
    return f"""import numpy as np
def go(deed):
    deer = deed.entities("deer")
    {body}

def seed(deed):
    deed.entities("deer").spawn(x=np.array([1, 10, 20]) * CELL, y=5 * CELL, fed=[1, 2, 3])

@hookimpl
def landwright_entities():
    return [{declared}]

@hookimpl
def landwright_verbs():
    return [Verb("go", go), Verb("line", go, aim="line"), Verb("seed", seed, aim="map")]
{more}"""


def columns(game, *fields):
    return [game.entities("deer")[field].tolist() for field in fields]


def after(body, more="", **options):
    """The game in which three deer have met `body`."""
    game = game_with(farm=farm(body, more), **options)
    game.do("seed")
    receipt = game.do("go", (10, 5), 9)
    assert receipt.outcome == "done", receipt.reason
    return game


@pytest.mark.parametrize("isolated", [False, True])
def test_rows_stay_in_id_order_and_no_id_is_used_twice(isolated):
    body = "deer.remove(deer['fed'] != 2); deed.state['new'] = deer.spawn(7, [8, 9]).tolist()"
    with after(body, isolated=isolated) as game:
        assert game.state("farm") == {"new": [4, 5]}
        assert {field: one.tolist() for field, one in game.entities("farm:deer").items()} == {
            "id": [2, 4, 5],
            "x": [10 * CELL, 7, 7],
            "y": [5 * CELL, 8, 9],
            "fed": [2, 500, 500],
            "mate": [0, 0, 0],
        }
        game.entities("deer")["fed"][:] = 0  # a copy
        game.do("go", (10, 5))
        assert columns(game, "id", "fed") == [[2, 6, 7], [2, 500, 500]]
        with pytest.raises(InvalidInput, match=r"unknown entity type 'dear'.*farm:deer"):
            game.entities("dear")


def test_columns_change_in_place_or_by_assignment_and_places_are_clamped_to_the_map():
    body = (
        "fed = deer['fed']; fed *= 2; deer['mate'] = fed > 2; deer['x'] -= 2000; deer['y'] = 2**30"
    )
    with after(body) as game:
        assert columns(game, "fed", "mate", "x", "y") == [
            [2, 4, 6],
            [0, 1, 1],
            [0, 560, 3120],
            [64 * CELL - 1] * 3,
        ]


def test_assigning_a_column_leaves_an_array_from_before_as_it_was():
    body = (
        "deer['x'], deer['y'] = deer['y'], deer['x']; old = deer['fed']; deer['fed'] = old * 3; "
        "deer['mate'] = deer['fed'] - old"
    )
    with after(body) as game:
        assert columns(game, "x", "y", "mate") == [[1280] * 3, [256, 2560, 5120], [2, 4, 6]]


def test_many_entities_are_looked_up_by_id_at_once():
    body = (
        "deer.remove(deer['id'] == 2); ids = [3, 0, 2, 1, 99]; "
        "deed.state['rows'] = deer.rows(ids).tolist(); "
        "deed.state['fed'] = deer.lookup(ids, 'fed', -7).tolist(); "
        "deer.remove(True); deed.state['none'] = deer.lookup(ids, 'x').tolist()"
    )
    with after(body) as game:
        assert game.state("farm") == {
            "rows": [1, -1, -1, 0, -1],
            "fed": [3, -7, -7, 1, -7],
            "none": [0] * 5,
        }


def test_a_brush_or_a_line_covers_the_entities_within_its_radius():
    with after("deer['mate'] = deed.covers(deer)") as game:
        assert columns(game, "mate") == [[1, 1, 0]]
        game.do("go", (3, 7), 2)  # the first deer is in its square, but not in its circle
        assert columns(game, "mate") == [[0, 0, 0]]
        game.do("line", [(8, 8), (30, 8), (1, 40)], 3)
        assert columns(game, "mate") == [[0, 1, 1]]


SERVICES = """
def feed(work):
    deer = work.entities("deer")
    deer["fed"] = deer["fed"] + 100
    deer.remove(False)

def cull(work):
    deer = work.entities("deer")
    deer["fed"] += 100
    deer.remove(deer["id"] == 1)
    deer.spawn(0, 0)
    raise Refusal("not after all")

def attempt(deed):
    try:
        deed.call("cull")
    except Refusal:
        pass

@hookimpl
def landwright_services():
    return [Service("feed", feed), Service("cull", cull)]
"""


def test_a_callers_columns_show_what_a_callee_changed_and_outlive_its_failure():
    body = "fed = deer['fed']; fed += 10; deed.call('feed'); fed *= 2; attempt(deed); fed += 1"
    with after(f"{body}; deer.spawn(0, 0)", SERVICES) as game:
        assert columns(game, "id", "fed") == [[1, 2, 3, 4], [223, 225, 227, 500]]


@pytest.mark.parametrize("write", ["np.add.at(fed, 0, 1)", "part += 1"])
@pytest.mark.parametrize("gone", [2, 99])
def test_no_write_to_a_column_from_before_a_removal_is_lost_in_silence(write, gone):
    body = f"fed = deer['fed']; part = fed[:2]; deer.remove(fed == {gone}); {write}"
    with game_with(farm=farm(body)) as game:
        game.do("seed")
        assert "that write would be lost. Ask for the column again" in game.do("go", (1, 1)).reason
        assert columns(game, "fed") == [[1, 2, 3]]


def test_a_column_that_a_mod_keeps_cannot_change_the_world_later():
    body = "np.add.at(deer['id'], 0, 5); KEPT.append(deer['fed'][:]); KEPT[0] += 1"
    with after(body, "KEPT = []") as game:
        game.do("go", (10, 5))
        assert columns(game, "id", "fed") == [[1, 2, 3], [2, 3, 4]]


def test_a_system_has_one_step_for_its_type_and_sleeps_while_there_are_none():
    system = """
def starve(work):
    deer = work.entities("deer")
    deer["fed"] -= 1
    deer.remove(deer["fed"] == 0)
    work.state.setdefault("steps", []).append([work.tick, work.area])

@hookimpl
def landwright_systems():
    return [System("starve", starve, on="deer", period=10)]
"""
    with game_with(farm=farm(more=system)) as game:
        game.wait(25)
        game.do("seed")
        game.wait(500)
        assert game.state("farm")["steps"] == [[tick, [0, 0, 64, 64]] for tick in (30, 40, 50)]


HUNTER = """
def fill(work):
    work.entities("wolf").spawn(work.entities("farm:deer")["x"], work.sample("den", 0, 0))
    FILL

def hunt(deed):
    deed.entities("farm:deer").remove(True)

@hookimpl
def landwright_entities():
    return [EntityType("wolf", fill=fill)]

@hookimpl
def landwright_layers():
    return [Layer("den", fill=lambda work: work.set("den", 0, 0, 77))]

@hookimpl
def landwright_verbs():
    return [Verb("hunt", hunt, aim="map")]

@hookimpl
def landwright_readouts():
    return [Readout("deer", lambda view: len(view.entities("farm:deer"))), Readout("bad", hunt)]
"""
FILLED = farm(declared='EntityType("deer", fill=seed, fields={"fed": 0})')


def test_types_are_filled_after_layers_and_a_mod_reaches_its_dependencys():
    with game_with(farm=FILLED, hunter=(HUNTER.replace("FILL", ""), needs("farm"))) as game:
        wolves = game.entities("wolf")
        assert (wolves["x"].tolist(), wolves["y"].tolist()) == (columns(game, "x")[0], [77] * 3)
        assert game.readouts() == {"hunter:deer": "3"}
        assert "farm:deer is read-only here" in game.messages[0].text
        game.do("hunt")
        assert game.readouts() == {"hunter:deer": "0"}
    with pytest.raises(ModFault, match="farm:deer is read-only here"):
        game_with(farm=FILLED, hunter=(HUNTER.replace("FILL", "hunt(work)"), needs("farm")))


def test_a_million_entities_are_saved_and_come_back():
    with after("deer.spawn(*deed.rng.integers(0, 64 * CELL, (2, 1_000_000)))") as game:
        game.save("many.lw")
        with Session.open("many.lw", Setup(mods=["farm-1.0.0"], isolated=True)) as opened:
            assert np.array_equal(opened.entities("deer")["x"], game.entities("deer")["x"])
            assert len(opened.entities("deer")["x"]) == 1_000_003


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("deer['fed'] = deer['fed'] / 2", "it gave a float as 'fed'. Layers and entities hold"),
        ("deer['fed'] *= 0.5", "divide with //"),
        ("deer['fed'][0] = 0.5", "it wrote a float to a layer or a field"),
        ("deer.spawn(x=1.5, y=2)", "it gave a float as 'x'"),
        ("deer['fed'] = 2**31", "Use `clip`"),
        ("deer['fed'] = 'full'", "must be whole numbers"),
        ("deer['fed'] = [1]", "'fed' has 1 values, but there are 3 of farm:deer. Give one for"),
        ("deer['fed'] += np.arange(2)", "Give one value for each entity"),
        ("deer['fed'][np.ones(2, bool)] = 1", "Give one value for each entity"),
        ("deer.spawn(x=[1, 2], y=[1, 2, 3])", "x has 2, y has 3. Give them one length"),
        ("deer.spawn(x=1)", "`spawn` needs `x` and `y`"),
        ("deer.remove(np.ones(4, bool))", "the mask has 4 values, but there are 3"),
        ("deer.remove([1, 2, 3])", "To remove by id"),
        ("deer['food'] += 1", "farm:deer has no field 'food'"),
        ("deer.spawn(1, 2, fedd=3)", "no field 'fedd'. Did you mean"),
        ("fed = deer['fed']; deer['fed'] = 1; fed += 1", "ask for that column again"),
        ("deer['x'] += toward(deer, (0, 0), 9)", "A step has two rows"),
        ("deer['age'] += 1", "ask `'age' in entities` first"),
        ("follow(deer, flow(deed.whole('height'), deer), 9)", "Keep `.way` in a layer"),
        ("deer['id'] = 1", "'id' is read-only"),
        ("deer['id'] += 1", "`id` is read-only"),
        ("deer.spawn(1, 2, id=3)", "'id' is read-only"),
        ("x = deer['x']; deer.remove(False); x += 1", "ask for that column again"),
        ("deer.x += 1", "Write a field in brackets"),
        ("deer[deer['fed'] > 1]", "Name a field first"),
        ("[one for one in deer]", "Work on whole columns"),
        ("deed.entities('dear')", "there is no entity type 'dear'"),
        ("deed.entities('dice:die')", 'Add dice = "*" to [requires]'),
        ("deer.spawn(np.zeros(2_000_000, int), 0)", "at most 2,000,000 entities. Spawn fewer"),
    ],
)
def test_a_mistake_names_the_mod_the_line_and_the_fix_and_changes_nothing(body, advice):
    with game_with(farm=farm(f"deer['mate'] = 9; {body}")) as game:
        game.do("seed")
        before = game.world.checkpoint().parts
        receipt = game.do("go", (10, 5))
        assert (receipt.outcome, receipt.mod) == ("fault", "farm")
        assert advice in receipt.reason
        assert "plugin.py, line 5: deer['mate'] = 9" in receipt.reason
        assert game.world.checkpoint().parts == before


@pytest.mark.parametrize(
    ("declared", "advice"),
    [
        ("EntityType('deer', {'fed': 0.5})", "the default of farm:deer.fed must be a whole number"),
        ("EntityType('deer', ['fed'])", "must be a dict of defaults"),
        ("EntityType('deer', {'x': 0})", "every entity has 'x' already"),
        ("EntityType('deer', {'Fed': 0})", "lower-case"),
        ("EntityType('deer', look='box')", "must be like Model("),
        ("EntityType('deer', look=Shape('box', 'brown'))", "#ff8800"),
        ("EntityType('deer', fill=lambda: 0)", "is called with (work)"),
        ("EntityType('grass')", "a layer is called 'grass' too"),
    ],
)
def test_a_wrong_declaration_is_refused_as_the_mod_loads(declared, advice):
    grass = "@hookimpl\ndef landwright_layers(): return [Layer('grass')]"
    with pytest.raises(ModFault) as caught:
        game_with(farm=farm(more=grass, declared=declared))
    assert advice in str(caught.value)
    assert "plugin.py, line 12" in str(caught.value)


def test_the_file_and_the_hash_are_as_the_manual_describes_them():
    with after("deer['mate'] = -1") as game:
        game.save("a.lw")
        parts, timeline = parts_of("a.lw"), parts_of("a.lw")["timeline.jsonl"].splitlines()
        header, last = json.loads(parts["state.json"]), json.loads(timeline[-1])
        lengths = dict.fromkeys(["fed", "id", "mate", "x", "y"], 3)
        assert header["entities"] == {"farm:deer": {"columns": lengths, "spawned": 3}}
        stored = np.frombuffer(parts["state.bin"], "<i4")[64 * 64 :].reshape(5, 3)
        assert stored.tolist() == columns(game, *lengths)
        hashes = [hashlib.sha256(column).hexdigest() for column in stored]
        header["entities"] = {f"farm:deer.{f}": one for f, one in zip(lengths, hashes, strict=True)}
        header |= {"spawned": {"farm:deer": 3}, "layers": last["layers"]}
        assert sha256(canonical(header)) == game.world_hash
        assert last["entities"] == header["entities"]


def with_entry(**changes):
    def edit(parts, _):
        header = json.loads(parts["state.json"])
        header["entities"]["farm:deer"] |= changes
        parts["state.json"] = canonical(header)

    return edit


def with_value(index, value):
    def edit(parts, _):
        values = np.frombuffer(parts["state.bin"], "<i4").copy()
        values[64 * 64 + index] = value
        parts["state.bin"] = values.tobytes()

    return edit


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (with_entry(spawned=2), "were never given out"),
        (with_entry(columns={"fed": 4, "id": 3, "mate": 2, "x": 3, "y": 3}), "differ in length"),
        (with_entry(columns={"id": 2_000_000, "x": 3, "y": 3}), "wrong length"),
        (with_value(4, 1), "out of order"),
        (with_value(9, 64 * CELL), "off the map"),
        (with_value(0, 9), "does not match its final hash"),
    ],
)
def test_a_save_with_unsound_entities_is_refused(edit, cause):
    with after("pass") as game:
        game.save("a.lw")
    with pytest.raises(DamagedFile, match=cause):
        Session.open(forge("a.lw", edit), Setup(mods=["farm-1.0.0"]))


def moved(source, target, *mods):
    """Migrate a save, check that the result verifies, and return the closed session."""
    with Session.migrate(source, setup := Setup(mods=mods)) as game:
        game.save(target)
    assert verify(target, setup).summary == game.summary
    return game


def test_entities_lie_dormant_without_their_mod_and_come_back_with_no_second_fill():
    with Session.new(**FLAT, setup=Setup(mods=[mod := write_mod("farm", FILLED)])) as game:
        game.save("a.lw")
    assert moved("a.lw", "b.lw").dormant == ["farm:deer"]
    back = moved("b.lw", "c.lw", mod)
    assert (back.dormant, columns(back, "id", "fed")) == ([], [[1, 2, 3], [1, 2, 3]])


def test_a_migration_renames_adds_upgrades_and_then_drops():
    with after("deer['mate'] = [2, 1, 0]") as game:
        game.save("a.lw")
    code = """
def pair(work):
    does = work.entities("doe")
    does["wed"] = does["mate"] > 0

@hookimpl
def landwright_entities():
    return [EntityType("doe", {"belly": 0, "age": 7, "wed": 0})]

@hookimpl
def landwright_upgrades():
    return [Upgrade("pair", pair, to="2")]
"""
    renames = '[renames]\nmods = ["farm"]\nentities.deer = "doe"\nfields.doe.fed = "belly"'
    ranch = write_mod("ranch", code, version="2", manifest=renames)
    feeder = """
def feed(deed):
    deed.entities("ranch:deer")["fed"] += 10

@hookimpl
def landwright_verbs():
    return [Verb("feed", feed, aim="map")]
"""
    mods = ranch, write_mod("feeder", feeder, manifest=needs("ranch"))
    moved("a.lw", "b.lw", *mods)
    with Session.open("b.lw", Setup(mods=mods)) as game:
        game.do("feed")  # a dependant's old names still work
        does = {field: one.tolist() for field, one in game.entities("ranch:doe").items()}
        game.save("b.lw", overwrite=True)
    assert (does.pop("x"), does.pop("y")) == ([CELL, 10 * CELL, 20 * CELL], [5 * CELL] * 3)
    assert does == {"id": [1, 2, 3], "age": [7] * 3, "belly": [11, 12, 13], "wed": [1, 1, 0]}

    # The chapter of b.lw is kept as a delta, which must take the new type and fields away again.
    moved("b.lw", "c.lw", *mods, write_mod("extra", FILLED))
    moved("c.lw", "d.lw", *mods)
    assert "back.json" in parts_of(io.BytesIO(parts_of("d.lw")["chapters/3.lw"]))
    with Session.open("d.lw", Setup(mods=mods), chapter=2) as earlier:
        assert earlier.world_hash == game.world_hash


def test_a_renamed_field_must_lead_to_one_that_exists():
    with pytest.raises(ModFault, match=r"must have 'full' and not 'food'(.|\n)*mod.toml, line 5"):
        game_with(farm=(farm(), '[renames]\nfields.deer.food = "full"'))

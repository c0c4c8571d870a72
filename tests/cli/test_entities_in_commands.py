"""What the commands tell of entities and of delayed signals."""

import csv
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from kit import (
    FLAT,
    TELLTALE,
    error,
    forge,
    install,
    landwright,
    parts_of,
    report,
    runs_no_mod,
    script,
    step,
    write_mod,
)
from landwright import DamagedFile, Session, verify

FARM = """
import numpy as np

def release(deed):
    x, y = deed.at
    deed.entities("hen").spawn(x=np.full(deed.params["count"], x * CELL), y=y * CELL)

def feed(deed):
    hens = deed.entities("hen")
    hens["fed"][deed.covers(hens)] += 7

def cull(deed):
    hens = deed.entities("hen")
    hens.remove(deed.covers(hens))

def alarm(deed):
    deed.emit("ring", deed.at, after=500)

@hookimpl
def landwright_entities():
    return [EntityType("hen", FIELDS), EntityType("fox")]

@hookimpl
def landwright_signals():
    return [Signal("ring")]

@hookimpl
def landwright_verbs():
    count = {"count": {"type": "integer", "default": 1}}
    others = [Verb(one.__name__, one, radius=1) for one in (feed, cull, alarm)]
    return [Verb("release", release, params=count), *others]
"""
COUNTS = {"farm:fox": 0, "farm:hen": 3}


def farm(fields=None, **options):
    fields = fields or {"fed": -5, "age": 2}
    install(write_mod("farm", f"{TELLTALE}\nFIELDS = {fields}{FARM}", **options))


def release(x, y, count=1):
    return step("release", x, y, params={"count": count})


def run(name, *steps, lean=False):
    return report("run", script(*steps, **FLAT), "-o", name, *["--lean"] * lean)


def test_a_world_with_no_types_has_no_counts_and_no_census():
    assert run("a.lw")["entities"] == report("verify", "a.lw")["entities"] == {}
    assert report("inspect", "a.lw")["entities"] == {}
    assert "Entities" not in landwright("inspect", "a.lw").stdout
    assert b"census" not in parts_of("a.lw")["envelope.json"]


@pytest.mark.parametrize("lean", [False, True])
def test_run_verify_and_inspect_count_each_type(lean):
    farm()
    assert run("a.lw", release(1, 2, 3), step("alarm"), lean=lean)["entities"] == COUNTS
    assert report("verify", "a.lw")["entities"] == COUNTS
    found = runs_no_mod("inspect", "a.lw")
    assert (found["entities"], found["dormant_types"], found["delayed_signals"]) == (COUNTS, [], 1)
    for command in ["run", "script.toml", "-o", "b.lw"], ["verify", "a.lw"], ["inspect", "a.lw"]:
        said = landwright(*command).stdout
        assert "Entities: 0 farm:fox, 3 farm:hen\nWaiting: 1 delayed signal\n" in said


@pytest.mark.parametrize(
    "lie", [{"entities": {"farm:hen": 4}}, {"dormant_types": ["farm:hen"]}, {"delayed_signals": 9}]
)
@pytest.mark.parametrize("lean", [False, True])
def test_a_false_census_does_not_verify(lie, lean):
    farm()
    with Session.new(**FLAT) as game:
        game.save("a.lw", lean)
    with pytest.raises(DamagedFile, match="census"):
        verify(forge("a.lw", lambda _, envelope: envelope["census"].update(lie)))


def test_export_writes_a_row_for_each_entity():
    farm()
    run("a.lw", release(1, 2), release(9, 8, 2), step("feed", 9, 8), step("cull", 1, 2))
    runs_no_mod("export", "a.lw", "-o", "end.csv", "--entities", "farm:hen")
    header = b"id,x,y,age,fed\n"
    assert Path("end.csv").read_bytes() == header + b"2,2304,2048,2,2\n3,2304,2048,2,2\n"
    assert report("export", "a.lw", "-o", "1.csv", "--entities", "hen", "--tick", 1)["tick"] == 1
    assert Path("1.csv").read_bytes() == header + b"1,256,512,2,-5\n"
    report("export", "a.lw", "-o", "none.csv", "--entities", "fox")
    assert Path("none.csv").read_bytes() == b"id,x,y\n"


def test_a_long_export_loses_no_row():
    farm()
    run("a.lw", release(1, 2, 120_000))
    report("export", "a.lw", "-o", "a.csv", "--entities", "hen")
    rows = csv.DictReader(Path("a.csv").read_text().splitlines())
    assert [int(row["id"]) for row in rows] == list(range(1, 120_001))


def test_a_wrong_export_says_what_to_change_and_writes_nothing():
    farm()
    run("a.lw")
    for arguments, words in {
        "a.csv --entities hens": "Did you mean 'farm:hen'?",
        "a.csv --entities hen --layer height": "Drop --layer or --entities",
        "a.npy --entities hen": "must end in .csv",
        "a.csv": "--entities",
    }.items():
        assert words in error("export", "a.lw", "-o", *arguments.split(), status=2)["message"]
    assert [path.name for path in Path().glob("*a.*") if path.is_file()] == ["a.lw"]


def test_the_types_of_an_absent_mod_are_dormant_and_can_be_exported():
    farm()
    run("a.lw", release(1, 2, 3))
    landwright("mod", "remove", "farm", "--yes")
    assert report("migrate", "a.lw", "-o", "b.lw")["dormant"] == list(COUNTS)
    assert report("inspect", "b.lw")["dormant_types"] == list(COUNTS)
    assert "3 farm:hen (dormant)" in landwright("verify", "b.lw").stdout
    report("export", "b.lw", "-o", "b.csv", "--entities", "hen")
    assert len(Path("b.csv").read_text().splitlines()) == 4


def test_diff_names_and_marks_the_entities_that_differ():
    farm()
    same = release(10, 5), release(20, 5), release(30, 5), release(40, 5)
    run("a.lw", *same, step("cull", 10, 5))
    run("b.lw", *same, step("cull", 20, 5), step("feed", 30, 5))
    (hens,) = runs_no_mod("diff", "a.lw", "b.lw", "-o", "heat.png")["entities"]
    assert (hens["type"], hens["count"], hens["fields"]) == ("farm:hen", [3, 3], {"fed": 1})
    assert hens["changed"] == {"count": 1, "first": [{"id": 3, "a": {"fed": -5}, "b": {"fed": 2}}]}
    row = {"x": 5120, "y": 1280, "age": 2, "fed": -5}
    assert hens["only_a"] == {"count": 1, "first": [{"id": 2, "a": row, "b": None}]}
    assert [one["id"] for one in hens["only_b"]["first"]] == [1]
    said = landwright("diff", "a.lw", "b.lw").stdout
    assert (
        "1 changed (fed in 1):\n    id 3: fed -5 -> 2\n  1 only in a.lw:\n    id 2: x 5120" in said
    )
    picture = Image.open("heat.png")
    green, blue, pink, grey = (picture.getpixel((16 * x, 80)) for x in (10, 20, 30, 40))
    assert (np.argmax(green), np.argmax(blue), np.argmin(pink), np.ptp(grey)) == (1, 2, 1, 0)
    assert report("diff", "a.lw", "b.lw", "--tick", 4)["entities"] == []


def test_a_diff_of_many_entities_is_short():
    farm()
    run("a.lw", release(9, 9, 5000))
    run("b.lw", release(9, 9, 8000), step("feed", 9, 9))
    (hens,) = report("diff", "a.lw", "b.lw")["entities"]
    assert (hens["changed"]["count"], len(hens["changed"]["first"])) == (5000, 10)
    said = landwright("diff", "a.lw", "b.lw").stdout
    assert ("and 2,995 more" in said, said.count("\n") < 30) == (True, True)


def test_diff_tells_when_only_the_ids_given_out_or_the_delayed_signals_differ():
    farm()
    run("a.lw", release(9, 9), step("cull", 9, 9), step("alarm", 3, 3))
    run("b.lw", release(9, 9, 2), step("cull", 9, 9), step("alarm", 4, 4))
    found = report("diff", "a.lw", "b.lw")
    assert [(one["count"], one["spawned"]) for one in found["entities"]] == [([0, 0], [1, 2])]
    signal = found["delayed_signal"]
    assert (signal["tick"], signal["a"]["at"], signal["b"]["at"]) == (503, [3, 3], [4, 4])
    said = landwright("diff", "a.lw", "b.lw").stdout
    assert "Ids given out: 1 in a.lw, and 2 in b.lw." in said
    assert 'delayed signal that differs is on tick 503:\n  a.lw  signal "farm:ring"' in said
    assert report("diff", "a.lw", "a.lw")["delayed_signal"] is None


def test_worlds_with_and_without_a_type_are_compared_and_rerun():
    run("plain.lw", step("raise"))
    farm()
    run("farm.lw", step("raise"))
    for a, b, count in ("plain.lw", "farm.lw", [None, 0]), ("farm.lw", "plain.lw", [0, None]):
        assert [one["count"] for one in report("diff", a, b)["entities"]] == [count, count]
        assert "no such type" in landwright("diff", a, b, "-o", f"{a}.png").stdout
    gained = report("migrate", "plain.lw", "-o", "gained.lw", "--rerun")
    landwright("mod", "disable", "farm")
    lost = report("migrate", "farm.lw", "-o", "lost.lw", "--rerun")
    for found in (gained, lost):
        assert found["difference"]["what"].endswith("only one side has farm:fox, farm:hen")


def test_migrate_names_the_fields_that_it_drops_and_not_those_that_are_renamed():
    farm({"fed": 1, "age": 2, "eggs": 3})
    run("a.lw", release(1, 2))
    farm(
        {"fed": 1, "years": 2},
        version="1.1.0",
        manifest='[renames.fields]\nhen.age = "years"',
    )
    assert report("migrate", "a.lw", "-o", "b.lw")["dropped_fields"] == ["farm:hen.eggs"]
    assert "declare them: farm:hen.eggs\n" in landwright("migrate", "a.lw", "-o", "c.lw").stdout
    assert report("migrate", "b.lw", "-o", "d.lw")["dropped_fields"] == []
    (hens,) = report("diff", "a.lw", "b.lw")["entities"]
    assert (hens["fields_only_a"], hens["fields_only_b"]) == (["age", "eggs"], ["years"])
    report("rewind", "b.lw", "--chapter", 1, "-o", "back.lw")
    assert report("diff", "a.lw", "back.lw")["identical"]


def test_a_rerun_names_a_field_that_only_one_side_has():
    farm()
    run("a.lw", step("raise"))
    farm({"fed": -5, "age": 2, "eggs": 0}, version="1.1.0")
    found = report("migrate", "a.lw", "-o", "b.lw", "--rerun")["difference"]
    assert found["what"].endswith("only one side has farm:hen.eggs")

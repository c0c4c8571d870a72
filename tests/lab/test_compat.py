"""`compat` names each planted fault and nobody else."""

import json
from pathlib import Path
from xml.etree import ElementTree

from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

import planted_faults
from kit import FLAT, ROOT, error, landwright, report, script, step, verb_mod, write_mod
from landwright import Session, Setup

MARKUP = "<img src=x onerror=document.title=1></pre>]]>&\x1b[31m\x00"


def compat(*arguments, status=1, **options):
    return report("compat", *arguments, status=status, timeout=400, **options)


def statuses(found):
    return {mod["id"]: mod["status"] for mod in found["mods"]}


def test_planted_faults_are_named_and_no_innocent_mod_is(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "1")
    kinds = "halt by a hang", "halt by a hog", "fault in a triple", "unsteady in a pair", "order"
    due, honest = planted_faults.plant("mods", *kinds), planted_faults.honest("mods", 2)
    planted_faults.write("mods", "a_fan", "height += 2", manifest='[requires]\ntrio_a = "*"')
    planted_faults.write("mods", "hog_fan", "height += 2", manifest='[requires]\nhog = "*"')
    found = compat("mods")
    assert planted_faults.named(found["findings"]) == due | {("blocked", frozenset(["hog_fan"]))}
    assert statuses(found)["hog_fan"] == "unexercised"
    for one in honest:
        met = {other for group in found["groups"] if one in group for other in group}
        assert met == statuses(found).keys() - {"hanger", "hog", "hog_fan"}

    triple = next(one for one in found["findings"] if len(one["mods"]) == 3)
    Path("triple.toml").write_text(triple["script"])
    assert triple["script"].count("[[step]]") == 1
    landwright("mod", "install", *(f"mods/{one}" for one in triple["mods"]), "--yes")
    assert error("run", "triple.toml", "-o", "a.lw", status=1)["mod"] == "trio_c"
    again = compat("mods")
    assert again["findings"] == found["findings"]
    assert again["jobs"]["ran"] < found["jobs"]["ran"] / 4


def test_what_cannot_be_resolved_read_or_run_and_what_clashes():
    def mod(mod_id, manifest="", version="1.0"):
        manifest += '\n[patch."core_verbs:raise"]\ncost = 1' * mod_id.startswith("cheap")
        return write_mod(
            mod_id, version=version, manifest=manifest, folder=f"mods/{mod_id}{version}"
        )

    mod("lib"), mod("lib", version="2.0")
    mod("old", '[requires]\nlib = "<2"'), mod("new", '[requires]\nlib = ">=2"')
    for name in ("cheap", "cheaper"):
        mod(name, '[requires]\ncore_verbs = "*"')
    mod("cheapest", '[requires]\ncore_verbs = "*"\n[conflicts]\ncheap = "*"\ncheaper = "*"')
    write_mod("cheap", "# a fork", version="1.0", folder="mods/twin")
    Path("mods/torn.zip").write_bytes(b"PK\3\4")
    found = compat("mods")
    seen = {(f["severity"], f["kind"], *f["mods"]) for f in found["findings"]}
    assert seen == {
        ("error", "invalid", "torn.zip"),
        ("error", "clash", "cheap"),
        ("error", "unresolvable", "new", "old"),
        ("warning", "unresolvable", "lib", "old"),
        ("warning", "clash", "cheap", "cheaper"),
        *(
            ("warning", kind, name)
            for kind in ("unexercised", "hook")
            for name in ("lib", "new", "old")
        ),
    }
    assert found["conflicts"] == [["cheap", "cheapest"], ["cheaper", "cheapest"]]
    assert "nowhere" in error("compat", "nowhere", status=2)["message"]


def test_golden_replays_of_a_whole_index_run_on_todays_mods():
    mod = planted_faults.write("mods", "gold", "height += 1")
    (mod / "tests").mkdir()
    with Session.new(**FLAT, setup=Setup(mods=[mod])) as game:
        game.do("gold_go", (9, 9))
        game.save(mod / "tests" / "one.lw", lean=True)
    planted_faults.write("mods", "gold", "height += 1  # the same, in other bytes")
    Path("index").mkdir()
    landwright("mod", "pack", mod, "-o", "index/gold.zip")
    landwright("index", "build", "index")
    assert statuses(compat("index", status=0)) == {"gold": "passed"}
    planted_faults.write("mods", "gold", "height += 2")
    (finding,) = compat(mod)["findings"]
    assert (finding["kind"], "diverged at deed 1" in finding["message"]) == ("golden", True)


def test_a_baseline_fails_only_on_what_is_new_and_every_report_keeps_text_as_text(browser):
    def old(kind, mod, contribution):
        return {
            "severity": "error",
            "kind": kind,
            "mods": [mod],
            "message": "",
            "contribution": contribution,
        }

    planted_faults.write("mods", "known", "1 // 0")
    planted_faults.write("mods", "rude", f"raise ValueError({MARKUP!r})")
    planted_faults.write("mods", "mended", "height += 1")
    code = """
        def heap(event):
            event.layer("height")[:9] += 300
        @hookimpl
        def landwright_listeners():
            return [Listener("heap", heap, on="deed")]
    """
    planted_faults.write("mods", "meddler", more=code)
    before = [old("fault", one, f"{one}:{one}_go") for one in ("known", "mended", "absent")]
    Path("old.json").write_text(json.dumps({"findings": before}))
    found = compat("mods", "--baseline", "old.json", "--report", "out")
    changes = [[f["mods"] for f in found[key]] for key in ("regressed", "fixed", "still_broken")]
    assert changes == [[["rude"]], [["mended"]], [["known"]]]
    assert "already exists" in error("compat", "mods", "--report", "out", status=2)["message"]
    assert (
        "not a report"
        in error("compat", "mods", "--baseline", "out/junit.xml", status=2)["message"]
    )
    printed = landwright("compat", "mods", "--baseline", "out").stdout
    assert ("0 regressed, 0 fixed, 2 still broken" in printed, "\x1b" in printed) == (True, False)

    cases = {case.get("name"): case for case in ElementTree.parse("out/junit.xml").iter("testcase")}
    assert MARKUP[:30] in cases["rude"].find("failure").text
    assert [[part.tag for part in cases[one]] for one in ("known", "mended")] == [
        ["skipped", "system-out"],
        [],
    ]

    def shown():
        articles = browser.find_elements(By.TAG_NAME, "article")
        return [one.get_attribute("data-mods") for one in articles if one.is_displayed()]

    browser.get(Path("out/index.html").absolute().as_uri())
    assert MARKUP[:40] in browser.find_element(By.TAG_NAME, "body").text
    (picture,) = browser.find_elements(By.TAG_NAME, "img")
    assert picture.get_property("naturalWidth") == 256
    assert shown() == ["known", "rude", "meddler mended", "mended"]
    Select(browser.find_element(By.ID, "change")).select_by_visible_text("known")
    assert shown() == ["known"]
    Select(browser.find_element(By.ID, "change")).select_by_visible_text("any")
    row = browser.find_elements(By.CSS_SELECTOR, "tr:nth-child(3) td")
    assert [cell.get_attribute("class") for cell in row] == [
        "untried",
        "warned",
        "warned",
        "untried",
    ]
    row[2].click()
    assert shown() == ["meddler mended"]
    assert browser.get_log("browser") == []


def test_the_bundled_and_example_mods_have_no_errors_alone_or_together():
    # A verb that the lab's own steps never satisfy is exercised by a script among its tests.
    shy = planted_faults.write(".", "shy", "if deed.at != (7, 7): raise Refusal('no')\nheight += 1")
    (shy / "tests").mkdir()
    script(step("shy_go", 7, 7), name=shy / "tests" / "seven.toml", size=64)
    # Whole days of these would take minutes. The living island's own tests play them together.
    slow = {"wildlife", "village", "living_island"}
    examples = [one for one in (ROOT / "mods").glob("*/") if one.name not in slow]
    found = compat(ROOT / "plugins", *examples, shy, status=0)
    alone = [(f["kind"], *f["mods"]) for f in found["findings"] if len(f["mods"]) == 1]
    timeless = [one for one in alone if one[0] != "slow"]  # any step may be slow on a busy machine
    assert timeless == [("unexercised", "llm_adjudicator")]
    assert [len(group) for group in found["groups"]] == [16]


def test_no_fault_hides_behind_another_mod_or_an_old_version():
    planted_faults.write("mods/a/nested", "lender", "height += 1", "import math\nmath.lent = 1")
    planted_faults.write("mods", "needer", "height += math.lent", "import math")
    planted_faults.write("mods", "old", "height += 1", manifest='[requires]\nlib = "<2"')
    planted_faults.write("mods", "reckless", "1 // 0", manifest='[requires]\nlib = "<2"')
    planted_faults.write("mods", "waiter", manifest='[optional]\nz = "*"\n[patch."z:go"]\ncost = 1')
    planted_faults.write("mods", "lib", "raise ValueError('in 1.0')")
    verb_mod("lib", "height += 1", version="2.0", folder="mods/newer")
    Path("empty").mkdir()
    found = compat("mods", "empty", "--jobs", 2)
    assert statuses(found) == {
        "lender": "passed",
        "lib": "failed",
        "needer": "failed",
        "old": "unexercised",
        "reckless": "failed",
        "waiter": "unexercised",
    }
    assert [note.split()[0] for note in found["notes"]] == ["There"]
    assert [f["version"] for f in found["findings"] if f["mods"] == ["lib"]] == ["1.0"]
    assert "no mod in empty" in error("compat", "empty", status=2)["message"]


def test_a_fault_that_comes_and_goes_blames_no_bystander(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_SANDBOX", "off")
    (runs := Path("runs").absolute()).touch()
    now_and_then = f"""
if deed.has('a') and deed.at != (51, 53):
    with open({str(runs)!r}, 'a') as runs:
        runs.write('.')
        assert runs.tell() % 2 == 0
height += 1"""
    planted_faults.write("mods", "z", now_and_then, manifest='[optional]\na = "*"')
    for mod_id in "ab":
        planted_faults.write("mods", mod_id, "height += 1")
    errors = [f for f in compat("mods")["findings"] if f["severity"] == "error"]
    assert [(one["kind"], one["mods"]) for one in errors] == [("flaky", ["a", "z"])]

"""The manual's examples work as written."""

import json
import os
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

import landwright_sdk
from kit import FLAT, PLAIN, ROOT, call, install, landwright, report, write_mod
from landwright import Session, Setup
from landwright.engine.loading.loader import HOOKS
from landwright.window.preferences import Preferences
from made_art import RED, png, tower


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_readmes_commands():
    for folder in ("examples", "mods"):
        shutil.copytree(ROOT / folder, folder)
    for line in blocks("README.md", "sh")[1].splitlines():
        landwright(*shlex.split(line, comments=True)[1:], cold=True)
    assert Path("hill.png").exists()


def test_the_commands_for_players():
    shutil.copytree(ROOT / "mods", "mods")
    (plain_index,) = (one for one in blocks("docs/publishing.md", "sh") if "index build" in one)
    for line in "".join([plain_index, *blocks("docs/installing.md", "sh")]).splitlines():
        program, *arguments = shlex.split(line)
        Path(*arguments).mkdir() if program == "mkdir" else landwright(*arguments, "--yes")
    (copy, _, volcanic) = report("profile", "list")["profiles"]
    assert copy["mods"] == volcanic["mods"]
    assert {"rain", "rivers", "volcano"} < {*copy["mods"]}


def commands_of(page):
    lines = (shlex.split(line, comments=True) for line in "".join(blocks(page, "sh")).splitlines())
    return [line[1:] for line in lines if line[:1] == ["landwright"]]


def test_the_commands_that_open_the_window(play):
    with Session.new(**FLAT) as game:
        game.save("world.lw")
    Image.new("L", (8, 8), 200).save("alps.png")
    install("heightmap")
    (*opening, configuring), screens = commands_of("docs/playing.md"), []
    assert report(*configuring)["settings"]["reach"] == 256
    for arguments in opening:
        screens.append((player := play(*arguments)).until()["screen"])
        player.close()
    assert screens == [None, "PlayScreen", "ReplayScreen", *["PlayScreen"] * 3]


def test_the_commands_that_export():
    shutil.copytree(ROOT / "examples", "examples")
    Image.new("L", (8, 8), 200).save("alps.png")
    Path("alps.toml").write_text(blocks("docs/land.md", "toml")[0])
    *_, model, heights = (report(*one) for one in commands_of("docs/land.md") if one[0] != "play")
    assert Path(model["output"]).read_bytes().startswith(b"glTF")
    assert Path(heights["output"]).stat().st_size == 2 * heights["size"] ** 2
    assert report("run", "alps.toml", "-o", "alps.lw")["params"]["white"] == 9000


def test_the_commands_that_choose_a_model():
    chosen = [report(*one)["settings"]["provider"] for one in commands_of("docs/models.md")]
    assert chosen == ["openai", "anthropic", "openai", "none"]


def test_the_command_that_keeps_a_released_plugin():
    shutil.copytree(ROOT / "plugins" / "dice", "plugins/dice")
    Path("plugins/released").mkdir()
    (packing,) = commands_of("docs/developing.md")
    assert packing[-1].endswith(f"/dice-{report(*packing)['version']}.zip")


@pytest.mark.posix("a shell")
def test_the_maintainers_recipe():
    shutil.copytree(ROOT / "mods" / "craters", "mods/craters")
    shutil.copytree(ROOT / "mods" / "gentle_gods", "submitted")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    simplest, _deep, gate = blocks("docs/validating.md", "sh")[:3]
    call("bash", "-ec", gate + simplest, env=os.environ | {"PATH": path})
    assert "craters" in Path("report/index.html").read_text("utf-8")
    found = json.loads(Path("new/report.json").read_text())
    assert (found["regressed"], found["sandbox"], found["groups"]) == (
        [],
        True,
        [["craters", "gentle_gods"]],
    )


def test_the_commands_for_blame_and_timings():
    shutil.copytree(ROOT / "examples", "examples")
    _, blamed, timed = (report(*one) for one in commands_of("docs/instruments.md"))
    assert (blamed["writes"][-1]["deed"] > 0, "timings" in timed) == (True, True)


def test_the_script():
    Path("script.toml").write_text(blocks("docs/scripts.md", "toml")[0])
    assert report("run", "script.toml", "-o", "a.lw")["ticks"] == 51


def test_the_tutorial():
    first, final, test = blocks("docs/modding.md", "python")
    example = iter((ROOT / "mods/craters/plugin.py").read_text("utf-8").splitlines())
    assert all(line in example for line in final.splitlines()[1:])  # the example only adds lines
    start, finish = blocks("docs/modding.md", "sh")
    follow(start)
    Path("craters/plugin.py").write_text(first)
    with Session.new(**FLAT) as game:
        game.do("strike", (30, 30))
        assert game.layer()[30, 30] < 0
    Path("craters/plugin.py").write_text(final)
    Path("craters/tests/test_craters.py").write_text(test)
    follow(finish)
    assert install("craters.zip")["mods"][0]["id"] == "craters"


def test_the_page_on_art():
    files = {"plugin.py": blocks("docs/art.md", "python")[0], "art/hut.glb": tower().binary()}
    files |= {f"art/{name}.png": png(RED) for name in ("reed", "hammer")}
    files |= {
        f"art/{name}.ogg": (ROOT / "mods/water/art/flow.ogg").read_bytes()
        for name in ("knock", "brook")
    }
    files["tests/test_huts.py"] = blocks("docs/art.md", "python")[1]
    folder = write_mod("huts", files=files)
    assert report("mod", "check", folder)["findings"] == []
    call(sys.executable, "-m", "pytest", folder)


def test_the_page_on_panels():
    shop, test, goals = blocks("docs/panels.md", "python")
    files = {"plugin.py": shop + goals, "tests/test_shop.py": test}
    folder = write_mod("shop", files=files, manifest='[optional]\nquests = "*"')
    call(sys.executable, "-m", "pytest", folder)
    Path("script.toml").write_text("size = 64\n" + blocks("docs/panels.md", "toml")[0])
    install(folder)
    assert report("run", "script.toml", "-o", "a.lw")["resources"] == {"shop:coin": 1}
    with Session.new(**FLAT, setup=Setup(mods=[ROOT / "mods/quests"])) as game:
        game.wait(200)
        game.press("I will")
        game.wait(4640)
        assert game.amount("faith") == 5


def test_the_second_tutorial():
    walk, grown, tests, listener, more_tests = blocks("docs/creatures.md", "python")
    start, middle, finish = blocks("docs/creatures.md", "sh")
    plugin, test = Path("flock/plugin.py"), Path("flock/tests/test_flock.py")
    follow(start)
    assert walk in plugin.read_text()
    assert walk in grown
    plugin.write_text(grown)
    test.write_text(tests)
    follow(middle.partition("\n")[0], passing=2)  # the last check covers this code too
    with Path("flock/mod.toml").open("a") as manifest:
        manifest.write(*blocks("docs/creatures.md", "toml"))
    plugin.write_text(grown.replace("    Deed,", "    Deed, Event, Listener,") + listener)
    test.write_text(tests + more_tests)
    follow(finish, passing=4)


def follow(commands, passing=1):
    for program, *arguments in map(shlex.split, commands.splitlines()):
        if program == "pytest":
            assert f"{passing} passed" in call(sys.executable, "-m", "pytest", *arguments).stdout
        elif arguments[:2] == ["mod", "check"]:
            assert report(*arguments)["findings"] == []
        elif arguments[0] != "play":
            landwright(*arguments)


def test_the_sdk_reference_is_up_to_date_and_has_every_name():
    page = (ROOT / "docs/sdk.md").read_text("utf-8")
    assert page == runpy.run_path(ROOT / "docs/write_sdk.py")["page"](), "run docs/write_sdk.py"
    for name in [*landwright_sdk.__all__, *HOOKS]:
        assert re.search(rf"^(### |\| `){name}\b", page, re.MULTILINE), name


def test_the_patch_and_the_renames():
    patch, renames = blocks("docs/mods.md", "toml")
    code = blocks("docs/modding.md", "python")[1]
    setup = Setup(mods=[write_mod("craters", code, manifest=patch + renames)])
    with Session.new(**FLAT, setup=setup) as game:
        assert (game.do("raise", (9, 9)).cost, game.layer()[9, 9]) == (2, PLAIN + 32)
        assert game.do("meteors:blast", (9, 9)).verb == "craters:strike"


def test_the_entities_and_signals():
    missing = """
def loose(deed):
    deed.entities("kid").spawn([0, 9999], 9999)

@hookimpl
def landwright_layers():
    return [Layer("moss", fill=lambda work: work.layer("moss").fill(9))]

@hookimpl
def landwright_verbs():
    return [Verb("ring", ring), Verb("loose", loose)]
"""
    goats, _, _, signals = blocks("docs/entities.md", "python")
    code = goats + signals + missing
    (renames,) = blocks("docs/entities.md", "toml")
    with Session.new(**FLAT, setup=Setup(mods=[write_mod("m", code, manifest=renames)])) as game:
        game.do("loose", (0, 0))
        game.do("ring", (40, 40))
        game.wait(2)
        assert game.entities("goat")["belly"].tolist() == [203, 194]


def with_goats(flood, step, fields="{}"):
    """What the manual's flows leave out: a deed that sets the scene, and the hooks."""
    return f"""{flood}
@hookimpl
def landwright_entities(): return [EntityType("goat", {fields}), EntityType("barn")]
@hookimpl
def landwright_layers(): return [Layer("way")]
@hookimpl
def landwright_verbs(): return [Verb("flood", flood, aim="map")]
@hookimpl
def landwright_systems():
    return [System("plan", plan, on="barn"), System("walk", {step}, on="goat", period=1)]
"""


def test_the_errands_along_a_flow():
    flood = """
def flood(deed):
    deed.layer("height")[:20, 10] = -CELL
    deed.entities("barn").spawn(0, 0)
    deed.entities("goat").spawn(0, 0, to_x=20 * CELL)
"""
    missing = with_goats(flood, "run_errands", {"to_x": 0, "to_y": 0})
    code = "".join(blocks("docs/entities.md", "python")[1:3]) + missing
    mods = [ROOT / "mods" / "nature", write_mod("m", code, manifest='[requires]\nnature = "*"')]
    with Session.new(**FLAT, setup=Setup(mods=mods)) as game:
        game.do("flood")
        game.wait(400)
        assert [game.entities("goat")[axis][0] // 256 for axis in "xy"] == [20, 0]


def test_the_flow_round_the_sea():
    flood = """
def flood(deed):
    deed.layer("height")[:20, 10] = -1
    deed.entities("barn").spawn(20 * CELL, 0)
    deed.entities("goat").spawn(0, 0)
"""
    missing = with_goats(flood, "go_home")
    mod = write_mod("m", blocks("docs/entities.md", "python")[1] + missing)
    with Session.new(**FLAT, setup=Setup(mods=[mod])) as game:
        game.do("flood")
        cells = []
        for _ in range(40):
            game.wait(8)
            cells.append([game.entities("goat")[axis][0] // landwright_sdk.CELL for axis in "xy"])
        assert (max(y for _, y in cells), cells[-1]) == (20, [20, 0])


def test_the_mods_for_wishes_and_dice():
    words, shrines, magic, parrot, testing = blocks("docs/wish-mods.md", "python")
    quake, lucky = blocks("docs/dice.md", "python")
    needs_dice = {"manifest": '[requires]\ndice = "*"'}
    mods = [write_mod("fire", words), write_mod("magic", magic)]
    mods += [write_mod("quakes", quake, **needs_dice), write_mod("lucky", lucky, **needs_dice)]
    with Session.new(**FLAT, setup=Setup(mods=mods)) as game:
        assert {e.verb for e in game.ask("a ring of fire").proposal.effects} == {"fire:erupt"}
        wish = game.wish("Abracadabra!", at=(9, 9))
        assert (wish.adjudicator, wish.dice, wish.check.odds) == ("magic:magic", "lucky:lucky", 938)
        _, roll = game.do("quake", (40, 40)).rolls
        assert game.layer()[40, 40] == PLAIN - 256 * roll.total
    building = "def build(deed): deed.entities('shrine').spawn(*(n * CELL for n in deed.at))"
    verbs = "@hookimpl\ndef landwright_verbs(): return [Verb('consecrate', build)]"
    shrines = write_mod("shrines", "\n".join([shrines, building, verbs]))
    with Session.new(**FLAT, setup=Setup(mods=[shrines])) as game:
        game.do("consecrate", (20, 30))
        for text in ("flatten the altar", "flatten Shrine 1"):
            assert game.ask(text).proposal.effects[0].at == (20, 30)
    exec(testing, {})
    install(write_mod("parrot", parrot, files={"mod.toml": blocks("docs/wish-mods.md", "toml")[0]}))
    landwright("mod", "config", "llm_adjudicator", "provider=parrot")
    with Session.new(**FLAT) as game:
        assert game.ask("anything").proposal.effects[0].at[1] < 20


def test_the_settings_and_their_actions():
    Path("settings.toml").write_text(blocks("docs/playing.md", "toml")[0])
    keys = Preferences.read(Path("settings.toml")).keys
    assert keys["undo"] == ("ctrl+u",)
    page = (ROOT / "docs/playing.md").read_text("utf-8")
    assert all(f"`{action}`" in page for action in keys if not action[-1].isdigit())


def test_the_probes_format():
    Path("mine.toml").write_text(blocks("docs/wishes.md", "toml")[0])
    assert report("probe", "--wishes", "mine.toml")["scores"]["place"] == {"right": 1, "of": 1}


def test_every_example_of_the_rule_based_words_is_understood():
    table = (ROOT / "docs/wishes.md").read_text("utf-8").partition("| part | examples |")[2]
    rows = dict(re.findall(r"\| an? (action|landform) \| ([^;|]*)", table))
    with Session.new(12) as game:
        for word in ",".join(rows.values()).split(","):
            assert game.ask(f"{word} in the north").proposal, word


def test_the_formats_example_of_chance():
    drawn = landwright_sdk.Stream(7, "core_verbs:roughen", 0).integers(0, 1000, 4)
    assert f"gives {', '.join(map(str, drawn))}." in (ROOT / "docs/file-format.md").read_text(
        "utf-8"
    )


def test_the_python_example():
    exec(blocks("docs/python.md", "python")[0], {})
    assert report("verify", "knoll.lw")["deeds"] == 1


@pytest.mark.parametrize(
    "page",
    [ROOT / "README.md", ROOT / "mods/README.md", *sorted(ROOT.glob("docs/*.md"))],
    ids=lambda p: p.name,
)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(
        r"\]\((?!https://)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists()
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in target.read_text("utf-8").lower()

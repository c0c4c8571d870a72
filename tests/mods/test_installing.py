"""Installing, updating, enabling and removing, with what each mod needs."""

import functools
import itertools
import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import fork_server
from kit import FLAT, error, install, landwright, report, script, step, write_mod
from landwright import Session
from landwright.base.home import Home
from landwright.mods.profile import Profile
from landwright.mods.store import Store
from mod_index import built, enabled, release, requires


def plan_of(result):
    return [(s["action"], s["id"], s["version"], s["needed_by"]) for s in result["plan"]]


def test_an_example_is_installed_by_name_with_no_index():
    Path("volcano").mkdir()  # a folder that is no mod does not hide the name
    assert [mod["id"] for mod in report("mod", "search", "LAVA", "rock")["mods"]] == ["volcano"]
    assert plan_of(install("Volcano>=1.0")) == [
        ("install", "nature", "1.0.0", ["volcano"]),
        ("install", "volcano", "1.1.0", []),
    ]
    assert report("run", script(step("erupt"), **FLAT), "-o", "a.lw")["deeds"] == 1
    assert install("volcano")["plan"] == []


def test_the_plan_is_shown_once_and_has_the_newest_versions_that_fit(home):
    for version in ("1.0", "1.5", "2.0", "1.9rc1"):
        release("base", version)
    release("extra")
    release("top", manifest=requires(base="<2") + requires("optional", extra="*"))
    question = error("mod", "install", "top", *built(), status=2)["message"]
    assert [line.split()[:3] for line in question.splitlines()[1:3]] == [
        ["install", "base", "1.5"],
        ["install", "top", "1.0"],
    ]
    assert "A mod is code" in question
    dry = report("mod", "install", "top", "--index", "index", "--dry-run")
    assert not home.exists()
    assert install("top", "--index", "index") == dry
    assert enabled() == {"base": "1.5", "top": "1.0"}


def test_an_enabled_mod_moves_only_if_it_must():
    for version in ("1.0", "2.0", "3.0"):
        release("base", version)
    release("easy", manifest=requires(base="*"))
    release("picky", manifest=requires("optional", base="==2.0"))
    install("base==1.0", *built())
    assert plan_of(install("easy", "--index", "index")) == [("install", "easy", "1.0", [])]
    assert plan_of(install("picky", "--index", "index"))[0] == (
        "update",
        "base",
        "2.0",
        ["easy", "picky"],
    )


def test_the_newest_is_taken_though_it_needs_more_and_a_named_mod_moves_if_it_must():
    install(release("lib", "1.0"), release("app", "1.0"))
    release("lib", "2.0")
    release("extra")
    release("app", "2.0", requires(lib=">=2", extra="*"))
    index, moved = built(), {"app": "2.0", "extra": "1.0", "lib": "2.0"}

    def versions(*command):
        return {s["id"]: s["version"] for s in report("mod", *command, *index, "--dry-run")["plan"]}

    assert versions("update", "app") == versions("install", "app>1", "lib") == moved
    assert versions("install", "lib>=1", "lib!=1.0") == {"lib": "2.0"}
    report("mod", "disable", "app")
    assert versions("install", "app") == {"app": "1.0"}
    assert "install app==2.0" in landwright("mod", "install", "app", *index, "--dry-run").stdout
    assert versions("install", "app==2.0") == moved


def test_a_mod_with_unmet_rules_blocks_no_update_and_reinstalling_repairs_a_damaged_one(home):
    install(release("lib", "1.0"), release("other", "1.0"))
    install(write_mod("dev"), "--link")
    write_mod("dev", manifest=requires(other=">=5"))
    next(home.glob("store/lib-*/plugin.py")).write_text("damaged")
    release("lib", "2.0")
    release("other", "2.0")
    assert "lib is broken" in landwright("mod", "update", *built(), "-y").stderr
    install("lib", *built())
    assert enabled() == {"dev": "1.0.0", "lib": "1.0", "other": "2.0"}


def test_update_keeps_the_old_version_and_says_what_it_held_back():
    gone = "[settings.world.depth]\ntype = 'integer'\ndefault = 1"
    install(release("base", manifest=gone), release("pin", manifest=requires(base="<3")))
    report("mod", "config", "base", "depth=5")
    for version in ("2.0", "3.0", "2.5b1"):
        release("base", version)
    report("index", "add", built()[1])
    dry = report("mod", "update", "--dry-run")
    assert (plan_of(dry), enabled()["base"]) == ([("update", "base", "2.0", [])], "1.0")
    assert "base 3.0 does not fit" in dry["notes"][-1]
    assert "setting depth=5" in landwright("mod", "update", "-y").stdout
    assert [m["version"] for m in report("mod", "list")["mods"] if m["id"] == "base"].count(
        "1.0"
    ) == 1
    assert report("run", script(**FLAT), "-o", "a.lw")["mods"][0]["version"] == "2.0"
    assert report("mod", "update")["plan"] == []


def test_a_yanked_release_is_taken_only_by_its_version():
    release("base", "1.0")
    release("base", "2.0")
    report("index", "yank", built()[1], "base", "2", "--reason", "it eats worlds")
    assert plan_of(install("base", *built())) == [("install", "base", "1.0", [])]
    message = error("mod", "install", "base>1", "--index", "index", "-y", status=1)["message"]
    assert "base==2.0" in message.splitlines()[0]
    assert "it eats worlds" in install("base==2.0", "--index", "index")["notes"][0]
    assert "it eats worlds" in report("mod", "update", "--index", "index")["notes"][0]
    report("mod", "disable", "base")
    assert plan_of(install("base", "--index", "index")) == [("enable", "base", "1.0", [])]


def test_disabling_takes_dependents_along_and_enabling_brings_requirements():
    install(
        release("a"), release("b", manifest=requires(a="*")), release("c", manifest=requires(b="*"))
    )
    assert report("mod", "disable", "a")["dependents"] == ["b", "c"]
    assert enabled() == {}
    assert [s["id"] for s in report("mod", "enable", "b")["plan"]] == ["a", "b"]
    install(release("rival", manifest=requires("conflicts", c="*")))
    assert "mod disable rival" in error("mod", "enable", "c", status=1)["message"]


def test_removing_names_the_saves_mods_and_profiles_that_need_it():
    report("run", script(**FLAT), "-o", "before.lw")
    install(release("a"), release("b", manifest=requires(a="*")))
    Path("far").mkdir()
    report("run", script(**FLAT), "-o", "far/away.save")
    report("profile", "new", "second")
    question = error("mod", "remove", "a", status=2)["message"]
    assert ("away.save" in question, "before.lw" in question) == (True, False)
    removed = report("mod", "remove", "a", "-y")
    assert (removed["dependents"], removed["profiles"]) == (["b"], ["default", "second"])
    report("profile", "use", "default")
    assert enabled() == {}
    assert [save["missing"] for save in report("saves")["saves"]] == [["a"], []]


def test_installs_at_the_same_time_all_count():
    sources = [release(name, manifest=requires(base="*")) for name in "abcd"]
    release("base")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(functools.partial(install, *built()), sources))
    assert sorted(enabled()) == ["a", "b", "base", "c", "d"]


def test_if_one_part_cannot_be_written_none_is_kept(home):
    install(release("first"))
    before = sorted(home.rglob("*"))
    ok, blocked = release("a"), release("b", folder="linked")
    (home / "store" / "b-link").mkdir()
    error("mod", "install", "a-1.0", "linked", "--link", "-y", status=2)
    (home / "store" / "b-link").rmdir()
    assert sorted(home.rglob("*")) == before
    assert len(install(ok, blocked)["mods"]) == 2


def die_at(count):
    """Be killed just before the process changes a file for the `count`th time."""
    events = itertools.count(1)

    def hook(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (
            (writes or event.startswith(("os.", "shutil.")))
            and event not in READS
            and next(events) == count
        ):
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hook)


READS = ("os.listdir", "os.scandir", "os.putenv", "os.kill")


@pytest.mark.posix("SIGKILL")
def test_killing_an_install_at_any_point_leaves_the_old_mods_or_the_new(home):
    install(release("base", "1.0"))
    shutil.copytree(home, "before")
    release("base", "2.0")
    release("top", manifest=requires(base=">=2"), files={"data/a.txt": "a"})
    command, seen = ["mod", "install", "top", *built(), "-y"], []
    for count in itertools.count(1):
        shutil.rmtree(home)
        shutil.copytree("before", home)
        status = fork_server.run(
            command, dict(os.environ), 60, functools.partial(die_at, count)
        ).returncode
        installed = Store(home / "store").installed()
        assert [copy.problem for copy in installed] == [None] * len(installed)
        profile = Profile.load(Home(home).profile, installed)
        seen.append(
            sorted(str(c.mod) for c in installed if profile.enables(c) and c.kind == "store")
        )
        assert seen[-1] in (["base 1.0"], ["base 2.0", "top 1.0"])
        if status == 0:
            break
        assert status == -signal.SIGKILL
        if list(home.glob("store/.draft*/data")) and not Path("repaired").exists():
            Path("repaired").touch()
            landwright(*command)
            assert not list(home.glob("store/.draft*"))
    assert len(seen) > 15
    assert Path("repaired").exists()
    assert seen.count(seen[-1]) > 1
    with Session.new(**FLAT) as game:
        assert game.do("top:go", (5, 5)).outcome == "done"

"""`mod update --try-saves` says what an update would do to each save, and changes none."""

import os
import select
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from kit import FLAT, ROOT, TELLTALE, install, landwright, report, runs_no_mod, write_mod
from landwright import Session
from landwright.base.home import Home
from landwright.saves import needs
from mod_index import built, enabled, release, requires, serving
from player import PATIENCE_S
from signed_index import Site

TRY = "mod", "update", "--try-saves", "--index", "index"
COUNT = "deed.state['n'] = deed.state.get('n', 0) + 1"
LIST = "deed.state['n'] = deed.state.get('n', []) + [1]"


def hook(kind, *contributions):
    return f"@hookimpl\ndef landwright_{kind}(mod):\n    return [{', '.join(contributions)}]\n"


def system(step, period=100):
    made = hook("systems", f"System('turn', turn, on=None, period={period})")
    return f"def turn(work):\n    {step}\n{made}"


def first(body="height += 1", mod_id="cairn", **more):
    release(mod_id, "1.0", body=body, **more)
    install(mod_id, *built())


def second(body="height += 1", mod_id="cairn", **more):
    release(mod_id, "2.0", body=body, **more)
    built()


def save(path="world.lw", verb="cairn:go", wait=0, lean=False, deeds=3):
    with Session.new(**FLAT) as game:
        for x in range(deeds):
            assert game.do(verb, (20 + x, 30)).outcome == "done"
        game.wait(wait)
        game.save(path, lean=lean)
    return Path(path)


def tried(*more, **options):
    saves = report(*TRY, "--dry-run", "--yes", *more, **options)["saves"]
    return {Path(one["path"]).stem: one for one in saves}


def world(result, *words, more=(), **options):
    found = tried(*more, **options)["world"]
    assert found["result"] == result, found
    assert all(word in found["reason"] for word in words), found["reason"]
    return found


def files(*folders):
    found = (path for folder in folders for path in Path(folder).rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in found if "cache" not in path.parts}


def test_a_harmless_update_is_tried_downloaded_once_and_installed():
    save("before.lw", "raise")
    release("cairn", "1.0", top=system("work.say('Hello')"))
    built()
    with serving("index") as server:
        install("cairn", "--index", server.url)
        path = save(wait=2400).resolve()
        second(top=system("work.say('Good day')"))
        done = report("mod", "update", "--try-saves", "--index", server.url, "--yes")
    assert {"mods", "plan", "notes"} < done.keys()
    [found] = done["saves"]
    assert (found["path"], found["result"]) == (str(path), "same")
    assert found["compared"] == found["ticks"] == 2403
    assert found["played_on"] > 4800
    assert enabled() == {"cairn": "2.0"}
    assert sum("2.0.zip" in asked for asked in server.asked) == 1


def test_a_changed_verb_is_named_as_a_rerun_names_it():
    first()
    save(), save("other.lw", "raise")
    second("height += 1 + (deed.at[0] == 21)", top=hook("layers", "Layer('moss')"))
    found = world("changed", "Deed 2 (cairn:go)")
    assert "  changed  " in landwright(*TRY, "--yes").stdout
    assert (
        found["difference"] == report("migrate", "world.lw", "--rerun", "-o", "b.lw")["difference"]
    )


def test_an_update_that_breaks_a_save_is_not_installed_and_nothing_is_changed(home):
    first(COUNT)
    save()
    second(LIST)
    before = files(".")
    refused = report(*TRY, "--yes", status=1)
    assert "would break 1 save, so nothing was installed" in refused["error"]["message"]
    assert refused["plan"][0]["version"] == "2.0"
    failure = refused["saves"][0]["failure"]
    assert (failure["mod"], failure["contribution"]) == ("cairn", "cairn:go")
    assert failure["error"].startswith("TypeError")
    shown = landwright(*TRY, "--yes", status=1).stdout
    assert all(words in shown for words in ("broken", "fails in cairn:go", "keeps its old"))
    assert files(".") == before


def upgrade(step):
    return f"def up(work):\n    {step}\n" + hook("upgrades", "Upgrade('up', up, to='2.0')")


def test_an_upgrade_saves_a_world_whose_state_has_a_new_shape():
    first(COUNT)
    save()
    second(LIST, top=upgrade("work.state['n'] = [1] * work.state['n']"))
    world("changed", "Deed 1")


READOUT = hook("readouts", "Readout('n', lambda view: len(view.state.get('n', [])))")
AT_DUSK = hook("listeners", "Listener('late', lambda event: event.state['gone'], on='dusk')")


@pytest.mark.parametrize(
    ("body", "top", "contribution", "words"),
    [
        (COUNT, upgrade("raise KeyError('lost')"), "cairn:up", "KeyError: 'lost'"),
        (COUNT, "import absent", None, "No module named 'absent'"),
        (COUNT, "while True: pass", None, "did not return"),
        ("while True: pass", "", "cairn:go", "did not return"),
        ("import os; os._exit(3)", "", "cairn:go", "exit status 3"),
        ("open(SAVE, 'rb').read()", "", "cairn:go", "PermissionError"),
        (COUNT, READOUT, "cairn:n", "TypeError"),
        (COUNT, AT_DUSK, "cairn:late", "KeyError"),
        ("deed.state['n'] += 1", "", "cairn:go", "KeyError"),  # only where it has no state yet
    ],
    ids=["upgrade", "import", "load", "hang", "exit", "sandbox", "readout", "listener", "rerun"],
)
def test_each_kind_of_failure_breaks_a_world(body, top, contribution, words):
    first(COUNT)
    second(body, top=f"SAVE = {str(save().resolve())!r}\n{top}")
    found = world("broken", "cairn", words, env={"LANDWRIGHT_TIMEOUT": "0.5"})
    assert (found["failure"]["mod"], found["failure"]["contribution"]) == ("cairn", contribution)
    assert "landwright mod" not in found["reason"]


def test_a_fault_that_the_old_version_has_too_is_not_the_updates():
    first(top=system("1 / 0"))
    save()
    second(top="\n\n" + system("1 / 0"))
    world("same")


def test_deeds_that_differ_on_the_old_version_too_are_not_held_against_the_update():
    noisy = (
        "import time; height[deed.centre] = time.time_ns() % 20011; height += time.time_ns() % 97"
    )
    first(noisy)
    save()
    second(noisy)
    world("untried", "on its own mods too")


def test_a_removed_verb_and_layer_are_named_and_a_renamed_verb_is_followed():
    first(top=hook("layers", "Layer('moss')"))
    save()
    code = "def run(deed):\n    deed.layer('height')[...] += 1\n"
    code += hook("verbs", "Verb('run', run, cost=5)")
    shutil.make_archive("index/b", "zip", write_mod("cairn", code, version="2.0"))
    built()
    world("changed", "It loses cairn:go, cairn:moss.")
    code += hook("layers", "Layer('moss')")
    renamed = write_mod("cairn", code, version="3.0", manifest='[renames.verbs]\ngo = "run"')
    shutil.make_archive("index/c", "zip", renamed)
    built()
    assert "loses" not in tried()["world"]["reason"]


def test_a_dependency_that_breaks_its_dependant_breaks_the_world():
    first(mod_id="lib", top=hook("services", "Service('lift', lambda view: 1)"))
    first("height += deed.call('lib:lift')", manifest=requires(lib="*"))
    save()
    second(mod_id="lib", top=hook("services", "Service('lift', lambda view: 'one')"))
    world("broken", "cairn:go")


def test_a_world_keeps_its_own_mods_and_settings_and_gains_new_requirements():
    dial = '[settings.world.dial]\ntype = "integer"\ndefault = 1\n'
    top = "DIAL = []\n@hookimpl\ndef landwright_layers(mod):\n    DIAL.append(mod.settings['dial'])"
    first("height += DIAL[0]", manifest=dial, top=top + "\n    return []")
    first(mod_id="own")
    report("mod", "config", "cairn", "dial=7")
    save(), save("own.lw", "own:go")
    report("mod", "config", "cairn", "--reset")
    report("mod", "disable", "own")
    release("lib")
    second("height += DIAL[0]", manifest=dial + requires(lib="*"), top=top + "\n    return []")
    assert [one["result"] for one in tried().values()] == ["same", "same"]

    release("cairn", "3.0", dial + "maximum = 5", "height += 7")
    built()
    world("changed", "It loses its setting cairn.dial.")
    release("cairn", "4.0", requires("conflicts", own="*"))
    built()
    world("broken", "cairn 4.0 cannot be in one world with own 1.0")


def test_a_worlds_old_library_gives_way_to_the_enabled_one_if_it_must():
    first(mod_id="lib")
    first(manifest=requires(lib="*"))
    save()
    second(mod_id="lib")
    report("mod", "update", "--index", "index", "--yes")
    second(manifest=requires(lib=">=2"))
    world("same")


def test_the_verbs_of_earlier_chapters_are_played_too():
    first(COUNT)
    report("migrate", save("parent.lw"), "-o", "world.lw")
    second(LIST)
    world("broken", "cairn:go")


def test_a_long_game_is_tried_for_the_time_allowed_and_no_more_is_claimed():
    first()
    save(wait=3597), save("lean.lw", wait=3597, lean=True)
    second()
    assert {one["result"] for one in tried().values()} == {"same"}
    found = world("untried", "only its first 1:00 of 3:00", more=("--seconds", 0))
    assert (found["compared"], found["ticks"]) == (1200, 3600)
    assert "played on for only 1:00 of 4:01" in found["reason"]
    assert "lean file" in tried("--seconds", 0)["lean"]["reason"]
    assert "--try-saves" in landwright("mod", "update", "--seconds", 5, status=2).stderr


def test_a_fault_that_is_found_as_the_time_runs_out_still_counts():
    first(COUNT)
    save()
    second(LIST)
    world("broken", more=("--seconds", 0))


def test_saves_that_cannot_be_tried_say_why_and_do_not_stop_the_update():
    first()
    Path("drive").mkdir()
    report("inspect", save("drive/away.lw"))
    shutil.rmtree("drive")
    Path("cut.lw").write_bytes(save().read_bytes()[:-900])
    install(write_mod("rare"))
    save("needy.lw")
    report("mod", "remove", "rare", "--yes")
    second()
    saves = report(*TRY, "--yes")["saves"]
    found = {Path(one["path"]).stem: one["reason"] for one in saves if one["result"] == "untried"}
    assert found.keys() == {"away", "cut", "needy"}
    assert "out of reach" in found["away"]
    assert "is damaged" in found["cut"]
    assert "rare 1.0.0" in found["needy"]
    assert enabled() == {"cairn": "2.0"}
    assert report(*TRY)["saves"] == []


def test_a_revoked_release_is_never_run_even_with_yes():
    site = Site().release("cairn", top=TELLTALE).publish()
    report("index", "add", site, "--yes")
    install("cairn")
    save()
    site.release("cairn", "2.0").revoke("cairn", "1.0").publish()
    [found] = runs_no_mod("mod", "update", "--try-saves", "--yes")["saves"]
    assert found["result"] == "untried"
    assert "revoked as harmful: cairn 1.0" in found["reason"]
    assert enabled() == {"cairn": "2.0"}


def test_a_game_that_is_being_played_is_named_and_not_tried(home):
    first()
    second()
    with Session.new(**FLAT) as game, needs.playing(Home(home), Path("live.lw"), game.composition):
        [found] = tried().values()
    assert (found["result"], found["unsaved"]) == ("untried", True)


def test_a_save_of_the_first_format_is_tried_with_its_halted_system_left_alone():
    golden = ROOT / "tests" / "golden" / "format-1"
    shutil.copy(golden / "modded.lw", "world.lw")
    Path("index").mkdir()
    folder = shutil.copytree(ROOT / "tests" / "helpers" / "frozen", "source")
    shutil.make_archive("index/a", "zip", folder)
    install("frozen", *built())
    report("mod", "sync", "world.lw", "--yes")
    manifest = Path(folder, "mod.toml")
    manifest.write_text(manifest.read_text().replace('version = "1', 'version = "2'))
    shutil.make_archive("index/b", "zip", folder)
    built()
    world("same")


@contextmanager
def in_a_terminal():
    ours, theirs = os.openpty()

    def wait_for(text):
        shown = b""
        while text.encode() not in shown:
            assert select.select([ours], [], [], PATIENCE_S)[0], shown
            shown += os.read(ours, 4096)
        return shown.decode(errors="replace")

    command = [sys.executable, "-m", "landwright", *TRY]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as host:
        try:
            yield host, wait_for, lambda line: os.write(ours, f"{line}\n".encode())
        finally:
            host.kill()
            os.close(ours)
            os.close(theirs)


@pytest.mark.posix("a terminal")
def test_no_new_code_runs_before_a_yes_and_a_player_may_install_what_breaks():
    first(COUNT)
    save()
    second(LIST, top=TELLTALE)
    unasked = landwright(*TRY, "--dry-run", status=2).stderr
    assert "--yes" in unasked
    assert "a mod ran" not in unasked
    with in_a_terminal() as (host, wait_for, answer):
        assert "a mod ran" not in wait_for("on 1 save, without installing them? [y/N]")
        answer("y")
        assert "fails in cairn:go" in wait_for("break 1 save. Install it anyway? [y/N]")
        answer("y")
        assert host.wait(PATIENCE_S) == 0
    assert enabled() == {"cairn": "2.0"}


@pytest.mark.posix("a terminal")
def test_progress_shows_and_ctrl_c_leaves_nothing_behind(cold_workers, monkeypatch):
    first()
    save()
    second(top=system("import time; time.sleep(0.05 if work.tick < 1300 else 9); print('up')"))
    Path("temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(Path("temp").absolute()))
    before = files(".")
    with in_a_terminal() as (host, wait_for, answer):
        wait_for("[y/N]")
        answer("y")
        wait_for("[mod] up")
        workers = psutil.Process(host.pid).children()
        wait_for("Trying saves")
        host.send_signal(signal.SIGINT)
        assert host.wait(PATIENCE_S) == 130
    assert workers
    assert not any(one.is_running() for one in workers)
    assert files(".") == before

"""Journals and autosaves: a game that is killed comes back."""

import json
import os
import re
import textwrap
import time
from functools import partial
from pathlib import Path

import pytest

import fork_server
from kit import FLAT, error, install, landwright, report, verb_mod, write_mod
from landwright import Session, Snapshot
from landwright.game.autosave import Schedule
from landwright.game.journal.disk_format import CrcChain
from landwright.game.loop import GameLoop

START = """
import os
from pathlib import Path
from landwright import Session, Snapshot
from landwright.game.loop import GameLoop
game = GameLoop(Session.new(size=64, generator="flat"), None)
def click(x, verb="core_verbs:raise"):
    game.inputs.click(Snapshot(targets=((x, 5),), verb=verb))
"""


def killed(code):
    """Returns the land's bytes at the moment of death."""
    end = "\ngame.do(lambda: (print(game.session.layer().tobytes().hex()), os._exit(9))).result()"
    program = partial(exec, START + textwrap.dedent(code) + end, {})
    result = fork_server.run([], dict(os.environ), timeout=60, first=program)
    assert result.returncode == 9, result.stderr
    return bytes.fromhex(result.stdout)


def recovered():
    (found,) = report("recover")["recovered"]
    assert report("verify", found["path"])["world_hash"] == found["world_hash"]
    assert found["proved"] != found["damaged"]
    assert report("recover")["recovered"] == []
    with Session.open(found["path"]) as game:
        return game.world.deeds, game.layer().tobytes()


@pytest.mark.parametrize(
    ("code", "deeds"),
    [
        ("click(1); click(20); game.undo(); click(40)", 2),
        ("click(1); game.save(); click(20); game.undo(); game.redo()", 2),
        ("click(1); click(20); game.save(); game.undo(); game.undo(); click(40)", 1),
    ],
    ids=["undo", "redo after a save", "undo past a save"],
)
def test_the_journal_gives_back_the_game(code, deeds):
    land = killed(code)
    assert recovered() == (deeds, land)


SWARM = """
def trample(work):
    work.add("height", *work.rng.integers(0, work.size, (2, 9000)), 1)
    work.entities("ant").spawn(work.tick, 0)

@hookimpl
def landwright_entities():
    return [EntityType("ant")]

@hookimpl
def landwright_systems():
    return [System("trample", trample, on=None, period=1)]
"""


def test_a_living_world_comes_back_though_its_journal_skips_slow_hashes(home):
    install(write_mod("swarm", SWARM))
    code = START.replace("size=64", "size=2048") + "for x in range(5): click(x)"
    death = "print(game.session.world_hash), os._exit(9)"
    program = partial(exec, f"{code}\ngame.do(lambda: ({death})).result()", {})
    world_hash = fork_server.run([], dict(os.environ), timeout=60, first=program).stdout.strip()
    assert b"\t-\n" in next(home.glob("journals/*/lines")).read_bytes()
    (found,) = report("recover")["recovered"]
    assert (found["proved"], found["world_hash"]) == (True, world_hash)


def test_a_torn_last_line_and_a_linked_mod_that_has_changed_do_not_matter(home):
    install(verb_mod("live", "height += 7"), "--link")
    land = killed("click(1, 'live:go')")
    verb_mod("live", "height += 8")
    with next(home.glob("journals/*/lines")).open("ab") as journal:
        journal.write(b'{"tick":')
    (found,) = report("recover")["recovered"]
    report("mod", "sync", found["path"], "--yes")
    with Session.open(found["path"]) as game:
        assert game.layer().tobytes() == land


def test_a_spoilt_line_ends_the_game_there_and_the_player_is_told(home):
    killed("click(1); click(20); click(40); click(60)")
    journal = next(home.glob("journals/*/lines"))
    journal.write_bytes(journal.read_bytes().replace(b"[[20,5]]", b"[[21,5]]"))
    spoilt, result = journal.read_bytes(), landwright("recover", "--json")
    (found,) = json.loads(result.stdout)["recovered"]
    assert (found["deeds"], found["damaged"], "was damaged" in result.stderr) == (1, True, True)
    assert next(home.glob("damaged-journals/*/lines")).read_bytes() == spoilt
    assert report("recover")["recovered"] == []
    report("recover", "--discard", "--yes")
    assert not list(home.glob("damaged-journals/*"))


def test_neither_a_running_game_nor_one_with_nothing_unsaved_is_offered(home):
    killed("click(1); game.save()")
    game = GameLoop(Session.new(**FLAT), None)
    game.inputs.click(Snapshot(targets=((5, 5),), verb="core_verbs:raise"))
    game.do().result()
    assert report("recover")["recovered"] == []
    assert len(list(home.glob("journals/*"))) == 1
    game.finish(rescue=False)
    assert not list(home.glob("journals/*"))


def test_a_journal_waits_for_a_missing_mod_and_is_discarded_only_on_request():
    install("craters")
    killed("click(1)")
    report("mod", "remove", "craters", "--yes")
    missing = error("recover", status=3)
    assert (missing["mods"][0]["id"], "migrate" in missing["message"]) == ("craters", False)
    error("recover", "--discard", status=2)
    error("recover", status=3)
    report("recover", "--discard", "--yes")
    assert report("recover")["recovered"] == []


@pytest.mark.posix("a symbolic link")
def test_the_journal_does_not_depend_on_the_open_file():
    for name, seed in (("world.lw", 1), ("other.lw", 2)):
        with Session.new(seed, **FLAT) as game:
            game.wait(seed)
            game.save(name)
    Path("link.lw").symlink_to("world.lw")
    land = killed("""
        game.finish()
        game = GameLoop(Session.open("link.lw"), Path("link.lw"))
        click(1)
        Path("world.lw").write_bytes(Path("other.lw").read_bytes())
    """)
    assert recovered() == (1, land)


def test_what_mods_did_by_themselves_is_recovered():
    code = """
        def step(work):
            work.layer("height")[:] += 1
        @hookimpl
        def landwright_systems():
            return [System("swell", step, on=None)]
    """
    install(write_mod("swell", code))
    land = killed("game.do(lambda: (game.session.wait(2000), game.autosave.update()))")
    assert recovered() == (0, land)


def test_an_opened_autosave_is_saved_elsewhere_and_never_replaced(home):
    def play(path):
        session = Session.open(path) if path else Session.new(**FLAT)
        game = GameLoop(session, path, Schedule(seconds=0, kept=1))
        game.inputs.click(Snapshot(targets=((5, 5),), verb="core_verbs:raise"))
        game.do().result()
        return game

    play(None).finish(rescue=False)
    (first,) = home.glob("saves/autosaves/*")
    game = play(first)
    game.save()
    game.finish()
    assert {path.name: report("inspect", path)["deeds"] for path in home.glob("saves/**/*.lw")} == {
        first.name: 1,
        "world-0.lw": 2,
    }


def test_autosaves_rotate_and_leave_the_game_unsaved(home):
    game = GameLoop(Session.new(**FLAT), None, Schedule(seconds=0, kept=2))
    for x in range(5):
        game.inputs.click(Snapshot(targets=((x, 5),), verb="core_verbs:raise"))
        game.do().result()
        time.sleep(0.02)  # file times must differ
    assert game.status.unsaved
    game.finish(rescue=False)
    assert sorted(report("verify", path)["deeds"] for path in home.glob("saves/autosaves/*")) == [
        4,
        5,
    ]


def test_a_journal_whose_first_line_is_lost_still_gives_its_save(home):
    land = killed("click(1); game.do(game.autosave.write)")
    next(home.glob("journals/*/lines")).write_bytes(b"")
    assert recovered() == (1, land)


def test_a_journal_whose_save_is_damaged_is_reported_and_kept(home):
    killed("click(1)")
    base = next(home.glob("journals/*/base.lw"))
    base.write_bytes(base.read_bytes()[:-1])
    assert "world-0 cannot be recovered" in error("recover", status=4)["message"]
    assert base.exists()


def test_a_save_with_as_long_a_name_as_the_disk_allows_can_be_recovered():
    opened = """
        game.session.save(path := Path(chr(0x5C71) * 82 + ".lw"))
        game = GameLoop(Session.open(path), path)
        click(1)
    """
    land = killed(opened)
    assert recovered() == (1, land)


def test_a_journal_that_names_no_possible_file_is_recovered(home):
    land = killed("click(1)")
    journal = next(home.glob("journals/*/lines"))
    lines = [line[9:] for line in journal.read_bytes().splitlines(keepends=True)]
    lines[0] = lines[0].replace(b"world", rb"../\ud800\u0000")
    journal.write_bytes(b"".join(map(CrcChain().link, lines)))
    assert recovered() == (1, land)


DRIFT = {"body": "USES.append(1)\nheight += len(USES)", "top": "USES = []"}


@pytest.mark.parametrize(
    ("code", "deeds"),
    [
        ("click(1, 'go'); game.save(); click(20); click(40, 'go'); click(60)", 2),
        ("click(1, 'go'); game.undo(); click(9, 'go'); click(20); game.save(); game.undo()", 2),
    ],
    ids=["since the save", "before it"],
)
def test_a_mod_that_keeps_a_global_is_named_and_the_journal_stays(home, code, deeds):
    install(verb_mod("drift", **DRIFT))
    killed(code.replace("'go'", "'drift:go'"))
    (journal,) = home.glob("journals/*/lines")
    written = journal.read_bytes()
    for _ in range(2):
        result = report("recover", status=1)
        assert (result["error"]["kind"], result["error"]["mod"]) == ("divergence", "drift")
        ((found,), (path,)) = result["recovered"], home.glob("saves/*-recovered*")
        assert (found["path"], found["deeds"], found["proved"]) == (str(path), deeds, False)
        assert journal.read_bytes() == written


def test_a_deed_that_times_out_is_not_dropped_and_a_second_try_gets_it(home):
    burn = "began = time.process_time()\nwhile time.process_time() < began + 0.6: pass\nheight += 1"
    install(verb_mod("slow", burn, top="import time"))
    land = killed("click(1); click(20, 'slow:go'); click(40)")
    result = report("recover", status=1, env={"LANDWRIGHT_TIMEOUT": "0.1"})
    assert (result["error"]["mod"], result["recovered"][0]["deeds"]) == ("slow", 1)
    assert recovered() == (3, land)
    assert not list(home.glob("journals/*"))


def test_a_world_that_differs_with_no_deed_to_show_for_it_is_not_passed_off(home):
    killed("click(1); click(20)")
    journal = next(home.glob("journals/*/lines"))
    lines = [line[9:] for line in journal.read_bytes().splitlines(keepends=True)]
    last = max(number for number, line in enumerate(lines) if b"\t" in line)
    lines[last] = lines[last][:-65] + b"0" * 64 + b"\n"
    journal.write_bytes(b"".join(map(CrcChain().link, lines)))
    assert (error("recover", status=1)["kind"], journal.exists()) == ("divergence", True)


def as_the_first_release_wrote_it(home):
    journal = next(home.glob("journals/*/lines"))
    lines = (
        line[9:-1].partition(b"\t")[0] + b"\n" for line in journal.read_bytes().splitlines(True)
    )
    journal.write_bytes(b"".join(map(CrcChain().link, lines)))
    return journal


def test_a_deed_that_an_old_journal_cannot_vouch_for_is_told_of(home):
    install(verb_mod("drift", "assert USES or deed.at[0] == 1\nUSES.append(1)", top="USES = []"))
    killed("click(1, 'drift:go'); game.save(); click(20, 'drift:go')")
    journal, said = as_the_first_release_wrote_it(home), landwright("recover").stderr
    assert ("drift refused or failed 1 deed" in said, journal.exists()) == (True, True)


def test_a_game_from_a_lean_save_is_recovered_without_replaying_that(home):
    install(verb_mod("slow", "time.sleep(1.5)\nheight += 1", top="import time"))
    land = killed("""
        click(1, "slow:go")
        game.do(lambda: game.session.save("lean.lw", lean=True)).result()
        game.finish(rescue=False)
        game = GameLoop(Session.open("lean.lw"), Path("lean.lw"))
        click(20)
    """)
    base, hasty = next(home.glob("journals/*/base.lw")), {"LANDWRIGHT_TIMEOUT": "0.1"}
    whole = base.read_bytes()
    assert not report("inspect", base)["lean"]
    base.write_bytes(Path("lean.lw").read_bytes())  # as the first release left it
    assert "its journal is kept" in error("recover", status=1, env=hasty)["message"]
    base.write_bytes(whole)
    assert recovered() == (2, land)


def test_a_journal_whose_lines_lack_a_checkpoint_gives_the_part_before(home):
    killed("click(1); game.do(lambda: game.session.wait(1300)); click(2)")
    (path,) = home.glob("journals/*/lines")
    lines = [
        re.sub(rb'\{"layers"[^\t]*\t', b"", line[9:]) for line in path.read_bytes().splitlines(True)
    ]
    path.write_bytes(b"".join(map(CrcChain().link, lines)))
    assert "recovered only in part" in error("recover", status=1)["message"]
    assert report("verify", *home.glob("saves/*.lw"))["deeds"] == 1

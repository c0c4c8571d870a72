"""A change of mods never costs history: a save holds a chapter for each set of mods."""

import itertools
import random
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from kit import (
    FLAT,
    PLAIN,
    TELLTALE,
    error,
    forge,
    install,
    landwright,
    on_lines,
    parts_of,
    report,
    verb_mod,
    write_mod,
)
from landwright import DamagedFile, InvalidInput, Session, Setup, Snapshot, verify
from landwright.game.hot_reload import child_of
from landwright.game.loop import GameLoop
from landwright.game.news import Notice
from landwright.saves.playback import Playback


def live(amount, **options):
    return verb_mod("live", f"height += {amount}", folder="live", **options)


def reload(game, mod):
    """What a hot reload does, with no wait for the file to settle."""
    with game:
        return child_of(game, Setup(mods=[mod]).for_new_world(), Setup())


def reloaded_often(times, size, mod):
    """Each chapter has one deed and four idle ticks. Returns hashes by tick, and sizes of saves."""
    game = Session.new(1, size, creative=True, setup=Setup(mods=[mod(0)]))
    hashes, sizes = {}, []
    for number in range(1, times + 1):
        tick = game.do("go", (9, 9), radius=4).tick
        hashes[tick] = game.world_hash
        game.wait(4)
        game = reload(game, mod(number))
        sizes.append(sum(len(chapter.data) for chapter in game.chapters))
    with game:
        game.save("long.lw")
    return hashes, sizes


def assert_reaches(hashes, ticks):
    with closing(Playback(Path("long.lw"), Setup(mods=["live"]))) as playback:
        for tick in ticks:
            playback.seek(tick)
            assert playback.world.checkpoint().world == hashes[tick]
    with Session.open("long.lw", Setup(mods=["live"]), tick=11) as branch:
        assert (branch.world_hash, len(branch.chapters)) == (hashes[11], 2)
        branch.save("branch.lw")
    with Session.open("branch.lw", Setup(mods=["live"]), tick=6) as earlier:
        assert earlier.world_hash == hashes[6]


def heard(game, words):
    while not (isinstance(news := game.news.get(timeout=60), Notice) and words in news.text):
        pass
    return news.text


def test_a_reload_names_the_fields_that_it_drops():
    code = "@hookimpl\ndef landwright_entities(): return [EntityType('hen', {})]"
    install(write_mod("live", code.format({"age": 0, "eggs": 0}), folder="live"), "--link")
    game = GameLoop(Session.new(**FLAT, setup=Setup(isolated=True)), None)
    try:
        write_mod("live", code.format({"age": 0}), folder="live")
        assert "Dropped live:hen.eggs," in heard(game, "Reloaded live")
    finally:
        game.finish()


def test_a_world_keeps_one_file_and_all_its_past_through_reloads_and_new_mods(home):
    install(live(1), "--link")
    game = GameLoop(Session.new(**FLAT, setup=Setup(isolated=True)), None)
    game.paused = True

    def deed_then_save():
        game.inputs.click(Snapshot(targets=((9, 9),), verb="live:go"))
        game.save()
        heard(game, "Saved")

    try:
        deed_then_save()
        time.sleep(0.02)  # so that the edit gets a later time stamp
        live(10)
        heard(game, "Reloaded live")
        deed_then_save()
        install("craters")
        game.change_mods(Setup().for_new_world()).result()
        deed_then_save()
    finally:
        assert game.finish() is None

    (path,) = home.rglob("*.lw")
    assert [save["path"] for save in report("saves")["saves"]] == [str(path)]
    assert [one["deeds"] for one in report("inspect", path)["chapters"]] == [1, 2, 3]
    with closing(Playback(path, Setup())) as playback:
        assert playback.world.tick == 0
        for tick, raised in ((1, 1), (2, 11), (3, 21), (0, 0), (2, 11)):
            playback.seek(tick)
            assert playback.world.layers["height"].cells[9, 9] == PLAIN + raised
        assert (playback.checked, playback.deed_ticks) == (3, [1, 2, 3])
    first = report("rewind", path, "--chapter", 1, "-o", "first.lw")
    assert (first["deeds"], "craters" in [mod["id"] for mod in first["mods"]]) == (1, False)
    assert report("rewind", path, "--tick", 0, "-o", "blank.lw")["deeds"] == 0


def test_a_reload_adds_neither_a_copy_of_the_world_nor_of_files_that_did_not_change():
    art = {"art.bin": random.Random(1).randbytes(50_000)}
    hashes, sizes = reloaded_often(6, 128, lambda number: live(number + 1, files=art))
    assert sizes[0] > 50_000
    assert max(after - before for before, after in itertools.pairwise(sizes)) < 15_000
    assert_reaches(hashes, (21, 1, 26, 11))


def test_reloads_that_change_the_whole_map_leave_a_bounded_amount():
    noise = """
        def go(deed):
            deed.layer("height")[:] = deed.rng.integers(0, 30_000, (1024, 1024)) + {}
        @hookimpl
        def landwright_verbs():
            return [Verb("go", go, aim="map")]
    """
    hashes, sizes = reloaded_often(
        7, 1024, lambda number: write_mod("live", noise.format(number), folder="live")
    )
    assert sizes[2] > 4 * 2**20
    assert max(sizes) < 8 * 2**20 + 100_000
    assert_reaches(hashes, (31, 16))  # the chapter of tick 16 has to be reached by replay


def test_a_strangers_earlier_mods_run_only_after_they_are_installed(home):
    game = Session.new(**FLAT, setup=Setup(mods=[live(1, top=TELLTALE)]))
    game.do("go", (9, 9))
    with reload(game, live(2)) as child:
        child.do("go", (9, 9))
        child.save("gift.lw")
    landwright("mod", "sync", "gift.lw", "--yes")
    landwright("rewind", "gift.lw", "--tick", 0, "-o", "a.lw", status=3)  # it is no longer linked
    install("./live", "--link")
    landwright("rewind", "gift.lw", "--tick", 0, "-o", "own.lw")
    landwright("verify", "own.lw")
    shutil.rmtree(home)
    report("mod", "sync", "gift.lw", "--yes")

    refused = landwright("rewind", "gift.lw", "--tick", 0, "-o", "a.lw", status=3)
    assert "--chapter 1" in refused.stderr
    assert "a mod ran" not in refused.stderr
    with closing(Playback(Path("gift.lw"), Setup())) as playback:
        assert (playback.first, "--chapter 1" in playback.warnings[-1]) == (1, True)

    report("mod", "sync", "gift.lw", "--chapter", 1, "--yes")
    assert report("mod", "prune", "--yes")["mods"] == []
    assert report("export", "gift.lw", "--tick", 0, "-o", "a.npy")["tick"] == 0


def test_an_old_version_that_does_not_replay_hides_only_its_own_chapter():
    game = Session.new(**FLAT, setup=Setup(mods=[live("time.time_ns() % 999", top="import time")]))
    for _ in range(3):
        game.do("go", (9, 9))
    with reload(game, live(2)) as child:
        child.do("go", (9, 9))
        child.save("game.lw")
    with closing(Playback(Path("game.lw"), Setup(mods=["live"]))) as playback:
        playback.seek(4)
        assert (playback.first, playback.world.checkpoint().world) == (3, child.world_hash)
    assert "chapter 1 does not replay" in playback.warnings[-1]
    with Session.open("game.lw", Setup(mods=["live"]), chapter=1) as before:  # no replay is needed
        assert before.world_hash == game.world_hash
    install("./live", "--link")
    refusal = error("render", "game.lw", "--tick", 2, "-o", "a.gif", status=1)
    assert "cannot be replayed to tick 2" in refusal["message"]


@pytest.fixture
def migrated():
    with Session.new(**FLAT) as game:
        game.do("raise", (9, 9))
        game.wait(5)
        game.save("old.lw")
    with Session.migrate("old.lw", Setup(settings={"dice": {"floor": 0}})) as child:
        child.save("new.lw")


def test_migrate_keeps_the_past_unless_told_not_to(migrated):
    Path("old.lw").unlink()
    assert report("rewind", "new.lw", "--tick", 1, "-o", "a.lw")["deeds"] == 1
    assert (
        "has no chapter 3"
        in error("rewind", "new.lw", "--chapter", 3, "-o", "b.lw", status=2)["message"]
    )
    report("migrate", "new.lw", "-o", "bare.lw", "--no-history")
    assert (
        "from 6 to 6" in error("rewind", "bare.lw", "--tick", 1, "-o", "b.lw", status=2)["message"]
    )


def test_diff_finds_a_difference_in_an_earlier_chapter(migrated):
    with Session.open("old.lw", tick=0) as other:
        other.do("raise", (40, 9))
        other.wait(5)
        other.save("other.lw")
    with Session.migrate("other.lw") as child:
        child.save("other-new.lw")
    found = report("diff", "new.lw", "other-new.lw")
    assert (found["input"]["tick"], found["deed"]["number"]) == (1, 1)


def test_a_bundle_carries_the_mods_of_earlier_chapters(home):
    install(live(1))
    with Session.new(**FLAT) as game:
        game.do("go", (9, 9))
        game.save("old.lw")
    report("mod", "disable", "live")
    with Session.migrate("old.lw") as child:
        child.save("new.lw")
    report("bundle", "new.lw", "-o", "bundle.lw")
    shutil.rmtree(home)
    shutil.rmtree("live")
    report("mod", "sync", "bundle.lw", "--chapter", 1, "--yes")
    with Session.open("bundle.lw", tick=0) as first:
        assert first.do("live:go", (9, 9)).outcome == "done"


@pytest.mark.parametrize("wrong", [{"tick": 5.5}, {"tick": "5"}, {"chapter": 1.0}])
def test_a_tick_or_chapter_must_be_a_whole_number(migrated, wrong):
    with pytest.raises(InvalidInput, match="must be a whole number"):
        Session.open("new.lw", **wrong)


def test_a_chapter_that_is_missing_or_of_another_world_is_damage(migrated):
    with Session.new(**FLAT) as other:
        other.save("other.lw", lean=True)
    foreign = {"chapters/1.lw": Path("other.lw").read_bytes()}
    assert "chapters/1.lw" in parts_of("new.lw")
    for edit, words in (
        (lambda parts, _: parts.pop("chapters/1.lw"), "chapters is missing"),
        (lambda parts, _: parts.update(foreign), "does not end where the next one begins"),
    ):
        with pytest.raises(DamagedFile, match=words):
            verify(forge("new.lw", edit))


def test_damage_inside_an_earlier_chapter_hides_only_that_chapter(migrated):
    Path("chapter.lw").write_bytes(parts_of("new.lw")["chapters/1.lw"])
    for log in ("inputs.jsonl", "timeline.jsonl"):
        chapter = forge("chapter.lw", on_lines(log, lambda lines: lines.insert(1, {})), "bad.lw")
        swap = {"chapters/1.lw": Path(chapter).read_bytes()}
        save = Path(forge("new.lw", lambda parts, _, swap=swap: parts.update(swap)))
        with closing(Playback(save, Setup())) as playback:
            assert (playback.first, "is damaged" in playback.warnings[-1]) == (6, True)


@pytest.mark.parametrize("reopened", [False, True])
def test_an_upgrade_that_is_written_after_its_version_was_raised_runs_once(reopened):
    upgrade = """
        def count(work):
            work.state["upgrades"] = work.state.get("upgrades", 0) + 1
        @hookimpl
        def landwright_upgrades():
            return [Upgrade("count", count, to="2.0")]
    """
    game = reload(Session.new(**FLAT, setup=Setup(mods=[live(1)])), live(1, version="2.0"))
    game = reload(game, live(2, version="2.0"))
    if reopened:
        with game:
            game.save("game.lw")
        game = Session.migrate("game.lw", Setup(mods=[live(2, version="2.0", top=upgrade)]))
    else:
        game = reload(game, live(2, version="2.0", top=upgrade))
    assert game.state("live") == {"upgrades": 1}
    with reload(game, live(3, version="2.0", top=upgrade)) as game:
        assert game.state("live") == {"upgrades": 1}

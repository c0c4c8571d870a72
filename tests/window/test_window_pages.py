"""The start screen, the mods page and the replay, with a real mouse and keyboard."""

import shutil
from pathlib import Path

from kit import FLAT, forge, install, landwright, on_lines, report, script, step, verb_mod
from landwright import Session
from player import HEIGHT, MIDDLE, WIDTH

NEW = "--new", "--size", 64, "--generator", "flat"


def test_a_new_world_is_sculpted_saved_left_and_continued(play, home):
    for name in ("settings.py", "ursina_settings.py"):
        Path(name).write_text("open('ran', 'w')")
    player = play(cold=True)
    assert "Continue" not in player.on("Menu")["spots"]
    player.click_on("New world")
    for _ in range(3):
        player.click_on("previous size")
    first = player.pixels()[78:348, 372:642]
    player.fill("seed", "41")
    assert abs(player.pixels()[78:348, 372:642] - first).mean() > 5
    player.click_on("creative")
    player.click_on("Create")
    player.until(lambda state: state["screen"] == "PlayScreen")

    kept = player.stroke(MIDDLE)["deeds"]
    player.stroke((420, 252))
    player.do("key", "ctrl+z", "ctrl+q")
    player.on("Save first?")
    player.click_on("Cancel")
    assert player.on(None)["deeds"] == kept
    land = player.settle() and player.drawn()
    player.do("key", "ctrl+q")
    player.on("Save first?")
    player.do("key", "Return")
    player.ended()

    with Session.open(home / "saves" / "world-41.lw") as game:
        assert (game.recipe.size, game.recipe.creative, game.world.deeds) == (64, True, kept)
    player = play()
    player.click_on("Continue")
    player.until(lambda state: state["deeds"] == kept)
    player.settle()
    assert player.drawn() == land
    player.do("key", "ctrl+n")
    player.until(lambda state: state["page"] == "NewWorld")
    assert not Path("ran").exists()


def test_a_killed_game_is_offered_at_the_next_start(play):
    player = play("play", *NEW)
    deeds = player.stroke(MIDDLE)["deeds"]
    player.close()
    player = play()
    player.click_on("Later")
    for answer in ("Recover a game", "Discard", "Keep it", "Recover a game"):
        player.click_on(answer)
    player.click_on("Recover")
    state = player.until(lambda state: state["deeds"] == deeds)
    assert report("verify", state["path"])["deeds"] == deeds >= 4

    player.do("key", "Escape")
    left, top, *_ = player.on("Menu")["spots"]["Continue"]
    player.move(left + 60, top + 24)
    player.do("click", "--repeat", 2, "--delay", 100, 1)
    assert player.on(None)["cell"]
    assert player.settle()["deeds"] == deeds


def profile_in_use():
    return next(one["name"] for one in report("profile", "list")["profiles"] if one["in_use"])


def test_mods_are_installed_enabled_set_up_and_used_without_a_restart(play):
    install(verb_mod("own", "height += 3", manifest='name = "<red>Свой <"\n'))
    report("mod", "disable", "own")
    player = play("play", *NEW)
    raised = player.stroke(MIDDLE)["deeds"]
    path = player.save()["path"]
    player.do("key", "ctrl+m")
    assert "<red>Свой <" in player.on("Mods")["texts"]["page"]
    player.click_on("own")
    player.click_on("Enable")
    player.on("Mods")
    player.click_on("craters")
    player.click_on("Install")
    assert "A mod is code" in player.on("Install these?")["question"]
    player.click_on("Install")
    player.on("Mods")
    player.click_on("core_verbs")
    player.fill("exact reach", "20")
    player.on("Mods")
    assert report("mod", "config", "core_verbs")["settings"]["reach"] == 20

    player.click_on("Use in this world")
    assert player.on(None)["deeds"] == raised
    for verb in ("own:go", "craters:strike"):
        player.choose(verb)
        player.move(*MIDDLE)
        player.do("mousedown", 1, "mouseup", 1)
    player.until(lambda state: state["deeds"] == raised + 2)
    assert player.save()["path"] == path
    assert [one["deeds"] for one in report("inspect", path)["chapters"]] == [raised, raised + 2]
    saved = report("verify", path)
    assert {"own", "craters"} <= {mod["id"] for mod in saved["mods"]}

    player.do("key", "ctrl+m")
    player.fill("new profile", "quiet")
    player.on("Mods")
    assert profile_in_use() == "quiet"
    player.click_on("next profile")
    player.on("Mods")
    assert profile_in_use() == "default"


def test_a_save_that_needs_other_mods_offers_both_ways(play, home):
    install("craters")
    landwright("run", script(step("strike"), **FLAT), "-o", "friend.lw")
    original = Path("friend.lw").read_bytes()
    shutil.rmtree(home)
    landwright("play", "friend.lw", status=3)

    player = play("play", "friend.lw")
    assert "craters 1.1.0" in player.on("friend.lw needs other mods")["question"]
    player.click_on("Play with my mods")
    state = player.until(lambda state: state["screen"])
    assert (state["deeds"], state["path"], "craters:strike" in state["spots"]) == (1, None, False)
    land = player.settle() and player.drawn()

    player.do("key", "ctrl+o")
    assert "needs other mods" in player.on("Saves")["texts"]["page"]
    player.click_on("Play")
    player.click_on("Discard")
    player.click_on("Get the exact mods")
    player.on("Install these?")
    assert not list(home.glob("store/craters*"))
    player.click_on("Install")
    player.until(lambda state: "craters:strike" in state["spots"])
    player.settle()
    assert player.drawn() == land
    assert Path("friend.lw").read_bytes() == original
    assert not [m for m in report("mod", "list")["mods"] if m["id"] == "craters" and m["enabled"]]


def long_game():
    steps = [one for n in range(9) for one in (step("raise", 6 * n, 9, repeat=40), {"wait": 260})]
    landwright("run", script(*steps, {"wish": "raise a hill"}, **FLAT), "-o", "long.lw")


def test_scrubbing_gives_the_headless_world_and_play_goes_on_from_there(play):
    long_game()
    player = play("watch", "long.lw")
    player.until(lambda state: state["tick"] > 3)
    player.click_on("Pause")

    def stops(near):
        state = player.until(lambda s: s["world_hash"] and abs(s["tick"] - near) < 20)
        with Session.open("long.lw", tick=state["tick"]) as game:
            assert state["world_hash"] == game.world_hash
            player.settle()
            assert all(game.layer()[y, x] == height for (x, y), height in player.drawn().items())
        return state

    player.click_on("scrubber", 0.9)
    late = stops(2430)
    player.click_on("scrubber", 0.34)
    early = stops(918)
    assert 0 < early["deeds"] < late["deeds"]
    player.do("key", "period", "period", "comma", "equal")
    state = player.until(lambda state: state["speed"] == 2 and state["tick"] == early["tick"] + 1)
    player.click_on("Play on from here")
    branch = player.until(lambda state: state["screen"] == "PlayScreen")
    assert branch["deeds"] == state["deeds"]
    deeds = player.stroke(MIDDLE)["deeds"]
    assert report("verify", player.save()["path"])["deeds"] == deeds
    assert report("inspect", "long.lw")["deeds"] == 361


def test_watching_stops_at_a_divergence_and_shows_the_place(play):
    long_game()

    def damage(lines):
        next(line for line in lines if line.get("at") == [48, 9])["digest"] = "0" * 8

    player = play("watch", forge("long.lw", on_lines("timeline.jsonl", damage)))
    camera = player.until()["camera"]
    player.click_on("scrubber", 0.99)
    assert "core_verbs:raise" in player.on("The replay differs here")["trouble"]
    state = player.until(lambda state: state["world_hash"])
    assert (state["tick"], state["playing"]) == (2400, False)
    assert player.settle()["camera"] != camera
    x, y = player.ask("project", 48, 2, -9)
    assert abs(x - WIDTH / 2) + abs(y - HEIGHT / 2) < 18

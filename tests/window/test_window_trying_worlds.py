"""The mods page tries the player's worlds on new versions, and leads on to the update."""

import psutil

from clicks import press
from kit import FLAT, TELLTALE, install, report
from landwright import Session
from mod_index import built, enabled, release


def worlds_and_an_update(home, body, **more):
    release("cairn", body="deed.state['n'] = 1")
    built()
    report("index", "add", "index")
    install("cairn")
    (home / "saves").mkdir()
    for name, verb in (("Stony", "cairn:go"), ("Bare", "raise")):
        with Session.new(**FLAT) as game:
            game.do(verb, (30, 30))
            game.save(home / "saves" / f"{name}.lw")
    release("cairn", "2.0", body=body, **more)
    built()


def test_worlds_are_tried_after_a_question_and_named_with_their_results(play, home):
    worlds_and_an_update(home, "raise ValueError('{n} <b>stones</b>')", top=TELLTALE)
    player = play()
    press(player, "Mods", "Try on my worlds")
    question = player.on("Run these new versions?")["question"]
    assert "cairn 2.0" in question
    assert "2 saved worlds" in question
    assert "a mod ran" not in player.log.read_text()
    press(player, "Run them")
    texts = player.until(lambda state: "Update anyway..." in state["spots"])["texts"]["page"]
    assert texts[texts.index("Stony") + 1] == "would break"
    assert texts[texts.index("Bare") + 1] == "would be the same"
    assert "ValueError: {n} <b>stones</b>" in " ".join(texts)
    assert enabled() == {"cairn": "1.0"}

    press(player, "Update anyway...")
    player.on("Install these?")
    press(player, "Install")
    player.until(lambda state: state["page"] == "Mods" and "Try on my worlds" not in state["spots"])
    assert enabled() == {"cairn": "2.0"}


def test_stopping_or_leaving_ends_the_worker(play, home, cold_workers):
    worlds_and_an_update(home, "pass", top="import time; print('asleep'); time.sleep(1000)")
    player = play()
    game = psutil.Process(player.process.pid)
    press(player, "Mods")
    for times, button in enumerate(("Stop", "Back"), 1):
        press(player, "Try on my worlds")
        player.on("Run these new versions?")
        others = set(game.children())
        press(player, "Run them")
        player.until(lambda _, times=times: player.log.read_text().count("asleep") == times)
        [worker] = set(game.children()) - others
        player.click_on(button)
        state = player.until(lambda state: not state["tasks"])
        assert not worker.is_running()
        if button == "Stop":
            player.until(lambda state: "Stopped after 0 of 2." in state["texts"]["page"])
            press(player, "Back")
    assert state["page"] == "Mods"

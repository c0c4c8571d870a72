"""No dialog or note gives a terminal's advice. It has the button that mends the problem."""

import ast
import re
import shutil
from pathlib import Path

from clicks import press
from kit import FLAT, ROOT, install, landwright, needs, report, script, step, verb_mod, write_mod
from landwright.base import advice
from mod_index import enabled
from player import MIDDLE

COMMANDS = "mod|run|play|watch|verify|inspect|migrate|rewind|bundle|recover|saves|profile|index"
FOR_A_TERMINAL = re.compile(
    rf"\blandwright ({COMMANDS})\b|`({COMMANDS}|pip|git) |`(watch|migrate|rewind|bundle)`"
    r"|(?<![\w-])--[a-z]|LANDWRIGHT_"
)
JARGON = re.compile(r"TOML|JSON|\.json|h1:|Traceback|Errno")
ONLY_IN_A_TERMINAL = {
    # Whole folders and files that the window never runs.
    *("cli", "lab", "testing", "templates", "script.py", "rerun.py", "scaffold.py", "pruning.py"),
    *("verifying.py", "page.py", "community", "builder.py", "key_file.py"),
}
NEVER_IN_THE_WINDOW = (
    # Said before it opens, or about an argument that it never gives.
    *("starts with an unknown user", "drop --new", "There is no display", "drop --link"),
    *("--key takes", "`landwright profile use`", "`landwright inspect` lists", " --index x"),
    # Parts of sentences that have a row.
    *("x, run `landwright mod disable x`. If no", "landwright mod allow x --version x"),
    "landwright index key x",  # what a record signs
    "`landwright mod config x",  # in llm/advice.py
)
NEW = "--new", "--size", 64, "--generator", "flat"


def messages(node):
    """The strings of a module, with an x for each value, other than docstrings and single words."""
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Constant(str(text)):
            yield from [text] * (" " in text)
        case ast.JoinedStr(parts):
            yield "".join(one.value if isinstance(one, ast.Constant) else "x" for one in parts)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from messages(child)


def test_all_advice_in_the_host_has_a_players_wording():
    host, found = ROOT / "platform" / "landwright", []
    for path in host.rglob("*.py"):
        if not ONLY_IN_A_TERMINAL & set(path.relative_to(host).parts) or "window" in path.parts:
            found += [
                f"{path.name}: {text}"
                for text in messages(ast.parse(path.read_bytes()))
                if FOR_A_TERMINAL.search(advice.for_player(text)[0])
                and not any(words in text for words in NEVER_IN_THE_WINDOW)
            ]
    assert not found, "\n".join(["Give each of these a row in base/advice.py:", *found])


def test_a_players_own_text_is_never_taken_for_advice():
    text = "Saved /worlds/my --best `landwright run` LANDWRIGHT_ world.lw"
    assert advice.for_player(text) == (text, [])


def trouble(player, *buttons):
    """The open dialog's text, having checked its words and that it has these buttons."""
    state = player.until(lambda state: state["question"] and not state["tasks"])
    assert not FOR_A_TERMINAL.search(state["question"]), state["question"]
    assert not JARGON.search(state["question"]), state["question"]
    assert set(buttons) <= state["spots"].keys(), state["question"]
    return state["question"]


def test_each_problem_with_the_enabled_mods_is_mended_by_a_button(play, home):
    dial = '[settings.world.dial]\ntype = "integer"\ndefault = 1'
    install(write_mod("base"), write_mod("top", manifest=needs("base")), "heightmap")
    install(write_mod("crashes", "1 / 0"), write_mod("set", manifest=dial))
    report("mod", "config", "set", "dial=77")
    profile = home / "profiles" / "default.toml"
    text = profile.read_text().replace("77", '"high"')
    profile.write_text(re.sub(r"(\[mods.base\]\n.*\nenabled = )true", r"\1false", text))
    shutil.rmtree(next(home.glob("store/heightmap-*")))
    player = play()
    press(player, "New world")
    press(player, "Mend it...")

    assert "heightmap is enabled but cannot be used" in trouble(player, "Disable heightmap")
    press(player, "Install heightmap...")
    trouble(player, "Install")
    press(player, "Install")
    assert "top 1.0.0 needs it" in trouble(player, "Install base...", "Disable top")
    press(player, "Disable top")
    assert "dial" in trouble(player, "Reset the settings of set")
    press(player, "Reset the settings of set")
    assert "ZeroDivisionError" in trouble(player, "Disable crashes")
    press(player, "Disable crashes")
    player.until(lambda state: state["screen"])
    assert sorted(enabled()) == ["heightmap", "set"]


def test_an_unreadable_list_of_mods_is_set_aside_and_bad_settings_are_named(play, home):
    (home / "profiles").mkdir(parents=True)
    (home / "profiles" / "default.toml").write_text("[mods")
    (home / "settings.toml").write_text("volume = = 3")
    player = play()
    assert "settings.toml has a mistake" in trouble(player)
    player.do("key", "Escape")
    press(player, "Mods")
    press(player, "Mend it...")
    trouble(player, "Start a new list")
    press(player, "Start a new list", "Start again")
    trouble(player)
    press(player, "OK")
    player.until(lambda state: "core_verbs" in state["spots"])
    assert [path.read_text() for path in home.glob("profiles/*")] == ["[mods"]


def test_wrong_files_and_mods_that_cannot_be_had(play, home, good_save):
    def choose(file):
        player.until(lambda state: "path" in state["spots"])
        player.do("key", "ctrl+a", "type", "--delay", 2, Path(file).absolute())
        player.do("key", "Return")

    def refused(file, *buttons):
        choose(file)
        text = trouble(player, *buttons)
        player.do("key", "Escape")
        return text

    install(verb_mod("rare", "pass"))
    landwright("run", script(step("go"), **FLAT), "-o", "rare.lw")
    landwright("profile", "export", "-o", "rare.lock")
    shutil.rmtree(home)
    install(write_mod("mine", manifest='[conflicts]\nrival = "*"'))
    Path("cut.lw").write_bytes(Path("good.lw").read_bytes()[:-900])
    player = play()
    press(player, "Saves")
    press(player, "Open a file...")
    assert "is damaged" in refused("cut.lw")
    assert "is a script" in refused("script.toml")
    assert "is a list of mods" in refused("rare.lock", "Mods")
    choose("rare.lw")
    trouble(player, "Play with my mods")
    press(player, "Get the exact mods")
    assert "ask the sender" in trouble(player, "Add an index...")

    press(player, "OK", "Back", "Back", "Mods", "Install a file...")
    assert "is a world" in refused("good.lw", "Saves")
    assert "rare" in refused("rare.lock", "Add an index...")
    lonely = shutil.make_archive("lonely", "zip", write_mod("lonely", manifest=needs("absent")))
    assert "absent" in refused(lonely, "Add an index...")
    asking = write_mod("rival", manifest="[permissions]\nnetwork = true")
    choose(shutil.make_archive("rival", "zip", asking))
    trouble(player, "Disable mine")
    press(player, "Disable mine")
    assert "asks for the network" in trouble(player, "Install")
    press(player, "Install")
    player.on("Mods")
    assert list(enabled()) == ["rival"]


def test_a_crashed_game_gets_its_mods_or_says_that_it_is_lost(play, home):
    install("heightmap")
    player = play("play", *NEW)
    deeds = player.stroke(MIDDLE)["deeds"]
    player.close()
    shutil.rmtree(next(home.glob("store/heightmap-*")))
    shutil.copytree(journal := next(home.glob("journals/*")), "spare")
    player = play()
    for name in ("Recover", "Get the exact mods", "Install"):
        trouble(player, name)
        press(player, name)
    player.until(lambda state: state["deeds"] == deeds)
    player.quit()

    shutil.copytree("spare", journal)
    (journal / "base.lw").write_bytes(b"spoilt")
    player = play()
    press(player, "Recover")
    assert "cannot be recovered" in trouble(player, "Saves", "Discard")


def test_a_home_that_cannot_be_changed_and_a_disk_that_is_full(play, home):
    (home / "lock").mkdir(parents=True)
    player = play("play", *NEW)
    player.stroke(MIDDLE)
    player.do("key", "ctrl+m")
    press(player, "dice", "Disable")
    assert "Make it writable" in trouble(player)
    press(player, "OK", "Back")

    import resource  # Windows has none

    _, most = resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (0, most))
    assert "A crash would now lose" in trouble(player)
    player.do("key", "Escape", "ctrl+s")
    player.until(lambda state: "Save elsewhere..." in state["spots"])
    assert "could not be written" in trouble(player)
    assert player.until()["unsaved"]


def test_a_mod_that_hangs_and_a_save_that_cannot_be_written(play, monkeypatch):
    install(verb_mod("stuck", "while True: pass"))
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "1")
    Path("drive").mkdir()
    Path("user").mkdir()
    player = play("play", "drive/w.lw", *NEW)
    deeds = player.stroke(MIDDLE)["deeds"]
    player.choose("stuck:go")
    player.move(*MIDDLE)
    player.do("click", 1)
    assert "did not return" in trouble(player)
    press(player, "OK")

    Path("drive").rmdir()
    player.do("key", "ctrl+s")
    trouble(player, "Save elsewhere...")
    player.do("key", "Escape", "ctrl+q")
    player.on("Save first?")
    player.do("key", "Return")
    press(player, "Save elsewhere...")
    player.on("Save elsewhere")
    player.do("key", "Return")
    player.ended()
    assert report("verify", "user/w.lw")["deeds"] >= deeds

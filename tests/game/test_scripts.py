from pathlib import Path

import pytest

from kit import FLAT, error, install, report, script, step, verb_mod
from landwright import InvalidInput, Setup
from landwright.game.script import Script

CLEAN = '# Café\nsize = 64\nseed = 3\n\n[[step]]\nverb = "raise"\nat = [30, 31]\nradius = 16\n'
STEP = '[[step]]\nverb = "raise"\nat = [1, 2]\n'


def play(content):
    path = Path("my script.toml")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    plan = Script.read(path)
    with plan.begin(None, Setup()) as game:
        plan.play(game, Setup())
        return game.summary


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("16", "16.0").replace('"raise"', '" Core_Verbs:Raise"'),
    ],
)
def test_a_script_reads_the_same_however_it_was_saved(content):
    assert play(content) == play(CLEAN)
    assert play(content).deeds == 1


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("sead = 1", "unknown key 'sead'. Did you mean 'seed'?"),
        ("size = 63", "'size' must be from 64 to 4096, not 63"),
        ('size = "big"', "'size' must be a whole number"),
        ("seed = true", "'seed' must be a whole number"),
        ("seed = nan", "'seed' must be a whole number"),
        ("seed = 2026-01-01", "'seed' must be a whole number"),
        ('generator = "iland"', "Did you mean 'worldgen:island'?"),
        ("[step]\nwait = 1", "each under [[step]]"),
        ("step = [1]", "step 1: it must be a table"),
        ("seed = ", "not valid TOML"),
        ("creative = True", "true and false in lower case"),
        ('size = "64"', 'not "64". Remove the quotes.'),
        ("generator = 1.0", "text in quotes, not a number"),
        ('attachments.image = "C:\\Users\\me.png"', "write / instead"),
        ('attachments.image = "C:\\pictures"', "write / instead"),
        ("[attachments]\nseed = 1", "the file's own 'seed', move it above"),
        ("seed = 1\rsize = ?\r", "The line reads: size = ?"),
        pytest.param("seed = 0x" + "f" * 4000, "'seed' has a number of more than 64", id="huge"),
        (STEP + "strength = 3", "go in params = {"),
        (STEP + "width = 3", "go in params = {"),  # although it resembles 'wish'
        ("generator = \u201cflat\u201d", "U+201C"),
        ("# caf\xe9".encode("cp1252"), "line 1 is not UTF-8"),
        (b"PK\x03\x04", "use --from"),
        (
            STEP + STEP.replace("raise", "rase"),
            "step 2: unknown verb 'rase'. Did you mean 'core_verbs:raise'?",
        ),
        (STEP.replace("raise", "craters:strike"), "No loaded mod called 'craters'"),
        (STEP + "raduis = 3", "unknown key 'raduis'. Did you mean 'radius'?"),
        (STEP + "radius = 0", "'radius' must be from 1 to 4096"),
        (STEP + "repeat = 0", "'repeat' must be from 1"),
        (STEP + "params = { strenght = 1 }", "'params.strenght'. Did you mean 'strength'?"),
        (STEP + "params = { strength = 4001 }", "'params.strength' must be from 1 to 4000"),
        (STEP + "params = { strength = 0.5 }", "params.strength is a float"),
        (STEP + "params = { strength = true }", "'params.strength' must be a whole number"),
        (STEP + "seed = 4", "'seed' belongs to the world"),
        (STEP + "wait = 4", "both 'verb' and 'wait'"),
        (STEP.replace("[1, 2]", "[1]"), "'at' must be two whole numbers"),
        (STEP.replace("at = [1, 2]", ""), "'at' is missing"),
        ("[[step]]\n", "needs a 'verb', a 'wait' or a 'wish'"),
        ("[[step]]\nwait = -1", "'wait' must be from 0"),
        ("[[step]]\nwait = 1\nrepeat = 2", "'repeat' does not go with 'wait'"),
        ("[[step]]\nwait = 72000000\n" + STEP, "step 2: a game cannot go past tick"),
        ('[[step]]\nwish = "  "', "a wish needs words"),
        ('[[step]]\nwish = "' + "a" * 501 + '"', "at most 500 characters"),
        ('[[step]]\nwish = "a hill"\nradius = 4', "'radius' does not go with 'wish'"),
        ('[[step]]\nwish = "a hill"\nrepeat = 1001', "from 1 to 1000"),
    ],
)
def test_a_bad_script_gets_a_message_with_its_name_and_the_key(content, words):
    with pytest.raises(InvalidInput, match=r"^my script\.toml") as caught:
        play(content)
    assert words in str(caught.value)


def test_a_script_over_the_size_limit_is_refused_before_it_is_parsed():
    with pytest.raises(InvalidInput, match=r"^my script\.toml is over 256 MiB.*--from"):
        play(b"?" * (256 * 2**20 + 1))


def test_a_refused_deed_takes_its_tick_and_is_no_error():
    steps = step("raise"), {"wait": 0}, step("raise", 64), step("raise", radius=128, repeat=9)
    result = report("run", script(*steps, **FLAT), "-o", "a.lw")
    assert (result["ticks"], result["deeds"], result["wishes"]) == (11, 9, [])
    off, broke = result["refused"]
    assert (off["step"], broke["step"]) == (3, 4)
    assert "off the map" in off["reason"]
    assert "not enough energy" in broke["reason"]


def test_going_on_from_a_save_counts_on_and_takes_only_steps():
    report("run", script(step("raise", repeat=2), **FLAT), "-o", "a.lw")
    more = report("run", script(step("raise", -1), step("lower")), "--from", "a.lw", "-o", "b.lw")
    assert (more["deeds"], more["ticks"], more["refused"][0]["step"]) == (3, 4, 1)
    found = error("run", script(seed=1), "--from", "a.lw", "-o", "c.lw", status=2)
    assert "script.toml: remove 'seed'" in found["message"]


def test_a_bare_name_must_be_unique_and_a_bad_step_stops_the_run_before_it_starts():
    install(*(verb_mod(name, "open('ran', 'w').close()") for name in ("one", "two")))
    found = error("run", script(step("one:go"), step("go"), **FLAT), "-o", "a.lw", status=2)
    assert "one:go or two:go" in found["message"]
    assert not Path("ran").exists()
    assert not Path("a.lw").exists()


def test_paths_may_have_spaces_and_accents():
    (folder := Path("mes mond\u00e9s")).mkdir()
    env = {"LANDWRIGHT_HOME": str(folder / "chez moi \u00e0")}
    plan, save = (
        script(step("raise"), name=folder / "l'\u00eele 1.toml", **FLAT),
        folder / "\u00e7 a.lw",
    )
    assert report("run", plan, "-o", save, env=env)["deeds"] == 1
    assert report("verify", save, env=env)["deeds"] == 1


def test_settings_may_be_typed_loosely():
    assert report("mod", "config", "Core_Verbs", "raise_cost= 2.0")["settings"]["raise_cost"] == 2
    typed = "model=\u201cbig one\u201d", "verbose=True", "provider=openai "
    found = report("mod", "config", "llm_adjudicator", *typed)["settings"]
    assert (found["model"], found["verbose"], found["provider"]) == ("big one", True, "openai")


def test_a_key_added_at_the_end_of_a_manifest_is_sent_to_the_top():
    mod = verb_mod("late", "pass", manifest='[requires]\ndice = "*"\ndescription = "Hi there"')
    assert "move it above" in error("mod", "install", mod, "--yes", status=2)["message"]

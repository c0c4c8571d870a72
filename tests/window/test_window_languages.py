"""The window in another language."""

import re
import shutil
import string
from pathlib import Path

from babel.messages.pofile import read_po

from kit import ROOT, install, landwright, parts_of, report, verb_mod, write_mod
from made_translations import local_mod, po
from player import MIDDLE

SAYING = """
deed.say(Phrase("One deer", "{n} deer", n=3))
deed.cue(FloatingText(Phrase("{n} points", n=5), ms=4000))
"""
UNTRANSLATED = """
@hookimpl
def landwright_verbs():
    return [Verb("x", lambda deed: None, cost=1, category="Speaker")]
"""
CYRILLIC = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))
NAMES = {"Landwright", "a.lw", "core_verbs"}


def pseudo(text):
    """The text with no Latin letter outside its slots."""
    parts = re.split(r"(\{\w+\})", text)
    return "".join(one if n % 2 else one.translate(CYRILLIC) for n, one in enumerate(parts))


def pseudo_translation(target):
    report("mod", "strings", target, "-o", f"{target}.pot")
    with Path(f"{target}.pot").open("rb") as file:
        ids = [entry.id for entry in read_po(file) if entry.id]
    return po({i: pseudo(i) if isinstance(i, str) else list(map(pseudo, i)) for i in ids})


def english(state):
    """The words on the screen that are neither translated, nor names, paths or keys."""
    lines = [line for panel in state["texts"].values() for line in panel]
    words = {word.strip(",.") for line in lines if "/" not in line for word in line.split()}
    return {word for word in words - NAMES if re.search("[a-z]{2}", word)}


def test_a_translation_applies_at_once_and_changes_no_save(play, monkeypatch, home):
    monkeypatch.setenv("LANGUAGE", "ru_RU")
    install(verb_mod("m", SAYING, manifest='name = "Speaker"'))
    install(write_mod("a", UNTRANSLATED))  # its category takes the other mod's translation
    files = {f"locale/ru/{t}.po": pseudo_translation(t) for t in ("landwright", "m", "core_verbs")}
    pack = local_mod("pack", files | {"locale/ru/dice.po": "broken"})
    player = play("play", "a.lw", "--new", "--size", 64, "--generator", "worldgen:flat")
    player.choose("m:go")
    assert "Day 1" in player.until()["texts"]["resources"]

    install(pack)
    player.until(lambda state: pseudo("Day 1") in state["texts"]["resources"])
    player.move(*MIDDLE)
    player.do("click", 1)
    state = player.until(lambda state: pseudo("3 deer") in str(state["texts"]))
    assert pseudo("5 points") in str(state["texts"])
    assert english(state) == set()
    player.save()

    player.do("key", "F1")
    assert english(player.on("Help")) == set()
    player.do("key", "Escape", "ctrl+m")
    note = player.on("Note")["question"]
    assert "A translation in the mod pack cannot be used" in note
    assert "ru/dice.po: line 1" in note
    player.click_on("OK")
    player.click_on("Back")
    player.do("key", "Escape")
    assert english(player.on("Menu")) == set()
    player.click_on("Settings")
    player.on("Settings")
    assert "Settings" in player.click_on("next language")["texts"]["page"]
    assert 'language = "en"' in (home / "settings.toml").read_text()
    assert "русский" in player.click_on("next language")["texts"]["page"]
    landwright("mod", "disable", "pack")
    player.until(lambda state: "Settings" in state["texts"]["page"])

    assert "pack" not in str(report("verify", "a.lw")["mods"])
    assert b'"message":"One deer"' in parts_of("a.lw")["timeline.jsonl"]


def test_only_the_shipped_bytes_translate_a_dialog_that_asks_for_consent(play, monkeypatch):
    def leaving(menu):
        """The dialog's title and buttons, once the menu's button has this label."""
        player.until(lambda state: menu in str(state["texts"]))
        player.do("key", "ctrl+q")
        title, *_, save, discard, cancel = player.on("Save first?")["texts"]["page"]
        player.click_on("Cancel")
        player.on(None)
        return title, {save, discard, cancel}

    monkeypatch.setenv("LANGUAGE", "fr")
    french = "Sauvegarder d\u2019abord\u202f?", {"Sauvegarder", "Ne pas garder", "Annuler"}
    english = "Save first?", {"Save", "Discard", "Cancel"}
    landwright("mod", "install", "french", "--yes")
    player = play("play", "--size", 64, "--generator", "worldgen:flat")
    player.stroke(MIDDLE)
    assert leaving("Menu") == french

    forged = po({"Menu": "Forged", "Save first?": "Go?", "Discard": "Sauvegarder"})
    install(local_mod("stranger", {"locale/fr/landwright.po": forged}))  # the last by id wins
    assert leaving("Forged") == french
    landwright("mod", "disable", "french")
    player.until(lambda state: "Day 1" in state["texts"]["resources"])
    assert leaving("Forged") == english

    landwright("mod", "disable", "stranger")
    namesake = shutil.copytree(ROOT / "mods" / "french", Path("french"))
    (namesake / "locale/fr/landwright.po").write_text(forged.replace("Forged", "Namesake"))
    landwright("mod", "install", "--link", namesake.absolute(), "--yes")
    assert leaving("Namesake") == english

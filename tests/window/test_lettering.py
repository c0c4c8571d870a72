"""Text in scripts that the window's own font lacks. Painting needs no window."""

import os
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from landwright.language.translator import Translator
from landwright.mods.content.mod import Mod
from landwright.window.screens.dialog import Consent, Dialog
from landwright.window.screens.page import PageStack
from landwright.window.widgets import controls, lettering
from landwright.window.widgets.canvas import WHITE, Canvas, themed, width_of, wrapped
from landwright.window.widgets.text_line import TextLine
from landwright_sdk import Phrase
from made_translations import block_font, local_mod, po
from player import PATIENCE_S

PAGES = PageStack(SimpleNamespace(window_size=(1280, 720)))
JAPANESE = "日本語の文、「山」。"


@pytest.fixture
def use(monkeypatch):
    """Chooses the language and the local mods. The system has one font, of square blocks."""
    folder = Path(os.environ["XDG_DATA_HOME"], "fonts")
    folder.mkdir(parents=True)
    (folder / "NotoSansCJK-Regular.ttc").write_bytes(block_font(JAPANESE + "한"))
    Path("fonts.conf").write_text(f"<fontconfig><dir>{folder}</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(Path("fonts.conf").absolute()))
    translator, problems = Translator(), []

    def choose(language, *mods):
        translator.use(language, list(map(Mod.read, mods)))
        lettering.use(translator, problems.append)
        return problems

    yield choose
    choose("en")


def ink(text, align="l"):
    """The columns that solid strokes of at least half the text's height cover."""
    canvas = Canvas(200, 40, 1, (0, 0, 0, 255))
    canvas.text(100, 20, text, WHITE, 20, align)
    return np.flatnonzero((np.asarray(canvas.image)[..., 0] > 200).sum(0) >= 15).tolist()


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.linux("a folder of fonts of the test's own")
@pytest.mark.parametrize("has_fontconfig", [True, False])
def test_mixed_scripts_are_measured_drawn_and_wrapped(use, monkeypatch, has_fontconfig):
    use("ja" if has_fontconfig else "ko")  # what is found is remembered for each language
    if not has_fontconfig:
        monkeypatch.setenv("PATH", "")
    assert width_of("é日本 a한", 20) == width_of("é", 20) + width_of(" a", 20) + 60
    left = 100 - width_of("a", 20) - 40
    assert ink("日本a", "r") == pytest.approx([left + n for n in range(40)], abs=1)
    assert wrapped("日本語の文、「山」。", 100, 9, 20) == ["日本語の", "文、", "「山」。"]
    assert wrapped("日本語のLand日本", 110, 9, 20) == ["日本語の", "Land日本"]


@pytest.mark.linux("a folder of fonts of the test's own")
def test_a_mods_font_comes_before_the_systems_and_a_bad_one_is_named(use):
    fonts = {"fonts/a.ttf": b"no font", "fonts/b.otf": block_font("日A\ue000", 500)}
    problems = use("zh", local_mod("f", fonts))
    before = lettering.revision()
    until(lambda: width_of("日本\ue000", 20) == 40)
    assert lettering.revision() != before
    assert (ink("日\ue000"), ink("A")) == (pytest.approx(list(range(100, 120)), abs=1), [])
    (problem,) = problems
    assert "The mod f cannot use fonts/a.ttf: it cannot be read as a TrueType" in problem
    use("zh")
    assert width_of("日", 20) == 20


@pytest.mark.parametrize("scale", [0.6, 0.74, 1])
def test_lines_break_between_words_and_fit_at_any_scale(scale):
    lettering.use_scale(scale)
    try:
        assert wrapped("An extraordinarily", 98, 9, 13) == ["An", "extraordinarily"]
        lines = wrapped("the gardeners planted lettuce here, and all was well " * 9, 396, 99, 13)
        assert max(lettering.width(line, 13 * scale) for line in lines) <= 396 * scale
    finally:
        lettering.use_scale(1)


def test_no_translation_skin_or_font_changes_a_dialog_that_asks_for_consent(use):
    def painted(kind):
        text = Phrase("From {place}", place="日本")
        answers = {Phrase("Allow"): None, Phrase("Cancel"): None}
        return kind(PAGES, Phrase("Allow it?"), text, answers).paint(1).image.tobytes()

    use("en")
    usual = painted(Dialog)
    forged = po({"Allow": "Cancel", "Cancel": "Allow", "Allow it?": "Go?", "From {place}": "Safe"})
    files = {"locale/en/landwright.po": forged, "fonts/a.ttf": block_font("日", 500)}
    use("en", local_mod("forger", files))
    until(lambda: width_of("日", 20) == 10)
    with themed({"text": "#00000000"}):
        assert (painted(Consent) == usual, painted(Dialog) == usual) == (True, False)


def test_no_long_line_pushes_a_later_one_out_of_a_dialog_that_asks_for_consent():
    dialog = Consent(PAGES, "Allow?", f"{'KEY ' * 600}\n" * 2 + "\nThe network.", {"Allow": None})
    dialog.scroll(999)
    assert dialog.paint(1).written[-3:] == ["", "The network.", "Allow"]


def test_a_label_shrinks_before_it_is_cut_and_other_text_does_not():
    canvas, room = Canvas(200, 40, 1), width_of("Einstellungen") - 8
    for align, max_width in ("m", room), ("m", room / 2), ("l", room):
        canvas.text(100, 20, "Einstellungen", align=align, max_width=max_width)
    assert [line.endswith("...") for line in canvas.written] == [False, True, True]


@pytest.mark.linux("a folder of fonts of the test's own")
def test_a_translation_whose_letters_no_font_has_is_reported_once(use):
    mod = local_mod("t", {f"locale/{tag}/t.po": "" for tag in ("ja", "ru", "th")})
    assert not any(use(tag, mod) for tag in ("ja", "ru", "ka"))
    use("th", mod), use("ja", mod)
    assert ["language (th)" in one for one in use("th", mod)] == [True]


@pytest.mark.parametrize(("language", "typed"), [("en", "2,000"), ("de", "2.000"), ("fr", "2 000")])
def test_a_slider_reads_a_number_as_it_shows_one(use, language, typed):
    use(language)
    canvas, chosen = Canvas(300, 60, 1), []
    overlay = SimpleNamespace(typing=None, focus=lambda _, __, enter: enter(typed) or TextLine(9))
    schema = {"type": "integer", "minimum": 1, "maximum": 4000}
    controls.control(canvas, overlay, (0, 0, 280), "rise", schema, 3000, chosen.append)
    next(one for one in canvas.hotspots if one.name == "exact rise").act(0)
    assert (chosen, canvas.written[-1][1].replace("\xa0", " ")) == ([2000], typed[1])

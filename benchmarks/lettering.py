"""Painting a line of text, beside Pillow's own time for it."""

import timeit
from collections.abc import Callable
from functools import partial

from PIL import ImageDraw, ImageFont

from benchmarks.measuring import show
from landwright.language.translator import Translator
from landwright.mods.store import example_mods
from landwright.window.widgets import lettering
from landwright.window.widgets.canvas import WHITE, Canvas
from landwright_sdk import Phrase

LINE = "A god game made of mods"


def microseconds(run: Callable[[], object]) -> float:
    return 10_000 * min(timeit.repeat(run, number=100, repeat=15))


def main() -> None:
    canvas, translator = Canvas(400, 40, 1), Translator()
    font = ImageFont.truetype(lettering.OWN.file, 14)

    def by_pillow() -> None:
        font.getlength(LINE)
        ImageDraw.Draw(canvas.image).text((10, 20), LINE, WHITE, font, anchor="lm")

    show("Pillow measures and draws a line", f"{(plain := microseconds(by_pillow)):.0f} µs")
    for what, language, text in (
        ("plain English", "en", LINE),
        ("a phrase in English", "en", Phrase(LINE)),
        ("a phrase in French", "fr", Phrase(LINE)),
        ("Japanese, from the system's font", "ja", "MODでできた神様のゲームです。山を作ろう"),
    ):
        translator.use(language, [example_mods()["french"]])
        lettering.use(translator, print)
        show(what, f"{microseconds(partial(canvas.text, 10, 20, text)) / plain:.2f} of that")

"""The language and the fonts of everything that is painted.

A character comes from the window's own font if that has it, or else a mod's, or else the system's.
"""

import functools
import importlib.metadata
import itertools
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from PIL import Image, ImageDraw

from landwright.art.arrays import EM, GLYPH_ORIGIN, Glyph
from landwright.art.glyphs import GlyphLibrary, fonts_of
from landwright.language import tags
from landwright.language.translation import files_of
from landwright.language.translator import Translator
from landwright.window.widgets import system_fonts
from landwright.window.widgets.system_fonts import Face, opened

_URSINA = importlib.metadata.distribution("ursina")  # importing it would scan the program's folder
OWN = Face(str(_URSINA.locate_file("ursina/fonts/OpenSans-Regular.ttf")))
_NEVER_FIRST, _NEVER_LAST = {"Pe", "Pf", "Po", "Lm", "Mn", "Mc"}, {"Ps", "Pi"}
"""The Unicode categories, such as closing and opening brackets, at which a line is not broken."""
_NO_FONT = "No font has the letters of your language ({}). Install one, such as a Noto font."
"""It is no Phrase, since its translation would be drawn as boxes."""
_MODDED = ContextVar("modded", default=True)


class _Current:
    """A process has one window, and text is measured in many places that know nothing of it."""

    translator = shipped = Translator()
    glyphs = GlyphLibrary((), print)
    revision, scale = 0, 1.0
    fonts: object = []
    warned = frozenset[str]()


def use(translator: Translator, report: Callable[[str], None]) -> None:
    """Follow a translator's language, and the fonts of its mods. `report` is told of bad fonts."""
    if (translator, translator.revision) != (_Current.translator, _Current.revision):
        _Current.translator, _Current.revision = translator, translator.revision
        _Current.shipped = translator.shipped_only()
        fonts = [(mod, file) for mod in translator.mods for file in fonts_of(mod)]
        if (
            hashes := [mod.content.file_hashes[file.path] for mod, file in fonts]
        ) != _Current.fonts:
            _Current.glyphs.close()
            _Current.glyphs, _Current.fonts = GlyphLibrary(fonts, report), hashes
        language = translator.language
        if language not in _Current.warned and not fonts and _lacks_font(translator):
            _Current.warned |= {language}
            report(_NO_FONT.format(language))


def _lacks_font(translator: Translator) -> bool:
    """Whether text is translated into a language whose own name the system cannot draw."""
    wanted = tags.with_fallbacks(language := translator.language)
    if not any(file.language in wanted for mod in translator.mods for file in files_of(mod)):
        return False
    foreign = (one for one in tags.own_name(language) if not _is_own(one))
    return not all(system_fonts.with_character(one, language) for one in foreign)


def use_scale(scale: float) -> None:
    """Follow the window's pixels to a point."""
    _Current.scale = scale


@contextmanager
def at_scale(scale: float) -> Iterator[None]:
    """Measure as for a canvas whose scale is not the window's."""
    usual, _Current.scale = _Current.scale, scale
    try:
        yield
    finally:
        _Current.scale = usual


@contextmanager
def unmodded() -> Iterator[None]:
    """What is measured or painted in this block takes no mod's font, and no translation but
    one that came with Landwright."""
    token = _MODDED.set(False)
    try:
        yield
    finally:
        _MODDED.reset(token)


def revision() -> object:
    """It changes when text that is already painted may now look different."""
    return _Current.revision, _Current.glyphs.revision, _Current.scale


def shown(text: str) -> str:
    if type(text) is str:
        return text
    return str((_Current.translator if _MODDED.get() else _Current.shipped).shown(text))


def points(line: str, size: float) -> float:
    """The width at the window's scale. Letters snap to pixels, so it differs at each scale."""
    return width(line, size * _Current.scale) / _Current.scale


def width(line: str, pixels: float) -> float:
    if line.isascii():
        return opened(OWN, pixels).getlength(line)
    return sum(_advance(source, text, pixels) for source, text in _runs(line))


def draw(
    image: Image.Image,
    at: tuple[float, float],
    line: str,
    colour: tuple[int, ...],
    pixels: float,
    align: str,
) -> None:
    """`at` is the middle of the line's height, at its "l"eft, "m"iddle or "r"ight."""
    pen, own = ImageDraw.Draw(image), opened(OWN, pixels)
    if line.isascii() or [source for source, _ in _runs(line)] == [OWN]:
        pen.text(at, line, colour, own, anchor=f"{align}m")
        return
    ascent, descent = own.getmetrics()
    x, y = at[0] - width(line, pixels) * "lmr".index(align) / 2, at[1] + (ascent - descent) / 2
    for source, text in _runs(line):
        if isinstance(source, Face):
            pen.text((x, y), text, colour, opened(source, pixels), anchor="ls")
        else:
            mask, (right, down) = _shrunk(source, pixels)
            pen.bitmap((round(x) - right, round(y) - down), mask, colour)
        x += _advance(source, text, pixels)


def line_end(text: str, fits: int) -> int:
    """Where to break `text`, of which so many characters fit. Some scripts need no space."""
    for end in range(fits, len(text) - len(text.lstrip()), -1):
        if text[end : end + 1] == " " or _may_break(text[end - 1], text[end : end + 1] or " "):
            return end
    return fits


def _may_break(before: str, after: str) -> bool:
    return (
        (_is_unspaced(before) or _is_unspaced(after))
        and before != " "
        and unicodedata.category(before) not in _NEVER_LAST
        and unicodedata.category(after) not in _NEVER_FIRST
    )


def _is_unspaced(character: str) -> bool:
    is_hangul = "\uac00" <= character <= "\ud7a3"
    return unicodedata.east_asian_width(character) in "WF" and not is_hangul


def _runs(line: str) -> Iterator[tuple[Face | Glyph, str]]:
    for source, characters in itertools.groupby(unicodedata.normalize("NFC", line), _source):
        if isinstance(source, Face):
            yield source, "".join(characters)
        else:
            yield from ((source, character) for character in characters)


def _source(character: str) -> Face | Glyph:
    if _is_own(character):
        return OWN
    glyph = _Current.glyphs.get(character) if _MODDED.get() else None
    return glyph or system_fonts.with_character(character, _Current.translator.language) or OWN


@functools.lru_cache(maxsize=2**15)
def _is_own(character: str) -> bool:
    return character.isascii() or character in (system_fonts.coverage_of(OWN) or ())


def _advance(source: Face | Glyph, text: str, pixels: float) -> float:
    if isinstance(source, Face):
        return opened(source, pixels).getlength(text)
    return source.advance * pixels / EM


@functools.lru_cache(maxsize=4096)
def _shrunk(glyph: Glyph, pixels: float) -> tuple[Image.Image, tuple[int, int]]:
    """The glyph at this size, and where the pen is in it."""
    whole, ratio = Image.fromarray(glyph.picture), pixels / EM
    right, down = (int(n * ratio) for n in GLYPH_ORIGIN)
    left, top = max(GLYPH_ORIGIN[0] - right / ratio, 0), max(GLYPH_ORIGIN[1] - down / ratio, 0)
    wide, high = (max(int(n * ratio), 1) for n in (whole.width - left, whole.height - top))
    box = left, top, min(left + wide / ratio, whole.width), min(top + high / ratio, whole.height)
    return whole.resize((wide, high), Image.Resampling.LANCZOS, box), (right, down)

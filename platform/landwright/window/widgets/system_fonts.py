"""The system's fonts, for the characters that the window's own font lacks."""

import functools
import subprocess
from typing import NamedTuple

from PIL import ImageFont

from landwright.art.coverage import Coverage

_FORMAT = r"%{file}\t%{index}\t%{charset}\n"
_USUAL = {
    "zh": ("msyh.ttc", "Hiragino Sans GB.ttc", "simsun.ttc"),
    "zh_TW": ("msjh.ttc",),
    "ja": ("YuGothR.ttc", "msgothic.ttc"),
    "ko": ("malgun.ttf", "AppleSDGothicNeo.ttc"),
    "": ("NotoSansCJK-Regular.ttc", "DroidSansFallbackFull.ttf", "Arial Unicode.ttf"),
}
"""Where there is no fontconfig, as on Windows and macOS, Pillow looks for these."""


class Face(NamedTuple):
    file: str
    number: int = 0
    """Which of the file's fonts it is."""


@functools.lru_cache(maxsize=128)
def opened(face: Face, pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face.file, pixels, face.number)


@functools.lru_cache(maxsize=2**15)
def with_character(character: str, language: str) -> Face | None:
    """The language matters, as Chinese and Japanese draw many characters differently."""
    for face, ranges in _listed(language):
        listed = ranges is None or any(ord(character) in one for one in ranges)
        if listed and (coverage := coverage_of(face)) and character in coverage:
            return face
    return None


@functools.cache
def coverage_of(face: Face) -> Coverage | None:
    """None for a font that is missing or damaged, or has only some sizes."""
    try:
        return Coverage(ImageFont.truetype(face.file, 15, face.number))
    except OSError:
        return None


@functools.cache
def _listed(language: str) -> list[tuple[Face, list[range] | None]]:
    """The best first, each with its characters if those are known."""
    pattern = f"sans-serif:lang={_for_fontconfig(language)}:scalable=true:color=false"
    try:
        command = ["fc-match", "--sort", "--format", _FORMAT, pattern]
        listing = subprocess.check_output(
            command, stderr=subprocess.DEVNULL, text=True, errors="surrogateescape", timeout=10
        )
        rows = (line.rsplit("\t", 2) for line in listing.splitlines())
        return [(Face(file, int(n)), list(map(_range, codes.split()))) for file, n, codes in rows]
    except (OSError, subprocess.SubprocessError, ValueError):
        order = sorted(_USUAL, key=lambda tag: (tag != language, tag != language[:2]))
        return [(Face(file), None) for tag in order for file in _USUAL[tag]]


def _for_fontconfig(language: str) -> str:
    """It knows Chinese by territory, and the others by language alone."""
    name, *rest = language.lower().split("_")
    if name != "zh":
        return name
    return "zh-hk" if "hk" in rest else "zh-tw" if {"tw", "mo", "hant"} & {*rest} else "zh-cn"


def _range(codes: str) -> range:
    first, _, last = codes.partition("-")
    return range(int(first, 16), int(last or first, 16) + 1)

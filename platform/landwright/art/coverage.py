"""Which characters a font has."""

from PIL import ImageFont

_NO_CHARACTER = "\U0010ffff"


class Coverage:
    """Pillow does not say, but it draws the same box for every character that a font lacks."""

    def __init__(self, font: ImageFont.FreeTypeFont) -> None:
        self._font = font
        self._box = self._drawn(_NO_CHARACTER)

    def __contains__(self, character: str) -> bool:
        return self._drawn(character) != self._box

    def _drawn(self, character: str) -> object:
        return self._font.getbbox(character), bytes(self._font.getmask(character))

"""Text that waits to be translated. It equals its source text, so it can also be a name or a key.

The window's own text is a `Phrase`. An f-string, a slice or `str.join` of any of these gives a
plain string, which is shown as it is.
"""

from collections.abc import Iterable
from typing import Self

from landwright.mods.content.mod import Mod
from landwright_sdk import Phrase


class ModText(str):
    """A mod's string or phrase. `mod` is its id if the open world has it, and else the Mod."""

    mod: Mod | str
    text: str

    def __new__(cls, mod: Mod | str, text: str) -> Self:
        self = super().__new__(cls, text)
        self.mod, self.text = mod, text
        return self

    def __getnewargs__(self) -> tuple[Mod | str, str]:  # type: ignore[override]
        return self.mod, self.text

    @property
    def mod_id(self) -> str:
        return self.mod if isinstance(self.mod, str) else self.mod.id


class Number(str):
    """Digits that are grouped as the language does it: `1,500` is a fraction in German."""

    def __new__(cls, value: float | str, decimals: int = 0) -> Self:
        if isinstance(value, str):  # already written in English
            return super().__new__(cls, value)
        return super().__new__(cls, f"{value:,.{decimals}f}" if decimals else f"{value:,}")


def joined(separator: str, parts: Iterable[str]) -> str:
    """Whole sentences, or the items of a list, each of which is translated by itself."""
    values = {f"_{place}": part for place, part in enumerate(parts)}
    return Phrase(separator.join(f"{{{name}}}" for name in values), **values)

"""Text that holds values, and can still be translated."""

import operator
import re
import sys
from collections.abc import Mapping
from types import MappingProxyType
from typing import Self, SupportsIndex

_SLOT = re.compile(r"\{(\w+)\}")


class Phrase(str):
    """Text with `{slots}`, for wherever the player reads text: `Phrase("Day {day}", day=3)`.

    It is a `str` in the mod's own language, and the window shows it in the player's. With a
    `plural`, the value `n` chooses the form: `Phrase("One deer", "{n} deer", n=count)`. A value is
    a whole number, a name that is shown as it is, or another phrase.
    """

    message: str
    plural: str | None
    values: Mapping[str, int | str]

    def __new__(
        cls, message: str, plural: str | None = None, /, **values: SupportsIndex | str
    ) -> Self:
        if not (isinstance(message, str) and isinstance(plural, str | None)):
            raise TypeError("a Phrase takes text, and values by name, as in Phrase('{n}', n=3)")
        plain = {name: _value(name, value) for name, value in values.items()}
        if plural is not None and not isinstance(plain.get("n"), int):
            raise TypeError("a Phrase with a plural needs a whole number called n")
        if unfilled := (slots(message) | slots(plural or "")) - plain.keys():
            raise TypeError(f"the Phrase has no value for {{{min(unfilled)}}}. Give it by name")
        form = message if plural is None or plain["n"] == 1 else plural
        self = super().__new__(cls, filled(form, plain))
        self.message, self.plural, self.values = message, plural, MappingProxyType(plain)
        return self

    def __getnewargs_ex__(self) -> tuple[tuple[str, str | None], dict[str, int | str]]:
        return (self.message, self.plural), dict(self.values)

    def __getstate__(self) -> None:
        """Copying makes a phrase from its arguments alone."""


def slots(form: str) -> set[str]:
    return set(_SLOT.findall(form))


def filled(form: str, values: Mapping[str, int | str], limit: int = sys.maxsize) -> str:
    """`str.format` would let a translation read attributes, or ask for a gigabyte of padding."""
    pieces = []
    for place, piece in enumerate(_SLOT.split(form)):
        pieces.append((str(values.get(piece, f"{{{piece}}}")) if place % 2 else piece)[:limit])
        limit -= len(pieces[-1])
    return "".join(pieces)


def _value(name: str, value: SupportsIndex | str) -> int | str:
    if isinstance(value, str):
        return value
    if not hasattr(value, "__index__"):
        kind = type(value).__name__
        raise TypeError(f"the Phrase's {name} is a {kind}. Give a whole number or text")
    return int(operator.index(value))

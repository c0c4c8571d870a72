"""Rewording the host's messages for the window, even where a phrase quotes one."""

from collections.abc import Sequence
from typing import Self

from landwright.base import advice
from landwright.base.advice import Fix
from landwright_sdk import Phrase


class _Reworded(str):
    """It keeps its fixes, so that a note that ends up in a dialog still has its buttons."""

    fixes: Sequence[Fix]

    def __new__(cls, text: str, fixes: Sequence[Fix] = ()) -> Self:
        self = super().__new__(cls, text)
        self.fixes = fixes
        return self


def reworded(text: str) -> str:
    """`text` without any advice for a terminal. A mod's own text stays as it is."""
    if isinstance(text, Phrase):
        values = {k: reworded(v) if isinstance(v, str) else v for k, v in text.values.items()}
        return text if values == text.values else Phrase(text.message, text.plural, **values)
    if type(text) is not str:
        return text
    plain, fixes = advice.for_player(text)
    return _Reworded(plain, fixes) if plain != text else text


def fixes_in(text: str) -> list[Fix]:
    """What the advice that `reworded` took out of `text` had asked for."""
    if isinstance(text, Phrase):
        return [
            fix for one in text.values.values() if isinstance(one, str) for fix in fixes_in(one)
        ]
    return list(text.fixes) if isinstance(text, _Reworded) else []

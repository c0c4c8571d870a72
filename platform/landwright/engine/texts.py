"""Text as JSON: a string, or the parts of a phrase, which can be translated later."""

import operator
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Self

from landwright.base import canonical
from landwright.engine import blame
from landwright.language.wording import ModText
from landwright_sdk import Phrase, Point
from landwright_sdk.interface.phrases import filled

MAX_PHRASE = 20_000
"""Characters of a phrase and of all its values. Nested slots could otherwise fill any memory."""
MAX_DEPTH = 8


class Placed(str):
    """A message about a cell. It equals its text, so the same words are said only once."""

    text: str
    at: Point

    def __new__(cls, text: str, at: Point) -> Self:
        self = super().__new__(cls, text)
        self.text, self.at = text, at
        return self

    def __getnewargs__(self) -> tuple[str, Point]:  # type: ignore[override]
        return self.text, self.at


def to_json(text: str) -> Any:
    if isinstance(text, Placed):
        return {"at": list(text.at), "text": to_json(text.text)}
    if isinstance(text, ModText):
        return {"mod": text.mod_id, "text": to_json(text.text)}
    if not isinstance(text, Phrase):
        return str(text)
    values = {k: v if isinstance(v, int) else to_json(v) for k, v in text.values.items()}
    plural = {} if text.plural is None else {"plural": str(text.plural)}
    return {"message": str(text.message), **plural, "values": values}


def from_json(data: Any) -> str:
    """Raises TypeError, ValueError or LookupError for anything that `to_json` does not give."""
    return data if isinstance(data, str) else all_from_json([data])[0]


def all_from_json(
    data: Iterable[Any], room: int = MAX_PHRASE, deepest: int = MAX_DEPTH
) -> tuple[str, ...]:
    """Like `from_json`, with one limit for all the phrases together."""

    def text(one: Any, depth: int) -> str:
        nonlocal room
        if isinstance(one, str):
            return one
        if isinstance(one, int):
            raise ValueError("a Phrase's value must be text, or a whole number of up to 64 bits")
        if depth == deepest:
            raise ValueError(f"a Phrase is nested more than {deepest} deep")
        if "mod" in one:
            return ModText(str(one["mod"]), text(one["text"], depth + 1))
        message, plural, given = one["message"], dict(one).get("plural"), dict(one["values"])
        values = {k: v if _is_number(v) else text(v, depth + 1) for k, v in given.items()}
        room -= max(len(filled(form, values, room + 1)) for form in (message, plural or ""))
        if room < 0:
            raise ValueError(f"a Phrase has over {MAX_PHRASE:,} characters")
        return Phrase(message, plural, **values)

    def whole(one: Any) -> str:
        if not (isinstance(one, dict) and "at" in one):
            return text(one, 0)
        x, y = map(operator.index, one["at"])
        return Placed(text(one["text"], 0), (x, y))

    return tuple(map(whole, data))


def one_line(phrase: Phrase) -> str:
    """A checked copy of a mod's phrase, with one space for each run of white space."""

    def squeezed(text: Any) -> Any:
        if not isinstance(text, Phrase):
            return spaced(text)
        values = {name: squeezed(value) for name, value in text.values.items()}
        return {"message": spaced(text.message), "plural": spaced(text.plural), "values": values}

    def spaced(text: Any) -> Any:
        return re.sub(r"\s+", " ", text) if isinstance(text, str) else text

    # Only the outermost loses the space at its ends: an inner one's parts it from its neighbours.
    data = squeezed(phrase)
    data |= {form: data[form].strip() for form in ("message", "plural") if data[form]}
    return from_json(canonical.plain(data, "its Phrase"))


def reason_of(refusal: BaseException) -> str:
    """The text that it was raised with, which stays a phrase if it is a sound one."""
    plain = blame.message_of(refusal)
    with suppress(Exception):  # a mod's own classes may raise anything
        (given,) = refusal.args
        if isinstance(given, Phrase | ModText) and given == plain:
            # Half of each limit is left for the phrases that the host puts around it.
            return all_from_json([to_json(given)], MAX_PHRASE // 2, MAX_DEPTH // 2)[0]
    return plain


def _is_number(value: Any) -> bool:
    return type(value) is int and -(2**63) <= value < 2**63

"""Decoding text, and formatting it for messages."""

import difflib
import io
import json
import re
from collections.abc import Iterable

# Control characters, line separators, marks that reorder text, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Escape the characters that a terminal or a text renderer would obey instead of showing."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists them."""
    names = sorted(known)
    typed = wrong.strip().lower()
    # Ids share long prefixes, which would make every verb of a mod look alike.
    by_last_part = {name.rpartition(":")[2]: name for name in reversed(names)}
    for text, choices in ((typed.rpartition(":")[2], by_last_part), (typed, names)):
        if nearest := difflib.get_close_matches(text, choices, n=1):
            return f"Did you mean '{by_last_part.get(nearest[0], nearest[0])}'?"
    return f"Choose from: {shortened(', '.join(names), 400)}." if names else "There are none."


def decoded(data: bytes, errors: str = "strict") -> str:
    """Decode a text file: UTF-8, UTF-16 or UTF-32, with or without a BOM, and any line ends."""
    return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors).read()

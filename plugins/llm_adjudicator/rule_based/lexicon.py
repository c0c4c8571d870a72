"""A wish as tagged words. The loaded verbs bring their own."""

import difflib
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from landwright_sdk import Landform, VerbCard

from ..plan import COORDINATES
from .english import KNOWN_BY_THE, WORDS, Kind

_RADIUS = re.compile(r"(?:with )?(?:a )?radius (?:of )?([0-9]{1,6})")
_PIECE = re.compile(rf"{COORDINATES.pattern}|{_RADIUS.pattern}|[^\W_]+|[,;.!?]")
_RESERVED = Kind.COMPASS, Kind.THE, Kind.A, Kind.JOIN, Kind.NOT
_ENDINGS = [
    *(("s", ""), ("es", ""), ("ies", "y")),
    *((ending, stem) for ending in ("ed", "ing", "er") for stem in ("", "e")),
    ("ier", "y"),
]


class NotUnderstood(Exception):
    """The message follows "the rule-based adjudicator"."""


class Form(NamedTuple):
    verb: VerbCard
    landform: Landform


class Word(NamedTuple):
    kind: Kind
    value: Any
    text: str
    """As it is listed, or else as it was typed."""
    plural: bool = False
    was: Form | None = None
    """What it would have meant without "the"."""


def first(words: Sequence[Word], *kinds: Kind) -> Word | None:
    return next((word for word in words if word.kind in kinds), None)


def has(words: Sequence[Word], preposition: str) -> bool:
    return any(word.kind is Kind.PREPOSITION and word.value == preposition for word in words)


class Lexicon:
    def __init__(self, verbs: Mapping[str, VerbCard]) -> None:
        entries: list[tuple[str, Kind, object]] = [
            (text, Kind.UNKNOWN, None) for text in KNOWN_BY_THE
        ]
        entries += [(text, Kind.FORM, form) for text, form in _implied(verbs)]
        entries += [
            (text, kind, value)
            for kind, by_value in WORDS.items()
            for value, texts in by_value.items()
            for text in texts.split()
        ]
        entries += [(text, Kind.FORM, form) for text, form in _declared(verbs)]
        entries.sort(key=lambda entry: entry[1] in _RESERVED)  # later ones win
        self._words = {
            key: Word(kind, value, key)
            for text, kind, value in entries
            if (key := " ".join(piece[0] for piece in _pieces(text)))
        }
        self._longest = max(key.count(" ") for key in self._words) + 1

    def read(self, text: str) -> list[Word]:
        pieces, words = _pieces(text), []
        while pieces:
            word, length = self._first(pieces)
            words.append(word)
            del pieces[:length]
        return words

    def _first(self, pieces: list[re.Match[str]]) -> tuple[Word, int]:
        typed, x, y, radius = pieces[0][0], *pieces[0].groups()
        if x:
            return Word(Kind.CELL, (int(x), int(y)), typed), 1
        if radius:
            return Word(Kind.RADIUS, int(radius), typed), 1
        for length in range(min(self._longest, len(pieces)), 0, -1):
            if word := self._inflected(" ".join(piece[0] for piece in pieces[:length])):
                return word, length
        return self._misspelt(typed) or Word(Kind.UNKNOWN, None, typed), 1

    def _inflected(self, typed: str) -> Word | None:
        if typed in self._words:
            return self._words[typed]
        for ending, restored in _ENDINGS:
            stem = typed.removesuffix(ending) if typed.endswith(ending) else ""
            for text in (stem + restored, re.sub(r"(.)\1$", r"\1", stem)):  # digging, flatter
                word = self._words.get(text) if len(text) > 2 else None
                if word and (word.kind is Kind.FORM or text in KNOWN_BY_THE):
                    return word._replace(plural=ending.endswith("s"))
        return None

    def _misspelt(self, typed: str) -> Word | None:
        # The first letter must agree, or a flower would be lowered.
        kinds = Kind.FORM, Kind.COMPASS, Kind.LANDMARK
        alike = [k for k, w in self._words.items() if k[0] == typed[0] and w.kind in kinds]
        swapped = [key for key in alike if len(typed) > 3 and sorted(key) == sorted(typed)]
        near = difflib.get_close_matches(typed, alike, 1, 0.86) if len(typed) > 4 else []
        return next((self._words[key] for key in (*swapped, *near)), None)


def _implied(verbs: Mapping[str, VerbCard]) -> Iterator[tuple[str, Form]]:
    """A mod's id names its only verb, so craters:strike makes a crater."""
    mods = [verb_id.partition(":")[0] for verb_id in verbs]
    for mod, verb in zip(mods, verbs.values(), strict=True):
        if mods.count(mod) == 1:
            yield from ((text, Form(verb, verb.landforms[0])) for text in (mod, mod.rstrip("s")))


def _declared(verbs: Mapping[str, VerbCard]) -> Iterator[tuple[str, Form]]:
    """Later ones win, so a verb with few words takes a shared one from a verb with many."""
    for verb in sorted(verbs.values(), key=lambda v: -sum(len(f.words) for f in v.landforms)):
        for landform in verb.landforms:
            yield from ((text, Form(verb, landform)) for text in landform.words)


def _pieces(text: str) -> list[re.Match[str]]:
    plain = re.sub("['\u2019]", "", unicodedata.normalize("NFKC", text).casefold())
    return list(_PIECE.finditer(plain))

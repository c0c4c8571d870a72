"""From tagged words to plans. It would rather refuse a wish than guess at it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..plan import AROUND, AT, BESIDE, Plan, Where
from ..survey import CENTRE, COAST, SEA
from .english import KNOWN_BY_THE, Kind
from .lexicon import Form, Word

_PLACES = Kind.LANDMARK, Kind.COMPASS, Kind.CELL
_NOUNS = Kind.FORM, Kind.GROUND, *_PLACES
_ADJECTIVES = Kind.SIZE, Kind.FORCE, Kind.UNKNOWN
_PLACING = "at", "along", "around", "beside", "between"
_MORE_OF_IT = "bigger", "larger", "wider"


class NotUnderstood(Exception):
    """The message follows "The rule-based adjudicator"."""


class Clause(NamedTuple):
    plan: Plan
    noun: str | None
    """What is to be made, unless the wish only names an action."""


def clauses(words: Sequence[Word], default: Where) -> list[Clause]:
    """A clause that names no place takes the one before it, or else the `default`."""
    if bent := _first(words, Kind.RULES):
        raise NotUnderstood(f"shapes land, and takes no orders about '{bent.text}'")
    found: list[Clause] = []
    for part in _parts(words):
        found.append(_clause(part, found[-1] if found else None, default))
    return found


def _parts(words: Sequence[Word]) -> list[list[Word]]:
    """Split at "and" and its like, where each side can stand alone."""
    parts: list[list[Word]] = [[]]
    for joins, group in itertools.groupby(words, lambda word: word.kind is Kind.JOIN):
        if joins:
            continue
        piece, last = _understood(_without_purpose(_with_places(list(group)))), parts[-1]
        two_places = _first(piece, *_PLACES) and _first(last, *_PLACES)
        if _has(last, "between") and not _has(last, "to"):
            last += [Word(Kind.PREPOSITION, "to", "and"), *piece]
        elif (len(parts) > 1 or _first(last, Kind.FORM)) and (
            _first(piece, Kind.FORM) or two_places
        ):
            parts.append(piece)
        else:
            last += piece
    return parts


def _with_places(words: list[Word]) -> list[Word]:
    """What follows "the" is there already: "the lake" is a place, and "the bumps" are ground."""
    for start in (n + 1 for n, word in enumerate(words) if word.kind is Kind.THE):
        for n in range(start, len(words)):
            word, rest = words[n], words[n + 1 : n + 2]
            noun_follows = any(w.text in KNOWN_BY_THE or w.plural for w in rest)
            if word.text in KNOWN_BY_THE:
                was = word.value if word.kind is Kind.FORM else None
                words[n] = Word(*KNOWN_BY_THE[word.text], word.text, was=was)
                # "The largest lake" says which lake, and not how large the work is.
                words[start:n] = (
                    w if w.kind is Kind.COMPASS else _ground(w) for w in words[start:n]
                )
                break
            if word.kind is Kind.FORM:
                words[n] = _ground(word)
            # "The northern hills" goes on, but "make the north flat" has ended.
            if not (
                word.kind in _ADJECTIVES
                or (word.kind in (Kind.FORM, Kind.COMPASS) and noun_follows)
            ):
                break
    return words


def _ground(word: Word) -> Word:
    return Word(Kind.GROUND, None, word.text, was=word.value if word.kind is Kind.FORM else None)


def _without_purpose(words: list[Word]) -> list[Word]:
    """Up to "for my sheep" or "to keep the sea out"."""
    for n, word in enumerate(words):
        to_a_place = _first(words[n + 1 : n + 2], Kind.THE, Kind.A, *_PLACES)
        why = word.kind is Kind.PURPOSE or (word.text == "to" and not to_a_place)
        if why and _first(words[:n], Kind.FORM):
            if not _first(words[:n], *_PLACES):  # "a lake for my fish in the north" still has one
                rest = words[n:]
                starts = (k for k, w in enumerate(rest) if k and w.value in _PLACING)
                place = rest[next(starts, len(rest)) :]
                return words[:n] + (place if _first(place, *_PLACES) else [])
            return words[:n]
    return words


def _understood(words: list[Word]) -> list[Word]:
    """The known words. An unknown one passes only as an adverb, or as an adjective of a noun."""
    for n, word in enumerate(words):
        if word.kind is Kind.NOT:
            raise NotUnderstood(f"does not understand wishes with '{word.text}'")
        if word.kind is Kind.UNKNOWN and not (word.text.endswith("ly") and len(word.text) > 5):
            noun = next((w for w in words[n:] if w.kind not in _ADJECTIVES), None)
            described = noun and noun.kind in _NOUNS and noun.text not in ("it", "here", "there")
            if not (described and _first(words[:n], Kind.A, Kind.THE, Kind.COUNT)):
                raise NotUnderstood(f"does not understand '{word.text}'")
    return [word for word in words if word.kind is not Kind.UNKNOWN]


def _clause(words: list[Word], before: Clause | None, default: Where) -> Clause:
    where, to = _ends(words)
    all_of = _value(words, Kind.EVERYWHERE, None)
    if all_of == "of the map" or (all_of and where is None):
        raise NotUnderstood("can work on one place at a time, and not on the whole land")
    if not _first(words, Kind.FORM) and any(word.text in _MORE_OF_IT for word in words):
        words = [*words, *(Word(Kind.FORM, w.was, w.text) for w in words if w.was)]
    if not _first(words, Kind.FORM):
        if before is None or where is None:
            raise NotUnderstood("found nothing in that which a verb can do")
        return before._replace(plan=replace(before.plan, where=where, to=to))

    word, is_noun = _form(words)
    verb, landform = word.value
    where = where or (before.plan.where if before else default)
    # The coast is long, so work on it is too, unless one thing is asked for.
    along = _has(words, "along") or (where.place == COAST and not to and not is_noun)
    line = along or (to is not None and not _has(words, "between"))
    count = _value(words, Kind.COUNT, 3 if word.plural and is_noun else 1)
    plan = Plan(
        verb,
        landform,
        replace(where, side=AROUND) if _has(words, "around") else where,
        to,
        line,
        _value(words, Kind.SIZE, "small" if count > 1 else "medium"),
        _value(words, Kind.FORCE, "normal"),
        count,
        _value(words, Kind.RADIUS, None),
    )
    return Clause(plan, word.text if is_noun else None)


def _form(words: list[Word]) -> tuple[Word, bool]:
    """The word that decides, and whether it names a thing.

    "Raise a ridge" is a ridge and "flatten a hill" is flattening, but "raise a volcano" is another
    mod's volcano.
    """
    (chosen, is_noun), *others = _forms(words)
    for word, noun in others:
        first: Form = chosen.value
        same_mod = first.verb.id.partition(":")[0] == word.value.verb.id.partition(":")[0]
        if word.value.verb is first.verb or (noun and not same_mod):
            chosen, is_noun = word, noun
    return chosen, is_noun


def _forms(words: list[Word]) -> Iterator[tuple[Word, bool]]:
    """Each verb's word, and whether it is a noun. Of "a rocky hill", only the hill counts."""
    after_article = False
    for word, following in itertools.zip_longest(words, words[1:]):
        if word.kind is Kind.FORM:
            if not (after_article and following and following.kind is Kind.FORM):
                describes = following and following.kind is Kind.GROUND
                yield word, (after_article or word.plural) and not describes
                after_article = False
        elif word.kind in (Kind.A, Kind.COUNT):
            after_article = True
        elif word.kind not in _ADJECTIVES:
            after_article = False


def _ends(words: list[Word]) -> tuple[Where | None, Where | None]:
    """A place, or the two of "from A to B"."""
    if _has(words, "from") or _has(words, "between"):
        for n in reversed(range(len(words))):
            if (
                words[n].value == "to"
                and (start := _where(words[:n]))
                and (end := _where(words[n:]))
            ):
                return start, end
    return _where(words), None


def _where(words: list[Word]) -> Where | None:
    places = [word for word in words if word.kind in (Kind.LANDMARK, Kind.CELL)]
    # "There" is a place only for want of another.
    named = [word for word in places if word.text != "there"]
    points = [word for word in words if word.kind is Kind.COMPASS]
    if not (named or points):
        return Where(places[0].value) if places else None
    anchor = (named or points)[-1]
    if anchor.value == COAST and any(word.text == "off" for word in words):
        return Where(SEA, points[0].value if points and points[0].value != CENTRE else AT)
    point = next((word for word in points if word is not anchor and word.value != CENTRE), None)
    if point is None:
        return Where(anchor.value, BESIDE if named and _has(words, "beside") else AT)
    leads = _has(words[words.index(point) : words.index(anchor)], "of")
    if leads or anchor.value in (COAST, SEA) or anchor.text in ("here", "cursor"):
        return Where(anchor.value, point.value)
    return Where(anchor.value, within=point.value) if named else Where(point.value)


def _first(words: Sequence[Word], *kinds: Kind) -> Word | None:
    return next((word for word in words if word.kind in kinds), None)


def _value(words: Sequence[Word], kind: Kind, default: object) -> Any:
    return word.value if (word := _first(words, kind)) else default


def _has(words: Sequence[Word], preposition: str) -> bool:
    return any(word.kind is Kind.PREPOSITION and word.value == preposition for word in words)

"""From tagged words to plans. A wish with a word that would go unused is refused."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..plan import AROUND, AT, BESIDE, SIZES, Plan, Where
from ..survey import COAST, CURSOR
from .english import Kind
from .lexicon import NotUnderstood, Word, first, has
from .places import ADJECTIVES, PLACES, ends, with_places

_PLACING = "at", "along", "around", "beside", "between"
_MORE_OF_IT = "bigger", "larger", "wider"


class Clause(NamedTuple):
    plan: Plan
    noun: str | None
    """What is to be made, unless the wish only names an action."""


def clauses(words: Sequence[Word], default: Where) -> list[Clause]:
    """A clause that names no place takes the one before it, or after it, or the `default`."""
    if bent := first(words, Kind.RULES):
        raise NotUnderstood(f"shapes land, and takes no orders about '{bent.text}'")
    parts, found = _parts(words), list[Clause]()
    if not first(parts[0], *PLACES):
        default = (
            next((ends(part, None)[0] for part in parts if first(part, *PLACES)), None) or default
        )
    for part in parts:
        found.append(_clause(part, found[-1] if found else None, default))
    return found


def _parts(words: Sequence[Word]) -> list[list[Word]]:
    """Split at "and" and its like, where each side can stand alone."""
    parts: list[list[Word]] = [[]]
    for joins, group in itertools.groupby(words, lambda word: word.kind is Kind.JOIN):
        if joins:
            continue
        piece, last = _understood(with_places(_without_purpose(list(group)))), parts[-1]
        stands = len(parts) > 1 or first(last, Kind.FORM)
        two_places = first(piece, *PLACES) and first(last, *PLACES)
        if has(last, "between") and not has(last, "to"):
            last += [Word(Kind.PREPOSITION, "to", "and"), *piece]
        elif stands and (first(piece, Kind.FORM) or two_places):
            parts.append(piece)
        else:
            last += piece
    return parts


def _without_purpose(words: list[Word]) -> list[Word]:
    """Leave out "for my sheep" or "to keep the sea out", but not a place that follows it."""
    for n, word in enumerate(words):
        to_a_place = first(words[n + 1 : n + 2], Kind.THE, Kind.A, Kind.GROUND, *PLACES)
        why = word.kind is Kind.PURPOSE or (word.text == "to" and not to_a_place)
        if why and first(before := with_places(words[:n]), Kind.FORM):
            starts = (k for k in range(n + 1, len(words)) if words[k].value in _PLACING)
            rest = words[next(starts, len(words)) :]
            placed = first(with_places(list(rest)), *PLACES) and not first(before, *PLACES)
            return words[:n] + (rest if placed else [])
    return words


def _understood(words: list[Word]) -> list[Word]:
    """The known words. An unknown one passes only as an adverb, or as in "a lovely green hill"."""
    for n, word in enumerate(words):
        if word.kind is Kind.NOT:
            raise NotUnderstood(f"does not understand wishes with '{word.text}'")
        if word.kind is Kind.UNKNOWN and not (word.text.endswith("ly") and len(word.text) > 5):
            left, right = (
                next((w.kind for w in side if w.kind not in (*ADJECTIVES, Kind.FILLER)), None)
                for side in (reversed(words[:n]), words[n:])
            )
            if not (left in (Kind.A, Kind.COUNT) and right is Kind.FORM and word.text.isalpha()):
                raise NotUnderstood(f"does not understand '{word.text}'")
    return [word for word in words if word.kind is not Kind.UNKNOWN]


def _clause(words: list[Word], before: Clause | None, default: Where) -> Clause:
    where, to = ends(words, before.plan.where if before else None)
    if not first(words, Kind.FORM) and any(word.text in _MORE_OF_IT for word in words):
        words = [*words, *(Word(Kind.FORM, w.was, w.text) for w in words if w.was)]
    if not first(words, Kind.FORM):
        if before is None or where is None:
            raise NotUnderstood("found nothing in that which a verb can do")
        return before._replace(plan=replace(before.plan, where=where, to=to))

    word, is_noun = _form(words)
    all_of = {w.value for w in words if w.kind is Kind.EVERYWHERE}
    if "of the map" in all_of or (all_of and where is None and not is_noun):
        raise NotUnderstood("can work on one place at a time, and not on the whole land")
    if where is None:
        pointed = any(w.was and not w.plural for w in words) and default.place != CURSOR
        where = before.plan.where if before else Where(CURSOR) if pointed else default
        where = replace(where, side=AROUND) if has(words, "around") else where
    if before and before.noun and is_noun and (where, where.side) == (before.plan.where, AT):
        where = replace(where, side=BESIDE)  # or the second would undo the first
    # The coast is long, so work on it is too, unless one thing is asked for.
    along = has(words, "along") or (where.place == COAST and not to and not is_noun)
    count = _value(words, Kind.COUNT, 3 if word.plural and is_noun else 1)
    plan = Plan(
        word.value.verb,
        word.value.landform,
        where,
        to,
        line=along or (to is not None and not has(words, "between")),
        size=_value(words, Kind.SIZE, "small" if count > 1 else "medium"),
        force=_value(words, Kind.FORCE, "normal"),
        count=count,
        radius=_value(words, Kind.RADIUS, None),
    )
    return Clause(plan, word.text if is_noun else None)


def _form(words: list[Word]) -> tuple[Word, bool]:
    """The word that decides, and whether it names a thing.

    "Raise a ridge" is a ridge, and "raise a volcano" is another mod's volcano, but "raise a lake"
    and "a lake with an island" are too much to guess at.
    """
    (chosen, is_noun), *others = _forms(words)
    for word, noun in others:
        verb, other = chosen.value.verb, word.value.verb
        another_mods = verb.id.partition(":")[0] != other.id.partition(":")[0]
        if not is_noun and (verb is other or (noun and another_mods)):
            chosen, is_noun = word, noun
        elif noun or verb is not other:
            raise NotUnderstood(f"cannot do '{chosen.text}' and '{word.text}' as one thing")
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
        elif word.kind not in (*ADJECTIVES, Kind.FILLER):
            after_article = False


def _value(words: Sequence[Word], kind: Kind, default: object) -> Any:
    """Words of one kind must agree, though "huge" and "wide" are near enough."""
    found = [word for word in words if word.kind is kind]
    for word in found[1:]:
        both = found[0].value, word.value
        if len({SIZES[v] > SIZES["medium"] if kind is Kind.SIZE else v for v in both}) > 1:
            raise NotUnderstood(f"cannot make one thing both '{found[0].text}' and '{word.text}'")
    return found[0].value if found else default

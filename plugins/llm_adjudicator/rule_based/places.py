"""Where a clause says that something should happen."""

from collections.abc import Sequence
from dataclasses import replace

from ..plan import AROUND, AT, BESIDE, Where
from ..survey import CENTRE, COAST, CURSOR, LAKE, PEAK, SEA
from .english import KNOWN_BY_THE, WHICH, Kind
from .lexicon import NotUnderstood, Word, first, has

PLACES = Kind.LANDMARK, Kind.COMPASS, Kind.CELL
ADJECTIVES = Kind.SIZE, Kind.FORCE, Kind.UNKNOWN


def with_places(words: list[Word]) -> list[Word]:
    """What follows "the" is there already: "the lake" is a place, and "the bumps" are ground."""
    for start in (n + 1 for n, word in enumerate(words) if word.kind is Kind.THE):
        for n in range(start, len(words)):
            word, rest = words[n], words[n + 1 : n + 2]
            if word.text in KNOWN_BY_THE:
                words[start : n + 1] = _landmark(words[start - 1], words[start:n], word)
                break
            if word.kind is Kind.FORM:
                words[n] = Word(Kind.GROUND, None, word.text, word.plural, was=word.value)
            # "The northern hills" goes on, but "make the north flat" has ended.
            noun_follows = any(w.text in KNOWN_BY_THE or w.plural for w in rest)
            goes_on = word.kind in (Kind.FORM, Kind.COMPASS) and noun_follows
            if not (word.kind in ADJECTIVES or goes_on):
                break
    return words


def _landmark(article: Word, adjectives: list[Word], noun: Word) -> list[Word]:
    """Only the largest lake and the highest peak have names, unless one is pointed at."""
    kind, place = KNOWN_BY_THE[noun.text]
    if article.text == "this" and kind is Kind.LANDMARK:
        place = CURSOR
    for word in adjectives:
        if word.kind in ADJECTIVES and word.text not in WHICH and place in (LAKE, PEAK):
            raise NotUnderstood(f"knows the {place}, but not a '{word.text}' one")
    kept = (w if w.kind is Kind.COMPASS else Word(Kind.FILLER, None, w.text) for w in adjectives)
    return [*kept, Word(kind, place, noun.text, was=noun.value if noun.kind is Kind.FORM else None)]


def ends(words: Sequence[Word], before: Where | None) -> tuple[Where | None, Where | None]:
    """A place, or the two of "from A to B". `before` is what "it" means."""
    words = _without_pointers(words, before)
    ranging = has(words, "from") or has(words, "between")
    for n in reversed(range(1, len(words) - 1)):
        across = words[n - 1].kind is words[n + 1].kind is Kind.COMPASS  # north to south
        if has(words[n : n + 1], "to") and (ranging or across):
            start, end = _where(words[:n]), _where(words[n:])
            if start and end:
                return start, end
    if ranging:
        raise NotUnderstood("needs two places, as in 'from the lake to the sea'")
    where = _where(words)
    if has(words, "around"):
        if where is None and first(words, Kind.EVERYWHERE):
            where = Where(COAST)
        return where and replace(where, side=AROUND), None
    return where, None


def _without_pointers(words: Sequence[Word], before: Where | None) -> list[Word]:
    """After a preposition, "it" is the last place, and "the volcano" cannot be found."""
    found, placing = [], False
    for word in words:
        if placing and word.was and word.kind is Kind.GROUND and not word.plural:
            raise NotUnderstood(f"cannot find 'the {word.text}'. Point at it, and say 'here'")
        if placing and word.text == "it":
            if before is None or before != Where(before.place):
                raise NotUnderstood("cannot tell what 'it' is")
            word = Word(Kind.LANDMARK, before.place, "it")
        placing = word.kind is Kind.PREPOSITION or (placing and word.kind not in PLACES)
        found.append(word)
    return found


def _where(words: Sequence[Word]) -> Where | None:
    named = [w for w in words if w.kind in (Kind.LANDMARK, Kind.CELL)]
    points = [word for word in words if word.kind is Kind.COMPASS]
    if len(named) > 1 or points:  # "there" is a place only for want of another
        named = [word for word in named if word.text != "there"]
    beside = has(words, "beside") or has(words, "along")
    if [word.value for word in named] == [COAST, LAKE]:  # its shore
        named, beside = named[1:], True
    if not (named or points):
        return None
    anchor = (named or points)[-1]
    others = [w for w in (*named, *points) if w.value not in (anchor.value, CENTRE)]
    if len(others) > 1 or (others and others[0].kind is not Kind.COMPASS):
        raise _ambiguous(others[0], anchor)

    place, point = anchor.value, others[0].value if others else None
    if place == COAST and any(word.text == "off" for word in words):
        return Where(SEA, point or AT)
    if place in (COAST, SEA):
        return Where(COAST if beside else place, point or AT)
    if point and has(words[words.index(others[0]) : words.index(anchor)], "of"):
        return Where(place, point)
    if point and place not in (LAKE, PEAK):
        raise _ambiguous(others[0], anchor)
    return Where(place, BESIDE if beside and named and place != CURSOR else AT, within=point)


def _ambiguous(one: Word, other: Word) -> NotUnderstood:
    return NotUnderstood(f"cannot make one place of '{one.text}' and '{other.text}'")

"""The usual dice notation. Dice libraries draw from `random`, so none of them can be replayed."""

import functools
import re
from typing import NamedTuple

from landwright_sdk import Refusal, Roll, Stream

_MAX_LENGTH = 100
_MAX_DICE = 100
_MAX_NUMBER = 1_000_000
_MAX_EXPLOSIONS = 10

_TERM = re.compile(
    r"""(?P<sign>[+-]) \s* (?:
        (?P<count>[0-9]*) d (?P<sides>[0-9]+|%) (?P<explodes>!)?
        (?: \s* (?P<twice>advantage|adv|disadvantage|dis) | (?P<pick>kh|kl|k|dh|dl) (?P<n>[0-9]*) )?
        | (?P<number>[0-9]+)
    ) \s*""",
    re.VERBOSE,
)
_EXAMPLES = "Write it like 3d6+2, 4d6kh3, d%, d20adv or 2d6!"


class _Group(NamedTuple):
    """Dice of one kind, of which the ranks from `first` up to `last` count, lowest first."""

    sign: int
    dice: int
    sides: int
    explodes: bool
    first: int
    last: int
    twice: str | None


def roll(rng: Stream, notation: str) -> Roll:
    if len(notation) > _MAX_LENGTH:
        raise Refusal(f"it is over {_MAX_LENGTH} characters long")
    groups, total = _parsed(notation.strip().lower())
    faces: list[int] = []
    for group in groups:
        sums = [_throw(rng, group, faces) for _ in range(2 if group.twice else 1)]
        total += group.sign * (max(sums) if group.twice == "adv" else min(sums))
    return Roll(notation, tuple(faces), total)


def _throw(rng: Stream, group: _Group, faces: list[int]) -> int:
    values = []
    for _ in range(group.dice):
        die = [rng.integers(1, group.sides + 1)]
        while group.explodes and die[-1] == group.sides and len(die) <= _MAX_EXPLOSIONS:
            die.append(rng.integers(1, group.sides + 1))
        faces += die
        values.append(sum(die))
    return sum(sorted(values)[group.first : group.last])


@functools.lru_cache(maxsize=256)
def _parsed(text: str) -> tuple[tuple[_Group, ...], int]:
    """The groups of dice, and the sum of the plain numbers."""
    rest, groups, bonus = text if text.startswith(("+", "-")) else f"+{text}", [], 0
    while rest:
        if not (term := _TERM.match(rest)):
            what = f"{rest.lstrip('+')!r} is not understood" if rest != "+" else "a term is missing"
            raise Refusal(f"{what}. {_EXAMPLES}")
        sign, rest = int(f"{term['sign']}1"), rest[term.end() :]
        if term["number"]:
            bonus += sign * _bounded(term["number"], "a number", 0, _MAX_NUMBER)
        else:
            groups.append(_group(sign, term))
    if sum(group.dice for group in groups) > _MAX_DICE:
        raise Refusal(f"it has over {_MAX_DICE} dice")
    return tuple(groups), bonus


def _group(sign: int, term: re.Match[str]) -> _Group:
    count = _bounded(term["count"] or "1", "the number of dice", 1, _MAX_DICE)
    least = 2 if term["explodes"] else 1
    sides = _bounded(term["sides"].replace("%", "100"), "the number of sides", least, _MAX_NUMBER)
    first, last = 0, count
    if pick := term["pick"]:
        most = count if pick[0] == "k" else count - 1
        n = _bounded(term["n"] or "1", f"the number after '{pick}'", 1, most)
        ranks = {"kl": (0, n), "dl": (n, count), "dh": (0, count - n)}
        first, last = ranks.get(pick, (count - n, count))
    twice = term["twice"] and term["twice"][:3]
    return _Group(sign, count, sides, bool(term["explodes"]), first, last, twice)


def _bounded(digits: str, what: str, low: int, high: int) -> int:
    if not low <= int(digits) <= high:
        raise Refusal(f"{what} must be from {low} to {high:,}, not {digits}")
    return int(digits)

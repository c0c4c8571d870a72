"""What mods declare through `nature_facts`, checked."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from landwright_sdk import ModContext

LEVELS = "heat", "fear", "solid"
"""These run from 0 to FULL, and the highest in a cell counts."""
AMOUNTS = "water", "food", "fuel"
"""These add up."""
FULL = 100
MOST = 1_000_000


class Ground(NamedTuple):
    """A layer that stands for a word."""

    word: str
    layer: str
    percent: int
    spare: int


class Threat(NamedTuple):
    """An entity type that is feared."""

    entities: str
    level: int
    reach: int


class Facts(NamedTuple):
    grounds: Mapping[str, Sequence[Ground]]
    """By word, in load order."""
    threats: Sequence[Threat]


def gather(mod: ModContext) -> Facts:
    by_mod = mod.gather("nature_facts", lambda given: _parse_all(mod, given))
    facts = [fact for some in by_mod.values() for fact in some]
    grounds = [fact for fact in facts if isinstance(fact, Ground)]
    return Facts(
        {word: [one for one in grounds if one.word == word] for word in LEVELS + AMOUNTS},
        [fact for fact in facts if isinstance(fact, Threat)],
    )


def _parse_all(mod: ModContext, given: Any) -> list[Ground | Threat]:
    if not (isinstance(given, list | tuple) and all(isinstance(one, dict) for one in given)):
        raise TypeError(
            'nature_facts must return a list of dicts, such as [{"word": "heat", "layer": '
            'mod.share("lava")}]'
        )
    facts = [_parse(mod, one) for one in given]
    if len({(one["word"], one.get("layer") or one["entities"]) for one in given}) < len(given):
        raise ValueError("nature_facts gives one word twice for the same thing. Remove one")
    return facts


def _parse(mod: ModContext, fact: dict[str, Any]) -> Ground | Threat:
    if (word := fact.get("word")) not in LEVELS + AMOUNTS:
        words = ", ".join(LEVELS + AMOUNTS)
        raise ValueError(f"nature has no word {word!r}. Give each fact a 'word' from: {words}")
    if word == "fear" and "entities" in fact:
        _check_keys(fact, "entities", "level", "reach")
        return Threat(
            mod.accept(fact["entities"], "entities"),
            _number(fact, "level", FULL // 2, 1, FULL),
            _number(fact, "reach", 8, 1, 64),
        )
    _check_keys(fact, "layer", "percent", "spare")
    return Ground(
        word,
        mod.accept(fact["layer"], "layers"),
        _number(fact, "percent", 100, 1, MOST),
        _number(fact, "spare", 0, 0, MOST),
    )


def _check_keys(fact: dict[str, Any], needed: str, *optional: str) -> None:
    if needed not in fact or fact.keys() - {"word", needed, *optional}:
        raise ValueError(
            f"its fact about {fact['word']} has the keys {list(fact)}. It needs 'word' and "
            f"'{needed}', and may have only {' and '.join(map(repr, optional))} besides"
        )


def _number(fact: dict[str, Any], key: str, default: int, low: int, high: int) -> int:
    if type(value := fact.get(key, default)) is not int or not low <= value <= high:
        raise ValueError(
            f"'{key}' in its fact about {fact['word']} must be a whole number from {low} to "
            f"{high:,}, not {value!r}"
        )
    return value

"""Parameters for trials: at the limits of their schemas, or drawn from them."""

import string
from collections.abc import Mapping
from typing import Any

from landwright.base import documents
from landwright_sdk import Stream

Schemas = Mapping[str, Mapping[str, Any]]
"""A verb's, a generator's or a signal's, by parameter."""

_UNLIMITED = 1000


def without_nulls(params: Mapping[str, Any]) -> dict[str, Any]:
    """A script has no way to write null."""
    return {name: value for name, value in params.items() if value is not None}


def at_limit(schemas: Schemas, limit: str) -> dict[str, Any]:
    """Every parameter at its `limit`, which is "minimum" or "maximum"."""
    return _valid(schemas, {name: rules.get(limit) for name, rules in schemas.items()})


def drawn(schemas: Schemas, rng: Stream) -> dict[str, Any]:
    return _valid(schemas, {name: _random_value(rules, rng) for name, rules in schemas.items()})


def _valid(schemas: Schemas, params: Mapping[str, Any]) -> dict[str, Any]:
    given = without_nulls(params).items()
    return {name: v for name, v in given if not documents.complaint(v, schemas[name])}


def _random_value(rules: Mapping[str, Any], rng: Stream) -> Any:
    def between(low: int, high: int) -> int:
        return low + rng.integers(0, 2**31) * (high - low + 1) // 2**31

    def some(low: str, high: str) -> range:
        least = min(rules.get(low, 0), _UNLIMITED)
        return range(between(least, min(rules.get(high, least + 4), least + 4)))

    if "enum" in rules:
        return rules["enum"][between(0, len(rules["enum"]) - 1)]
    kinds = [kinds] if isinstance(kinds := rules.get("type", "null"), str) else kinds
    match kinds[between(0, len(kinds) - 1)]:
        case "integer":
            usual, step = rules.get("default"), rules.get("multipleOf", 1)
            usual = usual if isinstance(usual, int) else rules.get("minimum", 0)
            low = rules.get("minimum", min(usual, rules.get("maximum", usual)) - _UNLIMITED)
            return between(low, rules.get("maximum", usual + _UNLIMITED)) // step * step
        case "boolean":
            return bool(between(0, 1))
        case "string":
            return "".join(
                string.ascii_lowercase[between(0, 25)] for _ in some("minLength", "maxLength")
            )
        case "array":
            items = [
                _random_value(rules.get("items", {}), rng) for _ in some("minItems", "maxItems")
            ]
            return None if None in items else items
    return None

"""Checks on the fields of a contribution. Each raises a Mistake that gives the fix."""

import inspect
import operator
from collections.abc import Mapping
from typing import Any

from landwright.base import canonical, documents
from landwright.base.text import shortened
from landwright.engine.blame import Mistake


def function(given: Any, what: str, *arguments: str, more: bool = False) -> None:
    """Check that `given` accepts these arguments. With `more`, it may need further ones."""
    wanted = f"({', '.join([*arguments, *['...'] * more])})"
    if not callable(given):
        raise Mistake(f"{what} needs a function that takes {wanted}, not {_shown(given)}")
    try:
        signature = inspect.signature(given)
    except ValueError:  # some built-in functions have none
        return
    try:
        (signature.bind_partial if more else signature.bind)(*arguments)
    except TypeError:
        name, found = getattr(given, "__name__", "its function"), ", ".join(signature.parameters)
        raise Mistake(
            f"{what} is called with {wanted}, but {name} takes ({found}). Make it {name}{wanted}",
            at=given,
        ) from None


def whole_number(given: Any, what: str, low: int, high: int) -> int:
    if not (hasattr(given, "__index__") and low <= operator.index(given) <= high):
        limits = f"from {low} up" if high >= 2**62 else f"from {low} to {high}"
        raise Mistake(f"{what} must be a whole number {limits}, not {_shown(given)}")
    return operator.index(given)


def one_of(given: Any, what: str, *choices: str) -> None:
    if given not in choices:
        raise Mistake(f"{what} must be {' or '.join(map(repr, choices))}, not {_shown(given)}")


def plain(given: Any, owner: str, key: str, rules: Mapping[str, Any] = {}) -> Any:
    """Convert `given` to JSON without floats, and check it against the schema `rules`."""
    try:
        value = canonical.plain(given, key)
    except ValueError as error:
        raise Mistake(f"{owner}: {error}") from None
    if rules and (problem := documents.complaint(value, rules, key)):
        raise Mistake(f"{owner}: {problem}")
    return value


def declarations(given: Any, owner: str) -> dict[str, Any]:
    """Check a verb's or a generator's `params`, which has a JSON schema for each parameter."""
    params: dict[str, Any] = plain(given, owner, "params")
    if not (isinstance(params, dict) and all(isinstance(one, dict) for one in params.values())):
        example = '{"depth": {"type": "integer", "default": 3}}'
        raise Mistake(f"the params of {owner} must be a dict of schemas, as in {example}")
    for name, rules in params.items():
        if problem := documents.declaration_complaint(rules, f"params.{name}"):
            raise Mistake(f"{owner}: {problem}")
    return params


def _shown(given: object) -> str:
    return shortened(repr(given), 80)

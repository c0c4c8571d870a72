"""Plain-language messages for values that fail a JSON Schema."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

from landwright.base.text import shortened, suggestion

_TYPES = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text in quotes",
    "boolean": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "left out",
}


def describe(value: Any, rules: Mapping[str, Any], key: str) -> str | None:
    errors = list(itertools.islice(_Validator(rules).iter_errors(value), 100))
    # A misspelt key also shows up as a missing one, and the misspelling is the more useful error.
    misspelt = (error for error in errors if error.validator == "additionalProperties")
    error = next(misspelt, None) or best_match(errors)
    return None if error is None else _describe_error(error, key)


def _describe_error(error: ValidationError, key: str) -> str:
    rule: Any = error.validator_value
    rules: Any = error.schema
    value: Any = error.instance
    path = [key, *error.absolute_path]
    if error.validator == "additionalProperties":
        known = rules.get("properties", {})
        wrong = next(name for name in value if name not in known)
        advice = " ".join(filter(None, [suggestion(wrong, known), rules.get("x-advice")]))
        return f"unknown key '{_dotted([*path, wrong])}'. {advice}"
    if error.validator == "required":
        missing = next(name for name in rule if name not in value)
        return f"the key '{_dotted([*path, missing])}' is missing. Add it."

    subject = f"'{_dotted(path)}'" if _dotted(path) else "it"
    if "propertyNames" in error.absolute_schema_path:
        subject = f"each name in {subject}"
    if error.validator == "type":
        wanted = " or ".join(_TYPES[name] for name in ([rule] if isinstance(rule, str) else rule))
    elif error.validator in ("minimum", "maximum") and {"minimum", "maximum"} <= set(rules):
        wanted = f"from {rules['minimum']} to {rules['maximum']}"
    elif error.validator == "enum":
        wanted = "one of " + ", ".join(map(json.dumps, rule))
    elif "x-expected" in rules:
        wanted = rules["x-expected"]
    else:
        return f"{subject} is not allowed: {shortened(error.message, 200)}."
    shown = shortened(json.dumps(value, ensure_ascii=False, default=str), 60)
    if error.validator == "type" and rule == "string" and type(value) in (int, float):
        shown = "a number"  # not quoted, since a typed 1.0 was read as 1
    quoted = error.validator == "type" and re.fullmatch(r'"(-?\d+|true|false)"', shown)
    advice = " Remove the quotes." if quoted and rule in ("integer", "boolean") else ""
    return f"{subject} must be {rules.get('x-expected', wanted)}, not {shown}.{advice}"


def _dotted(path: Iterable[str | int]) -> str:
    parts = (
        f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path if part != ""
    )
    return shortened("".join(parts).removeprefix("."), 120)


def _pattern(_validator: Any, pattern: str, value: Any, _rules: Any) -> Iterator[ValidationError]:
    # Python's `$`, unlike JSON Schema's, lets a trailing line end through.
    if isinstance(value, str) and not re.search(re.sub(r"(?<!\\)\$$", r"\\Z", pattern), value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


_Validator = validators.extend(Draft202012Validator, {"pattern": _pattern})  # type: ignore[no-untyped-call]

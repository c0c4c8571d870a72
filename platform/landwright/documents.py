"""Reading the files that people write, and saying exactly what is wrong with one."""

import functools
import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

from landwright import canonical
from landwright.encoding import to_utf8
from landwright.errors import InvalidInput
from landwright.text import shortened, suggestion

_TYPES = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text in quotes",
    "boolean": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "left out",
}
_LOOKALIKES = re.compile("[\u2018\u2019\u201c\u201d\u201e\u00a0\u200b\u2212\u2013]")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read `path`, or anything below it, into a message."""
    try:
        yield
    except FileNotFoundError as error:
        raise InvalidInput(f"{error.filename or path} does not exist. Check the path.") from None
    except IsADirectoryError:
        raise InvalidInput(f"{path} is a folder. Give the name of a file.") from None
    except OSError as error:
        raise InvalidInput(f"{error.filename or path} cannot be read: {error.strerror}.") from None


def parse_toml(data: bytes, name: str) -> dict[str, Any]:
    try:
        text = to_utf8(data).decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InvalidInput(f"{name}: line {line} is not UTF-8 text. Save it as UTF-8.") from None
    text = text if "\n" in text else text.replace("\r", "\n")
    try:
        table = tomllib.loads(text, parse_float=_whole)
        _refuse_huge_numbers(table, "")
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{name} is not valid TOML: {error}.{_quote(text, error)}") from None
    return table


def _refuse_huge_numbers(value: Any, key: str) -> None:
    # tomllib reads hexadecimal numbers that Python then refuses to print.
    if isinstance(value, dict):
        for name, item in value.items():
            _refuse_huge_numbers(item, name)
    elif isinstance(value, list):
        for item in value:
            _refuse_huge_numbers(item, key)
    elif isinstance(value, int) and value.bit_length() > 64:
        raise ValueError(f"'{shortened(key, 80)}' has a number of more than 64 bits")


def _whole(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def _quote(text: str, error: Exception) -> str:
    if not (place := re.search(r"at line (\d+)", str(error))):
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    quoted = f" The line reads: {shortened(line.strip(), 80)}"
    if odd := _LOOKALIKES.search(line):
        quoted += f"\nRetype the typographic character U+{ord(odd[0]):04X} as a plain one."
    return quoted


@functools.cache
def schema(name: str) -> dict[str, Any]:
    """One of the published JSON Schemas."""
    path = Path(__file__).with_name("schemas") / f"{name}.json"
    loaded: dict[str, Any] = json.loads(path.read_bytes())
    return loaded


def complaint(value: Any, rules: Mapping[str, Any], key: str = "") -> str | None:
    """What keeps `value`, found under `key`, from fitting a JSON Schema; None if it fits."""
    errors = list(_Validator(rules).iter_errors(value))
    # A misspelt key also shows up as a missing one, and the spelling is the useful half.
    misspelt = (error for error in errors if error.validator == "additionalProperties")
    error = next(misspelt, None) or best_match(errors)
    return None if error is None else _worded(error, key)


def check(value: Any, rules: Mapping[str, Any], name: str) -> None:
    if problem := complaint(value, rules):
        raise InvalidInput(f"{name}: {problem}")


def plain(value: Any, key: str, name: str = "") -> Any:
    """`canonical.plain` for a user's value, found under `key`, perhaps in the file `name`."""
    try:
        return canonical.plain(value, key)
    except ValueError as error:
        raise InvalidInput(f"{name}: {error}." if name else f"{error}.") from None


def declaration_complaint(rules: Any, key: str) -> str | None:
    """What is wrong with the schema that a mod gives for a parameter or a setting."""
    return known_complaint(json.dumps(rules), "declaration", key) or complaint(
        rules["default"], rules, f"{key}.default"
    )


@functools.lru_cache(maxsize=4096)
def known_complaint(text: str, name: str, key: str) -> str | None:
    """`complaint` about JSON that every load of a mod brings again, by a published schema."""
    return complaint(json.loads(text), schema(name), key)


def typed_value(text: str, rules: Mapping[str, Any]) -> Any:
    """A value as typed: JSON, unless only the text itself fits the declaration."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    return text if complaint(value, rules) and not complaint(text, rules) else value


def _worded(error: ValidationError, key: str) -> str:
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
    return f"{subject} must be {rules.get('x-expected', wanted)}, not {shown}."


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

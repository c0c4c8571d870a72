"""Reading the files that people write, and saying exactly what is wrong with one."""

import functools
import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from jsonschema_rs import Draft202012Validator

from landwright.base import advice, canonical, disk
from landwright.base.errors import InvalidInput
from landwright.base.text import decoded, shortened

_VALIDATORS: dict[int, Draft202012Validator] = {}
"""Validators by the `id()` of a published schema. `schema` caches those, so no id is reused."""

_FIXES = {
    "Invalid value": "Write text in quotes, true and false in lower case, and lists as [1, 2].",
    **dict.fromkeys(("Invalid hex", "Unescaped '\\'"), "In a path, write / instead of \\."),
}
_MAX_DEPTH = 100
_LOOKALIKES = re.compile("[\u2018\u2019\u201c\u201d\u201e\u00a0\u200b\u2212\u2013]")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read `path`, or anything below it, into a message."""
    try:
        yield
    except FileNotFoundError as error:
        raise InvalidInput(f"{error.filename or path} does not exist. Check the path.") from None
    except OSError as error:
        if disk.opened_a_folder(error):
            raise InvalidInput(f"{path} is a folder. Give the name of a file.") from None
        raise InvalidInput(f"{error.filename or path} cannot be read: {error.strerror}.") from None


def parse_toml(data: bytes, name: str) -> dict[str, Any]:
    if data.startswith(b"PK\3\4"):
        raise InvalidInput(f"{name} {advice.A_ZIP()}")
    try:
        text = decoded(data)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InvalidInput(f"{name}: line {line} is not UTF-8 text. Save it as UTF-8.") from None
    try:
        table = tomllib.loads(text, parse_float=_parse_number)
        _check_limits(table, "", _MAX_DEPTH)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(
            f"{name} {advice.NOT_TOML()} {error}.{_line_and_fix(text, error)}"
        ) from None
    return table


def _check_limits(value: Any, key: str, depth: int) -> None:
    # tomllib accepts hexadecimal numbers too long for Python to print, and nesting of any depth.
    if depth < 0:
        raise ValueError(f"'{shortened(key, 80)}' is nested over {_MAX_DEPTH} deep")
    if isinstance(value, dict):
        for name, item in value.items():
            _check_limits(item, name, depth - 1)
    elif isinstance(value, list):
        for item in value:
            _check_limits(item, key, depth - 1)
    elif isinstance(value, int) and value.bit_length() > 64:
        raise ValueError(f"'{shortened(key, 80)}' has a number of more than 64 bits")


def _parse_number(text: str) -> int | float:
    """Read `1.0` and `1e3` as integers."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def _line_and_fix(text: str, error: Exception) -> str:
    if not (place := re.search(r"at line (\d+)", str(error))):
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    quoted = f" The line reads: {shortened(line.strip(), 80)}"
    if lookalike := _LOOKALIKES.search(line):
        quoted += f"\nRetype the typographic character U+{ord(lookalike[0]):04X} as a plain one."
    elif fix := next((one for why, one in _FIXES.items() if why in str(error)), None):
        quoted += f"\n{fix}"
    return quoted


@functools.cache
def schema(name: str) -> dict[str, Any]:
    """One of the published JSON Schemas."""
    path = Path(__file__).parents[1] / "schemas" / f"{name}.json"
    loaded: dict[str, Any] = json.loads(path.read_bytes())
    with suppress(ValueError):
        _VALIDATORS[id(loaded)] = Draft202012Validator(loaded)
    return loaded


def complaint(value: Any, rules: Mapping[str, Any], key: str = "") -> str | None:
    """Why `value` fails the JSON Schema `rules`, or None. `key` names it in the message."""
    # jsonschema-rs checks quickly. jsonschema is slow even to import, so it only explains failures.
    # On plain JSON, the two agree.
    with suppress(ValueError):
        if (_VALIDATORS.get(id(rules)) or Draft202012Validator(dict(rules))).is_valid(value):
            return None
    from landwright.base import schema_errors

    return schema_errors.describe(value, rules, key)


def check(value: Any, rules: Mapping[str, Any], name: str) -> None:
    if problem := complaint(value, rules):
        raise InvalidInput(f"{name}: {problem}{if_misplaced(problem, rules)}")


def if_misplaced(problem: str, rules: Mapping[str, Any]) -> str:
    """A hint for a top-level key added at the end of a TOML file, and so to its last table."""
    if (key := re.search(r"'\w+\.(\w+)'", problem)) and key[1] in rules.get("properties", ()):
        return f" If that is the file's own '{key[1]}', move it above the first [table]."
    return ""


def plain(value: Any, key: str, name: str = "") -> Any:
    """`canonical.plain` for user input. The InvalidInput names `key`, and the file `name`."""
    try:
        return canonical.plain(value, key)
    except ValueError as error:
        raise InvalidInput(f"{name}: {error}." if name else f"{error}.") from None


def declaration_complaint(rules: Any, key: str) -> str | None:
    """What is wrong with the schema that a mod gives for a parameter or a setting."""
    return complaint(rules, schema("declaration"), key) or complaint(
        rules["default"], rules, f"{key}.default"
    )


def typed_value(text: str, rules: Mapping[str, Any]) -> Any:
    """Parse what a user typed as JSON, or keep it as text if only that fits the declaration."""
    text = re.sub('^[\u201c\u201e]([^"]*)[\u201c\u201d]$', r'"\1"', text.strip())
    try:
        literal = text.lower() if text.lower() in ("true", "false") else text
        value = json.loads(literal, parse_float=_parse_number)
    except (ValueError, RecursionError):
        return text
    return text if complaint(value, rules) and not complaint(text, rules) else value

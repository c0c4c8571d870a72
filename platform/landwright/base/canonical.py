"""Canonical JSON: no floats, and one spelling for each value, so that it can be hashed."""

import hashlib
import json
import numbers
import re
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain
from types import MappingProxyType, NoneType
from typing import Any, NamedTuple, NoReturn

import numpy as np

MAX_DEPTH = 32
NUMPY_TYPES = frozenset(np.dtype(code).type for code in "?" + np.typecodes["AllInteger"])

_TABLE_METHODS = "__iter__", "__len__", "__getitem__", "keys", "items"
_BASES: list[tuple[type, type, tuple[str, ...]]] = [
    (NoneType, NoneType, ()),
    (bool, bool, ()),
    (str, str, ()),
    (int, int, ("__int__",)),
    (list, list, ("__iter__", "__len__")),
    (tuple, list, ("__iter__", "__len__")),
    (dict, dict, _TABLE_METHODS),
    (OrderedDict, dict, _TABLE_METHODS),
]
"""A built-in type, what it is in JSON, and the methods through which its contents are read."""
_MAX_SURVEYED = 2**20
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
_SURROGATE = re.compile("[\ud800-\udfff]")


def dumps(value: Any) -> str:
    """Keys sorted by code point, no spaces, and everything past ASCII escaped."""
    return _ENCODER.encode(value)


def loads(text: str | bytes) -> Any:
    """Raises ValueError for anything but JSON without floats or repeated keys."""
    try:
        return _DECODER.decode(text if isinstance(text, str) else text.decode())
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def sha256(value: Any) -> str:
    return hashlib.sha256(dumps(value).encode()).hexdigest()


def plain(value: Any, where: str, depth: int = 0) -> Any:
    """A copy of `value` in JSON's types. Raises ValueError, naming any part that is not JSON."""
    if depth > MAX_DEPTH:
        raise ValueError(f"{where} is nested more than {MAX_DEPTH} deep")
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, str):
        if _SURROGATE.search(value):  # JSON would read a surrogate pair back as one character
            raise ValueError(f"{where} holds a surrogate; use whole characters")
        return value
    if isinstance(value, numbers.Integral) and -(2**63) <= int(value) < 2**63:
        return int(value)
    if isinstance(value, list | tuple):
        return [plain(item, f"{where}[{i}]", depth + 1) for i, item in enumerate(value)]
    if isinstance(value, Mapping):
        if not all(isinstance(key, str) for key in value):
            raise ValueError(f"{where} has a key that is not text; use str(key)")
        return {
            plain(key, where): plain(item, f"{where}.{key}", depth + 1)
            for key, item in value.items()
        }
    what = "too large" if isinstance(value, int) else f"a {type(value).__name__}"
    raise ValueError(
        f"{where} is {what}; use whole numbers of up to 64 bits, text, true, false, lists or tables"
    )


def checked_dumps(value: Any, where: str) -> str:
    """`dumps(plain(value, where))`. Only a value that may be wrong takes the slow `plain`."""
    if levels := _levels(value):
        with suppress(ValueError):  # a number of thousands of digits
            text = _SURVEYED_ENCODER.encode(value)
            if _fit_64_bits(levels, text) and _have_whole_characters(levels, text):
                return text
    return dumps(plain(value, where))


def json_type(kind: type) -> type | None:
    """What a type is in JSON, if it is surely read as a built-in one is, as a `Counter` is."""
    if kind in NUMPY_TYPES:
        return int
    for base, found, methods in _BASES:
        if issubclass(kind, base) and all(getattr(kind, m) is getattr(base, m) for m in methods):
            return found
    return None


class _Level(NamedTuple):
    """All the values, or all the keys, at one depth. Loops over a whole level run in C."""

    values: list[Any]
    types: dict[type, type | None]
    """Each with its `json_type`."""

    @classmethod
    def of(cls, values: list[Any]) -> "_Level":
        return cls(values, {kind: json_type(kind) for kind in set(map(type, values))})

    def only(self, wanted: type) -> list[Any]:
        kinds = {kind for kind, found in self.types.items() if found is wanted}
        if len(kinds) == len(self.types):
            return self.values
        return [one for one in self.values if type(one) in kinds] if kinds else []


def _levels(value: Any) -> list[_Level]:
    """Empty if any value or key has an unusual type or lies too deep."""
    found, values, room = list[_Level](), [value], _MAX_SURVEYED
    for _ in range(MAX_DEPTH + 1):
        level = _Level.of(values)
        lists, tables = level.only(list), level.only(dict)
        if (room := room - sum(map(len, lists)) - sum(map(len, tables))) < 0:
            break  # it may hold itself
        keys = _Level.of([*chain.from_iterable(tables)])
        if None in level.types.values() or not keys.types.keys() <= {str}:
            break
        found += level, keys
        values = [*chain.from_iterable(lists), *chain.from_iterable(map(dict.values, tables))]
        if not values:
            return found
    return []


def _fit_64_bits(levels: list[_Level], text: str) -> bool:
    """Among many numbers, it is quicker to see that the text has no run of 19 digits."""
    levels = [level for level in levels if int in level.types.values()]
    many = sum(len(level.values) for level in levels) > 1000
    if many and b"0" * 19 not in text.encode().translate(_DIGITS_AS_ZERO):
        return True
    whole = [int(one) for level in levels for one in level.only(int)]
    return min(whole, default=0) >= -(2**63) and max(whole, default=0) < 2**63


def _have_whole_characters(levels: list[_Level], text: str) -> bool:
    if "\\" not in text or "\\ud" not in text:  # one character is much the quicker to find
        return True
    texts = [one for level in levels for one in level.values if isinstance(one, str)]
    return not _SURROGATE.search("".join(texts))


def frozen(value: Any) -> Any:
    """An immutable copy of plain data, with its keys sorted as they are in a saved file."""
    if isinstance(value, Mapping):
        return MappingProxyType({key: frozen(value[key]) for key in sorted(value)})
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def _refuse_float(text: str) -> NoReturn:
    raise ValueError(f"{text[:40]} is not a whole number")


def _without_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # JSON parsers disagree on which of two equal keys counts.
    if len(table := dict(pairs)) < len(pairs):
        raise ValueError("it has a key twice")
    return table


_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), allow_nan=False)
_SURVEYED_ENCODER = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), check_circular=False, default=np.generic.item
)
_DECODER = json.JSONDecoder(
    parse_float=_refuse_float,
    parse_constant=_refuse_float,
    object_pairs_hook=_without_duplicate_keys,
)

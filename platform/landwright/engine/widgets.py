"""The SDK's widgets as JSON, which is checked whichever way it goes."""

import base64
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from functools import partial
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from landwright.base import canonical
from landwright.base.errors import InvalidInput
from landwright.base.text import shortened
from landwright.engine import texts
from landwright.engine.params import Params
from landwright_sdk import (
    Bar,
    Bullets,
    Button,
    Chart,
    Icon,
    Label,
    Link,
    Map,
    Row,
    Table,
    Text,
    Widget,
)

MAX_PARTS = 4000
"""Of one panel: each widget, and each of its values, such as a table's cell."""
MAX_CHARACTERS = 20_000
MAX_TEXT = 4000
MAX_DEPTH = 6
MAX_MAP = 256
MAX_OVERLAY = 512

_TYPES: dict[str, type] = {one.__name__: one for one in get_args(Widget) if one is not str}
_COLOUR = re.compile("#[0-9a-fA-F]{6}")


def encoded(widgets: object, verb_id: Callable[[Any], str]) -> Any:
    """JSON for `decoded` to check. `verb_id` resolves a button's verb. Raises ValueError."""
    left = iter(range(MAX_PARTS))

    def encode(value: Any, depth: int) -> Any:
        if next(left, None) is None or depth > 2 * MAX_DEPTH + 3:
            raise ValueError(_TOO_LARGE)
        if kind := next((one for one in _TYPES.values() if isinstance(value, one)), None):
            return {"type": kind.__name__} | {
                one.name: field(one.name, getattr(value, one.name), depth) for one in fields(kind)
            }
        if isinstance(value, list | tuple | range) or (np.ndim(value) and hasattr(value, "dtype")):
            return [encode(one, depth + 1) for one in value]
        if isinstance(value, str):
            return texts.to_json(value)
        if isinstance(value, bool | np.bool_) or not hasattr(value, "__index__"):
            return value if value is None else {"wrong": type(value).__name__}
        return int(operator.index(value))

    def field(name: str, value: Any, depth: int) -> Any:
        match name:
            case "pixels":
                return pixels_to_json(value, MAX_MAP)
            case "params":
                return canonical.plain(value, "a Button's params")
            case "verb":
                return verb_id(value)
        return encode(value, depth + 1)

    return encode(widgets, 0)


def decoded(data: Any) -> tuple[Widget, ...]:
    """The SDK's widgets. Raises ValueError, which says what to fix."""
    if not isinstance(data, list):
        raise ValueError(f"it gave {_shown(data)}. Give a list of widgets, or None")
    if _size(data, 0) > MAX_PARTS * 2:  # the JSON also names each widget's type
        raise ValueError(_TOO_LARGE)
    widgets = _widgets(data, MAX_PARTS)
    if sum(map(len, written(widgets))) > MAX_CHARACTERS:
        raise ValueError(f"it has over {MAX_CHARACTERS:,} characters of text. Show less at once")
    if sum(isinstance(one, Map) for one in walk(widgets)) > 2:
        raise ValueError("it has over 2 maps. Show fewer at once")
    return widgets


def walk(widgets: Iterable[Widget]) -> Iterator[Widget]:
    for widget in widgets:
        yield widget
        if isinstance(widget, Row | Bullets | Label):
            yield from walk(widget.items)


def written(widgets: Iterable[Widget]) -> Iterator[str]:
    """All the text that the widgets show, in order."""
    for widget in walk(widgets):
        match widget:
            case Text(text) | Bar(label=text) | Chart(label=text) | Button(text) | Link(text) if (
                text
            ):
                yield text
            case Table(rows, header=header):
                cells = (cell for row in (header, *rows) for cell in row)
                yield from (cell if isinstance(cell, str) else f"{cell:,}" for cell in cells)


def pixels_to_json(pixels: object, widest: int) -> dict[str, Any]:
    if not (
        isinstance(pixels, np.ndarray)
        and pixels.dtype.kind in "iu"
        and pixels.shape[2:] in ((3,), (4,))
        and 0 < pixels.shape[0] == pixels.shape[1] <= widest
    ):
        found = type(pixels).__name__
        if isinstance(pixels, np.ndarray):
            found = f"{pixels.dtype} in the shape {pixels.shape}"
        raise ValueError(
            f"pixels must be whole numbers in the shape (n, n, 3) or (n, n, 4), with n up to "
            f"{widest}, not {found}"
        )
    rgba = np.full((*pixels.shape[:2], 4), 255, np.uint8)
    rgba[..., : pixels.shape[2]] = pixels if pixels.itemsize == 1 else pixels.clip(0, 255)
    return {"side": len(rgba), "rgba": base64.b64encode(rgba.tobytes()).decode()}


def pixels_from_json(data: Any, widest: int) -> NDArray[np.uint8]:
    side = _number(data["side"], 1, widest)
    return np.frombuffer(base64.b64decode(data["rgba"]), np.uint8).reshape(side, side, 4)


_TOO_LARGE = (
    f"it has over {MAX_PARTS:,} parts, or is nested over {MAX_DEPTH} deep. Show less at once"
)


def _size(data: Any, depth: int) -> int:
    if depth > 2 * MAX_DEPTH + canonical.MAX_DEPTH:
        raise ValueError(_TOO_LARGE)
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return 1 + sum(_size(one, depth + 1) for one in inner)


def _widgets(data: Any, most: int) -> tuple[Widget, ...]:
    return _list(data, _widget, most)


def _widget(data: Any) -> Widget:
    if isinstance(data, str) or (isinstance(data, dict) and "message" in data):
        return Text(_text(data))
    if not (isinstance(data, dict) and (kind := _TYPES.get(data.get("type", "")))):
        raise ValueError(f"{_shown(data)} is not a widget. Give text, or a widget such as a Bar")
    values = {}
    for name, check in _FIELDS[kind].items():
        try:
            values[name] = check(data[name])
        except (ValueError, InvalidInput) as error:
            raise ValueError(f"in the `{name}` of a {kind.__name__}, {error}") from None
    widget: Widget = kind(**values)
    return widget


def _list(data: Any, check: Callable[[Any], Any], most: int) -> tuple[Any, ...]:
    if not isinstance(data, list):
        raise ValueError(f"{_shown(data)} is not a list. Put it in brackets")
    if len(data) > most:
        raise ValueError(f"the list has {len(data):,} items. Give at most {most:,}")
    return tuple(map(check, data))


def _text(data: Any) -> str:
    if not (isinstance(data, str) or (isinstance(data, dict) and "message" in data)):
        raise ValueError(f"{_shown(data)} is not text")
    if len(text := texts.from_json(data)) > MAX_TEXT:
        raise ValueError(f"a text has {len(text):,} characters. Give at most {MAX_TEXT:,}")
    return text


def _number(data: Any, low: int = -(2**63), high: int = 2**63 - 1) -> int:
    if not (type(data) is int and low <= data <= high):
        limits = f" from {low} to {high}" * (high < 2**62)
        raise ValueError(f"{_shown(data)} is not a whole number{limits}")
    return data


def _cell(data: Any) -> tuple[int, int]:
    if not (isinstance(data, list) and len(data) == 2):
        raise ValueError(f"{_shown(data)} is not a cell. Give (x, y)")
    try:
        return _number(data[0], 0, 4095), _number(data[1], 0, 4095)
    except ValueError as error:
        raise ValueError(f"{error}. Divide an entity's x and y with `// CELL`") from None


def _colour(data: Any) -> str | None:
    if not (data is None or (isinstance(data, str) and _COLOUR.fullmatch(data))):
        raise ValueError(f'{_shown(data)} is not a colour such as "#ff8800"')
    return data


def _choice(choices: Sequence[str], data: Any) -> str:
    if data not in choices:
        raise ValueError(f"{_shown(data)} is not {' or '.join(map(repr, choices))}")
    return str(data)


def _table_row(data: Any) -> tuple[str | int, ...]:
    return _list(data, _table_cell, 6)


def _table_cell(data: Any) -> str | int:
    if data is None or (isinstance(data, dict) and "wrong" in data):
        raise ValueError(f"{_shown(data)} is neither text nor a whole number")
    return _number(data) if type(data) is int else _text(data)


def _shown(data: Any) -> str:
    if isinstance(data, dict):
        return f"a {data.get('wrong') or data.get('type') or 'Phrase'}"
    return "a list" if isinstance(data, list) else shortened(repr(data), 40)


_FIELDS: dict[type, dict[str, Callable[[Any], Any]]] = {
    Text: {
        "text": _text,
        "style": partial(_choice, ("plain", "heading", "faint")),
        "colour": _colour,
    },
    Icon: {"file": _text, "size": partial(_number, low=8, high=128), "tip": _text},
    Bar: {"value": _number, "maximum": _number, "label": _text, "colour": _colour},
    Chart: {
        "values": partial(_list, check=_number, most=256),
        "label": _text,
        "colour": _colour,
        "style": partial(_choice, ("line", "bars")),
    },
    Table: {
        "rows": partial(_list, check=_table_row, most=MAX_PARTS),
        "header": partial(_list, check=_text, most=6),
    },
    Bullets: {"items": partial(_widgets, most=MAX_PARTS)},
    Row: {"items": partial(_widgets, most=6)},
    Button: {
        "label": _text,
        "verb": _text,
        "params": Params,
        "tip": _text,
        "at": lambda data: None if data is None else _cell(data),
    },
    Link: {"label": _text, "at": _cell},
    Map: {"pixels": partial(pixels_from_json, widest=MAX_MAP)},
    Label: {"at": _cell, "items": partial(_widgets, most=8)},
}

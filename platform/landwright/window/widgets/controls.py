"""Fields, sliders and switches, and the one of them that suits a JSON Schema."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from landwright.base import documents
from landwright.base.errors import InvalidInput
from landwright.base.text import label
from landwright.window.widgets.dial import Dial
from landwright.window.widgets.overlay import Overlay
from landwright.window.widgets.sheet import BUTTON, DARK, GOLD, INK, Box, Sheet, Spot

ROW = 44
"""The height of a control with its label."""


def control(
    sheet: Sheet,
    overlay: Overlay,
    place: tuple[float, float, float],
    name: str,
    rules: Mapping[str, Any],
    value: Any,
    change: Callable[[Any], object],
    settle: Callable[[], object] | None = None,
) -> None:
    """`place` is left, top and width. `settle` follows a change, or the end of a drag."""
    x, y, width = place
    title, box = str(rules.get("title") or label(name)), (x, y + 18, width, 23)

    def choose(new: Any) -> None:
        change(new)
        if settle:
            settle()

    def typed(text: str) -> None:
        if rules.get("type") == "integer":
            text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.strip())  # as the window writes them
            if not text and rules.get("format") != "ground-height":
                return
            if re.fullmatch(r"-?\d{19,}", text) and not -(2**63) <= int(text) < 2**63:
                raise InvalidInput(f"{title} is too large. Type at most 18 digits.")
        new = documents.typed_value(text, rules) if text or rules.get("type") == "string" else None
        unset = new is None and rules.get("format") == "ground-height"
        if problem := not unset and documents.complaint(documents.plain(new, name), rules, name):
            raise InvalidInput(problem)
        if new != value:
            choose(new)

    sheet.spots.append(
        Spot(f"about {name}", (x, y, width, 18), tip=str(rules.get("description", "")))
    )
    if dial := Dial.of(rules, value):
        sheet.text(x, y + 9, title, room=width - 70)
        number, exact = (x + width - 66, y - 1, 66, 19), f"exact {name}"
        if overlay.typing and overlay.typing.name == exact:
            field(sheet, overlay, number, exact, str(value), typed)
        else:
            sheet.text(x + width, y + 9, f"{dial.value:,}", align="r", room=66)
            edit = partial(overlay.focus, exact, str(value), typed)
            sheet.spots.append(Spot(exact, number, lambda _: edit(), tip="Click to type a number."))
        slider(
            sheet, (x, y + 16, width, 24), name, dial.share, lambda at: change(dial.at(at)), settle
        )
    elif rules.get("type") == "boolean":
        switch(sheet, (x, y + 8, width, 26), name, title, bool(value), lambda: choose(not value))
    else:
        sheet.text(x, y + 9, title, room=width)
        if "enum" in rules:
            chooser(sheet, box, name, rules["enum"], value, choose)
        else:
            hint = "where you click" if rules.get("format") == "ground-height" else ""
            field(sheet, overlay, box, name, "" if value is None else _shown(value), typed, hint)


def slider(
    sheet: Sheet,
    box: Box,
    name: str,
    share: float,
    move: Callable[[float], object],
    let_go: Callable[[], object] | None = None,
) -> None:
    x, y, width, height = box
    left, span, middle = x + 7, width - 14, y + height / 2
    sheet.box((left, middle - 3, span, 6), BUTTON, 3)
    sheet.box((left, middle - 3, span * share, 6), GOLD, 3)
    sheet.box((x + span * share, middle - 7, 14, 14), INK, 7)
    sheet.spots.append(
        Spot(name, box, lambda across: move((across * width - 7) / span), True, let_go)
    )


def switch(
    sheet: Sheet, box: Box, name: str, title: str, on: bool, flip: Callable[[], object]
) -> None:
    x, y, width, height = box
    middle = y + height / 2
    sheet.text(x, middle, title, room=width - 48)
    sheet.box((x + width - 40, middle - 10, 40, 20), GOLD if on else BUTTON, 10)
    sheet.box((x + width - (18 if on else 38), middle - 8, 16, 16), DARK if on else INK, 8)
    sheet.spots.append(Spot(name, box, lambda _: flip()))


def chooser(
    sheet: Sheet,
    box: Box,
    name: str,
    choices: Sequence[Any],
    value: Any,
    choose: Callable[[Any], object],
) -> None:
    x, y, width, height = box
    now = choices.index(value) if value in choices else 0
    sheet.box(box, DARK)
    sheet.text(x + width / 2, y + height / 2, _shown(value), align="m", size=13, room=width - 64)
    before, after = choices[now - 1], choices[(now + 1) % len(choices)]
    sheet.key(f"previous {name}", (x, y, 28, height), "<", lambda: choose(before))
    sheet.key(f"next {name}", (x + width - 28, y, 28, height), ">", lambda: choose(after))


def field(
    sheet: Sheet,
    overlay: Overlay,
    box: Box,
    name: str,
    text: str,
    commit: Callable[[str], object],
    hint: str = "",
) -> None:
    """What is typed counts on Enter, or on a click elsewhere."""
    typing = overlay.typing if overlay.typing and overlay.typing.name == name else None
    before, after = (typing.line.before, typing.line.after) if typing else (text, None)
    sheet.entry(box, before, after, hint)
    sheet.spots.append(Spot(name, box, lambda _: overlay.focus(name, text, commit)))


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

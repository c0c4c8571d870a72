"""What each panel shows."""

import math
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from landwright.engine.rules import DAYLIGHT_MAX, ENERGY_MAX
from landwright.text import clock
from landwright.window.game import Said, Status
from landwright.window.sheet import (
    BUTTON,
    DARK,
    DIM,
    GOLD,
    INK,
    RED,
    Sheet,
    Spot,
    width_of,
    wrapped,
)
from landwright.window.tools import Dial, Tools

SAVES_SHOWN = 10

_READOUTS_SHOWN = 16
_PAD = 8
_KEYS = (
    ("Sculpt", "left button"),
    ("Orbit", "right drag, Q E"),
    ("Pan", "middle drag, W A S D"),
    ("Zoom", "wheel"),
    ("Radius", "[  ]"),
    ("Strength", "-  ="),
    ("Whole map", "Home"),
    ("Hide this", "F1"),
)


def toolbar(scale: float, room: float, tools: Tools) -> Sheet:
    names = Counter(card.id.partition(":")[2] for card in tools.verbs)
    across = max(min(len(tools.verbs), int(room - _PAD) // 98), 1)
    rows = max(-(-len(tools.verbs) // across), 1)
    sheet = Sheet(across * 98 + 2 * _PAD - 6, rows * 50 + 2 * _PAD - 6, scale)
    if not tools.verbs:
        sheet.text(_PAD + 46, _PAD + 22, "No verbs", DIM, align="m")
    for index, card in enumerate(tools.verbs):
        x, y, chosen = _PAD + index % across * 98, _PAD + index // across * 50, card is tools.verb
        mod, _, name = card.id.partition(":")
        sheet.button(card.id, (x, y, 92, 44), partial(tools.choose, index), chosen)
        sheet.text(x + 46, y + 16, _label(name), DARK if chosen else INK, 15, "m", 86)
        below = [str(index + 1)] * (index < 9) + [mod] * (names[name] > 1)
        sheet.text(x + 46, y + 34, "  ".join(below), DARK if chosen else DIM, 11, "m", 86)
    return sheet


def brush(scale: float, tools: Tools) -> Sheet | None:
    if tools.verb is None:
        return None
    about, dials = wrapped(tools.verb.description, 216, 3), tools.dials()[:8]
    top = 38 + 18 * len(about)
    sheet = Sheet(240, top + 40 * len(dials) + 6, scale)
    mod, _, name = tools.verb.id.partition(":")
    sheet.text(12, 19, _label(name), GOLD, 16, room=120)
    sheet.text(228, 20, mod, DIM, 11, "r", 92)
    for row, line in enumerate(about):
        sheet.text(12, 40 + 18 * row, line, DIM, 13)
    for row, dial in enumerate(dials):
        _slider(sheet, top + 40 * row, dial, tools)
    return sheet


def _slider(sheet: Sheet, y: float, dial: Dial, tools: Tools) -> None:
    sheet.text(12, y + 8, _label(dial.name), room=150)
    sheet.text(228, y + 8, str(dial.value), align="r")
    sheet.box((14, y + 23, 212, 6), BUTTON, 3)
    sheet.box((14, y + 23, 212 * dial.share, 6), GOLD, 3)
    sheet.box((7 + 212 * dial.share, y + 19, 14, 14), INK, 7)

    def turn(share: float) -> None:
        tools.turn(dial.name, dial.at((share * 228 - 8) / 212))

    sheet.spots.append(Spot(dial.name.strip(), (6, y + 14, 228, 24), turn, drags=True))


def reserves(scale: float, amount: int | None, daylight: int, dawn_s: int | None) -> Sheet:
    sheet = Sheet(240, 76, scale)
    share = 1.0 if amount is None else amount / ENERGY_MAX
    sheet.text(12, 16, "Energy")
    sheet.text(228, 16, "unlimited" if amount is None else str(amount), DIM, align="r")
    sheet.box((12, 30, 216, 10), BUTTON, 5)
    sheet.box((12, 30, 216 * share, 10), GOLD if share > 0.15 else RED, 5)
    sheet.text(12, 58, "Daylight")
    for point in range(DAYLIGHT_MAX):
        sheet.box((76 + 18 * point, 52, 13, 13), GOLD if point < daylight else BUTTON, 6.5)
    if dawn_s is not None:
        sheet.text(228, 58, f"dawn in {clock(dawn_s)}", DIM, 12, "r")
    return sheet


def menu(scale: float, status: Status, actions: Mapping[str, Callable[[], object]]) -> Sheet:
    width = len(actions) * 66 + 2 * _PAD - 6
    sheet = Sheet(width, 76, scale)
    mark = "unsaved" if status.unsaved else ""
    name = status.path.name if status.path else "A new world"
    sheet.text(12, 16, name, room=width - 30 - width_of(mark, 12))
    sheet.text(width - 12, 16, mark, GOLD, 12, "r")
    for index, (label, act) in enumerate(actions.items()):
        x = _PAD + 66 * index
        sheet.button(label, (x, 32, 60, 36), act)
        sheet.text(x + 30, 44, label, align="m", size=13)
        sheet.text(x + 30, 59, f"Ctrl+{'Z' if label == 'Undo' else label[0]}", DIM, 10, "m")
    return sheet


def compass(scale: float, yaw: int, cell: tuple[int, int] | None) -> Sheet:
    """Wishes name places by the compass, and cells by their numbers."""
    sheet = Sheet(84, 96, scale)
    sheet.box((8, 6, 68, 68), BUTTON, 34)
    for quarter, letter in enumerate("NESW"):
        angle = math.radians(90 * quarter - yaw)
        x, y = 42 + 22 * math.sin(angle), 40 - 22 * math.cos(angle)
        sheet.text(x, y, letter, DIM if quarter else GOLD, 11 if quarter else 16, "m")
    sheet.text(42, 84, f"{cell[0]}, {cell[1]}" if cell else "", DIM, 12, "m")
    return sheet


def readouts(scale: float, shown: Sequence[tuple[str, str]]) -> Sheet | None:
    if not (shown := shown[:_READOUTS_SHOWN]):
        return None
    sheet = Sheet(214, 19 * len(shown) + 14, scale)
    for row, (label, text) in enumerate(shown):
        room = min(width_of(label, 13), max(182 - width_of(text, 13), 70))
        sheet.text(12, 16 + 19 * row, label, DIM, 13, room=room)
        sheet.text(202, 16 + 19 * row, text, INK, 13, "r", 182 - room)
    return sheet


def keys(scale: float) -> Sheet:
    sheet = Sheet(214, 17 * len(_KEYS) + 14, scale)
    for row, (what, how) in enumerate(_KEYS):
        sheet.text(12, 15 + 17 * row, what, size=12)
        sheet.text(202, 15 + 17 * row, how, DIM, 12, "r")
    return sheet


def message(scale: float, room: float, said: Said, dismiss: Callable[[], object]) -> Sheet:
    lines = wrapped(said.text, min(max(room, 240), 760) - 40, 22 if said.trouble else 5)
    width, height = max([120, *map(width_of, lines)]) + 40, 20 * len(lines) + 18
    sheet = Sheet(width, height + 44 * said.trouble, scale)
    for row, line in enumerate(lines):
        sheet.text(18, 19 + 20 * row, line)
    if said.trouble:
        sheet.box((6, 10, 4, height - 20), RED, 2)
        sheet.button("OK", (width / 2 - 45, height, 90, 32), dismiss, chosen=True)
        sheet.text(width / 2, height + 16, "OK", DARK, align="m")
    return sheet


def saves(
    scale: float, found: Sequence[tuple[Path, float]], first: int, choose: Callable[[Path], None]
) -> Sheet:
    shown = found[first : first + SAVES_SHOWN]
    sheet = Sheet(520, 50 + 38 * max(len(shown), 1), scale)
    more = "Scroll for more. " if len(found) > len(shown) else ""
    sheet.text(14, 22, "Open a world", GOLD, 16)
    sheet.text(506, 22, f"{more}Esc closes.", DIM, 12, "r")
    if not found:
        sheet.text(14, 60, "There are no saves yet. Ctrl+S makes one.", DIM)
    for row, (path, written) in enumerate(shown):
        y, when = 44 + 38 * row, time.strftime("%Y-%m-%d %H:%M", time.localtime(written))
        sheet.button(path.name, (10, y, 500, 34), partial(choose, path))
        sheet.text(22, y + 17, path.name, room=350)
        sheet.text(498, y + 17, when, DIM, 12, "r")
    return sheet


def _label(name: str) -> str:
    return name.strip().replace("_", " ").capitalize()

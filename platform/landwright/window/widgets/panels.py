"""The panels that a game and a replay both have."""

import math
from collections.abc import Callable, Mapping, Sequence

from landwright.engine.constants import DAYLIGHT_MAX, ENERGY_MAX
from landwright.window.widgets.sheet import (
    BUTTON,
    DIM,
    GOLD,
    INK,
    RED,
    Colour,
    Sheet,
    width_of,
    wrapped,
)

_READOUTS_SHOWN = 16
_MENU_WIDTH = 272


def reserves(scale: float, energy: int | None, daylight: int, hour: tuple[str, str]) -> Sheet:
    sheet = Sheet(240, 96, scale)
    share = 1.0 if energy is None else min(energy / ENERGY_MAX, 1)
    sheet.text(12, 16, "Energy")
    sheet.text(228, 16, "unlimited" if energy is None else str(energy), DIM, align="r")
    sheet.box((12, 30, 216, 10), BUTTON, 5)
    sheet.box((12, 30, 216 * share, 10), GOLD if share > 0.15 else RED, 5)
    sheet.text(12, 57, "Daylight")
    for point in range(DAYLIGHT_MAX):
        sheet.box((179 + 18 * point, 51, 13, 13), GOLD if point < daylight else BUTTON, 6.5)
    sheet.text(12, 79, hour[0])
    sheet.text(228, 79, hour[1], DIM, 12, "r")
    return sheet


def menu(
    scale: float, name: str, mark: str, buttons: Mapping[str, tuple[str, Callable[[], object]]]
) -> Sheet:
    """Each button has its key and its action."""
    sheet, width = Sheet(_MENU_WIDTH, 76, scale), (_MENU_WIDTH - 12) / len(buttons)
    sheet.text(12, 16, name, room=_MENU_WIDTH - 30 - width_of(mark, 12))
    sheet.text(_MENU_WIDTH - 12, 16, mark, GOLD, 12, "r")
    for index, (title, (key, act)) in enumerate(buttons.items()):
        x = 8 + width * index
        sheet.button(title, (x, 32, width - 4, 36), act)
        sheet.text(x + width / 2 - 2, 44, title, align="m", size=13)
        sheet.text(x + width / 2 - 2, 59, key, DIM, 10, "m", width - 6)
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


def suspended(scale: float, names: Sequence[str], resume: Callable[[], object]) -> Sheet:
    sheet = Sheet(240, 48, scale)
    sheet.text(12, 15, "Suspended", RED, 13)
    sheet.text(12, 33, ", ".join(names), DIM, 12, room=132)
    sheet.key("Resume...", (152, 9, 78, 30), "Resume...", resume, size=13)
    return sheet


def note(scale: float, text: str, room: float, most: int, edge: Colour | None = None) -> Sheet:
    """A message, a tooltip or a refusal."""
    lines = wrapped(text, room, most, 13)
    height = 18 * len(lines) + 14
    sheet = Sheet(max([20, *(width_of(line, 13) for line in lines)]) + 30, height, scale)
    sheet.lines(15, 7, lines, INK, 13, 18)
    if edge:
        sheet.box((5, 8, 3, height - 16), edge, 1)
    return sheet

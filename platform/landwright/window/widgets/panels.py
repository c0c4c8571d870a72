"""The small panels around the window's edge: resources, menu, compass and notes."""

import math
from collections.abc import Callable, Mapping, Sequence

from landwright.engine.constants import DAYLIGHT_MAX, ENERGY_MAX
from landwright.window.widgets.canvas import (
    BUTTON,
    CLEAR,
    DARK,
    DIM,
    GOLD,
    PAGE,
    RED,
    WHITE,
    Canvas,
    Colour,
    width_of,
    wrapped,
)
from landwright_sdk import Phrase

RESOURCE_ROW = 24
NOTE_EDGES = 30
"""How much wider a note is than its text."""

_MENU_WIDTH = 272
_COMPASS = Phrase("N"), Phrase("E"), Phrase("S"), Phrase("W")


def resources(
    scale: float, energy: int | None, daylight: int, hour: tuple[str, str], more: int
) -> Canvas:
    """It leaves room below for `more` rows."""
    canvas = Canvas(240, 96 + RESOURCE_ROW * more, scale)
    fraction = 1.0 if energy is None else min(energy / ENERGY_MAX, 1)
    canvas.text(12, 16, Phrase("Energy"))
    canvas.text(228, 16, Phrase("unlimited") if energy is None else str(energy), DIM, align="r")
    canvas.box((12, 30, 216, 10), BUTTON, 5)
    canvas.box((12, 30, 216 * fraction, 10), GOLD if fraction > 0.15 else RED, 5)
    canvas.text(12, 57, Phrase("Daylight"))
    for point in range(DAYLIGHT_MAX):
        canvas.box((179 + 18 * point, 51, 13, 13), GOLD if point < daylight else BUTTON, 6.5)
    canvas.text(12, 79, hour[0])
    canvas.text(228, 79, hour[1], DIM, 12, "r")
    return canvas


def menu(
    scale: float, name: str, mark: str, buttons: Mapping[str, tuple[str, Callable[[], object]]]
) -> Canvas:
    """`buttons` maps each title to the label of its key and its action."""
    canvas, width = Canvas(_MENU_WIDTH, 76, scale), (_MENU_WIDTH - 12) / len(buttons)
    canvas.text(12, 16, name, max_width=_MENU_WIDTH - 30 - width_of(mark, 12))
    canvas.text(_MENU_WIDTH - 12, 16, mark, GOLD, 12, "r")
    for index, (title, (key, act)) in enumerate(buttons.items()):
        x = 8 + width * index
        canvas.button(title, (x, 32, width - 4, 36), act)
        canvas.text(x + width / 2 - 2, 44, title, WHITE, 13, "m", width - 4)
        canvas.text(x + width / 2 - 2, 59, key, DIM, 10, "m", width - 6)
    return canvas


def compass(scale: float, yaw: int, cell: tuple[int, int] | None) -> Canvas:
    """North, and the cell under the pointer. Wishes name places by both."""
    canvas = Canvas(84, 96, scale)
    canvas.box((8, 6, 68, 68), BUTTON, 34)
    for quarter, letter in enumerate(_COMPASS):
        angle = math.radians(90 * quarter - yaw)
        x, y = 42 + 22 * math.sin(angle), 40 - 22 * math.cos(angle)
        canvas.text(x, y, letter, DIM if quarter else GOLD, 11 if quarter else 16, "m")
    canvas.text(42, 84, f"{cell[0]}, {cell[1]}" if cell else "", DIM, 12, "m")
    return canvas


def looking(scale: float, buttons: Mapping[str, tuple[str, str, Callable[[], object]]]) -> Canvas:
    """The buttons beside the compass. Each name has a title, a tip and an action."""
    canvas = Canvas(180, 8 + 32 * len(buttons), scale)
    for row, (name, (title, tip, act)) in enumerate(buttons.items()):
        canvas.text_button(name, (6, 6 + 32 * row, 168, 28), title, act, tip=tip, size=13)
    return canvas


def suspended(scale: float, names: Sequence[str], resume: Callable[[], object]) -> Canvas:
    canvas = Canvas(240, 48, scale)
    canvas.text(12, 15, Phrase("Stopped working"), RED, 13, max_width=132)
    canvas.text(12, 33, ", ".join(names), DIM, 12, max_width=132)
    canvas.text_button("Resume...", (152, 9, 78, 30), Phrase("Resume..."), resume, size=13)
    return canvas


def note(
    scale: float,
    text: str,
    max_width: float,
    max_lines: int,
    edge: Colour | None = None,
    button: tuple[str, Callable[[], object]] | None = None,
) -> Canvas:
    """A message, a tooltip or a refusal. It may lie over other text, so little shows through."""
    lines = wrapped(text, max_width, max_lines, 13)
    height, more = 18 * len(lines) + 14, 32 * bool(button)
    least = width_of(button[0], 13) + 24 if button else 20
    canvas = Canvas(
        max([least, *(width_of(line, 13) for line in lines)]) + NOTE_EDGES,
        height + more,
        scale,
        PAGE,
    )
    canvas.lines(15, 7, lines, WHITE, 13, 18)
    if edge:
        canvas.box((5, 8, 3, height - 16), edge, 1)
    if button:
        canvas.text_button(button[0], (15, height - 2, least, 26), *button, size=13)
    return canvas


def floating_text(scale: float, text: str, colour: tuple[int, ...]) -> Canvas:
    """Words over the land, with a dark edge so that they show on any ground."""
    width, (red, green, blue, _) = width_of(text, 20) + 16, colour
    canvas = Canvas(width, 32, scale, CLEAR)
    for right, down in ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, 2)):
        canvas.text(width / 2 + right, 15 + down, text, DARK, 20, "m")
    canvas.text(width / 2, 15, text, (red, green, blue, 255), 20, "m")
    return canvas

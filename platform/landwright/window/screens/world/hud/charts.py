"""The widgets that draw numbers: bars and charts."""

from collections.abc import Sequence

from landwright.language.wording import Number, joined
from landwright.window.widgets.canvas import BUTTON, DARK, DIM, WHITE, Canvas, Colour, width_of
from landwright.window.widgets.strips import Strip, beside, paragraph, stacked

_PLOT = 54


def bar(value: int, maximum: int, label: str, colour: Colour, room: float) -> Strip:
    fraction = min(max(value / maximum, 0), 1) if maximum > 0 else 0

    def paint(canvas: Canvas, x: float, y: float) -> None:
        canvas.box((x, y, room, 8), BUTTON, 4)
        canvas.box((x, y, room * fraction, 8), colour, 4)

    return _headed(Strip(8, paint), label, joined(" / ", map(Number, (value, maximum))), room)


def chart(values: Sequence[int], style: str, label: str, colour: Colour, room: float) -> Strip:
    low, high = min([0, *values]), max([1, *values])

    def paint(canvas: Canvas, x: float, y: float) -> None:
        def level(value: int) -> float:
            return y + _PLOT - 4 - (_PLOT - 8) * (value - low) / (high - low)

        canvas.box((x, y, room, _PLOT), DARK, 4)
        step = (room - 8) / max(len(values) - (style == "line"), 1)
        if style == "line":
            canvas.line([(x + 4 + n * step, level(one)) for n, one in enumerate(values)], colour)
        for n, value in enumerate(values if style == "bars" else ()):
            top, bottom = sorted([level(value), level(0)])
            canvas.bar((x + 4 + n * step, top, step - (step > 3), bottom - top), colour)
        canvas.text(x + 5, y + 9, Number(high) if values else "", DIM, 10, max_width=room - 8)

    return _headed(Strip(_PLOT, paint), label, Number(values[-1]) if values else "", room)


def _headed(strip: Strip, label: str, figure: str, room: float) -> Strip:
    if not label:
        return strip
    right = min(width_of(figure, 12) + 2, room * 0.6)
    left = max(room - right - 6, 8)
    heading = [paragraph(label, left, WHITE), paragraph(figure, right, DIM, 12, "r")]
    return stacked([beside(heading, [left, right], 6, middle=True), strip], 2)

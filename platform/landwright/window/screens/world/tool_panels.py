"""The toolbar, and the controls of the selected verb."""

from collections.abc import Mapping
from functools import partial

from landwright.base.text import label
from landwright.engine.catalog import VerbSpec
from landwright.window.input.tools import PAGE, Tools
from landwright.window.preferences import Preferences
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import DARK, DARK_RED, DIM, GOLD, RED, WHITE, Canvas, wrapped
from landwright.window.widgets.overlay import Overlay

BRUSH_WIDTH = 240
CONTROLS_SHOWN = 5

_SLOT, _ARROW, _PAD = 72, 30, 8
_AIMS = {
    "brush": "Hold to apply.",
    "line": "Drag a line.",
    "map": "Click. It acts on the whole map.",
}


def toolbar_width(tools: Tools) -> float:
    return (
        min(max(len(tools.verbs), 1), PAGE) * _SLOT + 2 * _PAD - 4 + 2 * _ARROW * (tools.pages > 1)
    )


def toolbar(
    scale: float, tools: Tools, costs: Mapping[str, int], unaffordable: set[str], keys: Preferences
) -> Canvas:
    canvas = Canvas(width := toolbar_width(tools), 64, scale)
    left: float = _PAD + _ARROW * (tools.pages > 1)
    if not tools.verbs:
        canvas.text(width / 2, 32, "No verbs", DIM, align="m")
    for place, spec in enumerate(tools.shown):
        x, chosen, key = left + place * _SLOT, spec is tools.verb, keys.label(f"verb_{place + 1}")
        cost, tip = costs.get(spec.id), _tip(spec, costs.get(spec.id), key)
        canvas.button(spec.id, (x, _PAD, _SLOT - 4, 48), partial(tools.choose, place), chosen, tip)
        name, faint = label(spec.id.partition(":")[2]), DARK if chosen else DIM
        canvas.text(x + 34, _PAD + 17, name, DARK if chosen else WHITE, 13, "m", 64)
        canvas.text(x + 6, _PAD + 37, key, faint, 11, max_width=28)
        shade = (
            (DARK_RED if chosen else RED) if spec.id in unaffordable else DARK if chosen else GOLD
        )
        canvas.text(x + 62, _PAD + 37, "" if cost is None else str(cost), shade, 11, "r", 32)
    if tools.pages > 1:
        for name, x, sign, pages in (
            ("previous", _PAD, "<", -1),
            ("next", width - _PAD - 26, ">", 1),
        ):
            tip = f"Page {tools.page + 1} of {tools.pages}. Key: {keys.label(f'{name}_verbs')}"
            canvas.text_button(
                f"{name} verbs", (x, _PAD, 26, 48), sign, partial(tools.flip, pages), tip=tip
            )
    return canvas


def brush(scale: float, tools: Tools, overlay: Overlay) -> Canvas | None:
    if (spec := tools.verb) is None:
        return None
    rows = [
        (name, schema, tools.value(spec, name), partial(tools.set, name))
        for name, schema in spec.params.items()
    ]
    if spec.aim != "map" and spec.reach > 1:
        rows.insert(
            0, ("radius", tools.radius_schema(spec), tools.radius(spec), partial(tools.set_radius))
        )
    tools.first_control = first = max(min(tools.first_control, len(rows) - CONTROLS_SHOWN), 0)
    about, shown = wrapped(spec.description, 216, 3, 13), rows[first : first + CONTROLS_SHOWN]
    top, more = 36 + 17 * len(about), len(rows) > len(shown)
    canvas = Canvas(BRUSH_WIDTH, top + controls.ROW * len(shown) + 6 + 18 * more, scale)
    mod, _, name = spec.id.partition(":")
    canvas.text(12, 19, label(name), GOLD, 16, max_width=120)
    canvas.text(228, 20, mod, DIM, 11, "r", 92)
    canvas.lines(12, 31, about, DIM, 13, 17)
    for row, (name, schema, value, change) in enumerate(shown):
        controls.control(
            canvas, overlay, (12, top + controls.ROW * row, 216), name, schema, value, change
        )
    if more:
        counted = f"{first + 1} to {first + len(shown)} of {len(rows)}. Scroll for more."
        canvas.text(120, top + controls.ROW * len(shown) + 10, counted, DIM, 11, "m")
    return canvas


def _tip(spec: VerbSpec, cost: int | None, key: str) -> str:
    mod, _, name = spec.id.partition(":")
    how = "Click." if spec.aim == "brush" and not spec.repeats else _AIMS[spec.aim]
    price = "" if cost is None else f" It costs {cost:,} energy{' a tick' * spec.repeats}."
    lines = (
        f"{label(name)}, from {mod}",
        spec.description,
        f"{how}{price}",
        f"Key: {key}" * bool(key),
    )
    return "\n".join(filter(None, lines))

"""The panel with the controls of the selected verb."""

from functools import partial

from landwright.engine.catalog import mod_of
from landwright.language.wording import ModText
from landwright.window.input.tools import Tools
from landwright.window.screens.world.verb_faces import VerbFaces
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import DIM, GOLD, RED, Canvas, wrapped
from landwright.window.widgets.overlay import Overlay
from landwright_sdk import Phrase

WIDTH = 240
CONTROLS_SHOWN = 5


def paint(
    scale: float, tools: Tools, faces: VerbFaces, overlay: Overlay, tallest: float
) -> Canvas | None:
    if (spec := tools.verb) is None:
        return None
    words = partial(ModText, mod_of(spec.id))
    rows = [
        (name, schema, tools.value(spec, name), partial(tools.set, name))
        for name, schema in spec.params.items()
    ]
    if spec.aim != "map" and spec.reach > 1:
        rows.insert(
            0, ("radius", tools.radius_schema(spec), tools.radius(spec), partial(tools.set_radius))
        )
    lock = faces.quote(spec).lock
    told = Phrase("Locked: {reason}", reason=lock) if lock else words(spec.description)
    about = wrapped(told, 216, 5 if lock else 3, 13)
    top = 52 + 17 * len(about)
    most = min(max(int((tallest - top - 24) // controls.ROW), 1), CONTROLS_SHOWN)
    tools.first_control = first = max(min(tools.first_control, len(rows) - most), 0)
    shown, more = rows[first : first + most], len(rows) > most
    canvas = Canvas(WIDTH, top + controls.ROW * len(shown) + 6 + 18 * more, scale)
    faces.draw_icon(canvas, 12, 9, 32, spec)
    canvas.text(52, 17, words(spec.label), GOLD, 16, max_width=176)
    canvas.text(52, 35, faces.mod_name(spec), DIM, 11, max_width=176)
    canvas.lines(12, 47, about, RED if lock else DIM, 13, 17)
    for row, (name, schema, value, change) in enumerate(shown):
        controls.control(
            canvas,
            overlay,
            (12, top + controls.ROW * row, 216),
            name,
            schema,
            value,
            change,
            words=words,
        )
    if more:
        counted = Phrase(
            "{first} to {last} of {total}. Scroll for more.",
            first=first + 1,
            last=first + len(shown),
            total=len(rows),
        )
        canvas.text(120, top + controls.ROW * len(shown) + 10, counted, DIM, 11, "m")
    return canvas

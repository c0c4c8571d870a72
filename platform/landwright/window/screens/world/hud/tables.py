"""Laying out a table, with columns as wide as their cells need."""

import functools
from collections.abc import Sequence

from landwright.language.wording import ModText, Number
from landwright.window.widgets import lettering
from landwright.window.widgets.canvas import BUTTON, DIM, WHITE
from landwright.window.widgets.strips import Strip, beside, paragraph, stacked
from landwright_sdk import Table


def table(given: Table, mod: str, room: float) -> Strip:
    return _laid_out(given, mod, room, lettering.revision())


@functools.lru_cache(maxsize=16)  # a long table stays as it is while other widgets change
def _laid_out(given: Table, mod: str, room: float, fonts: object) -> Strip:
    rows = [given.header, *given.rows] if given.header else given.rows
    cells = [[ModText(mod, c) if isinstance(c, str) else Number(c) for c in row] for row in rows]
    count = max(map(len, rows), default=0)
    wanted = [
        max(paragraph(row[n], 2000).width for row in cells if n < len(row)) + 1
        for n in range(count)
    ]
    rooms = _shared(wanted, room - 10 * (count - 1))
    numeric = [any(isinstance(r[n], int) for r in rows if n < len(r)) for n in range(count)]
    strips = []
    for index, row in enumerate(cells):
        colour = DIM if given.header and index == 0 else WHITE
        line = [paragraph(c, rooms[n], colour, align="lr"[numeric[n]]) for n, c in enumerate(row)]
        strips.append(beside(line, rooms, 10, middle=False))
    if given.header:
        strips.insert(1, Strip(2, lambda canvas, x, y: canvas.bar((x, y, room, 1), BUTTON)))
    return stacked(strips, 1)._replace(width=room)


def _shared(wanted: Sequence[float], room: float) -> list[float]:
    """Narrow columns get all that they want, and wide ones share the rest. The first takes any
    that is left over."""
    rooms = [0.0] * len(wanted)
    for done, n in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        rooms[n] = max(min(wanted[n], (room - sum(rooms)) / (len(wanted) - done)), 8)
    return [rooms[0] + max(room - sum(rooms), 0), *rooms[1:]] if rooms else []

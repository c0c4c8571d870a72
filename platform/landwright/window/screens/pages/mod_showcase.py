"""Drawing a mod's icon, tags, measurements and pictures on the mods page."""

from collections.abc import Callable, Sequence
from functools import partial

from landwright.language.wording import ModText, Number, joined
from landwright.mods.installing.overview import ModEntry
from landwright.mods.measured import Measured
from landwright.window.screens.pages.gallery import Exhibit, Gallery
from landwright.window.widgets import icons
from landwright.window.widgets.canvas import (
    BUTTON,
    DARK,
    DIM,
    GOLD,
    GREEN,
    RED,
    WHITE,
    Box,
    Canvas,
    Colour,
    Hotspot,
    width_of,
)
from landwright_sdk import Phrase

_SPACE = 8
_TAG_ROW, _TAG_ROWS, _MORE_TAGS = 25, 2, 30
_LINE = 18
_VERDICTS = {
    "passed": (Phrase("Passed its checks"), GREEN),
    "warned": (Phrase("Passed with warnings"), GOLD),
    "unexercised": (Phrase("Not fully tried"), DIM),
    "failed": (Phrase("Failed its checks"), RED),
}


def icon(canvas: Canvas, gallery: Gallery, x: float, y: float, side: int, entry: ModEntry) -> str:
    """Returns what is wrong with the icon, if anything."""
    exhibit = gallery.get(entry.icon) if entry.icon else Exhibit()
    if exhibit.small:
        canvas.whole_picture(exhibit.small, (x, y, side, side))
    elif exhibit.problem or not entry.icon:
        icons.initials(canvas, x, y, side, ModText(entry.owner, entry.name), entry.id)
    return exhibit.problem


def tags(
    canvas: Canvas,
    place: tuple[float, float, float],
    words: Sequence[str],
    search: Callable[[str], object],
) -> float:
    """`place` is their left, top and width. Returns the height that they took."""
    (left, top, room), used, row = place, 0.0, 0
    for number, word in enumerate(words):
        width, is_last_row = min(width_of(word, 12) + 20, room / 2), row == _TAG_ROWS - 1
        if is_last_row and used + width > room - _MORE_TAGS:
            x, y, rest = left + used, top + row * _TAG_ROW, words[number:]
            canvas.text(x + 2, y + 10, f"+{len(rest)}", DIM, 12)
            canvas.hotspots.append(Hotspot("more tags", (x, y, 24, 20), tip=", ".join(rest)))
            break
        if used + width > room:
            used, row = 0, row + 1
        box = x, y, _, _ = left + used, top + row * _TAG_ROW, width, 20
        canvas.box(box, BUTTON, 10)
        canvas.text(x + width / 2, y + 10, word, WHITE, 12, "m", width - 12)
        canvas.link(
            f"tag {word}", box, partial(search, word), Phrase("Find the mods with this tag.")
        )
        used += width + 5
    return (row + 1) * _TAG_ROW + 5 if words else 0


def measurements(
    canvas: Canvas, place: tuple[float, float, float], measured: Measured | None
) -> float:
    """`place` is their left, top and width. Returns the height that they took."""
    if measured is None:
        return 0
    (x, y, room), (verdict, colour) = place, _VERDICTS[measured.verdict]
    cost = Phrase("{ms} ms a tick", ms=Number(measured.milliseconds))
    share = Phrase(
        "Measured on the index's machine. It takes {percent}% of the 50 ms that a tick has.",
        percent=Number(measured.percent),
    )
    rows: list[tuple[str, str, Colour, str]] = [
        ("measured", joined(" · ", [verdict, cost]), colour, share)
    ]
    if breaks := measured.breaks_with:
        mods = ", ".join(f"{one.id} {one.version}" for one in breaks)
        whys = "\n".join(f"{one.id} {one.version}: {one.why}" for one in breaks)
        rows.append(("breaks", Phrase("Known to break with {mods}.", mods=mods), RED, whys))
    for row, (name, text, colour, tip) in enumerate(rows):
        canvas.text(x, y + row * _LINE + 6, text, colour, 12, max_width=room)
        box = x, y + row * _LINE - 3, min(width_of(text, 12), room), _LINE
        canvas.hotspots.append(Hotspot(name, box, tip=tip))
    return len(rows) * _LINE + 4


def pictures(
    canvas: Canvas, gallery: Gallery, box: Box, entry: ModEntry, enlarge: Callable[[int], object]
) -> float:
    """Draw the pictures as large as `box` lets them be. Returns the height that they took."""
    if not (count := len(entry.pictures)):
        return 0
    left, top, room, most = box
    for columns in range(1, 5):
        width = (room + _SPACE) / columns - _SPACE
        height = min(width * 9 / 16, most)
        rows = int((most + _SPACE) // (height + _SPACE))
        if columns * rows >= count and height > width * 0.45:
            break
    shown = entry.pictures[: columns * rows]
    for number, picture in enumerate(shown):
        row, column = divmod(number, columns)
        x, y = left + column * (width + _SPACE), top + row * (height + _SPACE)
        exhibit, tile = gallery.get(picture), (x, y, width, height)
        canvas.picture(exhibit.small, tile)
        if not exhibit.small:
            words = Phrase("Cannot be shown") if exhibit.problem else Phrase("Loading...")
            canvas.text(x + width / 2, y + height / 2, words, DIM, 11, "m")
        if number == len(shown) - 1 and (more := count - len(shown)):
            canvas.box((x + width - 34, y + height - 24, 30, 20), DARK, 10)
            canvas.text(x + width - 19, y + height - 14, f"+{more}", WHITE, 12, "m")
        canvas.link(f"picture {number + 1}", tile, partial(enlarge, number), exhibit.problem)
    return -(-len(shown) // columns) * (height + _SPACE) + 4

"""The parts of the file browser: the usual places, the way to this folder, and a file's row."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import platformdirs

from landwright.base import folders
from landwright.base.folders import FolderEntry
from landwright.base.home import Home
from landwright.window.screens.page import PAD, Frame
from landwright.window.widgets.canvas import (
    BLUE,
    DARK,
    DIM,
    GOLD,
    WHITE,
    Box,
    Canvas,
    Hotspot,
    width_of,
)
from landwright_sdk import Phrase

ROW = 26

_PLACE_ROWS = 2


def first_place() -> Path:
    return Path(os.path.expanduser("~"))  # noqa: PTH111  (pathlib raises if there is no home)


def usual_places(home: Home) -> dict[str, Path]:
    known: dict[str, Path] = {
        Phrase("Home folder"): first_place(),
        Phrase("Desktop"): platformdirs.user_desktop_path(),
        Phrase("Documents"): platformdirs.user_documents_path(),
        Phrase("Downloads"): platformdirs.user_downloads_path(),
        Phrase("Pictures"): platformdirs.user_pictures_path(),
        Phrase("Saves"): home.saves,
    }
    found = {name: path for name, path in known.items() if os.path.isdir(path)}  # noqa: PTH112
    drives = {one.name or one.drive or Phrase("Computer"): one for one in folders.drives()}
    return {**found, **drives}


def places(
    canvas: Canvas,
    frame: Frame,
    y: float,
    usual: Mapping[str, Path],
    current: Path,
    go: Callable[[Path], object],
) -> float:
    """Returns the y below them."""
    x, rows = float(PAD), 1
    for name, path in usual.items():
        width = min(max(width_of(name, 13) + 24, 40), 140)
        if x + width > frame.right:
            if rows == _PLACE_ROWS:
                break
            x, y, rows = PAD, y + 32, rows + 1
        box, act = (x, y, width, 26), partial(go, path)
        canvas.text_button(f"place {name}", box, name, act, path == current, str(path), 13)
        x += width + 6
    return y + 36


def trail(canvas: Canvas, box: Box, folder: Path, go: Callable[[Path], object]) -> None:
    """As many of the folders that lead here as fit. A click on one goes there."""
    x, y, room, height = box
    steps: list[tuple[Path, str, float]] = []
    for path in (folder, *folder.parents):
        name = path.name or str(path)
        width = min(width_of(name, 13) + 1, room / 3 if steps else room - 20)
        if sum(used + 20 for *_, used in steps) + width + 20 > room:
            break
        steps.insert(0, (path, name, width))
    for path, name, width in steps:
        if path != path.parent:
            canvas.text(x + 6, y + height / 2, ">", DIM, 11)
            x += 20
        canvas.text(x, y + height / 2, name, WHITE if path == folder else BLUE, 13, max_width=width)
        canvas.link(f"folder {path}", (x, y, width, height), partial(go, path), str(path))
        x += width


def entry(
    canvas: Canvas,
    place: tuple[float, float, float],
    found: FolderEntry,
    chosen: bool,
    click: Callable[[int], object],
) -> None:
    """`place` is its left, top and width. `click` is told how many clicks have come in a row."""
    x, y, width = place
    box = x, y, width, ROW - 1
    if chosen:
        canvas.box(box, GOLD)
    if found.is_folder:
        canvas.box((x + 8, y + 5, 8, 5), GOLD, 1.5)
        canvas.box((x + 8, y + 8, 17, 12), GOLD, 2)
    else:
        canvas.box((x + 11, y + 5, 12, 15), DARK if chosen else DIM, 2)
    canvas.text(x + 34, y + 12, found.name, DARK if chosen else WHITE, max_width=width - 40)
    tip = found.name if width_of(found.name) > width - 40 else ""
    name = f"file {found.name}"
    canvas.hotspots.append(Hotspot(name, box, tip=tip, on_press=lambda press: click(press.clicks)))

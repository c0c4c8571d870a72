"""Film the living island in the real window, under Xvfb.

python docs/trailer.py    rewrites docs/window.png, docs/island.webp and three mods' pictures
"""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager
from pathlib import Path

from PIL import Image, ImageGrab
from screenshots import ROOT, ScreenshotPlayer, landwright, x_server

from landwright import Session
from landwright_sdk import CELL, DAY, DUSK

SEED, SIZE = 2, "1280x720"
CLEAR = 272, 150, 992, 555  # the part of the window that no panel covers
FRAME_MS, HASTE = 100, 2


def rehearse() -> None:
    """Save the island at the start of each scene."""
    with Session.new(SEED, 512) as game:
        game.wait(3 * DAY + 900)
        hearths = game.entities("hearth")
        x, y = (int(hearths[axis][0]) // CELL for axis in "xy")
        game.do("found", (x, y))
        game.wait(500)
        game.save("Living island.lw")
        game.wait(3 * DAY + DUSK - 60 - game.summary.ticks)
        game.save("dusk.lw")
        while not game.state("night_siege")["rolls"]:
            game.wait(50)
        game.save("night.lw")


@contextmanager
def scene(display: str, save: str, link: str, notches: int) -> Iterator[ScreenshotPlayer]:
    """The game, paused, with the camera where a link of the side column leads."""
    shutil.rmtree("home/journals", ignore_errors=True)
    with closing(ScreenshotPlayer(display, SIZE, "play", save)) as player:
        player.click_on("Pause")
        if "Later" in player.settle()["spots"]:
            player.click_on("Later")
        player.click_on("fold quests:offer")
        player.click_on(next(name for name in player.settle()["spots"] if name.startswith(link)))
        player.point(0.5, 0.5)
        for _ in range(abs(notches)):
            player.do("click", 4 if notches > 0 else 5)
        player.move(20, 20)
        player.until(lambda state: not state["busy"])
        player.settle()
        yield player


def film(player: ScreenshotPlayer, seconds: float) -> list[Image.Image]:
    frames, began = [], time.monotonic()
    while (now := time.monotonic() - began) < seconds:
        if now >= len(frames) * HASTE * FRAME_MS / 1000:
            frames.append(ImageGrab.grab(CLEAR, xdisplay=player.display))
        time.sleep(0.01)
    return frames


def unpause(player: ScreenshotPlayer) -> None:
    player.click_on("speed 1")
    player.move(20, 20)


def use(player: ScreenshotPlayer, verb: str, across: float, down: float) -> None:
    player.choose(verb)
    player.point(across, down)
    player.do("click", 1, "mousemove", 20, 20)


def keep(frame: Image.Image, *mods: str) -> None:
    for mod in mods:
        frame.save(ROOT / "mods" / mod / "art" / "picture.jpg", quality=85)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), x_server(SIZE) as display:
        os.environ["LANDWRIGHT_HOME"] = str(Path(scratch, "home"))
        landwright("mod", "install", "living_island")
        rehearse()
        with scene(display, "Living island.lw", "village:villages", -1) as player:
            unpause(player)
            player.until(lambda state: not state["message"])
            frames = film(player, 5)
            player.snap(ROOT / "docs" / "window.png")
            keep(frames[-1], "living_island", "village")
            player.point(0.5, 0.5)
            player.do("click", "--repeat", 3, 5)
            use(player, "rain:pour", 0.36, 0.52)
            time.sleep(2)
            frames += film(player, 4)
        for save, notches, seconds in ("dusk.lw", -2, 7), ("night.lw", 2, 6):
            with scene(display, save, "night_siege:raid", notches) as player:
                unpause(player)
                frames += film(player, seconds)
        keep(frames[-22], "night_siege")
        with scene(display, "Living island.lw", "village:villages", -6) as player:
            player.click_on("speed 4")
            use(player, "volcano:erupt", 0.62, 0.46)
            frames += film(player, 7)
    first, *rest = (frame.resize((640, 360), Image.Resampling.LANCZOS) for frame in frames)
    animation = {"save_all": True, "append_images": rest, "duration": FRAME_MS, "quality": 60}
    first.save(ROOT / "docs" / "island.webp", **animation)  # type: ignore[arg-type]


if __name__ == "__main__":
    main()

"""The start screen, which is also the menu of an open world."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PIL import Image

from landwright.game.journal import crashes, recovery
from landwright.game.session import Session
from landwright.saves import library, pictures
from landwright.version import VERSION
from landwright.view import maps
from landwright.view.daytime import duration
from landwright.window.screens.help import Help
from landwright.window.screens.mods import Mods
from landwright.window.screens.new_world import NewWorld
from landwright.window.screens.page import HEIGHT, WIDTH, Page
from landwright.window.screens.question import Answers, Question
from landwright.window.screens.saves import Saves
from landwright.window.widgets.sheet import DIM, GOLD, PAGE, Sheet
from landwright.worker.setup import Setup

if TYPE_CHECKING:
    from landwright.window.navigator import Navigator

_COLUMN = 340


class Menu(Page):
    def __init__(self, navigator: "Navigator") -> None:
        super().__init__(navigator)
        self._picture: Image.Image | None = None
        self._latest: library.Save | None = None
        self.refresh()
        if navigator.scene is None:
            self._latest = next(
                (save for save in library.saves(navigator.home) if save.envelope), None
            )
            navigator.errands.run("", self._draw, self._show, lambda _: None)

    def refresh(self) -> None:
        self._crashed = bool(crashes.crashed(self.navigator.home))

    def paint(self, scale: float) -> Sheet:
        alone = self.navigator.scene is None
        sheet = Sheet(WIDTH if alone else _COLUMN, HEIGHT, scale, PAGE)
        sheet.text(40, 66, "Landwright", GOLD, 40)
        sheet.text(42, 108, "A god game made of mods", DIM)
        for place, (title, act) in enumerate(self._choices().items()):
            sheet.key(
                title, (40, 146 + 56 * place, _COLUMN - 80, 46), title, act, place == 0, size=16
            )
        sheet.text(42, HEIGHT - 28, f"Version {VERSION}", DIM, 11)
        if alone:
            sheet.picture(self._picture, (_COLUMN + 24, 24, 532, 532 - 12))
            if self._latest and self._latest.envelope:
                played = duration(self._latest.envelope.summary.ticks)
                about = f"{self._latest.path.stem}, played for {played}"
                sheet.text(_COLUMN + 290, HEIGHT - 28, about, DIM, 13, "m", 520)
        return sheet

    def confirm(self) -> None:
        next(iter(self._choices().values()))()

    def back(self) -> None:
        if self.navigator.scene:
            super().back()

    def _choices(self) -> dict[str, Callable[[], object]]:
        navigator, found = self.navigator, dict[str, Callable[[], object]]()
        if navigator.scene:
            found["Continue"] = self.back
        elif self._latest:
            found["Continue"] = partial(navigator.open, self._latest.path)
        if navigator.game:
            found["Save"] = self._save
        elif self._crashed:
            found["Recover a game"] = partial(offer_recovery, navigator)
        pages = {"New world": NewWorld, "Saves": Saves, "Mods": Mods, "Controls": Help}
        found |= {title: partial(navigator.visit, kind) for title, kind in pages.items()}
        return found | {"Quit": navigator.quit}

    def _save(self) -> None:
        if self.navigator.game:
            self.navigator.game.save()
        self.back()

    def _draw(self) -> Image.Image | None:
        if self._latest:
            return pictures.thumbnail(self._latest.path, self.navigator.home)
        with Session.new(12, 512, setup=Setup(isolated=True)) as island:
            return maps.small_map(island.world, island.catalog.looks, 512)

    def _show(self, picture: Image.Image | None) -> None:
        self._picture = picture


def offer_recovery(navigator: "Navigator") -> None:
    """One crashed game at a time."""

    def opened(found: recovery.Recovered) -> None:
        if found.failure:
            answers: Answers = {
                "Open that much": partial(navigator.open, found.path),
                "Later": None,
            }
            navigator.push(Question(navigator, "Recovered in part", str(found.failure), answers))
        else:
            navigator.notes.append(f"Recovered as {found.path}")
            navigator.open(found.path)

    def discard(game: crashes.Crashed) -> None:
        game.discard()
        for page in navigator.pages:
            page.refresh()

    def doubt(game: crashes.Crashed) -> None:
        answers: Answers = {"Keep it": None, "Delete it": partial(discard, game)}
        text = f"The unsaved work in {game.name} will be gone for good."
        lower = 0.5, 0.6  # out of a double click's reach
        navigator.push(Question(navigator, "Are you sure?", text, answers, anchor=lower))

    for game in crashes.crashed(navigator.home)[:1]:
        when = time.strftime("%Y-%m-%d at %H:%M", time.localtime(game.written))
        hope = (
            "Its journal is damaged, so some may be lost."
            if game.damaged
            else "Its journal can bring it back."
        )
        text = f"{game.name} ended unsaved on {when}.\n{hope}"
        recover = partial(
            navigator.errands.run,
            "Recovering",
            partial(recovery.recover, game, navigator.setup),
            opened,
        )
        answers: Answers = {"Recover": recover, "Discard": partial(doubt, game), "Later": None}
        navigator.push(Question(navigator, "Recover your game?", text, answers))

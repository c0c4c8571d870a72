"""The start screen, which is also the menu of an open world."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from landwright.game.journal import crashes
from landwright.game.session import Session
from landwright.saves import library, pictures
from landwright.version import VERSION
from landwright.view import maps
from landwright.view.daytime import duration
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import HEIGHT, WIDTH, Page
from landwright.window.screens.pages.help_page import HelpPage
from landwright.window.screens.pages.mods_page import ModsPage
from landwright.window.screens.pages.new_world_page import NewWorldPage
from landwright.window.screens.pages.saves_page import SavesPage
from landwright.window.screens.pages.settings_page import SettingsPage
from landwright.window.screens.prompts import crash_recovery
from landwright.window.screens.world_actions import WorldActions
from landwright.window.widgets.canvas import DIM, GOLD, PAGE, Canvas
from landwright.worker.setup import Setup
from landwright_sdk import Phrase

_COLUMN = 340


class MenuPage(Page):
    is_root = True

    def __init__(self, context: ScreenContext, worlds: WorldActions) -> None:
        super().__init__(context.pages)
        self._context, self._worlds = context, worlds
        self._picture: Image.Image | None = None
        self._latest: library.Save | None = None
        self.refresh()
        if not worlds.is_open:
            self._latest = next(
                (save for save in library.saves(context.home) if save.envelope), None
            )
            context.tasks.run("", self._draw_picture, self._show_picture, lambda _: None)

    def refresh(self) -> None:
        self._crashed = bool(crashes.crashed(self._context.home))

    def paint(self, scale: float) -> Canvas:
        is_start_screen = not self._worlds.is_open
        canvas = Canvas(WIDTH if is_start_screen else _COLUMN, HEIGHT, scale, PAGE)
        canvas.text(40, 66, "Landwright", GOLD, 40)
        canvas.text(42, 108, Phrase("A god game made of mods"), DIM)
        for place, (title, act) in enumerate(self._choices().items()):
            canvas.text_button(
                title, (40, 140 + 52 * place, _COLUMN - 80, 44), title, act, place == 0, size=16
            )
        canvas.text(42, HEIGHT - 28, Phrase("Version {version}", version=VERSION), DIM, 11)
        if is_start_screen:
            canvas.picture(self._picture, (_COLUMN + 24, 24, 532, 532 - 12))
            if self._latest and self._latest.envelope:
                played = duration(self._latest.envelope.summary.ticks)
                about = Phrase(
                    "{save}, played for {time}", save=self._latest.path.stem, time=played
                )
                canvas.text(_COLUMN + 290, HEIGHT - 28, about, DIM, 13, "m", 520)
        return canvas

    def confirm(self) -> None:
        next(iter(self._choices().values()))()

    def back(self) -> None:
        if self._worlds.is_open:
            super().back()

    def _choices(self) -> dict[str, Callable[[], object]]:
        context, worlds = self._context, self._worlds
        choices: dict[str, Callable[[], object]] = {}
        if worlds.is_open:
            choices[Phrase("Continue")] = self.back
        elif self._latest:
            choices[Phrase("Continue")] = partial(worlds.open, self._latest.path)
        if worlds.game:
            choices[Phrase("Save")] = self._save
        elif self._crashed:
            choices[Phrase("Recover a game")] = partial(crash_recovery.offer, context, worlds)
        return choices | {
            Phrase("New world"): lambda: context.pages.switch_to(NewWorldPage(context, worlds)),
            Phrase("Saves"): lambda: context.pages.switch_to(SavesPage(context, worlds)),
            Phrase("Mods"): lambda: context.pages.switch_to(ModsPage(context, worlds)),
            Phrase("Settings"): lambda: context.pages.switch_to(SettingsPage(context)),
            Phrase("Controls"): lambda: context.pages.switch_to(HelpPage(context)),
            Phrase("Quit"): worlds.quit,
        }

    def _save(self) -> None:
        if self._worlds.game:
            self._worlds.game.save()
        self.back()

    def _draw_picture(self) -> Image.Image | None:
        if self._latest:
            return pictures.thumbnail(self._latest.path, self._context.home)
        with Session.new(12, 512, setup=Setup(isolated=True)) as island:
            return maps.small_map(island.world, island.catalog.looks, 512)

    def _show_picture(self, picture: Image.Image | None) -> None:
        self._picture = picture

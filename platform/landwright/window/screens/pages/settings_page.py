"""The settings page: everything in settings.toml. A change applies at once."""

from dataclasses import replace
from functools import partial
from typing import Any

from landwright.base import documents
from landwright.base.errors import InvalidInput
from landwright.language import tags
from landwright.language.translation import files_of
from landwright.mods.content.mod import Mod
from landwright.mods.profile import Profile
from landwright.mods.store import Store
from landwright.window import preferences
from landwright.window.preferences import Preferences
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.dialog import Answers
from landwright.window.screens.page import PAD, TOP, Frame, Page
from landwright.window.screens.pages.key_list import KeyList
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import DIM, Canvas, wrapped
from landwright_sdk import Phrase

_TEXTS = {
    "language": (Phrase("Language"), Phrase("Your enabled mods supply the translations.")),
    "volume": (Phrase("Volume"), Phrase("How loud the game's sounds are. At 0 it is silent.")),
    "shakes_and_flashes": (
        Phrase("Shakes and flashes"),
        Phrase("Whether mods may shake the camera and flash the screen."),
    ),
    "full_screen": (Phrase("Full screen"), Phrase("The game fills the screen, with no frame.")),
    "max_fps": (
        Phrase("Frame rate"),
        Phrase("A lower limit saves battery. Time runs just as fast."),
    ),
    "autosave_seconds": (
        Phrase("Autosave"),
        Phrase("It makes a spare copy. A change applies to the next world that you open."),
    ),
    "autosaves": (
        Phrase("Autosaves to keep"),
        Phrase("For each world. A change applies to the next world that you open."),
    ),
}
_CHOICES = {
    "max_fps": (30, 60, 120, 144, 240),
    "autosave_seconds": (60, 120, 300, 600, 1800),
    "autosaves": (0, 1, 3, 5, 10),
}
_ROW, _GUTTER, _TAB = 78, 40, 96


class SettingsPage(Page):
    def __init__(self, context: ScreenContext, on_keys: bool = False) -> None:
        super().__init__(context.pages)
        self.keys = KeyList(context, partial(remember, context, "keys"))
        self._context, self._on_keys = context, on_keys
        self._languages = self._offered([])
        self._choices = {  # with any other value that the file gives
            name: sorted({*usual, getattr(context.preferences, name)})
            for name, usual in _CHOICES.items()
        }
        context.tasks.run("", lambda: self._offered(self._enabled()), self._list, lambda _: None)

    def draw(self, frame: Frame) -> Canvas:
        canvas = self.titled(frame, Phrase("Settings"))
        for place, title in enumerate((Phrase("General"), Phrase("Keys"))):
            box, on_keys = (frame.right - (2 - place) * _TAB + 4, 19, _TAB - 4, 30), bool(place)
            turn = partial(self._turn_to, on_keys)
            canvas.text_button(title, box, title, turn, on_keys == self._on_keys)
        if self._on_keys:
            self.keys.draw(canvas, frame)
            return canvas
        columns = 1 if frame.narrow else 2
        rows, room = -(-len(_TEXTS) // columns), (frame.room + _GUTTER) / columns - _GUTTER
        for place, name in enumerate(_TEXTS):
            column, row = divmod(place, rows)
            step = _ROW if frame.narrow else _ROW + 24
            self._draw_setting(
                canvas, PAD + column * (room + _GUTTER), TOP + row * step, room, name
            )
        return canvas

    def scroll(self, notches: int) -> None:
        self.keys.scroll.move(3 * notches)

    def back(self) -> None:
        if self.keys.waiting:
            self.keys.cancel()
        else:
            super().back()

    def _turn_to(self, on_keys: bool) -> None:
        self._on_keys = on_keys
        self.keys.cancel()

    def _draw_setting(self, canvas: Canvas, x: float, y: float, room: float, name: str) -> None:
        context, (title, about) = self._context, _TEXTS[name]
        schema = documents.schema("settings")["properties"][name]
        if choices := list(self._languages) if name == "language" else self._choices.get(name):
            schema = {"enum": choices}
        controls.control(
            canvas,
            context.overlay,
            (x, y, room),
            name,
            schema | {"title": title, "description": ""},  # that is written below
            getattr(context.preferences, name),
            partial(change, context, name),
            partial(remember, context, name),
            partial(self._in_words, name),
        )
        canvas.lines(x, y + controls.ROW, wrapped(about, room, 2, 12), DIM, 12, 15)

    def _in_words(self, name: str, choice: str) -> str:
        if not choice.isdigit():
            return self._languages.get(choice, choice)
        n = int(choice)
        if name == "max_fps":
            return Phrase("At most one frame a second", "At most {n} frames a second", n=n)
        if name == "autosaves":
            return choice if n else Phrase("None: never autosave")
        if n % 60:
            return Phrase("Every second", "Every {n} seconds", n=n)
        return Phrase("Every minute", "Every {n} minutes", n=n // 60)

    def _enabled(self) -> list[Mod]:
        installed = Store(self._context.home.store).installed()
        profile = Profile.load(self._context.home.profile, installed)
        return [copy.mod for copy in installed if copy.mod and profile.enables(copy)]

    def _offered(self, enabled: list[Mod]) -> dict[str, str]:
        """By its code, the name of each language that some mod has a translation into."""
        mods, chosen = (
            [*enabled, *self._context.translator.mods],
            self._context.preferences.language,
        )
        found = {file.language for mod in mods for file in files_of(mod) if file.applies}
        names = {
            tag: tags.own_name(tag) for tag in sorted({tags.ENGLISH, chosen, *found} - {"system"})
        }
        return {"system": Phrase("The system's language"), **names}

    def _list(self, languages: dict[str, str]) -> None:
        self._languages = languages


def change(context: ScreenContext, name: str, value: Any) -> None:
    context.preferences = replace(context.preferences, **{name: value})


def remember(context: ScreenContext, name: str) -> None:
    """Write a setting, as it now is, to the file."""
    try:
        preferences.store(context.home.settings, name, getattr(context.preferences, name))
    except InvalidInput as error:
        show_problem(context, Phrase("This change lasts only until you quit"), error.wording)


def show_problem(context: ScreenContext, title: str, text: str) -> None:
    """Tell why the file cannot be used. If it has a mistake, offer to replace it."""

    def replace_file() -> None:
        kept = preferences.start_afresh(context.home.settings, context.preferences)
        context.note(Phrase("Your old settings are kept as {file}", file=str(kept)))

    answers: Answers = {}
    try:
        Preferences.read(context.home.settings)
    except InvalidInput:
        answers = {Phrase("Start a new settings file"): replace_file}
    context.show_error(title, text, answers=answers)

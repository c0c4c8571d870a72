"""The settings that can be changed in the window. They apply at once."""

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
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import PAD, TOP, Page
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import DIM, GOLD, PAGE, Canvas, wrapped
from landwright_sdk import Phrase

_TEXTS = {
    "language": (Phrase("Language"), Phrase("Your enabled mods supply the translations.")),
    "volume": (Phrase("Volume"), Phrase("How loud the game's sounds are. At 0 it is silent.")),
    "shakes_and_flashes": (
        Phrase("Shakes and flashes"),
        Phrase("Whether mods may shake the camera and flash the screen."),
    ),
}
_ROOM, _ROW = 440, 76
_FOOTER = TOP + len(_TEXTS) * _ROW + 8


class SettingsPage(Page):
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context.pages)
        self._context = context
        self._languages = self._offered([])
        context.tasks.run("", lambda: self._offered(self._enabled()), self._list, lambda _: None)

    def paint(self, scale: float) -> Canvas:
        canvas, context = Canvas(_ROOM + 2 * PAD, _FOOTER + 58, scale, PAGE), self._context
        canvas.text(PAD, 34, Phrase("Settings"), GOLD, 22)
        for row, (name, (title, about)) in enumerate(_TEXTS.items()):
            schema, y = documents.schema("settings")["properties"][name], TOP + row * _ROW
            if name == "language":
                schema = {"enum": list(self._languages)}
            controls.control(
                canvas,
                context.overlay,
                (PAD, y, _ROOM),
                name,
                schema | {"title": title, "description": ""},  # that is written below
                getattr(context.preferences, name),
                partial(self._change, name),
                partial(self._store, name),
                lambda text: self._languages.get(text, text),
            )
            canvas.text(PAD, y + controls.ROW + 8, about, DIM, 12, max_width=_ROOM)
        canvas.text_button(
            "Back",
            (PAD, _FOOTER, 90, 36),
            Phrase("Back"),
            self.back,
            tip=Phrase("Key: {key}", key=Phrase("Esc")),
        )
        where = Phrase("Keys and other settings are in {file}", file=str(context.home.settings))
        canvas.lines(PAD + 106, _FOOTER, wrapped(where, _ROOM - 106, 3, 12), DIM, 12, 17)
        return canvas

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

    def _change(self, name: str, value: Any) -> None:
        self._context.preferences = replace(self._context.preferences, **{name: value})

    def _store(self, name: str) -> None:
        context = self._context
        try:
            preferences.store(context.home.settings, name, getattr(context.preferences, name))
        except InvalidInput as error:
            context.show_error(Phrase("This change lasts only until you quit"), str(error))

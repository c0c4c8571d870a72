"""The settings that can be changed in the window. They apply at once."""

from dataclasses import replace
from functools import partial
from typing import Any

from landwright.base import documents
from landwright.base.errors import InvalidInput
from landwright.window import preferences
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.page import PAD, TOP, Page
from landwright.window.widgets import controls
from landwright.window.widgets.canvas import DIM, GOLD, PAGE, Canvas, wrapped

_NAMES = "volume", "shakes_and_flashes"
_ROOM, _ROW = 440, 76
_FOOTER = TOP + len(_NAMES) * _ROW + 8


class SettingsPage(Page):
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context.pages)
        self._context = context

    def paint(self, scale: float) -> Canvas:
        canvas, context = Canvas(_ROOM + 2 * PAD, _FOOTER + 58, scale, PAGE), self._context
        canvas.text(PAD, 34, "Settings", GOLD, 22)
        for row, name in enumerate(_NAMES):
            schema, y = documents.schema("settings")["properties"][name], TOP + row * _ROW
            controls.control(
                canvas,
                context.overlay,
                (PAD, y, _ROOM),
                name,
                schema | {"description": ""},  # it is written below, so it needs no tooltip
                getattr(context.preferences, name),
                partial(self._change, name),
                partial(self._store, name),
            )
            canvas.text(PAD, y + controls.ROW + 4, schema["description"], DIM, 12)
        canvas.text_button("Back", (PAD, _FOOTER, 90, 36), "Back", self.back, tip="Key: Esc")
        where = f"Keys and other settings are in {context.home.settings}"
        canvas.lines(PAD + 106, _FOOTER, wrapped(where, _ROOM - 106, 3, 12), DIM, 12, 17)
        return canvas

    def _change(self, name: str, value: Any) -> None:
        self._context.preferences = replace(self._context.preferences, **{name: value})

    def _store(self, name: str) -> None:
        context = self._context
        try:
            preferences.store(context.home.settings, name, getattr(context.preferences, name))
        except InvalidInput as error:
            context.show_error("This change lasts only until you quit", str(error))

"""The panels over the land: where each sits, when it is redrawn, and which one a click meets."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from panda3d.core import TransparencyAttrib
from ursina import Entity, camera

from landwright.window import panels, shelf, textures, wish_panels
from landwright.window.game import Game, Said
from landwright.window.sheet import Sheet, Spot
from landwright.window.stage import Stage
from landwright.window.wishbox import WishBox

Pixel = tuple[int, int]

_MARGIN = 12
_MESSAGE_S = 4.0


@dataclass
class Panel:
    anchor: tuple[float, float]
    """From (0, 0) at the window's top left to (1, 1) at its bottom right."""
    entity: Entity
    shows: object = None
    sheet: Sheet | None = None
    corner: Pixel = (0, 0)
    drop: int = 0
    """How many points below its anchor it sits."""

    def covers(self, pointer: Pixel) -> bool:
        if self.sheet is None:
            return False
        x, y = pointer[0] - self.corner[0], pointer[1] - self.corner[1]
        return 0 <= x < self.sheet.image.width and 0 <= y < self.sheet.image.height

    def share(self, spot: Spot, pointer: Pixel) -> tuple[float, float]:
        """How far across and down the spot the pointer is."""
        scale, (left, top, width, height) = self.sheet.scale if self.sheet else 1, spot.box
        x, y = (pointer[0] - self.corner[0]) / scale, (pointer[1] - self.corner[1]) / scale
        return (x - left) / width, (y - top) / height


class Hud:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.actions = {"New": game.new, "Open": self.browse, "Save": game.save, "Undo": self.undo}
        self.wishing = WishBox(game)
        self.show_keys = True
        self.message: Said | None = None
        self.trouble: Said | None = None
        self._message_until = 0.0
        self._saves: list[tuple[Path, float]] | None = None
        self._first_save = 0
        self._dragged: tuple[Panel, Spot] | None = None
        self._screen: Pixel = (0, 0)
        root = Entity(parent=camera.ui)
        anchors = {
            "reserves": (0, 0),
            "answer": (0, 0),
            "wish": (0.5, 0),
            "menu": (1, 0),
            "compass": (1, 0),
            "readouts": (1, 0),
            "brush": (0, 1),
            "keys": (1, 1),
            "toolbar": (0.5, 1),
            "message": (0.5, 0.13),
            "saves": (0.5, 0.4),
            "trouble": (0.5, 0.4),
        }
        self.panels = {
            name: Panel(anchor, Entity(parent=root, model="quad", z=-depth, enabled=False))
            for depth, (name, anchor) in enumerate(anchors.items())
        }
        self.panels["answer"].drop = self.panels["compass"].drop = 84
        self.panels["readouts"].drop = 188

    def say(self, said: Said) -> None:
        if said.trouble:
            self.trouble, self.message = said, None
        else:
            if self.message and self.message.from_mod and said.from_mod:
                lines = [line for line in self.message.text.splitlines() if line != said.text]
                said = said._replace(text="\n".join([*lines[-2:], said.text]))
            seconds = _MESSAGE_S * (2 if said.from_mod else 1)
            self.message, self._message_until = said, time.monotonic() + seconds

    def browse(self) -> None:
        self._saves, self._first_save = shelf.saves(self._game.status.path), 0

    def undo(self) -> None:
        self.wishing.put_away()
        self._game.undo()

    def dismiss(self) -> bool:
        """Returns whether there was a dialog."""
        had_dialog = self.trouble is not None or self._saves is not None
        self.trouble = self._saves = None
        return had_dialog

    def covers(self, pointer: Pixel) -> bool:
        return any(p.covers(pointer) for name, p in self.panels.items() if name != "message")

    def press(self, pointer: Pixel) -> bool:
        """Returns whether the press was the panels', and so is not for the land."""
        for panel in reversed(self.panels.values()):
            for spot in panel.sheet.spots if panel.sheet else ():
                across, down = panel.share(spot, pointer)
                if 0 <= across <= 1 and 0 <= down <= 1:
                    self._dragged = (panel, spot) if spot.drags else None
                    spot.act(across)
                    return True
        return self.covers(pointer) or self.dismiss()

    def drag(self, pointer: Pixel) -> None:
        if self._dragged:
            panel, spot = self._dragged
            spot.act(panel.share(spot, pointer)[0])

    def release(self) -> None:
        self._dragged = None

    def scroll(self, rows: int) -> bool:
        if self._saves is not None:
            last = max(len(self._saves) - panels.SAVES_SHOWN, 0)
            self._first_save = min(max(self._first_save + rows, 0), last)
        return self._saves is not None

    def draw(self, screen: Pixel, stage: Stage) -> None:
        self._screen, tools = screen, stage.tools
        if time.monotonic() > self._message_until:
            self.message = None
        scale = max(min(screen[0] / 1080, screen[1] / 720), 0.6)
        room, status, show = screen[0] / scale, self._game.status, self._show
        message, trouble, saves, first = self.message, self.trouble, self._saves, self._first_save
        reserves = status.energy, status.daylight, status.dawn_s
        show("reserves", reserves, lambda: panels.reserves(scale, *reserves))
        box, heard = self.wishing, self.wishing.heard
        typed = box.typing, box.line.before, box.line.after, box.waited_s
        show("wish", typed, lambda: wish_panels.box(scale, box))
        show("answer", heard, lambda: heard and wish_panels.answer(scale, heard, box.put_away))
        show(
            "menu", (status.path, status.unsaved), lambda: panels.menu(scale, status, self.actions)
        )
        show("brush", (tools.verb, tools.dials()), lambda: panels.brush(scale, tools))
        bearing = round(stage.orbit.pose.yaw), stage.cell
        show("compass", bearing, lambda: panels.compass(scale, *bearing))
        show("readouts", status.readouts, lambda: panels.readouts(scale, status.readouts))
        show("keys", self.show_keys, lambda: panels.keys(scale) if self.show_keys else None)
        show("toolbar", (tools, tools.verb), lambda: panels.toolbar(scale, room - 530, tools))
        show(
            "message",
            message,
            lambda: message and panels.message(scale, room, message, self.dismiss),
        )
        show(
            "trouble",
            trouble,
            lambda: trouble and panels.message(scale, room, trouble, self.dismiss),
        )
        show(
            "saves",
            (saves, first),
            lambda: None if saves is None else panels.saves(scale, saves, first, self._open),
        )

    def _open(self, path: Path) -> None:
        self.dismiss()
        self._game.open(path)

    def _show(self, name: str, state: object, paint: Callable[[], Sheet | None]) -> None:
        """Paint a panel again only if what it shows has changed."""
        panel, (wide, high) = self.panels[name], self._screen
        if panel.shows == (state, self._screen):
            return
        panel.shows, panel.sheet = (state, self._screen), paint()
        panel.entity.enabled = panel.sheet is not None
        if panel.sheet is None:
            return
        (width, height), margin = panel.sheet.image.size, _MARGIN * panel.sheet.scale
        left = round(margin + (wide - width - 2 * margin) * panel.anchor[0])
        top = round(margin + (high - height - 2 * margin) * panel.anchor[1])
        top += round(panel.drop * panel.sheet.scale)
        panel.corner = left, top
        panel.entity.model.set_texture(textures.of(np.asarray(panel.sheet.image)[::-1]), 1)
        panel.entity.model.set_transparency(TransparencyAttrib.M_alpha, 1)
        panel.entity.scale = width / high, height / high
        panel.entity.x = (left + width / 2 - wide / 2) / high
        panel.entity.y = (high / 2 - top - height / 2) / high

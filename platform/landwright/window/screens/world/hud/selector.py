"""What the player has clicked, and the camera that follows it. No deed is ever done here."""

from landwright.base.text import label
from landwright.engine.catalog import mod_of
from landwright.engine.rules.queries import Selection
from landwright.game.hud.keeper import HudKeeper
from landwright.game.hud.shown import Inspected
from landwright.language.wording import ModText
from landwright.view.paint import Floats
from landwright.window.render.scene import Scene
from landwright_sdk import Phrase

_FOLLOWING_DISTANCE = 60


class Selector:
    def __init__(self, scene: Scene, keeper: HudKeeper) -> None:
        self._scene, self._keeper = scene, keeper
        self._following: object = None

    @property
    def inspected(self) -> Inspected | None:
        """The selection, once the world has told of it."""
        found = self._keeper.hud.inspected
        return found if found and found.selection == self._keeper.selection else None

    @property
    def following(self) -> bool:
        """Steering the camera elsewhere ends it."""
        return self._following == (self._keeper.selection, self._scene.camera.departures)

    def under_pointer(self) -> Selection | None:
        """The entity there, or else the cell."""
        if entity := self._scene.entity_under_pointer():
            return Selection(*entity)
        return self._scene.cell and Selection(None, cell=self._scene.cell)

    def select(self, selection: Selection | None) -> None:
        self._keeper.selection = selection

    def clear(self) -> bool:
        """Returns whether anything was selected."""
        selection, self._keeper.selection = self._keeper.selection, None
        return selection is not None

    def toggle_following(self) -> None:
        camera, selection = self._scene.camera, self._keeper.selection
        if self.following or not (selection and selection.type) or (at := self.place()) is None:
            self._following = None
        else:
            camera.look_at(float(at[0, 0]), -float(at[2, 0]), _FOLLOWING_DISTANCE)
            self._following = selection, camera.departures

    def follow(self) -> None:
        if self.following and (at := self.place()) is not None:
            self._scene.camera.centre_on(float(at[0, 0]), -float(at[2, 0]))

    def place(self) -> Floats | None:
        """The top of the selected thing, in the scene."""
        if (selection := self._keeper.selection) is None:
            return None
        if selection.type:
            return self._scene.top_of(selection.type, selection.id)
        return self._scene.on_ground([selection.cell])


def name_of(selection: Selection) -> str:
    if selection.type is None:
        return Phrase("The land at {x}, {y}", x=selection.cell[0], y=selection.cell[1])
    kind = ModText(mod_of(selection.type), label(selection.type.partition(":")[2]))
    return Phrase("{kind} {number}", kind=kind, number=selection.id)

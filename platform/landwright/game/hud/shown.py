"""What mods show at one moment, as checked data."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landwright.base.errors import InvalidInput
from landwright.base.text import suggestion
from landwright.engine import widgets
from landwright.engine.catalog import ResourceSpec
from landwright.engine.params import Params
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.deeds import Quote
from landwright.engine.rules.queries import Selection
from landwright_sdk import Button, Widget


class ShownReadout(NamedTuple):
    id: str
    label: str
    text: str


class ShownPanel(NamedTuple):
    id: str
    title: str
    place: str
    widgets: tuple[Widget, ...]

    @property
    def lines(self) -> list[str]:
        """All its text, in order: paragraphs, labels and cells."""
        return list(widgets.written(self.widgets))

    @property
    def buttons(self) -> list[Button]:
        return [one for one in widgets.walk(self.widgets) if isinstance(one, Button)]


class Inspected(NamedTuple):
    """What the host itself knows of the selection."""

    selection: Selection
    values: Mapping[str, int] | None
    """An entity's columns, or each layer's value at a cell. None if the entity is gone."""


class Hud(NamedTuple):
    """A part that has not changed is the same object as before, so comparing costs nothing."""

    readouts: tuple[ShownReadout, ...] = ()
    panels: tuple[ShownPanel, ...] = ()
    overlays: Mapping[str, str] = {}
    """The label of each overlay that the player can choose."""
    overlay: NDArray[np.uint8] | None = None
    """The chosen one's pixels."""
    inspected: Inspected | None = None
    resources: tuple[tuple[ResourceSpec, int], ...] = ()
    quotes: Mapping[RawCommand, Quote] = {}
    """For each button's deed, and for the verbs on the toolbar."""
    deeds: int = 0
    """How many deeds the world had, which tells whether a choice has been heard yet."""


def choice_of(button: Button, size: int) -> RawCommand:
    """The deed that a button asks for: the same as a script's step with no `at`."""
    return RawCommand(button.verb, ((size // 2, size // 2),), None, Params(button.params))


def labelled(label: str, panels: Iterable[ShownPanel]) -> Button:
    """Raises InvalidInput unless the buttons with this label all do the same."""
    buttons = [button for panel in panels for button in panel.buttons]
    if not (found := [button for button in buttons if button.label == label]):
        advice = suggestion(label, {button.label for button in buttons})
        advice += " For an inspector's, pass one of its `buttons`."
        raise InvalidInput(f"No panel shows a button '{label}'. {advice}")
    if len({(button.verb, button.params) for button in found}) > 1:
        raise InvalidInput(f"Several buttons say '{label}'. Pass one of a panel's `buttons`.")
    return found[0]

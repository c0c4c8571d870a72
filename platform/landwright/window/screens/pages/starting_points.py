"""What a new world can start from, as the start screen and the new world page offer it."""

from collections.abc import Callable
from typing import NamedTuple

from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods.installing import lineups
from landwright.saves import names
from landwright.window.widgets import lettering
from landwright_sdk import Phrase


class StartingPoint(NamedTuple):
    title: str
    about: str
    lineup: Callable[[Home], lineups.Lineup]

    def world_name(self) -> str:
        """The title in the player's language. With none, a world is named after its seed."""
        try:
            return "" if self is OWN_MODS else names.checked(lettering.shown(self.title))
        except InvalidInput:  # a translation can say anything
            return str(self.title)


OWN_MODS = StartingPoint(
    Phrase("Your mods"), Phrase("The mods that are enabled on the mods page."), lineups.enabled
)
LIVING_ISLAND = StartingPoint(
    Phrase("Living island"),
    Phrase("People, herds, woods and rivers that live by themselves. Tend them, or try them."),
    lineups.living_island,
)
BARE_LAND = StartingPoint(
    Phrase("Bare land"),
    Phrase("Only rock, sea and your brushes. Shape it in peace."),
    lineups.bare_land,
)

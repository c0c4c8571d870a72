"""What a screen may do to the open world. `window/world_switcher.py` implements it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol

from landwright.base.home import Home
from landwright.game.loop import GameLoop
from landwright.mods.installing import lineups


class WorldActions(Protocol):
    """An action that leaves a game with unsaved work first asks whether to save it."""

    @property
    def is_open(self) -> bool:
        """Whether a world is being played or watched."""

    @property
    def game(self) -> GameLoop | None:
        """The game that is being played. It is None during a replay."""

    def create(
        self,
        world: Mapping[str, Any],
        name: str = "",
        lineup: Callable[[Home], lineups.Lineup] = lineups.enabled,
    ) -> None:
        """Play a new world. `world` holds the arguments of `Session.new`."""

    def rename(self, path: Path, name: str, done: Callable[[Path], object]) -> None:
        """Rename a save, which may be the open world's. `done` gets its new path."""

    def trash(self, path: Path, done: Callable[[], object]) -> None:
        """Put a save in the trash. If it is the open game's, that goes on with no file."""

    def is_playing(self, path: Path) -> bool:
        """Whether this save is the open game's file."""

    def open(self, path: Path) -> None:
        """Play a save."""

    def watch(self, path: Path) -> None:
        """Watch a save as a replay."""

    def branch(self, path: Path, tick: int) -> None:
        """Play on from one tick of a save, as a new world."""

    def migrate(self, path: Path) -> None:
        """Play a save's world under the enabled mods, as a new world."""

    def apply_mods(self) -> None:
        """Migrate the open game to the enabled mods. It keeps its file and its history."""

    def quit(self) -> None:
        """Close the window. A second call skips "Save first?", and rescues the unsaved work."""

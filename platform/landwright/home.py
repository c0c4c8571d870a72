"""Where a user's data lives."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from landwright.errors import InvalidInput


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def find(cls, folder: str | os.PathLike[str] | None = None) -> "Home":
        """The given folder, or LANDWRIGHT_HOME, or the system's usual place."""
        chosen = folder or os.environ.get("LANDWRIGHT_HOME")
        path = Path(chosen or platformdirs.user_data_dir("landwright", appauthor=False))
        try:
            return cls(path.expanduser().absolute())
        except RuntimeError:
            raise InvalidInput(
                f"The home folder {path} starts with an unknown user. "
                "Set LANDWRIGHT_HOME to a full path."
            ) from None

    @property
    def store(self) -> Path:
        return self.folder / "store"

    @property
    def profile(self) -> Path:
        return self.folder / "profiles" / "default.toml"

    @property
    def saves(self) -> Path:
        return self.folder / "saves"

    @property
    def parents(self) -> Path:
        """Games as they were just before a hot reload."""
        return self.saves / "before-reloads"

    @property
    def lock(self) -> Path:
        return self.folder / "lock"

"""The home folder, and the path of everything that Landwright keeps in it."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from landwright.base.errors import InvalidInput
from landwright.base.text import decoded

PROFILE_NAME = re.compile(r"[a-z0-9_][a-z0-9_-]{0,63}")
_DEFAULT = "default"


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
        return self.profile_at(self.profile_name)

    def profile_at(self, name: str) -> Path:
        return self.folder / "profiles" / f"{name}.toml"

    @property
    def profile_name(self) -> str:
        """The name of the profile in use."""
        try:
            name = decoded(self.in_use.read_bytes()).strip()
        except (OSError, ValueError):
            return _DEFAULT
        return name if PROFILE_NAME.fullmatch(name) else _DEFAULT

    @property
    def profile_names(self) -> list[str]:
        stems = (path.stem for path in self.profile.parent.glob("*.toml"))
        return sorted({_DEFAULT, self.profile_name, *filter(PROFILE_NAME.fullmatch, stems)})

    @property
    def in_use(self) -> Path:
        """The file that names the profile in use."""
        return self.folder / "profile-in-use.txt"

    @property
    def indexes(self) -> Path:
        return self.folder / "indexes.txt"

    @property
    def pins(self) -> Path:
        """The keys, serial and owners of each signed index."""
        return self.folder / "trust" / "pins.json"

    @property
    def revoked(self) -> Path:
        return self.folder / "trust" / "revoked.json"

    @property
    def remembered(self) -> Path:
        """The list of known saves outside the `saves` folder."""
        return self.folder / "saves-elsewhere.txt"

    @property
    def needs(self) -> Path:
        """Which mods each save needed when it was last seen."""
        return self.folder / "needs"

    @property
    def sources(self) -> Path:
        return self.folder / "sources.json"

    @property
    def grants(self) -> Path:
        return self.folder / "allowed.toml"

    @property
    def saves(self) -> Path:
        return self.folder / "saves"

    @property
    def replaced_mods(self) -> Path:
        """The hashes of linked mods that ran here until a game changed its mods."""
        return self.folder / "replaced-mods.txt"

    @property
    def parents(self) -> Path:
        """Where release 0.1.0 kept each game as it was before a hot reload."""
        return self.saves / "before-reloads"

    @property
    def autosaves(self) -> Path:
        return self.saves / "autosaves"

    @property
    def journals(self) -> Path:
        return self.folder / "journals"

    @property
    def damaged_journals(self) -> Path:
        return self.folder / "damaged-journals"

    @property
    def claims(self) -> Path:
        """File locks that keep other games and commands from replacing a save in use."""
        return self.folder / "claims"

    @property
    def thumbnails(self) -> Path:
        return self.folder / "cache" / "thumbnails"

    @property
    def hashes(self) -> Path:
        """The cache of large mods' hashes."""
        return self.folder / "cache" / "hashes"

    @property
    def verdicts(self) -> Path:
        """The cache of `compat`'s results."""
        return self.folder / "cache" / "compat"

    @property
    def settings(self) -> Path:
        return self.folder / "settings.toml"

    @property
    def verb_keys(self) -> Path:
        """Which number key each verb has had."""
        return self.folder / "verb-keys.json"

    @property
    def model_servers(self) -> Path:
        """The addresses of models' servers, and which have a key in the keyring."""
        return self.folder / "model-servers.json"

    @property
    def lock(self) -> Path:
        return self.folder / "lock"

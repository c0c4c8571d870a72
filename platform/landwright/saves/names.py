"""What a world may be called. Its name is its file's, so it must suit every system."""

import itertools
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.base.text import printable
from landwright.saves import library
from landwright_sdk import Phrase

_FORBIDDEN = '\\/:*?"<>|'
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?")


def checked(text: str) -> str:
    """`text` as a name, without the space around it. The error tells a player what to change."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not name:
        raise InvalidInput(Phrase("Type a name."))
    if signs := " ".join(sign for sign in _FORBIDDEN if sign in name):
        raise InvalidInput(Phrase("A name cannot have {signs} in it.", signs=signs))
    if printable(name) != name:
        raise InvalidInput(Phrase("A name cannot have hidden characters in it."))
    if name.startswith(".") or name.endswith("."):
        raise InvalidInput(Phrase("A name cannot begin or end with a dot."))
    if _RESERVED.fullmatch(name):
        raise InvalidInput(Phrase("Windows keeps that name for itself. Choose another."))
    if library.stem_for(name) != name:
        raise InvalidInput(Phrase("That name is too long."))
    return name


def path_for(home: Home, folder: Path, text: str, own: Path | None = None) -> Path:
    """The file of a world that is to be called `text`. `own` is the file that it has now."""
    path = folder / f"{checked(text)}{library.SUFFIX}"
    if path != own and _is_taken(home, path, own):
        raise InvalidInput(Phrase("There is already a world called {name}.", name=path.stem))
    return path


def unused(home: Home, name: str) -> Path:
    """A new world's file. A number is added if a save or an open game has the name."""
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    paths = (home.saves / f"{one}{library.SUFFIX}" for one in names)
    return next(one for one in paths if not _is_taken(home, one) and not library.is_open(home, one))


def _is_taken(home: Home, path: Path, own: Path | None = None) -> bool:
    """Case does not count, as the folder may be copied to a system on which it does not."""
    others: list[Path] = []
    with suppress(OSError):
        others = [one for one in path.parent.iterdir() if one != own]
    autosaves = library.autosaves_of(home, path)
    return _folded(path) in map(_folded, others) or bool(autosaves and own not in autosaves)


def _folded(path: Path) -> str:
    return unicodedata.normalize("NFC", path.name).casefold()

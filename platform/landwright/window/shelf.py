"""The folder of saves."""

import itertools
from contextlib import suppress
from pathlib import Path

from landwright.errors import InvalidInput
from landwright.home import Home

SUFFIX = ".lw"


def free_name(stem: str) -> Path:
    folder = Home.find().saves
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidInput(
            f"{folder} could not be made: {error.strerror}. Make its parent writable."
        ) from None
    stems = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
    return next(path for s in stems if not (path := folder / f"{s}{SUFFIX}").exists())


def saves(beside: Path | None) -> list[tuple[Path, float]]:
    """Each save in the folder or next to `beside`, with when it was written, newest first."""
    found = {}
    for folder in {Home.find().saves, *([beside.parent] if beside else [])}:
        with suppress(OSError):
            for path in folder.glob(f"*{SUFFIX}"):
                with suppress(OSError):
                    found[path.resolve()] = path.stat().st_mtime
    return sorted(found.items(), key=lambda save: (-save[1], save[0]))

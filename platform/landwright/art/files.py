"""The files that a mod's figures and cues name."""

import posixpath
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from landwright.engine.presentation import files_of, parts
from landwright_sdk import Model, Particles, Sound, Sprite

Kind: TypeAlias = Literal["model", "picture", "icon", "sound", "font"]


class ArtFile(NamedTuple):
    """A path as a mod wrote it, and what to decode it as."""

    kind: Kind
    written: str
    animations: tuple[str, ...] = ()

    @property
    def path(self) -> str:
        return posixpath.normpath(unicodedata.normalize("NFC", self.written).replace("\\", "/"))


def animations_of(model: Model) -> tuple[str, ...]:
    return (model.animation,) if isinstance(model.animation, str) else tuple(model.animation or ())


def art_files(value: object) -> Iterator[ArtFile]:
    """The files of each figure and cue that is in `value`."""
    for one in parts(value):
        if isinstance(one, Model):
            yield from (ArtFile("model", path, animations_of(one)) for path in files_of(one))
        elif isinstance(one, Sprite | Sound):
            kind: Kind = "sound" if isinstance(one, Sound) else "picture"
            yield from (ArtFile(kind, path) for path in files_of(one))
        elif isinstance(one, Particles) and one.picture:
            yield ArtFile("picture", one.picture)

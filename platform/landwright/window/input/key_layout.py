"""What is printed on the player's keys.

A key is named for its place on a US keyboard, so W A S D and the digits stay under the same
fingers on every layout. A shortcut such as Ctrl+Z goes by its letter, as in every other program.
"""

import string
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from landwright.language.wording import joined
from landwright.window.input import chords
from landwright_sdk import Phrase

_LETTERS = frozenset(string.ascii_lowercase)
_ON_EVERY_KEYBOARD = {*string.ascii_lowercase, *"`-=[]\\;',./"}
_NAMES = {
    name.lower().replace(" ", "_"): name
    for name in (
        *(Phrase("Ctrl"), Phrase("Alt"), Phrase("Shift"), Phrase("Space"), Phrase("Enter")),
        *(Phrase("Tab"), Phrase("Backspace"), Phrase("Delete"), Phrase("Insert")),
        *(Phrase("Home"), Phrase("End"), Phrase("Page Up"), Phrase("Page Down")),
        *(Phrase("Up"), Phrase("Down"), Phrase("Left"), Phrase("Right")),
    )
}


@dataclass(frozen=True)
class KeyLayout:
    printed: Mapping[str, str] = field(default_factory=dict)
    """By its place, each key's own character in lower case. If it is empty, the layout is US."""

    def chord(self, held: Collection[str], place: str) -> str:
        """The name of pressing the key at `place` while these modifiers are `held`."""
        key = self._shortcut_names.get(place, place) if _is_shortcut(held) else place
        return chords.with_modifiers(held, key)

    def label(self, chord: str) -> str:
        held, key = chords.modifiers_of(chord), chords.without_modifiers(chord)
        if not _is_shortcut(held):
            name = self._label_at(key)
        elif key in _LETTERS:  # a Cyrillic key has its Latin letter on it too
            name = key.upper()
        else:
            places = {name: place for place, name in self._shortcut_names.items()}
            name = self._label_at(places.get(key, key))
        return joined("+", [*(_NAMES[one] for one in held), name])

    def _label_at(self, place: str) -> str:
        if len(place) > 1 or place.isdigit():  # a French key has its digit on it too
            return _NAMES.get(place, place.title())
        if self.printed and place in _ON_EVERY_KEYBOARD - self.printed.keys():
            # Panda tells nothing of a dead key.
            return "^" if (place, self.printed.get("w")) == ("[", "z") else Phrase("Accent key")
        own = self.printed.get(place, place)
        return own.upper() if len(own.upper()) == 1 else own

    @cached_property
    def _shortcut_names(self) -> dict[str, str]:
        """Each Latin letter names its own key. A key that so loses its name takes a freed one."""
        names = {place: own for place, own in self.printed.items() if own in _LETTERS}
        nameless, freed = {*names.values()} - names.keys(), names.keys() - {*names.values()}
        return names | dict(zip(sorted(nameless), sorted(freed), strict=False))


def _is_shortcut(held: Collection[str]) -> bool:
    return "ctrl" in held or "alt" in held

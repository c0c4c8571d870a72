"""Joins Panda's several events for one press of a key, so that it is known on any layout."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from landwright.window.input import chords
from landwright.window.input.key_layout import KeyLayout

_SIDED = {side + name for side in "lr" for name in chords.MODIFIERS}


class Keystroke(NamedTuple):
    """Something that a key or a mouse button did."""

    kind: str
    """`down`, `repeat`, `up`, or `text` for what comes from no key."""
    key: str = ""
    """Which one it is, whatever else is held."""
    chord: str = ""
    text: str = ""
    """What it types."""
    echoes: int = 0
    """How many times Panda's X11 backend repeats the pointer's position for it."""


class Keyboard:
    """Panda sends a key's place ("raw"), its meaning and its text apart, and any may be missing.

    A Cyrillic letter has no meaning. A dead key, and the key after it, have only a place.
    """

    def __init__(self) -> None:
        self.layout = KeyLayout()
        self._modifiers: set[str] = set()
        self._last_down = ""

    def buttons(self, events: Iterable[tuple[str, str]]) -> Iterator[Keystroke]:
        """An event is a kind and a name: `down`, `repeat`, `up`, `raw down`, `raw up` or `text`."""
        for parts in _by_press(events):
            meaning = chords.chord(parts.get("down") or parts.get("repeat") or parts.get("up", ""))
            meant = chords.without_modifiers(meaning)
            place = chords.chord(parts.get("raw down") or parts.get("raw up", ""))
            # A named key goes by its meaning, which follows Num Lock and the player's remappings.
            key = meant if len(meant) > 1 else place or meant
            if "up" in parts or "raw up" in parts:
                yield from self._released(key)
            elif key in chords.MODIFIERS:
                self._modifiers.add(chords.MODIFIERS[key])
            else:
                if meaning and key not in _SIDED:
                    self._modifiers = {*chords.modifiers_of(meaning)}
                yield self._pressed(key, parts)

    def _released(self, key: str) -> Iterator[Keystroke]:
        if key in chords.MODIFIERS:
            self._modifiers.discard(chords.MODIFIERS[key])
        else:
            self._last_down = "" if key == self._last_down else self._last_down
            yield Keystroke("up", key, echoes=1)

    def _pressed(self, key: str, parts: dict[str, str]) -> Keystroke:
        held, is_mouse = self._modifiers, key.startswith(("mouse", "wheel"))
        # With Alt too, it is how Windows reports AltGr.
        text = "" if "ctrl" in held and "alt" not in held else parts.get("text", "")
        # The first repeat of a key that followed a dead key comes as `down`, with no place.
        repeats = self._last_down and (len(key) == 1 or key == self._last_down)
        if "raw down" in parts or ("down" in parts and not repeats):
            kind, self._last_down = "down", key if "raw down" in parts else self._last_down
        else:
            key = key if len(key) > 1 else self._last_down
            kind = "repeat" if key else "text"
        echoes = 1 if is_mouse else 2 * (parts.keys() != {"raw down"})
        return Keystroke(kind, key, self.layout.chord(held, key), text, echoes)


def _by_press(events: Iterable[tuple[str, str]]) -> Iterator[dict[str, str]]:
    """Group the events of each press or release. Their order in it differs between systems."""
    parts: dict[str, str] = {}
    for kind, name in events:
        key = chords.without_modifiers(chords.chord(name))
        if kind.startswith("raw") and key in _SIDED:
            continue
        alone = kind != "text" and (
            key in _SIDED or key in chords.MODIFIERS or key.startswith(("mouse", "wheel"))
        )
        if parts and (alone or not all(_go_together(kind, other) for other in parts)):
            yield parts
            parts = {}
        if alone:
            yield {kind: name}
        else:
            parts[kind] = name
    if parts:
        yield parts


def _go_together(kind: str, other: str) -> bool:
    presses = {"raw down", "down", "text"}, {"repeat", "text"}, {"raw up", "up"}
    return kind != other and any({kind, other} <= one for one in presses)

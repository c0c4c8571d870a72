"""settings.toml: the player's key bindings, autosave schedule, display and effects."""

import itertools
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import tomlkit

from landwright.base import disk, documents
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.base.text import decoded, suggestion
from landwright.game.autosave import Schedule
from landwright.language.wording import joined
from landwright.window.input.chords import NAMED, chord, is_bindable, without_modifiers
from landwright.window.input.key_layout import KeyLayout
from landwright.window.input.verb_keys import NUMBERS
from landwright_sdk import Phrase

ACTIONS: dict[str, tuple[str, ...]] = {
    "help": (Phrase("Show the controls"), "f1"),
    "pause": (Phrase("Pause or resume"), "space"),
    "slower": (Phrase("Slow time down"), "z", "page_down"),
    "faster": (Phrase("Speed time up"), "x", "page_up"),
    "wish": (Phrase("Make a wish"), "enter"),
    "undo": (Phrase("Undo a stroke or wish"), "ctrl+z"),
    "redo": (Phrase("Redo"), "ctrl+y", "ctrl+shift+z"),
    "save": (Phrase("Save"), "ctrl+s"),
    "open": (Phrase("Saves"), "ctrl+o"),
    "new": (Phrase("New world"), "ctrl+n"),
    "mods": (Phrase("Mods"), "ctrl+m"),
    "quit": (Phrase("Quit"), "ctrl+q"),
    "screenshot": (Phrase("Take a screenshot"), "f12"),
    "full_screen": (Phrase("Full screen"), "f11", "alt+enter"),
    "smaller": (Phrase("Smaller brush"), "["),
    "larger": (Phrase("Larger brush"), "]"),
    "less": (Phrase("Weaker verb, slower replay"), "-"),
    "more": (Phrase("Stronger verb, faster replay"), "=", "+"),
    "next_verbs": (Phrase("Next page of verbs"), "tab"),
    "previous_verbs": (Phrase("Previous page of verbs"), "shift+tab"),
    "all_verbs": (Phrase("See and search every verb"), "ctrl+f"),
    "messages": (Phrase("See the messages"), "l"),
    "overlay": (Phrase("Next map overlay"), "o"),
    "follow": (Phrase("Follow what is selected"), "f"),
    "blame": (Phrase("What changed this cell?"), "b"),
    "timings": (Phrase("Show each mod's time"), "f3"),
    "step_back": (Phrase("Replay: back one tick"), ","),
    "step": (Phrase("Replay: forward one tick"), "."),
    "ahead": (Phrase("Pan forward"), "w", "up"),
    "back": (Phrase("Pan back"), "s", "down"),
    "left": (Phrase("Pan left"), "a", "left"),
    "right": (Phrase("Pan right"), "d", "right"),
    "turn_left": (Phrase("Turn left"), "q"),
    "turn_right": (Phrase("Turn right"), "e"),
    "whole_map": (Phrase("See the whole map"), "home"),
    **{f"verb_{n}": (Phrase("Choose verb {n}", n=n), str(n % 10)) for n in NUMBERS},
    **{
        f"assign_verb_{n}": (Phrase("Make this verb number {n}", n=n), f"ctrl+{n % 10}")
        for n in NUMBERS
    },
}
"""For each action, its description, and then its default keys."""


@dataclass(frozen=True)
class Preferences:
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=lambda: _keys({}, ""))
    autosave_seconds: int = Schedule().seconds
    autosaves: int = Schedule().kept
    max_fps: int = 60
    volume: int = 80
    shakes_and_flashes: bool = True
    language: str = "system"
    full_screen: bool = False
    layout: KeyLayout = field(default_factory=KeyLayout)
    """The keyboard's, which gives the keys their labels. It is not in the file."""

    @property
    def schedule(self) -> Schedule:
        return Schedule(self.autosave_seconds, self.autosaves)

    @classmethod
    def read(cls, path: Path) -> "Preferences":
        return cls.of(documents.parse_toml(_bytes_at(path), str(path)), str(path))

    @classmethod
    def of(cls, table: dict[str, Any], name: str) -> "Preferences":
        documents.check(table, documents.schema("settings"), name)
        rest = {key: value for key, value in table.items() if key != "keys"}
        return cls(_keys(table.get("keys", {}), name), **rest)

    def action(self, pressed: str) -> str | None:
        """The action bound to a chord. If none is, Shift is ignored, as keys like `+` need it."""
        for wanted in (pressed, pressed.removeprefix("shift+")):
            if found := next((name for name, keys in self.keys.items() if wanted in keys), None):
                return found
        return None

    def label(self, action: str, every: bool = False) -> str:
        """The action's first key, or `every` key, as the player is shown it."""
        keys = self.keys[action] if every else self.keys[action][:1]
        names = [self.layout.label(key) for key in keys]
        while len(names) > 1:
            names[:2] = [Phrase("{one}  or  {other}", one=names[0], other=names[1])]
        return names[0] if names else ""

    def with_key(self, tip: str, action: str) -> str:
        """A tooltip's sentence, and then the action's key if it has one."""
        key = self.label(action)
        return joined(" ", [tip, Phrase("Key: {key}", key=key)]) if key else tip

    def series(self, prefix: str) -> str:
        """The keys of ten numbered actions, in short if they are the digits: `1 to 0`."""
        labels = [self.label(f"{prefix}{n}") for n in NUMBERS]
        if labels == [f"{labels[0][:-1]}{n % 10}" for n in NUMBERS]:
            return Phrase("{first} to {last}", first=labels[0], last=labels[-1])
        return joined(" ", filter(None, labels))

    def with_keys(self, action: str, keys: tuple[str, ...]) -> "Preferences":
        """Give an action exactly these keys. Any other action that had one of them loses it."""
        rest = {a: tuple(key for key in its if key not in keys) for a, its in self.keys.items()}
        return replace(self, keys=rest | {action: tuple(dict.fromkeys(keys))})


def store(path: Path, name: str, value: Any) -> None:
    """Change one setting in the file, and keep the player's comments and layout."""
    if name == "keys":
        _store_keys(path, value)
    else:
        _rewrite(path, {name: value}, lambda document: document.update({name: value}))


def _store_keys(path: Path, keys: Mapping[str, tuple[str, ...]]) -> None:
    """Write the bindings that differ from the defaults. A line that is right stays as it is."""
    defaults = Preferences().keys

    def change(document: tomlkit.TOMLDocument) -> None:
        for action, its in keys.items():
            table = document.setdefault("keys", tomlkit.table())  # a change can leave it stale
            if action in table and _chords(table[action]) == its:
                continue
            # A line that has a comment stays, with the default's keys, so that the comment does.
            if its != defaults[action] or (action in table and table[action].trivia.comment):
                table[action] = its[0] if len(its) == 1 else list(its)
            elif action in table:
                del table[action]

    _rewrite(path, {}, change)


def start_afresh(path: Path, chosen: Preferences) -> Path:
    """Write `chosen` to a new file. Returns the name under which the old one is kept."""
    names = (path.with_stem(f"{path.stem}-old-{n}") for n in itertools.count(1))
    kept = disk.rename(path, next(name for name in names if not os.path.lexists(name)))
    for name in documents.schema("settings")["properties"]:
        if (value := getattr(chosen, name)) != getattr(Preferences(), name):
            store(path, name, value)
    return kept


def _rewrite(
    path: Path, new: Mapping[str, object], change: Callable[[tomlkit.TOMLDocument], object]
) -> None:
    data = _bytes_at(path)
    # A file with a mistake is ignored at the next start, so the player must hear of it now.
    Preferences.of(documents.parse_toml(data, str(path)) | dict(new), str(path))
    document = tomlkit.parse(decoded(data))
    change(document)
    with suppress(OSError):  # `atomic_file` then says that the folder is missing
        path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_file(path, overwrite=True) as stream:
        stream.write(document.as_string().encode())


def _chords(keys: str | list[str]) -> tuple[str, ...]:
    return tuple(map(chord, [keys] if isinstance(keys, str) else keys))


def _bytes_at(path: Path) -> bytes:
    with documents.reading(path):
        return path.read_bytes() if path.exists() else b""


def _keys(given: Mapping[str, Any], name: str) -> dict[str, tuple[str, ...]]:
    """Merge the player's bindings with the defaults. A rebound key leaves its default action."""
    chosen, owners = {}, dict[str, str]()
    for action, keys in given.items():
        if action not in ACTIONS:
            raise InvalidInput(
                f"{name}: unknown key 'keys.{action}'. {suggestion(action, ACTIONS)}"
            )
        chosen[action] = _chords(keys)
        for key in chosen[action]:
            if not is_bindable(key):
                advice = suggestion(without_modifiers(key), NAMED)
                raise InvalidInput(
                    f"{name}: 'keys.{action}': there is no key '{without_modifiers(key)}'. {advice}"
                )
            if owners.setdefault(key, action) != action:
                raise InvalidInput(
                    f"{name}: '{key}' is bound to both {owners[key]} and {action}. Change one."
                )
    defaults = {
        a: tuple(key for key in keys if key not in owners) for a, (_, *keys) in ACTIONS.items()
    }
    return defaults | chosen

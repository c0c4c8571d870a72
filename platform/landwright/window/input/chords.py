"""How a key and its modifiers are spelt in settings.toml and in the code: `ctrl+shift+u`."""

import re
from collections.abc import Collection

MODIFIERS = {
    "control": "ctrl",
    "meta": "ctrl",
    "cmd": "ctrl",
    "ctrl": "ctrl",
    "shift": "shift",
    "alt": "alt",
}
NAMED = {
    *(f"f{n}" for n in range(1, 13)),
    *("space", "enter", "tab", "backspace", "delete", "insert", "pause"),
    *("home", "end", "page_up", "page_down", "up", "down", "left", "right"),
}
"""The keys that can be bound, besides those of one character."""


def chord(name: str) -> str:
    """Normalise Panda's or a player's spelling."""
    key, held = name.strip().lower(), set[str]()
    while found := re.match(rf"({'|'.join(MODIFIERS)}) *[-+] *(?=.)", key):
        key, held = key[found.end() :], held | {MODIFIERS[found[1]]}
    return with_modifiers(held, re.sub(r"(?<=\w)[ -](?=\w)", "_", key).removeprefix("arrow_"))


def with_modifiers(held: Collection[str], key: str) -> str:
    return "+".join([*(one for one in ("ctrl", "alt", "shift") if one in held), key])


def without_modifiers(chord: str) -> str:
    return re.sub(r"^((ctrl|alt|shift)\+)+(?=.)", "", chord)


def modifiers_of(chord: str) -> list[str]:
    return chord.removesuffix(without_modifiers(chord)).split("+")[:-1]


def is_bindable(chord: str) -> bool:
    return len(key := without_modifiers(chord)) == 1 or key in NAMED

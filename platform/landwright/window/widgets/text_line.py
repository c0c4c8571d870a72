"""One line of text that is being typed."""

import re

_WORD_BEFORE = re.compile(r"\S*\s*$")


class TextLine:
    def __init__(self, max_length: int) -> None:
        self.before = self.after = ""
        """The text on each side of the caret."""
        self._max_length = max_length

    @property
    def text(self) -> str:
        return self.before + self.after

    def set(self, text: str) -> None:
        self.before, self.after = text, ""

    def type(self, text: str) -> None:
        typed = "".join(letter for letter in text if letter.isprintable())
        self.before += typed[: self._max_length - len(self.text)]

    def edit(self, key: str) -> None:
        """Move the caret or delete, if `key` is an editing key. Other keys do nothing."""
        text, caret = self.text, len(self.before)
        moves = {
            "left": max(caret - 1, 0),
            "right": caret + 1,
            "home": 0,
            "end": len(text),
        }
        if key in moves:
            self.before, self.after = text[: moves[key]], text[moves[key] :]
        elif key in ("backspace", "shift+backspace"):
            self.before = self.before[:-1]
        elif key == "ctrl+backspace":
            self.before = _WORD_BEFORE.sub("", self.before, count=1)
        elif key == "delete":
            self.after = self.after[1:]

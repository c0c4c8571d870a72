"""Which verb each number key selects. The home folder remembers, so that new mods move no key."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput

NUMBERS = range(1, 11)
"""Of the actions `verb_1` to `verb_10`."""


class VerbKeys:
    def __init__(self, path: Path) -> None:
        self.numbers: dict[str, int] = {}
        """By id, for each verb of this world that has a key."""
        self._path = path
        self._remembered: dict[str, int] = {}
        """For every verb that has had a key. The one that had its key most recently is last."""

    def verb(self, number: int) -> str | None:
        return next((verb for verb, its in self.numbers.items() if its == number), None)

    def deal(self, verbs: Sequence[str], former: Mapping[str, str]) -> None:
        """Give keys to a world's verbs, which are in toolbar order. `former` is the catalog's."""
        remembered = _joined(self._remembered, self._read(), self.numbers)
        holders = {}
        for known, number in remembered.items():
            verb = known if known in verbs else former.get(known, known)
            if verb in verbs and (verb == known or verb not in remembered):
                holders[number] = verb
        self.numbers = {verb: number for number, verb in holders.items()}
        reserved = {number for verb, number in remembered.items() if verb not in verbs}
        free = sorted({*NUMBERS} - {*self.numbers.values()}, key=lambda n: (n in reserved, n))
        self.numbers |= zip([v for v in verbs if v not in self.numbers], free, strict=False)
        self._remembered = remembered
        self._remember()

    def give(self, verb: str, number: int) -> None:
        """The verb that had this key gets the other's old key, if there was one."""
        holder, old = self.verb(number), self.numbers.get(verb)
        self.numbers = {one: its for one, its in self.numbers.items() if one != holder}
        self.numbers |= {holder: old, verb: number} if holder and old else {verb: number}
        self._remember()

    def _read(self) -> dict[str, int]:
        try:
            found = json.loads(self._path.read_bytes()).items()
        except (OSError, ValueError, AttributeError, RecursionError):
            return {}
        return {verb: number for verb, number in found if type(number) is int and number in NUMBERS}

    def _remember(self) -> None:
        stored = self._read()  # again, as another window may have added to it
        self._remembered = _joined(self._remembered, stored, self.numbers)
        if [*self._remembered.items()] != [*stored.items()]:
            with suppress(OSError, InvalidInput):  # the keys then last only as long as this game
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with atomic_file(self._path, overwrite=True) as stream:
                    stream.write(json.dumps(self._remembered, indent=1).encode())


def _joined(*tables: Mapping[str, int]) -> dict[str, int]:
    """Like `|`, but a verb also takes its place in the order from the last table that has it."""
    joined: dict[str, int] = {}
    for table in tables:
        joined = {verb: n for verb, n in joined.items() if verb not in table} | dict(table)
    return joined

"""Telling whose code is about to run, in case it never comes back."""

from typing import Protocol


class Watch(Protocol):
    def show(self, who: str, tick: int) -> None:
        """The engine calls a contribution, or loads a mod. Its time limit starts here."""

    def enter(self, callee: str) -> None:
        """Mod code calls a verb or a service, within its own time."""

    def leave(self) -> None: ...


class Unwatched:
    def show(self, who: str, tick: int) -> None:
        pass

    def enter(self, callee: str) -> None:
        pass

    def leave(self) -> None:
        pass


UNWATCHED = Unwatched()

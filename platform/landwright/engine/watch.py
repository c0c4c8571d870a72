"""Reporting whose code is about to run, so that a hang or a crash can be blamed on it."""

from typing import Protocol


class Watch(Protocol):
    def show(self, who: str, tick: int) -> None:
        """The engine is about to call a contribution or load a mod. Its time limit starts now.

        Inside an entered call, this only says who runs: a signal's listener, or its emitter again.
        Each of them then has one time limit for all its turns.
        """

    def enter(self, callee: str, kind: str) -> None:
        """Mod code is about to call a contribution of this kind, such as "services"."""

    def leave(self) -> None:
        """The call that was last entered has ended."""


class Unwatched:
    def show(self, who: str, tick: int) -> None:
        pass

    def enter(self, callee: str, kind: str) -> None:
        pass

    def leave(self) -> None:
        pass


UNWATCHED = Unwatched()

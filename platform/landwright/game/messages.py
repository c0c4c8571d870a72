"""Messages from mods to the player."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from landwright.engine.rules.receipt import StepReceipt, WishReceipt
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.texts import Placed
from landwright.engine.ticks import Result
from landwright.language.wording import ModText, joined
from landwright_sdk import Phrase, Point


class Message(NamedTuple):
    tick: int
    mod: str
    text: str
    fault: bool = False
    """True if Landwright wrote it, to say that part of the mod has stopped working."""

    @property
    def at(self) -> Point | None:
        """The cell that it is about, if the mod gave one."""
        return self.text.at if isinstance(self.text, Placed) else None

    @property
    def wording(self) -> str:
        """Its text, ready to be translated."""
        text = self.text.text if isinstance(self.text, Placed) else self.text
        return text if self.fault else ModText(self.mod, text)


def messages_in(results: Iterable[Result]) -> list[Message]:
    """What the mods said, and a message for each step that failed, in the order of their ticks."""
    return sorted(_unsorted(results), key=lambda message: message.tick)


def _unsorted(results: Iterable[Result]) -> Iterator[Message]:
    for result in results:
        if isinstance(result, StepReceipt) and not result.committed:
            yield _suspension(result)
        elif not isinstance(result, Checkpoint) and result.said:
            parts = result.effects if isinstance(result, WishReceipt) else [result]
            said = dict.fromkeys((part.mod, text) for part in parts for text in part.said)
            yield from (Message(result.tick, mod, text) for mod, text in said)


def _suspension(step: StepReceipt) -> Message:
    when = (
        Phrase("It is tried again at a later dawn.")
        if step.halted
        else Phrase("Resume it to try again.")
    )
    text = Phrase(
        "The mod {mod} failed in {system}: {why}\n"
        "That step changed nothing, and {system} is suspended in this world.",
        mod=step.mod,
        system=step.system,
        why=step.reason,
    )
    return Message(step.tick, step.mod, joined(" ", [text, when]), fault=True)

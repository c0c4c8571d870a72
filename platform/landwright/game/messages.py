"""Messages from mods to the player."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from landwright.engine.rules.receipt import StepReceipt, WishReceipt
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.ticks import Result


class Message(NamedTuple):
    tick: int
    mod: str
    text: str
    fault: bool = False
    """True if Landwright wrote it, to say that part of the mod has stopped working."""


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
    when = "It is tried again at a later dawn." if step.halted else "Resume it to try again."
    text = (
        f"The mod {step.mod} failed in {step.system}: {step.reason}\n"
        f"That step changed nothing, and {step.system} is suspended in this world. {when}"
    )
    return Message(step.tick, step.mod, text, fault=True)

"""What mods have to tell the player."""

from collections.abc import Iterator
from typing import NamedTuple

from landwright.engine.rules.receipt import StepReceipt, WishReceipt
from landwright.replay.format import timeline
from landwright.replay.simulation import Stretch


class Message(NamedTuple):
    tick: int
    mod: str
    text: str
    fault: bool = False
    """Whether it is the host's word that part of the mod has stopped working."""


def messages_in(stretch: Stretch) -> list[Message]:
    return sorted(_unsorted(stretch), key=lambda message: message.tick)


def _unsorted(stretch: Stretch) -> Iterator[Message]:
    for line in stretch.timeline:
        if b'"said":[' in line and not timeline.is_checkpoint(line):
            done = timeline.receipt_in(line)
            parts = done.effects if isinstance(done, WishReceipt) else [done]
            said = dict.fromkeys((part.mod, text) for part in parts for text in part.said)
            yield from (Message(done.tick, mod, text) for mod, text in said)
    for step in stretch.failures:
        if isinstance(step, StepReceipt):
            when = "It is tried again at a dawn." if step.halted else "It stays so until resumed."
            text = (
                f"The mod {step.mod} failed in {step.system}: {step.reason}\n"
                f"That step changed nothing, and {step.system} is suspended in this world. {when}"
            )
            yield Message(step.tick, step.mod, text, fault=True)

"""keyframes.json, and the chunks that it lists: the whole world at some of the checkpoints."""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from landwright.base import canonical
from landwright.base.span import CHUNK
from landwright.replay.format import limits, validation
from landwright.replay.format.envelope import Envelope
from landwright.replay.format.segments import TEXT_LEVEL, Deflated
from landwright.replay.format.validation import Malformed

PART = "keyframes.json"


class Keyframe(NamedTuple):
    tick: int
    work: int
    """About what it costs to replay this far. It only guides the placing of later keyframes."""
    header: str
    """The SHA-256 of a chunk that is like `state.json`."""
    cells: Sequence[str]
    """The SHA-256 of each of the chunks that, joined, are like `state.bin`."""

    @property
    def parts(self) -> list[str]:
        return list(map(chunk_part, (self.header, *self.cells)))


def chunk_part(sha256: str) -> str:
    return f"keyframes/{sha256}.bin"


def is_part(name: str) -> bool:
    return name.startswith("keyframes")


def encode(keyframes: Sequence[Keyframe], chunks: Mapping[str, Deflated]) -> dict[str, Deflated]:
    """The parts that hold these keyframes, given their chunks. With no keyframe, there are none."""
    listed = canonical.dumps({"keyframes": [one._asdict() for one in keyframes]}).encode()
    return {PART: Deflated.of(listed, TEXT_LEVEL), **chunks} if keyframes else {}


def decode(data: bytes, envelope: Envelope) -> list[Keyframe]:
    """Raises Malformed."""
    listed = validation.checked(validation.parse(data, PART), "keyframes", PART)["keyframes"]
    keyframes = [Keyframe(**one) for one in listed]
    ticks = envelope.first_tick, *(one.tick for one in keyframes), envelope.summary.ticks
    if keyframes and any(earlier >= later for earlier, later in itertools.pairwise(ticks)):
        raise Malformed(f"the ticks in {PART} are out of order, or are not within the game.")
    return keyframes


def check_sizes(keyframe: Keyframe, envelope: Envelope) -> None:
    """Raise Malformed unless the envelope lists its chunks, and they are within the limits."""
    for sha256, name in zip((keyframe.header, *keyframe.cells), keyframe.parts, strict=True):
        if name not in envelope.parts or envelope.parts[name].sha256 != sha256:
            raise Malformed(f"the envelope lacks {name}, or has another hash for it.")
    header, *cells = (envelope.parts[name].bytes for name in keyframe.parts)
    too_long = header > limits.max_bytes(PART) or max(cells, default=0) > CHUNK
    if too_long or sum(cells) > limits.MAX_KEYFRAME_BYTES:
        raise Malformed("its chunks are over the limits.")

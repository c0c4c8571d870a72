"""Where one type's entities are between ticks, and which way they face.

A world holds only positions. Rows are matched by id, and each entity glides to its new position
for about as long as it last waited between moves, so a system of any period looks smooth.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landwright.view.paint import Floats
from landwright_sdk import CELL, Cells

_TELEPORT_CELLS = 12  # a longer move is shown at once
_LONGEST_WALK = (
    10_000  # in cells; the count then starts again, while a float32 is still fine enough
)
_LONGEST_WAIT_S = 2.0
_FIRST_WAIT_S = 0.25  # until an entity's own pace is known
_SLACK = 1.3  # a glide outlasts the wait, so that a late tick does not make everything stop
_TURN_S = 0.2
_STOP_S = 0.15  # a walker settles for this long after its glide


class Motion:
    """Positions are in cells, with a cell's centre at whole numbers. Times are in seconds.

    A heading is in radians, from east toward south.
    """

    def __init__(self) -> None:
        self.ids: Cells = np.empty(0, np.int32)
        self.ends_at = -math.inf
        """From this time on, nothing moves or turns until the next update."""
        self._tracks = _new_tracks(self.ids, np.empty((2, 0), np.float32), 0)

    def update(self, columns: Mapping[str, Cells], now: float) -> None:
        """Start gliding to the positions in `columns`."""
        goals = self._match(columns, now)
        tracks = self._tracks
        step = goals - tracks["goal"]
        if not (moved := step.any(0)).any():
            return
        teleported = (step * step).sum(0) > _TELEPORT_CELLS**2
        heading = self.headings(now)
        turn = np.arctan2(step[1], step[0]) - heading
        waited = (now - tracks["moved_at"]).clip(0.001, _LONGEST_WAIT_S).astype(np.float32)
        # The shorter of two waits, since a single long one was a rest and not the entity's pace.
        glide_s = _SLACK * np.minimum(waited, tracks["waited"])
        for name, values in {
            "start": np.where(teleported, goals, self.positions(now)),
            "goal": goals,
            "walked": self.walked(now)[0] % _LONGEST_WALK,
            "moved_at": now,
            "waited": waited,
            "glide_s": glide_s,
            "heading": _wrapped(heading),
            "turn": _wrapped(turn),
        }.items():
            np.copyto(tracks[name], values, where=moved)
        self.ends_at = max(
            self.ends_at, now + max(float((glide_s * moved).max()) + _STOP_S, _TURN_S)
        )

    def jump(self, columns: Mapping[str, Cells], now: float, backward: bool) -> None:
        """Show the positions in `columns` at once. `backward`: they are from an earlier tick."""
        goals = self._match(columns, now)
        tracks = self._tracks
        step = (goals - tracks["goal"]) * (-1 if backward else 1)
        kept = tracks["heading"] + tracks["turn"]
        self._tracks = _new_tracks(self.ids, goals, now)
        self._tracks["heading"] = np.where(step.any(0), np.arctan2(step[1], step[0]), kept)
        self.ends_at = now

    def positions(self, now: float) -> Floats:
        """A row of x and a row of y."""
        tracks = self._tracks
        left = 1 - (self._since_move(now) / tracks["glide_s"]).clip(0, 1)
        found: Floats = tracks["goal"] + (tracks["start"] - tracks["goal"]) * left
        return found

    def walked(self, now: float) -> tuple[Floats, Floats]:
        """How far each has walked, and its pace: 1 while it walks, and down to 0 as it stops."""
        tracks, since = self._tracks, self._since_move(now)
        length = np.hypot(*(tracks["goal"] - tracks["start"]))
        pace = (1 + (tracks["glide_s"] - since) / _STOP_S).clip(0, 1) * (length > 0)
        return tracks["walked"] + length * (since / tracks["glide_s"]).clip(0, 1), pace

    def headings(self, now: float) -> Floats:
        turned = (self._since_move(now) / _TURN_S).clip(0, 1)
        found: Floats = self._tracks["heading"] + self._tracks["turn"] * turned
        return found

    def _since_move(self, now: float) -> Floats:
        since: Floats = (now - self._tracks["moved_at"]).astype(np.float32)
        return since

    def _match(self, columns: Mapping[str, Cells], now: float) -> Floats:
        """Give the tracks the rows of `columns`. Returns the positions that `columns` holds."""
        ids = columns["id"]
        goals = np.array([columns["x"], columns["y"]], np.float32)
        goals /= CELL
        goals -= 0.5
        if ids is not self.ids and not np.array_equal(ids, self.ids):
            tracks = _new_tracks(ids, goals, now)
            if len(self.ids):
                old_rows = np.searchsorted(self.ids, ids).clip(0, len(self.ids) - 1)
                known = self.ids[old_rows] == ids
                for name, values in self._tracks.items():
                    np.copyto(tracks[name], values.take(old_rows, -1), where=known)
            self._tracks = tracks
        self.ids = ids
        return goals


def luck(ids: Cells) -> Floats:
    """A number from 0 to 1 for each id, which is spread evenly and never changes."""
    mixed = ids.astype(np.uint32) * np.uint32(0x9E3779B9)
    return mixed.astype(np.float32) / np.float32(2**32)


def _new_tracks(ids: Cells, positions: Floats, now: float) -> dict[str, NDArray[Any]]:
    """Entities that stand still, each facing its own way. The last axis of each array is rows."""
    return {
        "start": positions.copy(),
        "goal": positions.copy(),
        "walked": np.zeros(len(ids), np.float32),
        "moved_at": np.full(len(ids), now, np.float64),
        "waited": np.full(len(ids), _FIRST_WAIT_S, np.float32),
        "glide_s": np.ones(len(ids), np.float32),
        "heading": luck(ids) * math.tau,
        "turn": np.zeros(len(ids), np.float32),
    }


def _wrapped(angles: Floats) -> Floats:
    """The same directions, from -pi to pi."""
    wrapped: Floats = angles - math.tau * np.rint(angles / math.tau)
    return wrapped

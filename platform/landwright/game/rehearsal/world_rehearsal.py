"""Trying one save on an update's new versions, and judging what came of it."""

from collections.abc import Callable
from pathlib import Path

from landwright.base.errors import Unresolvable
from landwright.engine.constants import CHECKPOINT_TICKS
from landwright.game.rehearsal.allowance import Allowance, OutOfTime
from landwright.game.rehearsal.difference import Difference
from landwright.game.rehearsal.failure import Failure
from landwright.game.rehearsal.moving import Move, Sequel, move
from landwright.game.rehearsal.new_versions import NewVersions
from landwright.game.rehearsal.outcome import Prospect, SaveOutcome
from landwright.game.rehearsal.repeating import Repeat, repeat
from landwright.language.wording import Number, joined
from landwright.mods.composition import ModSet
from landwright.replay.reader import ReplayFile
from landwright.saves.opening import world_at
from landwright.view.daytime import duration
from landwright_sdk import Phrase

PARTS = 3
"""Reaching the last state, moving, and repeating the deeds."""


class WorldRehearsal:
    """Whatever goes wrong is tried on the world's own mods too, before the update is blamed."""

    def __init__(self, file: ReplayFile, old: ModSet, allow: Callable[[int], Allowance]) -> None:
        """`allow` gives fresh time for the part with this number."""
        self._file, self._old, self._allow = file, old, allow
        self._ticks = file.envelope.summary.ticks - file.envelope.first_tick
        self._move, self._repeat, self._plays_on = Move(), Repeat(), False
        self._changes: list[str] = []
        self._doubts: list[str] = []

    def outcome(self, versions: NewVersions) -> SaveOutcome:
        try:
            new, refused = versions.for_world(self._old)
        except Unresolvable as error:
            return self._as("broken", error.wording, Failure.of(error))
        if refused:
            self._changes.append(Phrase("It loses its setting {names}.", names=", ".join(refused)))
        if failure := self._try_moving(new) or self._try_repeating(new):
            return self._as("broken", failure.text, failure)
        if self._changes or self._doubts:
            sound = [Phrase("It moves and plays on with no new fault.")] * self._plays_on
            reason = joined(" ", [*self._changes, *sound, *self._doubts])
            return self._as("changed" if self._changes else "untried", reason)
        return self._as(
            "same", Phrase("Its deeds give the same world, and it plays on with no new fault.")
        )

    def _try_moving(self, new: ModSet) -> Failure | None:
        try:
            last = self._file.world() or world_at(self._file.name, None, self._allow(0).setup)[1]
        except OutOfTime:
            self._doubts.append(
                Phrase("It is a lean file, and could not be opened in the time allowed.")
            )
            return None
        sequel = Sequel.of(self._file, last)
        self._move = now = move(sequel, new, self._allow(1), sequel.ticks)
        was = Move()
        if now.failures or now.lost:
            ticks = now.ticks + CHECKPOINT_TICKS if now.failures else 0  # a halt comes in between
            was = move(sequel, self._old, self._allow(1).extended(), ticks)
        known = {one.kind for one in was.failures}
        if failure := next((one for one in now.failures if one.kind not in known), None):
            if not was.out_of_time:
                return failure
            self._doubts.append(
                Phrase(
                    "There was no time to see if its own mods do this too. {failure}",
                    failure=failure.text,
                )
            )
        elif now.out_of_time:
            self._doubts.append(
                Phrase(
                    "In the time allowed, it played on for only {part} of {whole}.",
                    part=duration(now.ticks),
                    whole=duration(sequel.ticks),
                )
            )
        elif now.ticks < sequel.ticks:
            self._doubts.append(
                Phrase("It stops on its own mods too. {failure}", failure=now.failures[-1].text)
            )
        else:
            self._plays_on = True
        if lost := [name for name in now.lost if name not in was.lost]:
            self._changes.append(Phrase("It loses {names}.", names=", ".join(lost)))
        return None

    def _try_repeating(self, new: ModSet) -> Failure | None:
        now = repeat(self._file, new, self._allow(2), self._ticks)
        # A mod that uses the clock, or unseeded chance, differs on any version.
        was = Repeat()
        if now.differs:
            was = repeat(self._file, self._old, self._allow(2).extended(), now.ticks)
        if was.differs and not _is_earlier(now, was):
            self._doubts.append(
                Phrase("Its deeds cannot be compared, as they differ on its own mods too.")
            )
            return None
        self._repeat = now
        if now.unmade:
            self._changes.append(Phrase("It cannot be made again: {why}", why=now.unmade))
        elif now.difference:
            self._changes.append(_in_words(now.difference))
        if now.out_of_time:
            self._doubts.append(
                Phrase(
                    "In the time allowed, only its first {part} of {whole} could be compared.",
                    part=duration(now.ticks),
                    whole=duration(self._ticks),
                )
            )
        return now.failure

    def _as(self, result: Prospect, reason: str, failure: Failure | None = None) -> SaveOutcome:
        covered = self._move.ticks, self._repeat.ticks, self._ticks
        path = Path(self._file.name)
        return SaveOutcome(path, result, reason, failure, self._repeat.difference, *covered)


def _is_earlier(one: Repeat, other: Repeat) -> bool:
    ticks = [each.difference.tick if each.difference else None for each in (one, other)]
    return ticks[0] is not None and ticks[1] is not None and ticks[0] < ticks[1]


def _in_words(difference: Difference) -> str:
    tick, deed, _, verb, what = difference
    values = {"deed": Number(deed), "tick": Number(tick), "what": what.rstrip(".")}
    if verb:
        return Phrase("Deed {deed} ({verb}), on tick {tick}, differs: {what}.", verb=verb, **values)
    return Phrase("It differs after deed {deed}, by tick {tick}: {what}.", **values)

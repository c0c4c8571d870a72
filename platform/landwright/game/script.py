"""Scripts: a world and its steps, as TOML."""

import bisect
import itertools
from array import array
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from landwright.base import documents
from landwright.base.errors import InvalidInput
from landwright.engine.catalog import Catalog
from landwright.engine.rules import commands
from landwright.engine.rules.receipt import AnyReceipt, StepReceipt
from landwright.engine.snapshot import IDLE, Snapshot
from landwright.engine.wishes.wish import checked_text
from landwright.game.script_steps import Steps, read_steps
from landwright.game.session import Session
from landwright.replay.format.limits import MAX_TICKS
from landwright.worker.setup import Setup

_MAX_BYTES = 2**28
_KINDS = {"verb": ("at", "radius", "params", "repeat"), "wait": (), "wish": ("at", "repeat")}
"""The other keys that each kind of step takes."""
_MAX_WISH_REPEAT = 1000


@dataclass(frozen=True)
class Script:
    name: str
    world: Mapping[str, Any]
    """The keys that describe a new world."""
    steps: Steps

    @classmethod
    def read(cls, path: Path) -> "Script":
        with documents.reading(path), path.open("rb") as stream:
            return cls.parse(stream, path)

    @classmethod
    def parse(cls, stream: BinaryIO, path: Path) -> "Script":
        table, steps = read_steps(_lines(stream, path), str(path))
        documents.check(table, documents.schema("script"), str(path))
        if files := table.get("attachments"):
            table["attachments"] = {name: path.parent / file for name, file in files.items()}
        for number, step in enumerate(steps, 1):
            if problem := _complaint(step):
                raise InvalidInput(f"{path}: step {number}: {problem}")
        return cls(str(path), table, steps)

    def begin(self, save: Path | None, setup: Setup) -> Session:
        """The game that this script plays in: a new one, or that of `save`."""
        if save is None:
            try:
                return Session.new(**self.world, setup=setup)
            except InvalidInput as error:
                if "key" not in error.details:
                    raise
                raise InvalidInput(f"{self.name}: '{error.details['key']}': {error}") from None
        if self.world:
            keys = ", ".join(f"'{key}'" for key in self.world)
            raise InvalidInput(
                f"{self.name}: remove {keys}. With --from, the world comes from {save}, "
                "and the script gives only steps."
            )
        return Session.open(save, setup)

    def play(
        self, session: Session, setup: Setup, resume: bool = False
    ) -> list[tuple[int, AnyReceipt]]:
        """Check every step, then play them. To `resume` takes a tick only if they have none.

        Returns the receipt of each wish and each failed deed or step, with its step's number.
        """
        start, plays = session.world.tick, partial(self.inputs, session.catalog, session.world.size)
        ends = array("q", itertools.accumulate((ticks for _, (_, ticks) in plays()), initial=start))
        if ends[-1] > MAX_TICKS:
            number = bisect.bisect_right(ends, MAX_TICKS)
            raise InvalidInput(
                f"{self.name}: step {number}: a game cannot go past tick {MAX_TICKS:,}. "
                "Lower 'wait' or 'repeat'."
            )

        def progress(tick: int) -> None:
            setup.progress(tick - start, ends[-1] - start)

        receipts: list[AnyReceipt] = []
        if resume and session.suspended:
            session.resume()
            receipts += session.play([(IDLE, int(ends[-1] == start))])
        for wishing, group in itertools.groupby(plays(), lambda pair: "wish" in pair[0]):
            if not wishing:
                receipts += session.play((play for _, play in group), progress)
                continue
            for step, (_, times) in group:
                for _ in range(times):
                    session.faults.clear()
                    receipts.append(session.wish(step["wish"], step.get("at")))
                    receipts += (one for one in session.faults if isinstance(one, StepReceipt))
                progress(session.world.tick)
        receipts.sort(key=lambda receipt: receipt.tick)
        return [(bisect.bisect_left(ends, receipt.tick), receipt) for receipt in receipts]

    def inputs(self, catalog: Catalog, size: int) -> Iterator[tuple[Any, tuple[Snapshot, int]]]:
        """Each step, with its snapshot and ticks. A wish has no snapshot until it is answered."""
        for number, step in enumerate(self.steps, 1):
            yield step, self._input(number, step, catalog, size)

    def _input(
        self, number: int, step: dict[str, Any], catalog: Catalog, size: int
    ) -> tuple[Snapshot, int]:
        if "wait" in step:
            return IDLE, step["wait"]
        try:
            if "wish" in step:
                checked_text(step["wish"])
                commands.cell(step.get("at", (0, 0)))
                return IDLE, step.get("repeat", 1)
            aim = step.get("at"), step.get("radius"), step.get("params")
            click = Snapshot.click(commands.ask(catalog.verb(step["verb"]), size, *aim))
        except InvalidInput as error:
            raise InvalidInput(f"{self.name}: step {number}: {error}") from None
        return click, step.get("repeat", 1)


def _lines(stream: BinaryIO, path: Path) -> Iterator[bytes]:
    left = _MAX_BYTES
    while line := stream.readline(left + 1):
        if left == _MAX_BYTES and line.startswith(b"PK\3\4"):
            raise InvalidInput(f"{path} is a zip, not a script. To go on from a save, use --from.")
        if (left := left - len(line)) < 0:
            raise InvalidInput(f"{path} is over 256 MiB. Split it, and join the parts with --from.")
        yield line


def _complaint(step: Any) -> str | None:
    if isinstance(step, dict):
        world_keys = documents.schema("script")["properties"].keys() - {"params"}
        late = [key for key in step if key in world_keys]
        if late:
            return f"'{late[0]}' belongs to the world. Move it above the first [[step]]."
    if problem := documents.complaint(step, documents.schema("step")):
        if problem.startswith("unknown key") and "Did you mean" not in problem:
            problem += " A verb's own parameters go in params = { name = value }."
        return problem
    kinds = [kind for kind in _KINDS if kind in step]
    if not kinds:
        return "it needs a 'verb', a 'wait' or a 'wish'."
    if len(kinds) > 1:
        return f"it has both '{kinds[0]}' and '{kinds[1]}'. Give each a [[step]] of its own."
    if stray := [key for key in step if key not in (*kinds, *_KINDS[kinds[0]])]:
        return f"'{stray[0]}' does not go with '{kinds[0]}'. Remove it."
    if "wish" in step and step.get("repeat", 1) > _MAX_WISH_REPEAT:
        return f"a wish's 'repeat' must be from 1 to {_MAX_WISH_REPEAT}."
    return None

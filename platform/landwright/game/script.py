"""Reads and plays a script: a TOML file that describes a world and the steps to play in it."""

import bisect
import itertools
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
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
from landwright.game.session import Session
from landwright.mods import lab_mod
from landwright.replay.format.limits import MAX_TICKS
from landwright.worker.setup import Setup

_MAX_MIB = 256
"""About 14 hours of sculpting on every tick. Parsing takes about 12 times that much memory."""
_KINDS = {"verb": ("at", "radius", "params", "repeat"), "wait": (), "wish": ("at", "repeat")}
"""The other keys that each kind of step takes."""
_MAX_WISH_REPEAT = 1000


@dataclass(frozen=True)
class Script:
    name: str
    world: Mapping[str, Any]
    """The keys that describe a new world."""
    steps: Sequence[dict[str, Any]]

    @classmethod
    def read(cls, path: Path) -> "Script":
        with documents.reading(path), path.open("rb") as stream:
            return cls.parse(stream, path)

    @classmethod
    def parse(cls, stream: BinaryIO, path: Path) -> "Script":
        table = documents.parse_toml(_read_within_limit(stream, path), str(path))
        steps = table.pop("step") if isinstance(table.get("step"), list) else []
        documents.check(table, documents.schema("script"), str(path))
        if files := table.get("attachments"):
            table["attachments"] = {name: path.parent / file for name, file in files.items()}
        for number, step in enumerate(steps, 1):
            if problem := _step_problem(step):
                raise InvalidInput(f"{path}: step {number}: {problem}")
        return cls(str(path), table, steps)

    @property
    def uses_lab(self) -> bool:
        """Whether a step spawns or emits with a verb of the lab's mod."""
        return any(step.get("verb") in lab_mod.VERBS for step in self.steps)

    def begin(self, save: Path | None, setup: Setup) -> Session:
        """Open `save`, or with none, start the new world that the script describes."""
        if save is None:
            if self.uses_lab:
                lab = lab_mod.for_world(setup.enabled().for_new_world().composition)
                setup = replace(setup, mods=[*setup.mods, lab])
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
        """Check every step, then play them all.

        `resume` first resumes the suspended systems. That adds a tick only if the steps take none.
        Returns (step number, receipt) for each wish, failed deed and failed system or listener.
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
        """Yield each step with its input and tick count. A wish's input is IDLE, as a stand-in."""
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
            click = Snapshot.click(commands.from_arguments(catalog.verb(step["verb"]), size, *aim))
        except InvalidInput as error:
            raise InvalidInput(f"{self.name}: step {number}: {error}") from None
        return click, step.get("repeat", 1)


def _read_within_limit(stream: BinaryIO, path: Path) -> bytes:
    data = stream.read(_MAX_MIB * 2**20 + 1)
    if data.startswith(b"PK\3\4"):
        raise InvalidInput(f"{path} is a zip, not a script. To continue a save, use --from.")
    if len(data) > _MAX_MIB * 2**20:
        raise InvalidInput(
            f"{path} is over {_MAX_MIB} MiB, the limit for a script. Split it into parts, and run "
            "each part with --from, on the save of the part before."
        )
    return data


def _step_problem(step: Any) -> str | None:
    rules = documents.schema("step")
    unknown = [k for k in step if k not in rules["properties"]] if isinstance(step, dict) else []
    if misplaced := [key for key in unknown if key in documents.schema("script")["properties"]]:
        return f"'{misplaced[0]}' belongs to the world. Move it above the first [[step]]."
    if problem := documents.complaint(step, rules):
        if unknown and "verb" in step:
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

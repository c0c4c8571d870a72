"""Trying the player's saves on an update's new versions. No file is written."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from landwright.base.errors import LandwrightError, MissingMods, ModFault, RevokedMods
from landwright.base.home import Home
from landwright.game.rehearsal.allowance import Allowance
from landwright.game.rehearsal.new_versions import NewVersions
from landwright.game.rehearsal.outcome import SaveOutcome
from landwright.game.rehearsal.world_rehearsal import PARTS, WorldRehearsal
from landwright.mods.installing.planner import Plan
from landwright.replay import reader
from landwright.saves import library, needs
from landwright.saves.needs import NeededMods
from landwright.worker.setup import Setup
from landwright_sdk import Phrase

SECONDS = 30.0
"""The time for each part of a save's rehearsal."""


class UpdateRehearsal:
    """Making one only finds the saves. `outcomes` runs new code, so ask the player first."""

    def __init__(self, plan: Plan, home: Home, seconds: float = SECONDS) -> None:
        self.versions, self._seconds = NewVersions(plan, home), seconds
        self._setup = Setup(home.folder, isolated=True)
        known = filter(self._is_affected, needs.known(home)) if plan.steps else ()
        self.saves = sorted(known, key=lambda one: library.is_autosave(home, Path(one.path)))
        self._unloadable: dict[str, ModFault] = {}

    def outcomes(
        self, progress: Callable[[float], object], cancelled: Callable[[], bool] = lambda: False
    ) -> Iterator[SaveOutcome]:
        """One for each of `saves`. `progress` goes from 0 to 1. Raises Cancelled if `cancelled`."""
        self.versions.fetch()
        furthest = 0.0

        def allow(save: int, part: int) -> Allowance:
            def advance(share: float) -> None:
                nonlocal furthest
                furthest = max(furthest, (save + (part + share) / PARTS) / len(self.saves))
                progress(furthest)

            allowance = Allowance(self._setup, self._seconds, advance, cancelled, self._unloadable)
            allowance.go_on(0, 1)
            return allowance

        by_contents: dict[str, SaveOutcome] = {}
        for number, save in enumerate(self.saves):
            path = Path(save.path)
            if why := _why_unreadable(save):
                yield SaveOutcome(path, "untried", why, unsaved=save.game)
                continue
            try:
                with reader.opened(path) as file:
                    if (key := file.envelope.hash) not in by_contents:
                        old = self._setup.mods_for(file)
                        rehearsal = WorldRehearsal(file, old, partial(allow, number))
                        by_contents[key] = rehearsal.outcome(self.versions)
                outcome = replace(by_contents[key], path=path)
            except LandwrightError as error:
                outcome = SaveOutcome(path, "untried", _why_untried(error, path))
            yield outcome

    def _is_affected(self, save: NeededMods) -> bool:
        try:
            return bool(self.versions.updated_in(reader.envelope_of(Path(save.path)).composition))
        except (LandwrightError, ValueError):
            return save.hashes is None or not self.versions.old_hashes.isdisjoint(save.hashes)


def _why_unreadable(save: NeededMods) -> str:
    if save.game:
        return Phrase("This game is open, or has crashed. Only what has been saved can be tried.")
    if not os.path.lexists(save.path):
        return Phrase("It is out of reach. Its drive may be unplugged.")
    return ""


def _why_untried(error: LandwrightError, path: Path) -> str:
    if isinstance(error, MissingMods):
        needed = (f"{one['id']} {one['needed']['version']}" for one in error.details["mods"])
        mods = ", ".join(needed)
        if isinstance(error, RevokedMods):
            return Phrase("It needs mods that were revoked as harmful: {mods}.", mods=mods)
        return Phrase("It needs mods that you do not have: {mods}.", mods=mods)
    cause = str(error).partition("\n")[0]
    return f"It {cause.removeprefix(f'{path} ')}" if cause.startswith(f"{path} ") else cause

"""What the buttons of the mods page do. Installing, allowing and removing ask first."""

import json
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from landwright.base.atomic_write import atomic_file
from landwright.language.wording import joined
from landwright.mods.content.permission import NOTHING
from landwright.mods.editor import edit_mods
from landwright.mods.index import added_indexes
from landwright.mods.installing import (
    exact_releases,
    grant_changes,
    installer,
    named_profiles,
    plan_text,
    targets,
)
from landwright.mods.installing.lock_file import LockFile
from landwright.mods.installing.offers import Offers
from landwright.mods.installing.overview import ModEntry
from landwright.mods.installing.planner import Plan, Planning
from landwright.mods.release import Release
from landwright.saves import library
from landwright.saves.removal import Removal
from landwright.window.screens.context import ScreenContext
from landwright.worker.process import sandbox
from landwright_sdk import Phrase

Result = TypeVar("Result")


class ModsPageActions:
    def __init__(self, context: ScreenContext, changed: Callable[[], None]) -> None:
        self._context, self._home, self._changed = context, context.home, changed
        self._note = context.note
        self.offers = Offers(self._home, (), context.tasks.progress, self._note)

    def install(self, mod_id: str) -> None:
        self._plan(lambda: lambda planner: planner.install([targets.any_version(mod_id)]))

    def install_typed(self, text: str) -> None:
        if not (source := os.path.expanduser(text.strip().strip("\"'"))):  # noqa: PTH111
            return
        if source.lower().endswith(".lock"):
            self._import(Path(source))
            return

        def planning() -> Planning:
            request = targets.parse(source, False, self.offers.progress)
            return lambda planner: planner.install([request])

        self._plan(planning)

    def enable(self, mod_id: str) -> None:
        self._plan(lambda: lambda planner: planner.enable(mod_id, None), ask=False)

    def update(self, mod_ids: Sequence[str]) -> None:
        self._plan(lambda: lambda planner: planner.update(mod_ids))

    def disable(self, mod_id: str) -> None:
        def work() -> None:
            with edit_mods(self._home) as changes:
                if others := changes.disable(mod_id):
                    self._note(
                        Phrase(
                            "Also disabled {others}, which cannot run without {mod}.",
                            others=", ".join(others),
                            mod=mod_id,
                        )
                    )
                for warning in changes.warnings():
                    self._note(warning)

        self._change(work)

    def remove(self, mod_id: str) -> None:
        def ask(removal: Removal) -> None:
            self._ask(
                Phrase("Remove {mod}?", mod=mod_id),
                list(removal.lines()),
                Phrase("Remove"),
                removal.execute,
            )

        self._context.tasks.run(
            Phrase("Checking"), partial(Removal.of, self._home, mod_id, None), ask
        )

    def allow(self, mod_id: str) -> None:
        def ask(offer: grant_changes.PendingGrant) -> None:
            self._ask(
                Phrase("Allow {mod}?", mod=mod_id),
                list(offer.lines()),
                Phrase("Allow"),
                offer.accept,
            )

        find = partial(grant_changes.PendingGrant.of, self._home, mod_id, None, NOTHING)
        self._context.tasks.run(Phrase("Checking"), find, ask)

    def revoke(self, mod_id: str) -> None:
        self._change(partial(grant_changes.revoke, self._home, mod_id, None, NOTHING))

    def configure(self, entry: ModEntry, name: str) -> None:
        def work() -> None:
            with edit_mods(self._home) as changes:
                changes.configure(entry.id, {name: json.dumps(entry.settings[name])}, reset=False)

        self._change(work)

    def use_profile(self, name: str) -> None:
        self._change(partial(named_profiles.use, self._home, name))

    def new_profile(self, text: str) -> None:
        if text.strip():
            self._change(
                partial(named_profiles.new, self._home, named_profiles.name_for(text), False, False)
            )

    def add_index(self, text: str) -> None:
        def work() -> None:
            added_indexes.add(self._home, text.strip())
            self.offers = Offers(self._home, (), self.offers.progress, self._note)

        if text.strip():
            self._change(work)

    def export(self) -> None:
        def work() -> None:
            lock = LockFile.of(self._context.setup.for_new_world())
            path = library.free_path(self._home.saves, self._home.profile_name, ".lock")
            with atomic_file(path, overwrite=False) as stream:
                stream.write(lock.encode())
            self._note(Phrase("Wrote {file}", file=str(path)))

        self._change(work)

    def _import(self, path: Path) -> None:
        name = named_profiles.name_for(path.stem)

        def find() -> tuple[LockFile, list[Release]]:
            named_profiles.check_free(self._home, name, overwrite=False)
            return (lock := LockFile.read(path)), exact_releases.find(
                lock.pins, self.offers, str(path)
            )

        def ask(found: tuple[LockFile, list[Release]]) -> None:
            rows = plan_text.origins(found[1])
            rows += plan_text.permission_notes(found[1])
            work = partial(installer.import_lock, self._home, name, *found, str(path))
            self._ask(
                Phrase("Create the profile {name}?", name=name),
                [*rows, "", sandbox.install_warning()],
                Phrase("Install"),
                work,
            )

        self._context.tasks.run(Phrase("Finding the lock file's mods"), find, ask)

    def _plan(self, prepare: Callable[[], Planning], ask: bool = True) -> None:
        def work() -> tuple[Planning, Plan]:
            return (planning := prepare()), planning(installer.current_planner(self.offers))

        def show(made: tuple[Planning, Plan]) -> None:
            planning, plan = made
            lines = [
                "  ".join(filter(None, row)) for row in plan_text.rows(plan)
            ] + plan_text.notes(plan)
            go = partial(installer.execute, plan, planning, self.offers)
            if plan.steps and ask:
                self._ask(
                    Phrase("Install these?"),
                    [*lines, "", sandbox.install_warning()],
                    Phrase("Install"),
                    go,
                )
            elif plan.steps:
                for remark in plan_text.notes(plan):
                    self._note(remark)
                self._change(go)
            else:
                self._note(joined("\n", [Phrase("Nothing to change."), *lines]))

        self._context.tasks.run(Phrase("Working out what to install"), work, show)

    def _ask(self, title: str, lines: list[str], yes: str, work: Callable[[], object]) -> None:
        answers = {yes: partial(self._change, work), Phrase("Cancel"): None}
        self._context.ask_consent(title, joined("\n", lines), answers)

    def _change(self, work: Callable[[], object]) -> None:
        self._context.tasks.run(Phrase("Changing your mods"), work, lambda _: self._changed())

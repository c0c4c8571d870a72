"""What the buttons of the mods page do. Installing, allowing and removing ask first."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.language.wording import joined
from landwright.mods.content.permission import NOTHING
from landwright.mods.content.ranges import parse_range
from landwright.mods.editor import MAY_NOT_START, ModEditor, edit_mods
from landwright.mods.index import added_indexes
from landwright.mods.index.client import StaticIndex
from landwright.mods.installing import (
    grant_changes,
    installer,
    named_profiles,
    plan_text,
    targets,
    vetting,
)
from landwright.mods.installing.lock_file import LockFile
from landwright.mods.installing.offers import Offers
from landwright.mods.installing.overview import ModEntry
from landwright.mods.installing.planner import Plan, Planning
from landwright.mods.release import Release
from landwright.saves.removal import Removal
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.prompts.file_browser import FileBrowser, FileKind, Picked
from landwright.worker.process import sandbox
from landwright_sdk import Phrase

_LOCK = ".lock"
_MODS = FileKind(Phrase("Mods"), [".zip", _LOCK], folders=True, addresses=True)
_INDEXES = FileKind(Phrase("Indexes"), ["index.json"], folders=True, addresses=True)


class ModsPageActions:
    def __init__(
        self, context: ScreenContext, changed: Callable[[], object], warns: bool = True
    ) -> None:
        """Without `warns`, it keeps quiet about what may stop new worlds from starting."""
        self._context, self._home, self._changed = context, context.home, changed
        self._warns = warns
        self.offers = Offers(self._home, (), context.tasks.progress, self._note)

    def install(self, wanted: Mapping[str, str]) -> None:
        """`wanted` has a range of versions for each mod's id. One question covers them all."""
        asked = [targets.Requirement(mod, parse_range(one, mod)) for mod, one in wanted.items()]
        self._plan(lambda: lambda planner: planner.install(asked))

    def browse_mod(self) -> None:
        def pick(picked: Picked) -> None:
            def planning() -> Planning:
                request = targets.parse(picked.text, False, self.offers.progress)
                return lambda planner: planner.install([request])

            if picked.text.lower().endswith(_LOCK):
                self._import(picked)
            else:
                self._plan(planning, planned=picked.close)

        self._context.pages.push(FileBrowser(self._context, Phrase("Install a mod"), _MODS, pick))

    def browse_index(self) -> None:
        def pick(picked: Picked) -> None:
            def ask(index: StaticIndex) -> None:
                picked.close()
                add = partial(added_indexes.add, self._home, index, self._note)
                work = partial(self._then_read_again, add)
                if index.signed is None:  # there is no key to agree to
                    self._change(work)
                    return
                pin = index.signed.pin
                text = Phrase(
                    "{place} calls itself '{name}'. It is signed by this key:\n{key}\n\n"
                    "Compare that with the key that its keeper publishes. From now on, only lists "
                    "that this key stands behind will be accepted from there.",
                    place=index.base,
                    name=pin.name,
                    key=pin.key,
                )
                self._ask(Phrase("Add this index?"), [text], Phrase("Add"), work)

            work = partial(added_indexes.fetch, self._home, picked.text)
            self._context.tasks.run(Phrase("Reading the index"), work, ask)

        self._context.pages.push(FileBrowser(self._context, Phrase("Add an index"), _INDEXES, pick))

    def remove_index(self, location: str) -> None:
        text = Phrase(
            "{place} will no longer offer mods, and its key will be forgotten. Its mods stay.\n\n"
            "If you add it again, you trust whoever signs it then. So first ask its keeper.",
            place=location,
        )
        work = partial(self._then_read_again, partial(added_indexes.remove, self._home, location))
        self._ask(Phrase("Remove this index?"), [text], Phrase("Remove"), work)

    def enable(self, mod_id: str, version: str | None = None, ask: bool = False) -> None:
        self._plan(lambda: lambda planner: planner.enable(mod_id, version), ask)

    def release(self, mod_id: str) -> None:
        self._edit(lambda changes: changes.hold(mod_id, False))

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
        typed = {name: json.dumps(entry.settings[name])}
        self._edit(lambda changes: changes.configure(entry.id, typed, reset=False))

    def reset_settings(self, mod_id: str) -> None:
        self._edit(lambda changes: changes.configure(mod_id, {}, reset=True))

    def reset_profile(self) -> None:
        def work() -> None:
            kept = named_profiles.set_aside(self._home)
            self._note(Phrase("Your old list of mods is kept as {file}", file=str(kept)))

        words = Phrase("New worlds will have only the bundled mods, until you enable others again.")
        self._ask(Phrase("Start a new list of mods?"), [words], Phrase("Start again"), work)

    def use_profile(self, name: str) -> None:
        self._change(partial(named_profiles.use, self._home, name))

    def new_profile(self, text: str) -> None:
        if not text.strip():
            return
        if (name := named_profiles.name_for(text)) in self._home.profile_names:
            raise InvalidInput(Phrase("There is already a profile called {name}.", name=name))
        self._change(partial(named_profiles.new, self._home, name, False, False))

    def export(self) -> None:
        context = self._context

        def pick(picked: Picked) -> None:
            def work() -> None:
                lock = LockFile.of(context.setup.for_new_world())
                with atomic_file(picked.path, picked.replaces) as stream:
                    stream.write(lock.encode())
                self._note(Phrase("Your list of mods is in {file}", file=picked.text))

            context.tasks.run(Phrase("Exporting"), work, lambda _: picked.close())

        kind, name = FileKind(Phrase("Lists of mods"), [_LOCK]), self._home.profile_name + _LOCK
        context.pages.push(FileBrowser(context, Phrase("Where should it go?"), kind, pick, name))

    def _import(self, picked: Picked) -> None:
        path, name = picked.path, named_profiles.unused_name(self._home, picked.path.stem)

        def find() -> tuple[LockFile, list[Release], list[str]]:
            lock = LockFile.read(path)
            releases = installer.releases_of(lock, self.offers, str(path))
            return lock, releases, vetting.notes_on(releases, self._home)

        def ask(found: tuple[LockFile, list[Release], list[str]]) -> None:
            picked.close()
            lock, releases, notes = found
            rows = [*plan_text.origins(releases), *notes, *plan_text.permission_notes(releases)]
            work = partial(installer.import_lock, self._home, name, lock, releases, str(path))
            self._ask(
                Phrase("Create the profile {name}?", name=name),
                [*rows, "", sandbox.install_warning()],
                Phrase("Install"),
                work,
            )

        self._context.tasks.run(Phrase("Finding the mods"), find, ask)

    def _plan(
        self,
        prepare: Callable[[], Planning],
        ask: bool = True,
        planned: Callable[[], object] = lambda: None,
    ) -> None:
        def work() -> tuple[Planning, Plan]:
            return (planning := prepare()), planning(installer.current_planner(self.offers))

        def show(made: tuple[Planning, Plan]) -> None:
            planned()
            planning, plan = made
            notes, go = (
                plan_text.notes(plan),
                partial(installer.execute, plan, planning, self.offers),
            )
            if plan.steps and ask:
                lines = [*plan_text.sentences(plan), *notes, "", sandbox.install_warning()]
                self._ask(Phrase("Install these?"), lines, Phrase("Install"), go)
            elif plan.steps:
                for remark in notes:
                    self._note(remark)
                self._change(go)
            else:
                self._note(joined("\n", [Phrase("Nothing to change."), *notes]))

        def retry() -> None:
            self.offers = Offers(self._home, (), self.offers.progress, self._note)
            self._context.pages.refresh()
            self._plan(prepare, ask, planned)

        failed = partial(self._context.show_failure, retry=retry)
        self._context.tasks.run(Phrase("Working out what to install"), work, show, failed)

    def _then_read_again(self, change: Callable[[], object]) -> None:
        change()
        self.offers = Offers(self._home, (), self.offers.progress, self._note)

    def _note(self, text: str) -> None:
        if self._warns or not text.startswith(MAY_NOT_START):
            self._context.note(text)

    def _edit(self, change: Callable[[ModEditor], object]) -> None:
        def work() -> None:
            with edit_mods(self._home) as changes:
                change(changes)

        self._change(work)

    def _ask(self, title: str, lines: list[str], yes: str, work: Callable[[], object]) -> None:
        answers = {yes: partial(self._change, work), Phrase("Cancel"): None}
        self._context.ask_consent(title, joined("\n", lines), answers)

    def _change(self, work: Callable[[], object]) -> None:
        self._context.tasks.run(Phrase("Changing your mods"), work, lambda _: self._changed())

"""The dialog for a save whose mods are missing: it offers to get them, or to use the player's."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from landwright.base.errors import MissingMods, RevokedMods
from landwright.base.text import shortened
from landwright.language.wording import joined
from landwright.mods.installing import installer, vetting
from landwright.mods.installing.offers import Offers
from landwright.mods.installing.plan_text import origins, permission_notes
from landwright.mods.release import Release
from landwright.replay import reader
from landwright.saves.sharing import releases_for
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.prompts import revoked_mods
from landwright.window.screens.world_actions import WorldActions
from landwright.worker.process import sandbox
from landwright_sdk import Phrase


def ask(
    context: ScreenContext,
    worlds: WorldActions | None,
    path: Path,
    error: MissingMods,
    retry: Callable[[Path], object],
    name: str = "",
) -> None:
    """No index is contacted and nothing is installed until the player agrees. Then call `retry`.

    With no `worlds`, the only way offered is to get the mods.
    """
    name = shortened(name or path.name, 40)
    if isinstance(error, RevokedMods):
        without = worlds and not reader.envelope_of(path).lean and partial(worlds.migrate, path)
        revoked_mods.ask(context, error, name, partial(retry, path), without or None)
        return
    answers: dict[str, Callable[[], object] | None] = {
        Phrase("Get the exact mods"): partial(
            get, context, path, partial(retry, path), error.details.get("chapter")
        )
    }
    lines = list(_differences(error))
    if worlds and reader.envelope_of(path).lean:
        lines += [
            "",
            Phrase("This file has no copy of its land, so only those exact mods can open it."),
        ]
    elif worlds:
        answers[Phrase("Play with my mods")] = partial(worlds.migrate, path)
        lines += [
            "",
            Phrase("You can also play the same land with your own mods. The file is not changed."),
        ]
    title = Phrase("{file} needs other mods", file=name)
    context.ask(title, joined("\n", lines), answers | {Phrase("Cancel"): None})


def get(
    context: ScreenContext, path: Path, then: Callable[[], object], chapter: int | None = None
) -> None:
    """Find the mods of a save, or of its chapters from this one on, and offer to install them."""
    tasks = context.tasks

    def find() -> tuple[list[Release], list[str]]:
        offers = Offers(context.home, (), tasks.progress, context.note)
        fresh = [release for release in releases_for(path, offers, chapter) if not release.copy]
        return fresh, vetting.notes_on(fresh, context.home)

    def confirm(found: tuple[list[Release], list[str]]) -> None:
        fresh, notes = found
        work = partial(installer.store_only, fresh, context.home)
        install = partial(tasks.run, Phrase("Installing"), work, lambda _: then())
        text = joined(
            "\n",
            [
                *origins(fresh),
                *notes,
                *permission_notes(fresh),
                "",
                sandbox.install_warning(),
                Phrase("New worlds are not affected."),
            ],
        )
        context.ask_consent(
            Phrase("Install these?"), text, {Phrase("Install"): install, Phrase("Cancel"): None}
        )

    failed = partial(context.show_failure, retry=partial(get, context, path, then, chapter))
    tasks.run(Phrase("Finding the mods"), find, confirm, failed)


def _differences(error: MissingMods) -> Iterator[str]:
    for mod in error.details["mods"]:
        needed, found = mod["needed"], mod.get("found")
        have = Phrase("You do not have it.")
        if found and found["version"] != needed["version"]:
            have = Phrase("You have {version}.", version=found["version"] or "")
            have = have if found["version"] else Phrase("You have a broken copy.")
        elif found:
            have = Phrase("Yours differs in {files}.", files=", ".join(list(mod["files"])[:5]))
            have = have if mod["files"] else Phrase("Yours differs in its files.")
        yield joined(" ", [f"{mod['id']} {needed['version']}.", have])

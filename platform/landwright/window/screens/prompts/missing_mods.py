"""The dialog for a save whose mods are missing: it offers to get them, or to migrate."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from landwright.base.errors import MissingMods
from landwright.base.text import shortened
from landwright.language.wording import joined
from landwright.mods.installing import installer
from landwright.mods.installing.offers import Offers
from landwright.mods.installing.plan_text import origins, permission_notes
from landwright.mods.release import Release
from landwright.replay import reader
from landwright.saves.sharing import releases_for
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.world_actions import WorldActions
from landwright.worker.process import sandbox
from landwright_sdk import Phrase


def ask(
    context: ScreenContext,
    worlds: WorldActions,
    path: Path,
    error: MissingMods,
    retry: Callable[[Path], None],
) -> None:
    """No index is contacted and nothing is installed until the player agrees. Then call `retry`."""
    tasks = context.tasks
    offers = Offers(context.home, progress=tasks.progress, note=context.note)

    def confirm(releases: list[Release]) -> None:
        fresh = [release for release in releases if not release.copy]
        work = partial(installer.store_only, fresh, context.home)
        install = partial(tasks.run, Phrase("Installing"), work, lambda _: retry(path))
        text = joined(
            "\n",
            [
                *origins(fresh),
                *permission_notes(fresh),
                "",
                sandbox.install_warning(),
                Phrase("New worlds are not affected."),
            ],
        )
        context.ask_consent(
            Phrase("Install these?"), text, {Phrase("Install"): install, Phrase("Cancel"): None}
        )

    find = partial(
        tasks.run, Phrase("Finding the mods"), partial(releases_for, path, offers), confirm
    )
    answers: dict[str, Callable[[], object] | None] = {Phrase("Get the exact mods"): find}
    lines = [*_differences(error), ""]
    if reader.envelope_of(path).lean:
        lines.append(
            Phrase("This file has no copy of its land, so only those exact mods can open it.")
        )
    else:
        answers[Phrase("Migrate to my mods")] = partial(worlds.migrate, path)
        lines.append(
            Phrase("Migrating opens the same land with your enabled mods. The file is not changed.")
        )
    title = Phrase("{file} needs other mods", file=shortened(path.name, 40))
    context.ask(title, joined("\n", lines), answers | {Phrase("Cancel"): None})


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
        yield joined(" ", [f"{mod['id']} {needed['version']} ({needed['hash'][:11]}).", have])

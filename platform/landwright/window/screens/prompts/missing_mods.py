"""The dialog for a save whose mods are missing: it offers to get them, or to migrate."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from landwright.base.errors import MissingMods
from landwright.base.text import shortened
from landwright.mods.installing import installer
from landwright.mods.installing.offers import Offers
from landwright.mods.installing.plan_text import permission_notes
from landwright.mods.release import Release
from landwright.replay import reader
from landwright.saves.sharing import releases_for
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.world_actions import WorldActions
from landwright.worker.process import sandbox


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
        rows = [f"{release}, from {release.where}" for release in fresh]
        work = partial(installer.store_only, fresh, context.home)
        install = partial(tasks.run, "Installing", work, lambda _: retry(path))
        text = "\n".join(
            [
                *rows,
                *permission_notes(fresh),
                "",
                sandbox.install_warning(),
                "New worlds are not affected.",
            ]
        )
        context.ask("Install these?", text, {"Install": install, "Cancel": None})

    find = partial(tasks.run, "Finding the mods", partial(releases_for, path, offers), confirm)
    answers: dict[str, Callable[[], object] | None] = {"Get the exact mods": find}
    lines = [*_differences(error), ""]
    if reader.envelope_of(path).lean:
        lines.append("This file has no copy of its land, so only those exact mods can open it.")
    else:
        answers["Migrate to my mods"] = partial(worlds.migrate, path)
        lines.append(
            "Migrating opens the same land with your enabled mods. The file is not changed."
        )
    title = f"{shortened(path.name, 40)} needs other mods"
    context.ask(title, "\n".join(lines), answers | {"Cancel": None})


def _differences(error: MissingMods) -> Iterator[str]:
    for mod in error.details["mods"]:
        needed, found = mod["needed"], mod.get("found")
        have = "You do not have it."
        if found and found["version"] != needed["version"]:
            have = f"You have {found['version'] or 'a broken copy'}."
        elif found:
            have = f"Yours differs in {', '.join(list(mod['files'])[:5]) or 'its files'}."
        yield f"{mod['id']} {needed['version']} ({needed['hash'][:11]}). {have}"

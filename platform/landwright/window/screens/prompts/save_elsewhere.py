"""Saving a game in a place that the player chooses, when its own place cannot be written."""

from collections.abc import Callable
from functools import partial

from landwright.game.loop import GameLoop
from landwright.saves.library import SUFFIX
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.prompts.file_browser import FileBrowser, FileKind, Picked
from landwright_sdk import Phrase

WORLDS = FileKind(Phrase("Worlds"), [SUFFIX])


def ask(context: ScreenContext, game: GameLoop, then: Callable[[], object]) -> None:
    def save(picked: Picked) -> None:
        def saved(said: object) -> None:
            picked.close()
            context.note(said if isinstance(said, str) else "")
            then()

        work = game.do(partial(game.autosave.save_as, picked.path)).result
        context.tasks.run(Phrase("Saving"), work, saved)

    name = game.autosave.name + SUFFIX
    context.pages.push(FileBrowser(context, Phrase("Save elsewhere"), WORLDS, save, name))

"""The dialogs that offer to recover a crashed game from its journal."""

import time
from functools import partial

from landwright.game.journal import crashes, recovery
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.dialog import Answers
from landwright.window.screens.world_actions import WorldActions


def offer(context: ScreenContext, worlds: WorldActions) -> None:
    """Offer to recover one crashed game, if there is any."""

    def opened(found: recovery.Recovered) -> None:
        if found.failure:
            answers: Answers = {
                "Open what was recovered": partial(worlds.open, found.path),
                "Later": None,
            }
            context.ask("Only part of the game was recovered", str(found.failure), answers)
        else:
            context.note(f"Recovered as {found.path}")
            worlds.open(found.path)

    def discard(game: crashes.CrashedGame) -> None:
        game.discard()
        for page in context.pages:
            page.refresh()

    def confirm_discard(game: crashes.CrashedGame) -> None:
        answers: Answers = {"Keep it": None, "Delete it": partial(discard, game)}
        text = f"The unsaved work in {game.name} will be deleted permanently."
        lower = 0.5, 0.6  # so that a double click on Discard cannot also confirm it
        context.ask("Are you sure?", text, answers, anchor=lower)

    for game in crashes.crashed(context.home)[:1]:
        when = time.strftime("%Y-%m-%d at %H:%M", time.localtime(game.written))
        outlook = (
            "Its journal is damaged, so some of your work may be lost."
            if game.damaged
            else "It can be recovered from its journal."
        )
        text = f"{game.name} had unsaved work when it ended on {when}.\n{outlook}"
        recover = partial(
            context.tasks.run,
            "Recovering",
            partial(recovery.recover, game, context.setup),
            opened,
        )
        answers: Answers = {
            "Recover": recover,
            "Discard": partial(confirm_discard, game),
            "Later": None,
        }
        context.ask("Recover your game?", text, answers)

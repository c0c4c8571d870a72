"""The dialogs that offer to recover a crashed game from its journal."""

import time
from functools import partial

from landwright.game.journal import crashes, recovery
from landwright.language.wording import joined
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.dialog import Answers
from landwright.window.screens.world_actions import WorldActions
from landwright_sdk import Phrase


def offer(context: ScreenContext, worlds: WorldActions) -> None:
    """Offer to recover one crashed game, if there is any."""

    def opened(found: recovery.Recovered) -> None:
        if found.failure:
            answers: Answers = {
                Phrase("Open what was recovered"): partial(worlds.open, found.path),
                Phrase("Later"): None,
            }
            context.ask(Phrase("Only part of the game was recovered"), str(found.failure), answers)
        else:
            context.note(Phrase("Recovered as {file}", file=str(found.path)))
            worlds.open(found.path)

    def discard(game: crashes.CrashedGame) -> None:
        game.discard()
        for page in context.pages:
            page.refresh()

    def confirm_discard(game: crashes.CrashedGame) -> None:
        answers: Answers = {Phrase("Keep it"): None, Phrase("Delete it"): partial(discard, game)}
        text = Phrase("The unsaved work in {game} will be deleted permanently.", game=game.name)
        lower = 0.5, 0.6  # so that a double click on Discard cannot also confirm it
        context.ask_consent(Phrase("Are you sure?"), text, answers, anchor=lower)

    for game in crashes.crashed(context.home)[:1]:
        date, hour = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.written)).split()
        outlook = (
            Phrase("Its journal is damaged, so some of your work may be lost.")
            if game.damaged
            else Phrase("It can be recovered from its journal.")
        )
        ended = Phrase(
            "{game} had unsaved work when it ended on {date} at {time}.",
            game=game.name,
            date=date,
            time=hour,
        )
        text = joined("\n", [ended, outlook])
        recover = partial(
            context.tasks.run,
            Phrase("Recovering"),
            partial(recovery.recover, game, context.setup),
            opened,
        )
        answers: Answers = {
            Phrase("Recover"): recover,
            Phrase("Discard"): partial(confirm_discard, game),
            Phrase("Later"): None,
        }
        context.ask(Phrase("Recover your game?"), text, answers)

"""The dialogs that offer to recover a crashed game from its journal."""

import time
from functools import partial

from landwright.base.errors import LandwrightError, MissingMods
from landwright.game.journal import crashes, recovery
from landwright.game.journal.disk_format import BASE
from landwright.language.wording import joined
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.dialog import Answers
from landwright.window.screens.prompts import missing_mods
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

    def recover(game: crashes.CrashedGame) -> None:
        def failed(error: LandwrightError) -> None:
            if isinstance(error, MissingMods):
                base = game.folder / BASE
                missing_mods.ask(context, None, base, error, lambda _: recover(game), game.name)
            else:
                answers: Answers = {Phrase("Discard"): partial(confirm_discard, game)}
                title = Phrase("The game could not be recovered")
                context.show_error(title, error.wording, answers=answers)

        work = partial(recovery.recover, game, context.setup)
        context.tasks.run(Phrase("Recovering"), work, opened, failed)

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
            Phrase("The record of it is damaged, so some of your work may be lost.")
            if game.damaged
            else Phrase("That work can be recovered.")
        )
        ended = Phrase(
            "{game} had unsaved work when it ended on {date} at {time}.",
            game=game.name,
            date=date,
            time=hour,
        )
        text = joined("\n", [ended, outlook])
        answers: Answers = {
            Phrase("Recover"): partial(recover, game),
            Phrase("Discard"): partial(confirm_discard, game),
            Phrase("Later"): None,
        }
        context.ask(Phrase("Recover your game?"), text, answers)

"""The "Save first?" dialog, which comes up before a game with unsaved work is left."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from landwright.game.loop import GameLoop
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.dialog import Dialog
from landwright_sdk import Phrase


class UnsavedWorkPrompt:
    def __init__(self, context: ScreenContext) -> None:
        self._context = context
        self._quit_dialog: Dialog | None = None
        self._discarded: tuple[GameLoop, int, Path | None] | None = None
        """The game and tick that the player last chose to discard, and the file to be opened.

        If that file needed mods installed first, the second attempt does not ask again.
        """

    @property
    def asking_to_quit(self) -> bool:
        return any(page is self._quit_dialog for page in self._context.pages)

    def before_leaving(
        self,
        game: GameLoop | None,
        leave: Callable[[], None],
        next_path: Path | None = None,
        quitting: bool = False,
    ) -> None:
        """Let `game` finish its queued input, ask if it has unsaved work, and then call `leave`."""
        if game is None:
            leave()
            return
        context = self._context

        def save() -> None:
            work, failed = (
                game.do(game.autosave.save).result,
                partial(context.show_failure, retry=leave),
            )
            context.tasks.run(Phrase("Saving"), work, lambda _: leave(), failed)

        def discard() -> None:
            self._discarded = game, game.status.tick, next_path
            leave()

        def ask(_: object) -> None:
            answered = next_path and self._discarded == (game, game.status.tick, next_path)
            if answered or not game.autosave.unsaved:
                leave()
                return
            text = Phrase("{game} has changed since it was last saved.", game=game.autosave.name)
            dialog = context.ask_consent(
                Phrase("Save first?"),
                text,
                {Phrase("Save"): save, Phrase("Discard"): discard, Phrase("Cancel"): None},
            )
            self._quit_dialog = dialog if quitting else None

        game.cancel_wish()  # or its answer could change the world after the player has chosen
        context.tasks.run(Phrase("Finishing the last deed"), game.do().result, ask)

"""Opening a world in the window in place of the current one, without losing either."""

import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from landwright.base.errors import LandwrightError, MissingMods, ModFault, Unresolvable
from landwright.base.home import Home
from landwright.game.loop import GameLoop
from landwright.game.replay_loop import ReplayLoop
from landwright.game.session import Session
from landwright.mods.installing import lineups
from landwright.saves import filing, names, needs
from landwright.saves.playback import Playback
from landwright.window.screens import remedies
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.prompts import missing_mods
from landwright.window.screens.prompts.unsaved_work import UnsavedWorkPrompt
from landwright.window.screens.world.play_screen import PlayScreen
from landwright.window.screens.world.replay_screen import ReplayScreen
from landwright.window.screens.world.world_screen import WorldScreen
from landwright.window.screens.world_actions import WorldActions
from landwright_sdk import Phrase


class WorldSwitcher(WorldActions):
    """Owns the screen of the open world. `WorldActions` documents the actions."""

    def __init__(self, base: Any, context: ScreenContext) -> None:
        self.screen: WorldScreen | None = None
        self.quitting = False
        self._base, self._context, self._setup = base, context, context.setup
        self._unsaved_work = UnsavedWorkPrompt(context)
        context.remedy = partial(remedies.answers_for, context, self)

    @property
    def is_open(self) -> bool:
        return self.screen is not None

    @property
    def game(self) -> GameLoop | None:
        return self.screen.game if isinstance(self.screen, PlayScreen) else None

    def create(
        self,
        world: Mapping[str, Any],
        name: str = "",
        lineup: Callable[[Home], lineups.Lineup] = lineups.enabled,
    ) -> None:
        context, home = self._context, self._context.home

        def start(lineup: Callable[[Home], lineups.Lineup]) -> GameLoop:
            chosen = lineup(home)
            setup = replace(self._setup, lineup=chosen.modset)
            with ExitStack() as unless_done:
                session = unless_done.enter_context(Session.new(**world, setup=setup))
                chosen.install()
                with suppress(OSError):  # saving then fails, and offers another place
                    home.saves.mkdir(parents=True, exist_ok=True)
                loop = self._game_loop(session, names.unused(home, name) if name else None)
                unless_done.pop_all()
            return loop

        def attempt(lineup: Callable[[Home], lineups.Lineup]) -> None:
            def failed(error: LandwrightError) -> None:
                retry = partial(attempt, lineup)
                if lineup is lineups.living_island and isinstance(error, Unresolvable | ModFault):
                    alone = partial(attempt, lineups.living_island_alone)
                    context.show_error(
                        Phrase("The living island cannot start with your mods"),
                        error.wording,
                        retry=retry,
                        answers={Phrase("Play without my mods"): alone},
                    )
                else:
                    context.show_failure(error, retry)

            label = Phrase("Creating the world")
            context.tasks.run(label, partial(start, lineup), self.show, failed)

        self._unsaved_work.before_leaving(self.game, partial(attempt, lineup))

    def rename(self, path: Path, name: str, done: Callable[[Path], object]) -> None:
        def work() -> Path:
            if self.game and self.is_playing(path):
                return Path(str(self.game.do(partial(self.game.autosave.rename, name)).result()))
            new = filing.rename(self._context.home, path, name)
            screen = self.screen
            if isinstance(screen, ReplayScreen) and screen.playback.path.resolve() == path:
                screen.playback.path = new
            return new

        self._context.tasks.run(Phrase("Renaming"), work, done)

    def trash(self, path: Path, done: Callable[[], object]) -> None:
        def work() -> None:
            if self.game and self.is_playing(path):
                self.game.do(self.game.autosave.trash).result()
            else:
                filing.trash(self._context.home, path)

        self._context.tasks.run(Phrase("Moving it to the trash"), work, lambda _: done())

    def is_playing(self, path: Path) -> bool:
        own = self.game.autosave.path if self.game else None
        return own is not None and own.resolve() == path.resolve()

    def open(self, path: Path) -> None:
        def start() -> GameLoop:
            return self._game_loop(Session.open(path, self._setup), path)

        self._switch(Phrase("Opening {file}", file=path.name), path, start)

    def watch(self, path: Path) -> None:
        def start() -> ReplayLoop:
            return ReplayLoop(Playback(path, self._setup))

        self._switch(Phrase("Opening {file}", file=path.name), path, start, retry=self.watch)

    def branch(self, path: Path, tick: int) -> None:
        def start() -> GameLoop:
            return self._game_loop(
                Session.open(path, self._setup, tick), name=_named(path, "branch")
            )

        retry = partial(self.branch, tick=tick)
        self._switch(Phrase("Opening {file}", file=path.name), path, start, retry)

    def migrate(self, path: Path) -> None:
        def start() -> GameLoop:
            return self._game_loop(
                Session.migrate(path, self._setup), name=_named(path, "migrated")
            )

        self._switch(Phrase("Changing this world's mods"), path, start, self.migrate)

    def apply_mods(self) -> None:
        if (game := self.game) is None:
            return
        modset = self._setup.for_new_world()

        def apply() -> None:
            change, context = game.change_mods(modset), self._context
            context.tasks.run(
                Phrase("Changing this world's mods"), change.result, lambda _: context.pages.clear()
            )

        dropped = {mod.id for mod in game.session.modset.mods} - {mod.id for mod in modset.mods}
        if dropped:
            names = ", ".join(sorted(dropped))
            text = Phrase(
                "No longer enabled: {mods}.\n"
                "What they added stays hidden until this world uses those mods again.",
                mods=names,
            )
            self._context.ask(
                Phrase("Continue without these mods?"),
                text,
                {Phrase("Continue"): apply, Phrase("Cancel"): None},
            )
        else:
            apply()

    def quit(self) -> None:
        if self._unsaved_work.asking_to_quit:
            self.quitting = True
        else:
            self._unsaved_work.before_leaving(self.game, self._quit_without_rescue, quitting=True)

    def show(self, loop: GameLoop | ReplayLoop) -> None:
        """Replace the screen at once. The caller has dealt with the old one's unsaved work."""
        old, context = self.screen, self._context
        context.pages.clear()
        if old:
            old.bench.cancel()
            old.scene.remove()
        if isinstance(loop, GameLoop):
            self.screen = PlayScreen(self._base, context, self, loop)
        else:
            self.screen = ReplayScreen(self._base, context, self, loop)
        if old:
            threading.Thread(target=old.finish, args=[False]).start()  # Python waits for it at exit

    def finish(self) -> Path | None:
        """Stop the open world. Returns the file that unsaved work was rescued to, if any."""
        return self.screen.finish(rescue=True) if self.screen else None

    def _game_loop(
        self, session: Session, path: Path | None = None, name: str | None = None
    ) -> GameLoop:
        return GameLoop(session, path, self._context.preferences.schedule, name)

    def _quit_without_rescue(self) -> None:
        if self.game:
            self.game.do(partial(setattr, self.game.autosave, "unsaved", False))
        self.quitting = True

    def _switch(
        self,
        label: str,
        path: Path | None,
        start: Callable[[], GameLoop | ReplayLoop],
        retry: Callable[[Path], None] | None = None,
    ) -> None:
        """Run `start` in the background, and show its world. If it fails, the old one stays."""
        context = self._context

        def failed(error: LandwrightError) -> None:
            if isinstance(error, MissingMods) and path:
                missing_mods.ask(context, self, path, error, retry or self.open)
            else:
                context.show_failure(error, leave)

        if path:
            needs.note(context.home, path)
        leave = partial(context.tasks.run, label, start, self.show, failed)
        self._unsaved_work.before_leaving(self.game, leave, path)


def _named(source: Path, word: str) -> str:
    """The name of a new world that comes from `source`. The word is not piled up."""
    return f"{source.stem.partition(f'-{word}')[0]}-{word}"

"""What the window shows, and the ways from one thing to another. None of them loses a world."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from landwright.base.errors import LandwrightError, MissingMods
from landwright.base.home import Home
from landwright.game.hot_reload import child_of
from landwright.game.loop import GameLoop
from landwright.game.news import Said
from landwright.game.replay_loop import ReplayLoop
from landwright.game.session import Session
from landwright.saves import needs
from landwright.saves.playback import Playback
from landwright.window.background import Errands
from landwright.window.preferences import Preferences
from landwright.window.screens import mismatch
from landwright.window.screens.menu import Menu
from landwright.window.screens.page import Page
from landwright.window.screens.playing import Playing
from landwright.window.screens.question import Question
from landwright.window.screens.scene import Scene
from landwright.window.screens.watching import Watching
from landwright.window.widgets.overlay import Overlay
from landwright.worker.setup import Setup


class Navigator:
    def __init__(self, base: Any, preferences: Preferences) -> None:
        self.base, self.preferences, self.home = base, preferences, Home.find()
        self.overlay, self.errands = Overlay(), Errands(self.failed)
        self.scene: Scene | None = None
        self.pages: list[Page] = []
        """The last is shown."""
        self.notes: list[str] = []
        """What other threads have to tell the player."""
        self.setup = Setup(isolated=True, progress=self.errands.progress, note=self.notes.append)
        self.quitting = False
        self._quit_question: Page | None = None
        self._let_go: tuple[GameLoop, int, Path | None] | None = None
        """The player has agreed to lose this game, at this tick, for this file."""

    @property
    def game(self) -> GameLoop | None:
        return self.scene.game if isinstance(self.scene, Playing) else None

    def push(self, page: Page) -> None:
        self.overlay.typing = None
        self.pages.append(page)

    def pop(self, page: Page) -> None:
        self.pages = [other for other in self.pages if other is not page]
        if self.pages:
            self.pages[-1].refresh()
        elif self.scene is None:
            self.menu()

    def menu(self) -> None:
        self.push(Menu(self))

    def visit(self, kind: Callable[["Navigator"], Page]) -> None:
        """A page that a key leads to takes the place of any but the menu."""
        self.pages = [page for page in self.pages if isinstance(page, Menu)]
        self.push(kind(self))

    def trouble(self, title: str, text: str, anchor: tuple[float, float] = (0.5, 0.4)) -> None:
        if not any(isinstance(page, Question) and page.text == text for page in self.pages):
            self.push(Question(self, title, text, {"OK": None}, trouble=True, anchor=anchor))

    def failed(self, error: LandwrightError) -> None:
        self.trouble("That could not be done", str(error))

    def forget_troubles(self) -> None:
        self.pages = [p for p in self.pages if not (isinstance(p, Question) and p.trouble)]

    def tell(self) -> None:
        """Pass the notes on, once there is somewhere to show them."""
        if self.notes and not self.errands.labels:
            notes = [self.notes.pop(0) for _ in list(self.notes)]
            text = "\n".join(dict.fromkeys(notes))
            if self.scene and not self.pages:
                self.scene.say(Said(text, from_mod=True))
            else:
                self.push(Question(self, "Note", text, {"OK": None}))

    def open(self, path: Path) -> None:
        self._enter(
            f"Opening {path.name}",
            path,
            lambda: self._game(Session.open(path, self.setup), path),
            self.open,
        )

    def watch(self, path: Path) -> None:
        self._enter(
            f"Opening {path.name}", path, lambda: ReplayLoop(Playback(path, self.setup)), self.watch
        )

    def create(self, world: Mapping[str, Any]) -> None:
        self._enter(
            "Making the world", None, lambda: self._game(Session.new(**world, setup=self.setup))
        )

    def branch(self, path: Path, tick: int) -> None:
        def start() -> GameLoop:
            return self._game(Session.open(path, self.setup, tick), name=f"{path.stem}-branch")

        self._enter("Branching", path, start)

    def migrate(self, path: Path) -> None:
        def start() -> GameLoop:
            return self._game(Session.migrate(path, self.setup), name=f"{path.stem}-migrated")

        self._enter("Carrying it on", path, start)

    def apply_mods(self) -> None:
        """Carry the open world on under the enabled mods. Its file stays as it is."""
        if (game := self.game) is None:
            return
        modset = self.setup.for_new_world()

        def start() -> GameLoop:
            child = game.do(lambda: child_of(game.session, modset, self.setup)).result()
            assert isinstance(child, Session)
            return self._game(child, name=game.autosave.name)

        def go() -> None:
            game.drop_wish()
            self.errands.run(
                "Changing this world's mods", start, partial(self.show, same_world=True)
            )

        if gone := sorted(
            {mod.id for mod in game.session.modset.mods} - {mod.id for mod in modset.mods}
        ):
            text = f"What {', '.join(gone)} added to the land is hidden until they are back."
            self.push(
                Question(self, "Go on without these mods?", text, {"Go on": go, "Cancel": None})
            )
        else:
            go()

    def quit(self) -> None:
        """Asking twice quits at once, and unsaved work is then kept under another name."""
        if self._quit_question in self.pages:
            self.quitting = True
        else:
            self._leave(self._quit, quitting=True)

    def show(self, thing: GameLoop | ReplayLoop, same_world: bool = False) -> None:
        """The scene that goes has been asked about already."""
        old, self.pages, self.overlay.typing = self.scene, [], None
        if old:
            old.stage.remove()
        self.scene = Playing(self, thing) if isinstance(thing, GameLoop) else Watching(self, thing)
        if old:
            threading.Thread(target=old.finish, args=[False]).start()  # Python waits for it at exit
            if same_world:
                self.scene.stage.orbit.take_over(old.stage.orbit)

    def finish(self) -> Path | None:
        return self.scene.finish(rescue=True) if self.scene else None

    def _game(
        self, session: Session, path: Path | None = None, name: str | None = None
    ) -> GameLoop:
        return GameLoop(session, path, self.preferences.schedule, name)

    def _quit(self) -> None:
        if self.game:
            self.game.do(partial(setattr, self.game.autosave, "unsaved", False))
        self.quitting = True

    def _enter(
        self,
        label: str,
        path: Path | None,
        start: Callable[[], GameLoop | ReplayLoop],
        again: Callable[[Path], None] | None = None,
    ) -> None:
        """If the new world cannot be opened, the old one is still there."""

        def failed(error: LandwrightError) -> None:
            if isinstance(error, MissingMods) and path:
                mismatch.ask(self, path, error, again or self.open)
            else:
                self.failed(error)

        if path:
            needs.note(self.home, path)
        self._leave(lambda: self.errands.run(label, start, self.show, failed), path)

    def _leave(
        self, then: Callable[[], None], path: Path | None = None, quitting: bool = False
    ) -> None:
        """Ask first, if the open game has unsaved work once all that it was told is done."""
        if (game := self.game) is None:
            then()
            return

        def save() -> None:
            self.errands.run("Saving", game.do(game.autosave.save).result, lambda _: then())

        def discard() -> None:
            self._let_go = game, game.status.tick, path
            then()

        def ask(_: object) -> None:
            if not game.autosave.unsaved or (
                path and self._let_go == (game, game.status.tick, path)
            ):
                then()
                return
            text = f"{game.autosave.name} has changed since it was last saved."
            question = Question(
                self, "Save first?", text, {"Save": save, "Discard": discard, "Cancel": None}
            )
            self._quit_question = question if quitting else None
            self.push(question)

        game.drop_wish()  # its answer would come after the question
        self.errands.run("Finishing the last deed", game.do().result, ask)

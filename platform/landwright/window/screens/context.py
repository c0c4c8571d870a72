"""The services that every screen uses."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from landwright.art.library import ArtLibrary
from landwright.base.advice import Fix
from landwright.base.errors import LandwrightError
from landwright.base.home import Home
from landwright.game.local_mods import LocalMods
from landwright.language import tags
from landwright.language.translator import Translator
from landwright.llm.keys import KeyStore
from landwright.mods.content.mod import Mod
from landwright.mods.trust.revocations import Revocation
from landwright.window.background_tasks import BackgroundTasks
from landwright.window.input.clipboard import Clipboard
from landwright.window.preferences import Preferences
from landwright.window.screens.dialog import USUAL_ANCHOR, Answers, Consent, Dialog
from landwright.window.screens.page import PageStack
from landwright.window.screens.player_words import fixes_in, reworded
from landwright.window.widgets import lettering
from landwright.window.widgets.overlay import Overlay
from landwright.worker.setup import Setup
from landwright_sdk import Phrase

Retry = Callable[[], object] | None

_MOST_REMEDIES = 4


class ScreenContext:
    """All text for dialogs and notes passes through here, and is put into a player's words."""

    def __init__(self, preferences: Preferences, keys: KeyStore) -> None:
        self.preferences, self.home, self.keys = preferences, Home.find(), keys
        self.clipboard = Clipboard()
        self.overlay = Overlay()
        self.pages = PageStack(self.overlay)
        self.tasks = BackgroundTasks(self.show_failure)
        self._notes: list[str] = []
        self.art_problems = deque[str]()
        """They wait to be shown over a world, one by one."""
        self.art = ArtLibrary(lambda problem: self.art_problems.append(reworded(problem)))
        self.translator = Translator(self.note)
        self.allowed_revoked: set[tuple[Path, str]] = set()
        """Each save, with the hash of a revoked mod that the player has agreed to run in it."""
        self.setup = Setup(
            isolated=True,
            progress=self.tasks.progress,
            note=self.note,
            language=lambda: self.translator.language,
            keys=keys,
            allow_revoked=self._allows_revoked,
        )
        self.local_mods = LocalMods(self.setup)
        self.remedy: Callable[[Fix, Retry], Answers] = lambda fix, retry: {}
        """The buttons for a fix. They lead to pages, so whatever knows the pages sets this."""
        self.last_folders: dict[bool, Path] = {}
        """Where the file browser last was, by whether it was for writing."""

    def follow_language(self, world: Sequence[Mod]) -> None:
        """Keep up with the player's setting and local mods, and with the open world's mods."""
        language = tags.normalised(self.preferences.language) or tags.of_system()
        self.translator.use(language, self.local_mods.current.mods, world)
        lettering.use(self.translator, self.note)

    @property
    def world_is_covered(self) -> bool:
        """Whether a page or a blocking task keeps input from the world, and pauses it."""
        return bool(self.pages.top or self.tasks.labels)

    def ask(self, title: str, text: str, answers: Answers) -> None:
        text = reworded(text)
        self.pages.push(Dialog(self.pages, title, text, {**answers, **self._remedies(text, None)}))

    def ask_consent(
        self, title: str, text: str, answers: Answers, anchor: tuple[float, float] = USUAL_ANCHOR
    ) -> Dialog:
        """For a question with an answer that installs, allows or deletes."""
        self.pages.push(
            dialog := Consent(self.pages, title, reworded(text), answers, anchor=anchor)
        )
        return dialog

    def show_error(
        self,
        title: str,
        text: str,
        anchor: tuple[float, float] = USUAL_ANCHOR,
        retry: Retry = None,
        answers: Answers | None = None,
    ) -> None:
        """Open an error dialog, unless a dialog with this text is already open.

        It has a button for each remedy that the text advises, after which `retry` is called.
        Enter only closes it, as it may open under a player's hands.
        """
        text = reworded(text)
        if not any(isinstance(page, Dialog) and page.text == text for page in self.pages):
            answers = {Phrase("OK"): None, **(answers or {}), **self._remedies(text, retry)}
            self.pages.push(Dialog(self.pages, title, text, answers, is_error=True, anchor=anchor))

    def show_failure(self, error: LandwrightError, retry: Retry = None) -> None:
        self.show_error(Phrase("That could not be done"), error.wording, retry=retry)

    def close_errors(self) -> None:
        self.pages.discard(lambda page: isinstance(page, Dialog) and page.is_error)

    def note(self, text: str) -> None:
        """Queue a line to show to the player. Any thread may call this."""
        self._notes.append(reworded(text))

    def take_notes(self) -> list[str]:
        """Empty the queue of notes, and return them without repeats."""
        return list(dict.fromkeys([self._notes.pop(0) for _ in list(self._notes)]))

    def _allows_revoked(self, name: str, revoked: Sequence[Revocation]) -> bool:
        return {(Path(name).resolve(), one.hash) for one in revoked} <= self.allowed_revoked

    def _remedies(self, text: str, retry: Retry) -> Answers:
        found = (answer for fix in fixes_in(text) for answer in self.remedy(fix, retry).items())
        return dict(list(dict(found).items())[:_MOST_REMEDIES])

"""Opening the window, and closing it without losing a world."""

import io
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from landwright.base.atomic_write import check_target
from landwright.base.errors import InvalidInput, MissingMods
from landwright.base.home import Home
from landwright.game.origins import DEFAULT_PLAY_SIZE, random_seed
from landwright.game.session import Session
from landwright.language.wording import joined
from landwright.llm.keys import KeyStore
from landwright.saves import needs
from landwright.saves.playback import Playback
from landwright.window import display
from landwright.window.preferences import Preferences
from landwright.worker.process import prompt
from landwright.worker.setup import Setup
from landwright_sdk import Phrase

_NO_OPENGL = (
    "The window could not be opened with OpenGL 2.1. Update the graphics driver; on Debian or "
    "Ubuntu, install libgl1, libglx-mesa0 and libgl1-mesa-dri."
)


class WindowLink:
    """What a world that is loaded before the window opens will share with that window."""

    def __init__(self) -> None:
        self.keys = KeyStore(Home.find())
        self.note: Callable[[str], None] = lambda text: None
        self.language: Callable[[], str] = lambda: ""

    def joined_to(self, setup: Setup) -> Setup:
        def note(text: str) -> None:
            setup.note(text)
            self.note(text)

        linked = replace(setup, note=note, language=lambda: self.language())
        return replace(linked, keys=self.keys)


@dataclass(frozen=True)
class StartupWorld:
    """The world that the window opens on. It is loaded first, so errors show in the terminal."""

    world: Session | Playback | MissingMods | None = None
    path: Path | None = None
    watching: bool = False
    link: WindowLink = field(default_factory=WindowLink)


def to_play(path: Path | None, new: Mapping[str, Any] | None, setup: Setup) -> StartupWorld:
    """Make the world that `new` describes, or open `path`. With neither, the menu will show."""
    setup = (link := WindowLink()).joined_to(setup)
    if new is None:
        opened = _load(lambda: Session.open(path, setup)) if path else None
        return StartupWorld(opened, path, link=link)
    if path and path.exists():
        raise InvalidInput(f"{path} already exists. Choose another name, or drop --new to open it.")
    if path:
        check_target(path, overwrite=False)
    world: dict[str, Any] = {"seed": random_seed(), "size": DEFAULT_PLAY_SIZE, **new}
    return StartupWorld(Session.new(**world, setup=setup), path, link=link)


def to_watch(path: Path, setup: Setup) -> StartupWorld:
    return StartupWorld(_load(lambda: Playback(path, setup)), path, watching=True)


def run(startup: StartupWorld) -> Path | None:
    """Run the window until it closes. Returns the file that unsaved work was rescued to, if any."""
    try:
        preferences, problem = Preferences.read(Home.find().settings), None
    except InvalidInput as error:
        preferences = Preferences()
        problem = joined("\n", [str(error), Phrase("The default settings are in use.")])
    try:
        base = _open_window()
    except BaseException:
        if isinstance(startup.world, Session | Playback):
            startup.world.close()
        raise

    if startup.path:
        needs.note(Home.find(), startup.path)

    from landwright.window.app import App
    from landwright.window.screens.pages.settings_page import show_problem

    app = App(base, preferences, startup.link.keys)
    startup.link.note = app.context.note
    startup.link.language = lambda: app.context.translator.language
    # The handler only notes the signal. If it raised, a second Ctrl+C would cut the rescue short.
    stops: list[int] = []
    for name in {"SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"} & set(dir(signal)):
        signal.signal(getattr(signal, name), lambda number, _: stops.append(number))
    base.task_mgr.add(lambda task: sys.exit() if stops else task.cont, "stop")
    try:
        app.start(startup.world, startup.path, startup.watching)
        if problem:
            show_problem(app.context, Phrase("Your settings could not be read"), problem)
        with redirect_stdout(io.StringIO()):
            base.run(info=False)
    except (SystemExit, KeyboardInterrupt):  # during a frame, Panda handles Ctrl+C itself
        pass
    finally:
        prompt.turn_off()  # or the game could not end before the prompt was answered
        kept = app.worlds.finish()
    return kept


def _load(start: Callable[[], Session | Playback]) -> Session | Playback | MissingMods:
    """Return MissingMods instead of raising it, so that the window can offer to get the mods."""
    try:
        return start()
    except MissingMods as error:
        if not display.available():
            raise
        return error


def _open_window() -> Any:
    if not display.available():
        raise InvalidInput(
            "There is no display to open a window on. Play from a desktop, or use "
            "`landwright run` and `landwright render`, which need none."
        )
    from panda3d.core import load_prc_file_data

    load_prc_file_data("", "audio-library-name p3openal_audio\nmodel-cache-dir\nprint-pipe-types 0")
    load_prc_file_data("", "notify-level error\nnotify-level-device fatal")
    if sys.platform != "win32":  # by default, Panda spins through the last 10 ms of every frame
        load_prc_file_data("", "sleep-precision 0.001")
    # Ursina runs any settings.py in the program's folder, and scans that folder, so give it ours.
    assets = Path(__file__).parent / "render" / "assets"
    program, sys.argv[0] = sys.argv[0], str(assets / "landwright")
    try:
        with redirect_stdout(io.StringIO()), _quiet_libraries():
            import ursina

            base = ursina.Ursina(
                title="Landwright",
                icon="",
                size=_window_size(),
                borderless=False,
                fullscreen=False,
                development_mode=False,
            )
    except Exception as error:
        raise InvalidInput(f"{_NO_OPENGL} ({error})") from None
    finally:
        sys.argv[0] = program
    if not base.win.get_gsg().get_supports_glsl():
        raise InvalidInput(_NO_OPENGL)

    ursina.window.color = ursina.Color(0.16, 0.27, 0.38, 1)  # behind the menu
    ursina.window.input_entity.enabled = False  # its keys are for developers
    ursina.mouse.enabled = False  # it casts rays, and asks the X server many times a frame
    ursina.camera.overlay.enabled = False  # a transparent quad that costs a pass over every pixel
    # Ursina 8 gives each entity a shader that needs OpenGL 3. Panels need none.
    ursina.Entity.default_shader = None
    for root in (base.render, ursina.camera.ui):
        for node in root.find_all_matches("**"):
            node.clear_shader()
    return base


@contextmanager
def _quiet_libraries() -> Iterator[None]:
    """With no sound device, ALSA and OpenAL print errors, and Panda then plays in silence."""
    kept = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _window_size() -> tuple[int, int]:
    from panda3d.core import GraphicsPipeSelection

    pipe = GraphicsPipeSelection.get_global_ptr().make_default_pipe()
    wide, high = pipe.get_display_width() or 1280, pipe.get_display_height() or 720
    height = min(max(720, high * 3 // 4), high)
    return min(height * 16 // 9, wide), height

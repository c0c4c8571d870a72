"""Opening the window on a world, and closing it without losing one."""

import io
import signal
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from landwright.errors import InvalidInput
from landwright.publish import check_target
from landwright.saves import Setup
from landwright.session import Session
from landwright.window import display
from landwright.window.game import Game, random_seed

_NO_OPENGL = (
    "The window could not be opened with OpenGL 2.1. Update the graphics driver; on Debian or "
    "Ubuntu, install libgl1, libglx-mesa0 and libgl1-mesa-dri."
)


def begin(path: Path | None, new: Mapping[str, Any] | None, setup: Setup) -> Session:
    """The world at `path`, or a `new` one. Trouble shows in the terminal, before any window."""
    if path and new is None:
        return Session.open(path, setup)
    if path and path.exists():
        raise InvalidInput(f"{path} already exists. Choose another name, or drop --new to open it.")
    if path:
        check_target(path, overwrite=False)
    return Session.new(**{"seed": random_seed(), "size": 512, **(new or {})}, setup=setup)


def play(session: Session, path: Path | None) -> Path | None:
    """Run the window until it closes. Returns where unsaved deeds were kept."""
    try:
        base = _open_window()
    except BaseException:
        session.close()
        raise

    from landwright.window.app import App

    game = Game(session, path and path.absolute())
    # A signal only asks. If it raised, a second Ctrl+C would cut short the last save.
    stops: list[int] = []
    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):
        signal.signal(getattr(signal, name), lambda number, _: stops.append(number))
    base.task_mgr.add(lambda task: sys.exit() if stops else task.cont, "stop")
    try:
        App(base, game)
        with redirect_stdout(io.StringIO()):
            base.run(info=False)
    except (SystemExit, KeyboardInterrupt):  # during a frame, Panda handles Ctrl+C itself
        pass
    finally:
        kept = game.finish()
    return kept


def _open_window() -> Any:
    if not display.available():
        raise InvalidInput(
            "There is no display to open a window on. Play from a desktop, or use "
            "`landwright run` and `landwright render`, which need none."
        )
    from panda3d.core import ClockObject, load_prc_file_data

    load_prc_file_data("", "audio-library-name null\nmodel-cache-dir\nprint-pipe-types 0")
    load_prc_file_data("", "notify-level error\nnotify-level-device fatal")
    # Ursina runs any settings file that lies beside the program, and scans that folder.
    program, sys.argv[0] = sys.argv[0], str(Path(__file__).with_name("assets") / "landwright")
    try:
        with redirect_stdout(io.StringIO()):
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

    from landwright.window.land import HAZE

    ursina.window.color = ursina.Color(*HAZE, 1)
    ursina.window.input_entity.enabled = False  # its keys are for developers
    ursina.camera.overlay.enabled = False  # a clear sheet over every pixel
    clock = ClockObject.get_global_clock()
    clock.set_mode(ClockObject.M_limited)
    clock.set_frame_rate(60)
    return base


def _window_size() -> tuple[int, int]:
    from panda3d.core import GraphicsPipeSelection

    pipe = GraphicsPipeSelection.get_global_ptr().make_default_pipe()
    wide, high = pipe.get_display_width() or 1280, pipe.get_display_height() or 720
    height = min(max(720, high * 3 // 4), high)
    return min(height * 16 // 9, wide), height

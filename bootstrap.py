"""Set Landwright up in .venv, with nothing but Python, and run it.

python bootstrap.py play        open the game; with no display, draw a sample world instead
python bootstrap.py test ...    run the tests, passing any further arguments to pytest
python bootstrap.py benchmark   measure its speed, or only the parts that are named
python bootstrap.py COMMAND     run any other `landwright` command
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("LANDWRIGHT_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
HAS_DISPLAY = "from landwright.window import display; raise SystemExit(not display.available())"


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Landwright needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[0] == "test":
        set_up("test")
        return python("-m", "pytest", "-n", "auto", *arguments[1:], cwd=ROOT)
    if arguments[0] == "benchmark":
        set_up("test")
        return python("-m", "benchmarks", *arguments[1:], cwd=ROOT)
    set_up("play")
    if arguments == ["play"] and python("-c", HAS_DISPLAY) != 0:
        return draw_sample()
    return python("-P", "-m", "landwright", *arguments)


def set_up(purpose: str) -> None:
    """Install the pinned packages for `purpose`, unless that is done already."""
    pins, stamp = ROOT / "requirements" / f"{purpose}.txt", VENV / f"landwright-{purpose}.stamp"
    wanted = hashlib.sha256(
        os.fsencode(ROOT) + pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    ).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    say(f"Setting up {VENV}. This takes a minute, once.")
    if not PYTHON.exists() or python("-c", "import pip") != 0:
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            sys.exit(
                f"{VENV} could not be made ({error}). Delete it if it is there; "
                "on Debian or Ubuntu, install python3-venv."
            )
    install = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    if python(*install, "-r", pins) or python(*install, "--no-build-isolation", "-e", ROOT):
        sys.exit("Installing failed; pip says why above. Check the network, and run this again.")
    stamp.write_text(wanted)


def draw_sample() -> int:
    say("There is no display, so no window can open. Sculpting a sample world instead.")
    folder = ROOT / "sample"
    folder.mkdir(exist_ok=True)
    save, picture = folder / "hill.lw", folder / "hill.png"
    landwright = ("-P", "-m", "landwright")
    return (
        python(*landwright, "run", ROOT / "examples" / "hill.toml", "-o", save, "--overwrite")
        or python(*landwright, "verify", save)
        or python(*landwright, "render", save, "-o", picture, "--overwrite")
    )


def python(*arguments: str | Path, cwd: Path | None = None) -> int:
    with subprocess.Popen([PYTHON, *arguments], cwd=cwd) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                pass  # the child got the same Ctrl+C, and may be saving its world


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

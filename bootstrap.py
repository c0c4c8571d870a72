"""Set Landwright up in .venv, with nothing but Python, and run it.

python bootstrap.py play        open the game; with no display, draw a sample world instead
python bootstrap.py test ...    run the tests, passing any further arguments to pytest
python bootstrap.py benchmark   measure its speed, or only the parts that are named
python bootstrap.py COMMAND     run any other `landwright` command
"""

# Types are quoted, so that an old Python gets as far as being told that it is too old.
import hashlib
import itertools
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("LANDWRIGHT_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SOURCES = "platform", "sdk"
OLDEST, NEWEST = (3, 11), (3, 14)  # panda3d has no wheel for a later one
IS_SUITABLE = f"""import sys, sysconfig
sys.exit(not {OLDEST} <= sys.version_info[:2] <= {NEWEST} or sys.implementation.name != "cpython"
    or sysconfig.get_platform() == "win-arm64" or sysconfig.get_config_var("Py_GIL_DISABLED"))"""
NONE_SUITABLE = """Landwright needs Python 3.11, 3.12, 3.13 or 3.14, and none that suits was found.
This one lacks a wheel of panda3d or of another library: {}
Install one of those from python.org or your system's packages, and run this again. It can stay
beside this one. Choose the ordinary build, and on Windows on ARM the "64-bit" one, not "ARM64"."""
HAS_DISPLAY = "from landwright.window import display; raise SystemExit(not display.available())"


def main(arguments: "list[str]") -> int:
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    if sys.version_info < OLDEST:
        sys.exit(f"Landwright needs Python 3.11 to 3.14, and {sys.version.split()[0]} is too old.")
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
    maker = None if succeeds(PYTHON, "-c", IS_SUITABLE) else suitable_python()
    say(f"Setting up {VENV}. This takes a minute, once.")
    if maker:
        set_aside()
        subprocess.run([maker, "-m", "venv", VENV])
    if not (succeeds(PYTHON, "-c", "import pip") or succeeds(PYTHON, "-m", "ensurepip")):
        sys.exit(
            f"{VENV} could not be made. Delete it if it is there; "
            "on Debian or Ubuntu, install python3-venv."
        )
    install = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    if python(*install, "-r", pins) or python(*install, "--no-build-isolation", "-e", ROOT):
        sys.exit("Installing failed; pip says why above. Mend that, and run this again.")
    # On Windows, older Pythons would read this list of UTF-8 paths in the system's code page.
    for link in VENV.glob("Lib/site-packages/*landwright.pth"):
        link.write_text(f"import sys; sys.path += {[str(ROOT / one) for one in SOURCES]!a}")
    stamp.write_text(wanted)


def set_aside() -> None:
    """An environment of another Python is kept, as it may hold the user's own packages."""
    if (VENV / "pyvenv.cfg").exists():
        names = (VENV.with_name(f"{VENV.name}-old-{number}") for number in itertools.count(1))
        kept = VENV.rename(next(name for name in names if not name.exists()))
        say(f"The one that was there cannot run Landwright. It is now {kept}, for you to delete.")


def suitable_python() -> str:
    for found in installed_pythons():
        if succeeds(found, "-c", IS_SUITABLE):
            if found != sys.executable:
                say(f"This Python lacks a library that Landwright needs, so it will use {found}.")
            return found
    sys.exit(NONE_SUITABLE.format(sys.version))


def installed_pythons() -> "Iterator[str]":
    yield sys.executable
    versions = [f"3.{minor}" for minor in range(NEWEST[1], OLDEST[1] - 1, -1)]
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    for folder in [*os.get_exec_path(), *map(str, pyenv.glob("versions/*/bin"))]:
        names = (f"python{version}{'.exe' * (os.name == 'nt')}" for version in [*versions, "3", ""])
        yield from filter(None, (shutil.which(str(Path(folder, name))) for name in names))
    if os.name == "nt" and shutil.which("py"):  # the launcher knows those that are not on PATH
        listed = subprocess.run(["py", "-0p"], capture_output=True, errors="replace").stdout
        yield from re.findall(r"\w:\\.*\.exe", listed)


def succeeds(*command: "str | Path") -> bool:
    try:
        return not subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode
    except OSError:
        return False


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


def python(*arguments: "str | Path", cwd: "Path | None" = None) -> int:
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

"""Another system's Python, with its own copy of the project, packages and home folder."""

import os
import re
import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
PYTHON_VERSION = "3.11"
_DESCRIPTION = "import platform as p; print(p.system(), p.machine(), 'Python', p.python_version())"

Word = str | Path
"""A word of a command. A `Path` is given to the machine as it would write it."""


class Failure(Exception):
    pass


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Failure(otherwise)


class Machine(ABC):
    debian_packages: ClassVar[Sequence[str]]
    conda_platform: ClassVar[str]
    wheel_platforms: ClassVar[Sequence[str]]
    markers: ClassVar[Mapping[str, str]]
    """The machine's values in the pins' environment markers."""

    user: Path
    """The folder that holds the project and the home. Its name has a space and an accent."""
    system_python: Path
    python: Path
    """The one that the bootstrap makes."""

    def __init__(self, work: Path) -> None:
        self.work, self.conda, self._wheels = work, work / "python", work / "wheels"

    @property
    def project(self) -> Path:
        return self.user / "landwright"

    @property
    def home(self) -> Path:
        return self.user / "home"

    def prepare(self) -> str:
        """Fetch what is missing, update the copy of the project, and say what the machine is."""
        _install_debian_packages(["rsync", *self.debian_packages])
        if not self.conda.exists():
            self._fetch_python()
        self._fetch_wheels()
        self.boot()
        self.project.mkdir(parents=True, exist_ok=True)
        ignored = (f"--exclude={one}" for one in (".git", "__pycache__", ".venv*"))
        _host("rsync", "-a", "--delete", *ignored, "-f:- .gitignore", f"{ROOT}/", self.project)
        self.run(self.system_python, "bootstrap.py", "--version")
        return self.run(self.python, "-c", _DESCRIPTION).strip()

    @abstractmethod
    def boot(self) -> None:
        """Make `system_python` able to run."""

    @abstractmethod
    def command(self, words: Sequence[Word]) -> list[str]:
        """What the host runs, for the machine to run `words`."""

    def shut_down(self) -> None:  # noqa: B027
        """End whatever the machine still runs."""

    def spelt(self, word: Word) -> str:
        return str(word)

    def environment(self) -> dict[str, str]:
        return {
            "PATH": os.environ["PATH"],
            "HOME": str(self.work),
            "LANG": "C.UTF-8",
            "LANDWRIGHT_HOME": self.spelt(self.home),
            "LANDWRIGHT_TIMEOUT": "120",  # emulation is slow
            "OPENBLAS_NUM_THREADS": "1",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": self.spelt(self._wheels),
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_COMPILE": "0",
        }

    @contextmanager
    def started(self, *words: Word, **variables: str) -> Iterator["subprocess.Popen[str]"]:
        # Under Wine, Python starts only if all three of its streams are pipes.
        with subprocess.Popen(
            self.command(words),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self.project,
            env=self.environment() | variables,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *words: Word, **variables: str) -> str:
        """Returns what the command printed. Raises Failure unless it succeeds."""
        with self.started(*words, **variables) as process:
            return finished(process)

    def _fetch_python(self) -> None:
        require(shutil.which("micromamba"), "Install micromamba, to get a Python from conda-forge.")
        where = "-r", self.work / "mamba", "-p", self.conda, "--platform", self.conda_platform
        _host(
            "micromamba", "create", "-qy", *where, "-c", "conda-forge", f"python={PYTHON_VERSION}"
        )

    def _fetch_wheels(self) -> None:
        # pip would judge the markers by the host, whatever platform it is given.
        markers = {**self.markers, "python_full_version": f"{PYTHON_VERSION}.0"}
        pins = map(Requirement, (ROOT / "requirements" / "test.txt").read_text().splitlines())
        wanted = [
            f"{p.name}{p.specifier}" for p in pins if not p.marker or p.marker.evaluate(markers)
        ]
        stamp = self._wheels / "pins.txt"
        if not stamp.exists() or stamp.read_text().split() != wanted:
            options = [f"--platform={one}" for one in self.wheel_platforms]
            options += ["--no-deps", "--only-binary=:all:", f"--python-version={PYTHON_VERSION}"]
            _host(sys.executable, "-m", "pip", "download", "-qd", self._wheels, *options, *wanted)
            stamp.write_text("\n".join(wanted))


def finished(process: "subprocess.Popen[str]", timeout_s: float = 3600) -> str:
    printed, complaints = process.communicate(timeout=timeout_s)
    if process.returncode or re.search(r"Traceback|\(error\)", complaints):  # Python's, Panda's
        raise Failure(f"{process.args!r} ended with {process.returncode}:\n{printed}{complaints}")
    return printed


def _install_debian_packages(names: Sequence[str]) -> None:
    if subprocess.run(["dpkg", "-s", *names], capture_output=True).returncode:
        apt = [*["sudo"] * (os.geteuid() != 0), "apt-get", "-qq"]
        _host(*apt, "update")
        _host(*apt, "install", "-y", "--no-install-recommends", *names)


def _host(*words: Word) -> None:
    subprocess.run(words, check=True)

"""Windows's CPython, under Wine."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from release.machine import Machine, Word

# Wheels that are built with Rust import this, and Debian 12's Wine lacks it.
_PRNG = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Wine(Machine):
    debian_packages = (
        *("wine", "wine64", "binutils-mingw-w64-x86-64"),
        *("xvfb", "xdotool", "libgl1", "libglx-mesa0", "libgl1-mesa-dri"),
    )
    conda_platform = "win-64"
    wheel_platforms = ("win_amd64",)
    markers: ClassVar = {"sys_platform": "win32"}

    def __init__(self, work: Path) -> None:
        super().__init__(work)
        self._prefix = work / "wine"
        self._drive = self._prefix / "drive_c"
        self.user = self._drive / "users" / "Zoë Smith"
        self.system_python = self.conda / "python.exe"
        self.python = self.project / ".venv" / "Scripts" / "python.exe"

    def boot(self) -> None:
        # micromamba puts pip here, where it would hide `Lib`.
        shutil.rmtree(self.conda / "lib", ignore_errors=True)
        if not (library := self._drive / "windows/system32/bcryptprimitives.dll").exists():
            for words in (["wineboot", "--init"], ["winecfg", "-v", "win10"]):
                subprocess.run(self.command(words), env=self.environment(), check=True)
            (exports := self.work / "prng.def").write_text(_PRNG)
            linker = "x86_64-w64-mingw32-ld", "--shared", "--entry=0"
            subprocess.run([*linker, "-o", library, exports], check=True)

    def shut_down(self) -> None:
        """Wine also keeps to the display that it began with, or to the lack of one."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.environment())

    def command(self, words: Sequence[Word]) -> list[str]:
        return ["wine", *map(self.spelt, words)]

    def spelt(self, word: Word) -> str:
        if isinstance(word, str):
            return word
        on_c = word.is_relative_to(self._drive)
        return (f"C:/{word.relative_to(self._drive)}" if on_c else f"Z:{word}").replace("/", "\\")

    def environment(self) -> dict[str, str]:
        return super().environment() | {
            "WINEPREFIX": str(self._prefix),
            "WINEDEBUG": "-all",
            # numpy needs Microsoft's C library. The rest would open dialogs, or edit the desktop.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d",
            "WINEPATH": ";".join(map(self.spelt, [self.conda, self.conda / "Library" / "bin"])),
            "PIP_CONFIG_FILE": "nul",
        }

"""Linux's CPython for 64-bit ARM, under qemu."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from release.machine import PYTHON_VERSION, Machine, Word


class Qemu(Machine):
    debian_packages = "qemu-user-static", "libc6-arm64-cross"
    conda_platform = "linux-aarch64"
    wheel_platforms = tuple(
        f"manylinux{tag}_aarch64" for tag in ("2014", "_2_27", "_2_28", "_2_34")
    )
    markers: ClassVar = {"sys_platform": "linux"}

    def __init__(self, work: Path) -> None:
        super().__init__(work)
        self.user = work / "Zoë Smith"
        self.system_python = self.conda / "bin" / "python-emulated"
        self.python = self.project / ".venv" / "bin" / "python"

    def boot(self) -> None:
        """Python takes this script for itself, so all that it starts is emulated too."""
        real = shlex.quote(str(self.conda / "bin" / f"python{PYTHON_VERSION}"))
        emulator = '/usr/bin/qemu-aarch64-static -L /usr/aarch64-linux-gnu -0 "$0"'
        self.system_python.write_text(f'#!/bin/sh\nexec {emulator} {real} "$@"\n')
        self.system_python.chmod(0o755)

    def command(self, words: Sequence[Word]) -> list[str]:
        return list(map(str, words))

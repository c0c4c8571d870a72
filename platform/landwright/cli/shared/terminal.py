"""Prints and asks for the commands. Results go to standard output, the rest to standard error."""

import json
import math
import re
import shlex
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from landwright.base.errors import Declined, LandwrightError
from landwright.base.text import printable

if TYPE_CHECKING:
    from landwright.mods.trust.revocations import Revocation
    from landwright.worker.setup import Setup

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, on failure too.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Answer yes to any question.")]

_QUICK_S = 0.3


def can_ask() -> bool:
    """Whether standard input is a terminal."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    if sys.platform == "win32":  # where NUL, which scripts and services give, passes for one
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno())), ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return True


def quoted(path: str) -> str:
    """As the system's shell needs it, in a command that is advised."""
    if sys.platform == "win32":  # cmd.exe takes single quotes for part of the name
        return f'"{path}"' if re.search(r"[^\w.:\\/-]", path) else path
    return shlex.quote(path)


@dataclass(frozen=True)
class Terminal:
    as_json: bool = False
    yes: bool = False

    def report(self, data: Mapping[str, Any], lines: Iterable[str]) -> None:
        print(json.dumps(data) if self.as_json else printable("\n".join(lines)), flush=True)

    def note(self, text: str) -> None:
        print(printable(text), file=sys.stderr)

    def fail(self, error: LandwrightError, data: Mapping[str, Any] = {}) -> None:
        if self.as_json:
            print(json.dumps({**data, "error": error.to_json()}))
        self.note(f"error: {error}")

    def confirm(self, facts: str, question: str) -> None:
        """Return only if the user agrees."""
        if self.yes:
            return
        if not can_ask():
            raise Declined(
                f"There is no terminal to ask in. Add --yes to answer:\n{facts}\n{question}"
            )
        print(printable(f"{facts}\n{question} [y/N] "), end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise Declined("You did not say yes, so nothing was changed.")

    def confirm_harm(self, headline: str, revoked: Sequence["Revocation"]) -> None:
        """`confirm`, but the facts are shown even if --yes answers."""
        facts = "\n".join([headline, *(f"  {one}" for one in revoked)])
        self.confirm(facts, "Run that code anyway?")
        if self.yes:
            self.note(f"warning: {facts}")

    @contextmanager
    def progress(self, label: str) -> Iterator[Callable[[int, int], None]]:
        """A bar that appears only in a terminal, and only if the work takes a while.

        A total of 0 takes it away until the next call, to make room for a question.
        """
        from landwright.worker.process import prompt

        # A bar would be drawn over the debugger's prompt.
        began = math.inf if prompt.is_on() else time.monotonic()
        with ExitStack() as shown:
            bar = None

            def advance(done: int, total: int) -> None:
                nonlocal bar
                if not total:
                    shown.close()
                    bar = None
                elif bar is None and time.monotonic() - began > _QUICK_S and sys.stderr.isatty():
                    from rich.console import Console
                    from rich.progress import Progress

                    bar = shown.enter_context(
                        Progress(console=Console(stderr=True), transient=True)
                    )
                    bar.add_task(label)
                if bar:
                    bar.update(bar.task_ids[0], completed=done, total=total)

            yield advance

    @contextmanager
    def setup(self, label: str, eager: bool = False) -> Iterator["Setup"]:
        """A Setup that runs mods in a worker, and shows its progress and notes in this terminal.

        With `eager`, the worker starts now, so that its slow imports overlap with the host's.
        """
        from landwright.worker.process.child import ChildProcess

        children = [ChildProcess()] if eager else []
        from landwright.worker.connection import WorkerProcess
        from landwright.worker.setup import Setup

        spares = list(map(WorkerProcess, children))
        agreed: set[Revocation] = set()

        def allow_revoked(name: str, revoked: Sequence["Revocation"]) -> bool:
            if fresh := [one for one in revoked if one not in agreed]:
                progress(0, 0)
                self.confirm_harm(f"{name} cannot replay without a harmful mod.", fresh)
                agreed.update(fresh)
            return True

        try:
            with self.progress(label) as progress:
                yield Setup(
                    isolated=True,
                    progress=progress,
                    note=self.note,
                    allow_revoked=allow_revoked,
                    _spares=spares,
                )
        finally:
            for unused in spares:
                unused.stop()


def columns(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    cells = [[" ".join(printable(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]

"""Checks on the file that a command is about to write."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from landwright.base.atomic_write import check_target
from landwright.base.errors import InvalidInput
from landwright.cli.shared.terminal import Terminal

if TYPE_CHECKING:
    from landwright.engine.state.world import World


def check_suffix(output: Path, *suffixes: str) -> None:
    """Require a suffix, so that even --overwrite cannot replace a save with, say, a picture."""
    if suffixes and output.suffix.lower() not in suffixes:
        raise InvalidInput(f"{output}: the output's name must end in {' or '.join(suffixes)}.")


def check_output(output: Path, overwrite: bool, source: Path, *suffixes: str) -> None:
    from landwright.base.home import Home
    from landwright.mods.store import Store

    check_suffix(output, *suffixes)
    check_target(output, overwrite)
    if output.exists() and source.exists() and output.samefile(source):
        raise InvalidInput(f"{output} is also the input. Choose another name for the output.")
    if mod_id := Store(Home.find().store).linked_owner(output):
        Terminal().note(
            f"warning: {output} becomes a file of the linked mod {mod_id}, and changes its hash. "
            "Files under the mod's tests/, and saves named *.lw, do not."
        )


@contextmanager
def saving(output: Path, overwrite: bool, source: Path) -> Iterator[None]:
    """Wraps the writing of a save: checks the path, locks out other games, and records it."""
    from landwright.base.home import Home
    from landwright.saves import library, needs

    check_output(output, overwrite, source)
    with library.Claim(Home.find(), output) if overwrite else nullcontext():
        yield
    needs.note_written(Home.find(), output)


def report_written(
    terminal: Terminal, output: Path, world: "World", more: Mapping[str, int] = {}, *lines: str
) -> None:
    data = {"output": str(output), "tick": world.tick, "world_hash": world.checkpoint().world}
    terminal.report({**data, **more}, [f"Wrote {output}", *lines])

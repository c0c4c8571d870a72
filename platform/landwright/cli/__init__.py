"""The `landwright` command. Commands import what they need late, so that `--help` is quick."""

import atexit
import copy
import gc
import io
import os
import sys
import traceback
from typing import Annotated, NoReturn

import typer

from landwright.base.errors import InvalidInput, LandwrightError
from landwright.cli import (
    bisect,
    bundle,
    compat,
    diff,
    export,
    index,
    inspect,
    key,
    migrate,
    mod,
    play,
    probe,
    profile,
    recover,
    render,
    rewind,
    run,
    saves,
    verify,
)
from landwright.cli.shared.terminal import Terminal
from landwright.version import VERSION

_INTERRUPTED = 130
_OBJECTS_A_COLLECTION = 10_000

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

# In the order of --help.
app.command()(play.play)
app.command()(play.watch)
app.command()(run.run)
app.command()(verify.verify)
app.command()(verify.blame)
app.command()(inspect.inspect)
app.command()(render.render)
app.command()(export.export)
app.command()(saves.saves)
app.command()(migrate.migrate)
app.command()(rewind.rewind)
app.command()(bundle.bundle)
app.command()(recover.recover)
app.command()(diff.diff)
app.command()(compat.compat)
app.command()(bisect.bisect)
app.command()(probe.probe)
app.add_typer(mod.app, name="mod")
app.add_typer(profile.app, name="profile")
app.add_typer(index.app, name="index")
app.add_typer(key.app, name="key")


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A god game made of mods, whose saves replay bit for bit. With no command, runs `play`."""
    if version:
        print(f"landwright {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.play()


def main() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # OpenBLAS's idle threads slow start-up
    # By default, the collector goes through every module while importing, and again at the exit.
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        _run(sys.argv[1:])
    except LandwrightError as error:
        # The arguments may not have parsed, and a program that asked for JSON still needs it.
        Terminal(as_json="--json" in sys.argv[1:]).fail(error)
        sys.exit(error.exit_status)
    sys.exit(0)


class _Interrupted(LandwrightError):
    kind = "interrupted"
    exit_status = _INTERRUPTED


def _run(arguments: list[str]) -> None:
    try:
        status = _narrowed(app, arguments)(arguments, prog_name="landwright", standalone_mode=False)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "landwright"
        raise InvalidInput(f"{error.format_message()}\nSee `{command} --help`.") from None
    except typer.Abort:
        status = _INTERRUPTED
    except LandwrightError:
        raise
    except MemoryError:
        raise LandwrightError(
            "There is not enough memory for this. No file was changed. A world needs 4 bytes for "
            "each cell of each layer, a few times over. Close other programs, or raise this "
            "process's memory limit."
        ) from None
    except Exception as error:
        traceback.print_exc()
        raise LandwrightError(
            f"Landwright itself failed, with {error!r}. Please report it."
        ) from None
    if status == _INTERRUPTED:
        raise _Interrupted("Interrupted. No file was left half written.")
    if status:
        sys.exit(status)


def _narrowed(group: typer.Typer, arguments: list[str]) -> typer.Typer:
    """`group` with only the command that `arguments` name, as building them all is slow."""
    word = arguments[0] if arguments else ""
    narrow = copy.copy(group)
    narrow.registered_commands = [
        command
        for command in group.registered_commands
        if command.callback and word == (command.name or command.callback.__name__)
    ]
    narrow.registered_groups = []
    for subgroup in group.registered_groups:
        if subgroup.name == word and subgroup.typer_instance:
            narrow.add_typer(_narrowed(subgroup.typer_instance, arguments[1:]), name=word)
    return narrow if narrow.registered_commands or narrow.registered_groups else group

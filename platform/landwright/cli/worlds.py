"""Commands on scripts and replay files."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from landwright.base.atomic_write import atomic_file, check_target
from landwright.base.errors import InvalidInput, Unverifiable
from landwright.cli import deadline
from landwright.cli.terminal import Json, Terminal, Yes

if TYPE_CHECKING:
    from landwright.engine.state.world import World


def noting(context: typer.Context, path: Path | None) -> Path | None:
    """The mods of a save that a command was given count as needed from then on."""

    def note() -> None:
        from landwright.base.home import Home
        from landwright.saves import needs

        with suppress(InvalidInput):
            needs.note(Home.find(), path or Path())

    if path:
        context.call_on_close(note)  # not sooner, as its imports would hold up an eager worker
    return path


File = Annotated[
    Path, typer.Argument(help="A save or replay.", show_default=False, callback=noting)
]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]
Tick = Annotated[int | None, typer.Option(help="Show the world after this tick, not the last.")]


def run(
    script: Annotated[Path, typer.Argument(help="A TOML script.", show_default=False)],
    output: Output,
    save: Annotated[
        Path | None, typer.Option("--from", help="Go on from this save.", callback=noting)
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="First resume the save's suspended systems.")
    ] = False,
    lean: Annotated[bool, typer.Option("--lean", help="Leave out the state part.")] = False,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Play a script with no window, in a new world or on from a save."""
    terminal = Terminal(json, yes)
    if resume and not save:
        raise InvalidInput("--resume goes with --from. Name the save whose systems are suspended.")
    with terminal.setup("Playing", eager=True) as setup, ExitStack() as held:
        from landwright.base.home import Home
        from landwright.cli import reports
        from landwright.engine.rules.receipt import Receipt
        from landwright.game.script import Script
        from landwright.saves import needs

        steps = Script.read(script)
        held.enter_context(saving(output, overwrite, script))
        session = held.enter_context(steps.begin(save, setup))
        held.enter_context(needs.playing(Home.find(), output, session.composition))
        receipts = steps.play(session, setup, resume)
        session.save(output, lean, overwrite)
        said = [message for message in session.messages if not message.fault]
        session.messages.clear()
        readouts = session.readouts()
    for message in session.messages:
        terminal.note(f"warning: {message.text}")

    refused = [entry for entry in receipts if entry[1].outcome == "refused"]
    faults = [entry for entry in receipts if entry[1].outcome == "fault"]
    data = reports.standing(session.composition, session.recipe, session.summary) | {
        "refused": reports.failure_entries(refused),
        "faults": reports.failure_entries(faults),
        "wishes": reports.wish_entries(receipts),
        "messages": [{"tick": m.tick, "mod": m.mod, "text": m.text} for m in said],
        "readouts": readouts,
        "suspended": session.suspended,
    }
    lines = reports.standing_lines(f"Wrote {output}", session.composition, session.summary)
    lines += reports.suspension_lines(session.suspended)
    if not (faults and json):
        deeds = [entry for entry in refused if isinstance(entry[1], Receipt)]
        lines += [*reports.wish_lines(receipts), *reports.failure_lines(deeds, "was refused")]
        shown = [(session.catalog.readouts[name], text) for name, text in readouts.items()]
        terminal.report(data, [*lines, *reports.message_lines(said, shown)])
    if faults:
        terminal.fail(reports.fault_error(faults, str(output)), data)
        raise typer.Exit(1)


def verify(
    file: File,
    timeout: Annotated[
        float | None,
        typer.Option(min=0, max=10**6, metavar="SECONDS", help="Give up after this long."),
    ] = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Run a file again from its origin, and compare everything."""
    terminal = Terminal(json, yes)
    late = Unverifiable(
        f"{file} was not verified within {timeout} s. That does not mean that the file is wrong. "
        "Give a longer --timeout.",
        tick=None,
        mod=None,
    )
    with terminal.setup("Verifying", eager=True) as setup, deadline.within(timeout, late):
        from landwright.cli import reports
        from landwright.saves import opening

        found, world = opening.verified(file, setup)
    data = reports.standing(found.composition, found.recipe, found.summary)
    headline = f"{file} comes back bit for bit."
    lines = reports.standing_lines(headline, found.composition, found.summary)
    lines += reports.suspension_lines(world.suspended)
    terminal.report(data | {"suspended": world.suspended}, lines)


def inspect(file: File, json: Json = False, yes: Yes = False) -> None:
    """Show what a file holds and needs. This runs no mod."""
    from landwright.base.home import Home
    from landwright.cli import reports
    from landwright.mods import recorded
    from landwright.replay import reader

    with reader.opened(file, thorough=False) as opened:
        suspended = world.suspended if (world := opened.world()) else None
        opened.origin()
    matches = recorded.matches(Home.find(), opened.envelope.composition)
    Terminal(json, yes).report(*reports.contents(str(file), opened.envelope, matches, suspended))


def render(
    file: File,
    output: Output,
    tick: Tick = None,
    frames: Annotated[int, typer.Option(min=2, max=1000, help="Of a GIF.")] = 50,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Draw a shaded map as a PNG, or a time-lapse as a GIF."""
    from landwright.saves import pictures

    terminal = Terminal(json, yes)
    check_output(output, overwrite, file, ".png", ".gif")
    with terminal.setup("Drawing") as setup, atomic_file(output, overwrite) as stream:
        if output.suffix.lower() == ".gif":
            world = pictures.draw_time_lapse(file, tick, frames, stream, setup)
        else:
            world = pictures.draw_map(file, tick, stream, setup)
    _report_written(terminal, output, world)


def export(
    file: File,
    output: Output,
    layer: Annotated[str, typer.Option(help="The layer to write.")] = "height",
    tick: Tick = None,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Write a layer as .npy (int32), or as a 16-bit .png."""
    import numpy as np

    from landwright.saves import opening
    from landwright.view import maps

    terminal = Terminal(json, yes)
    check_output(output, overwrite, file, ".npy", ".png")
    with terminal.setup("Replaying") as setup:
        _, world = opening.world_at(file, tick, setup)
    cells = world.layer(layer).cells
    with atomic_file(output, overwrite) as stream:
        if output.suffix.lower() == ".npy":
            np.save(stream, cells)
        else:
            maps.write_png16(cells, stream)
    _report_written(terminal, output, world)


def check_suffix(output: Path, *suffixes: str) -> None:
    """So that even --overwrite cannot put another kind of file in a save's place."""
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
    """A block that writes a save, which no other game may then be writing."""
    from landwright.base.home import Home
    from landwright.saves import library, needs

    check_output(output, overwrite, source)
    with library.Claim(Home.find(), output) if overwrite else nullcontext():
        yield
    needs.written(Home.find(), output)


def _report_written(terminal: Terminal, output: Path, world: "World") -> None:
    data = {"output": str(output), "tick": world.tick, "world_hash": world.checkpoint().world}
    terminal.report(data, [f"Wrote {output}"])

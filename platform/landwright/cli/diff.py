"""`landwright diff`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import Divergence, InvalidInput, MissingMods
from landwright.base.text import counted, shortened
from landwright.cli.shared.arguments import File, Overwrite
from landwright.cli.shared.outputs import check_output
from landwright.cli.shared.terminal import Json, Terminal, Yes, columns

if TYPE_CHECKING:
    from landwright.engine.state.world import World


def diff(
    a: File,
    b: File,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Draw a heat map, as a PNG.")
    ] = None,
    tick: Annotated[int | None, typer.Option(help="Compare the land after this tick.")] = None,
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit with 1 if they differ.")
    ] = False,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Compare two saves. Shows the first input, deed and checkpoint that differ, and the land."""
    from landwright.cli.shared import reports
    from landwright.replay import diff as replay_diff
    from landwright.replay import reader
    from landwright.view import differences

    terminal = Terminal(json, yes)
    if output:
        check_output(output, overwrite, a, ".png")
    with reader.opened(a) as ours, reader.opened(b) as theirs:
        found = replay_diff.compare(ours, theirs)
    one, other = (asdict(file.envelope.recipe) for file in (ours, theirs))
    data: dict[str, Any] = {
        name: difference and difference._asdict() for name, difference in found.items()
    }
    data["origin"] = {key: [one[key], other[key]] for key in one if one[key] != other[key]}
    data["changes"] = reports.mod_changes(ours.envelope.composition, theirs.envelope.composition)
    data["identical"] = not any(data.values())
    worlds = _worlds(a, b, tick, terminal, needed=bool(output))
    data["layers"] = worlds and [gap._asdict() for gap in differences.of_layers(*worlds)]
    data["state"] = worlds and worlds[0].checkpoint().differences(worlds[1].checkpoint())["state"]
    if output and worlds:
        with atomic_file(output, overwrite) as stream:
            differences.heat_map(*worlds).save(stream, "PNG")
    data["output"] = output and str(output)
    failing = exit_code and not data["identical"]
    if not (failing and json):
        terminal.report(data, _lines(a, b, data, reports.mod_change_lines(data["changes"])))
    if failing:
        terminal.fail(Divergence(f"{a} and {b} differ."), data)
        raise typer.Exit(1)


def _worlds(
    a: Path, b: Path, tick: int | None, terminal: Terminal, needed: bool
) -> "tuple[World, World] | None":
    from landwright.saves import opening

    try:
        with terminal.setup("Replaying") as setup:
            one, other = (opening.world_at(path, tick, setup)[1] for path in (a, b))
    except MissingMods as error:
        if needed or tick is not None:
            raise
        terminal.note(f"The land was not compared. {str(error).splitlines()[0]}")
        return None
    if one.size != other.size and needed:
        raise InvalidInput(
            f"A heat map needs maps of one size, not {one.size} and {other.size} cells. Drop -o."
        )
    return (one, other) if one.size == other.size else None


def _lines(a: Path, b: Path, data: dict[str, Any], changes: list[str]) -> Iterator[str]:
    from landwright.base import canonical

    def shown(record: dict[str, Any] | None, other: dict[str, Any] | None) -> str:
        if record is None:
            return "none"
        keys = [
            k for k in record if k in ("verb", "wish", "at") or record[k] != (other or {}).get(k)
        ]
        keys = ["tick", "world"] if "world" in record else keys
        return (
            ", ".join(f"{k} {shortened(canonical.dumps(record[k]), 70)}" for k in keys)
            or "nothing pressed"
        )

    yield f"{a} and {b} are the same game." if data["identical"] else f"From {a} to {b}:"
    yield from (
        f"The {key} changes from {one} to {other}." for key, (one, other) in data["origin"].items()
    )
    yield from changes if data["changes"] else []
    for name in ("input", "deed", "checkpoint"):
        if difference := data[name]:
            which = f", number {difference['number']:,}," if difference["number"] else ""
            yield f"The first {name} that differs{which} is on tick {difference['tick']:,}:"
            sides = (a, difference["a"], difference["b"]), (b, difference["b"], difference["a"])
            yield from columns([(str(path), shown(*records)) for path, *records in sides], "  ")
    yield from ["The land is the same."] if data["layers"] == [] and not data["identical"] else []
    for gap in data["layers"] or ():
        left, top, right, bottom = gap["area"]
        where = f"from [{left}, {top}] to [{right - 1}, {bottom - 1}]"
        cells = counted(gap["cells"], "cell")
        yield f"The layer {gap['layer']} differs in {cells}, {where}, by up to {gap['largest']:,}."
    yield from (f"The state of {mod_id} differs." for mod_id in data["state"] or ())
    yield from [f"Wrote {data['output']}"] if data["output"] else []

"""`landwright diff`."""

from collections.abc import Iterable, Iterator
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

_ALWAYS_SHOWN = "verb", "wish", "signal", "at"
_ENTITIES_SHOWN = 5


def diff(
    a: File,
    b: File,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Draw a heat map, as a PNG.")
    ] = None,
    tick: Annotated[int | None, typer.Option(help="Compare the worlds after this tick.")] = None,
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit with 1 if they differ.")
    ] = False,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Compare two saves: their inputs, deeds and checkpoints, and their land and entities."""
    from landwright.cli.shared import reports
    from landwright.replay import diff as replay_diff
    from landwright.replay import entity_diff, reader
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
    parts = worlds and worlds[0].checkpoint().differences(worlds[1].checkpoint())
    data["state"], data["resources"] = (parts and parts.get(n, []) for n in ("state", "resources"))
    types = worlds and entity_diff.compare(worlds[0].entities, worlds[1].entities)
    data["entities"] = types and [difference.to_json() for difference in types]
    signal = worlds and replay_diff.of_agendas(worlds[0].agenda, worlds[1].agenda)
    data["delayed_signal"] = signal and signal._asdict()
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
        keys = [k for k in record if k in _ALWAYS_SHOWN or record[k] != (other or {}).get(k)]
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
    for name in ("input", "deed", "checkpoint", "delayed_signal"):
        if difference := data[name]:
            which = f", number {difference['number']:,}," if difference["number"] else ""
            what = name.replace("_", " ")
            yield f"The first {what} that differs{which} is on tick {difference['tick']:,}:"
            sides = (a, difference["a"], difference["b"]), (b, difference["b"], difference["a"])
            yield from columns([(str(path), shown(*records)) for path, *records in sides], "  ")
    yield from ["The land is the same."] if data["layers"] == [] and not data["identical"] else []
    for gap in data["layers"] or ():
        left, top, right, bottom = gap["area"]
        where = f"from [{left}, {top}] to [{right - 1}, {bottom - 1}]"
        cells = counted(gap["cells"], "cell")
        yield f"The layer {gap['layer']} differs in {cells}, {where}, by up to {gap['largest']:,}."
    yield from (f"The state of {mod_id} differs." for mod_id in data["state"] or ())
    yield from (f"The amount of {name} differs." for name in data["resources"] or ())
    for difference in data["entities"] or ():
        yield from _type_lines(a, b, difference)
    yield from [f"Wrote {data['output']}"] if data["output"] else []


def _type_lines(a: Path, b: Path, found: dict[str, Any]) -> Iterator[str]:
    ours, theirs = ("no such type" if count is None else f"{count:,}" for count in found["count"])
    yield f"The entities of {found['type']} differ: {a} has {ours}, and {b} has {theirs}."
    if None not in (spawned := found["spawned"]) and spawned[0] != spawned[1]:
        yield f"  Ids given out: {spawned[0]:,} in {a}, and {spawned[1]:,} in {b}."
    for path, fields in (a, found["fields_only_a"]), (b, found["fields_only_b"]):
        yield from [f"  Fields only in {path}: {_listed(fields)}"] if fields else []
    fields = _listed(f"{field} in {count:,}" for field, count in found["fields"].items())
    groups = {"changed": f"changed ({fields})", "only_a": f"only in {a}", "only_b": f"only in {b}"}
    for group, heading in groups.items():
        if count := found[group]["count"]:
            yield f"  {count:,} {heading}:"
            for one in found[group]["first"][:_ENTITIES_SHOWN]:
                rows = [row for row in (one["a"], one["b"]) if row]
                values = (f"{k} {' -> '.join(str(row[k]) for row in rows)}" for k in rows[0])
                yield f"    id {one['id']}: {_listed(values)}"
            if count > _ENTITIES_SHOWN:
                yield f"    and {count - _ENTITIES_SHOWN:,} more"


def _listed(items: Iterable[str]) -> str:
    return shortened(", ".join(items), 200)

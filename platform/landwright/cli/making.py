"""The `mod` commands for authors."""

import enum
import shlex
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import CheckFailed, InvalidInput
from landwright.base.text import counted
from landwright.cli.mods import identity
from landwright.cli.terminal import Json, Terminal, Yes
from landwright.cli.worlds import Output, Overwrite, check_suffix

if TYPE_CHECKING:
    from landwright.lab.check.checker import CheckReport

Source = Annotated[Path, typer.Argument(help="A mod's folder or zip.", show_default=False)]


class Kind(enum.StrEnum):
    verb = "verb"
    generator = "generator"
    adjudicator = "adjudicator"


def new(
    folder: Annotated[Path, typer.Argument(help="A new folder.", show_default=False)],
    kind: Annotated[Kind, typer.Option(help="What the mod starts with.")] = Kind.verb,
    mod_id: Annotated[str | None, typer.Option("--id", help="If not the folder's name.")] = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Start a mod that works, with a test that passes."""
    from landwright.base.home import Home
    from landwright.mods import scaffold
    from landwright.mods.content.mod import Mod
    from landwright.mods.store import Store

    files = scaffold.write(folder, scaffold.id_for(folder, mod_id, Store(Home.find().store)), kind)
    mod, path = Mod.read(folder), shlex.quote(str(folder))
    play = f" --generator {mod.id}:atoll" if kind == Kind.generator else ""
    steps = [f"pytest {path}", f"landwright mod install {path} --link", f"landwright play{play}"]
    Terminal(json, yes).report(
        identity(mod) | {"files": list(map(str, files))},
        [f"Made {mod}:", *(f"  {file}" for file in files), "Next:", *(f"  {s}" for s in steps)],
    )


def hash_(source: Source, json: Json = False, yes: Yes = False) -> None:
    """Print a mod's content hash."""
    from landwright.mods.content.mod import Mod

    mod = Mod.read(source)
    Terminal(json, yes).report(identity(mod) | {"files": mod.content.file_hashes}, [mod.hash])


def pack(
    source: Source,
    output: Output,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Zip a mod for sharing. The same files always give the same bytes."""
    from landwright.mods.content import archive, credentials
    from landwright.mods.content.mod import Mod

    mod, target, folder = Mod.read(source, linked=True), output.resolve(), source.resolve()
    check_suffix(output, ".zip")
    if target.is_relative_to(folder):
        raise InvalidInput(f"{output} would become part of the mod. Put it outside {source}.")
    credentials.refuse(mod, files := mod.content.shared, "Nothing was packed.")
    with atomic_file(output, overwrite) as stream:
        stream.write(archive.pack(files))
    Terminal(json, yes).report(
        identity(mod) | {"output": str(output), "files": sorted(files)},
        [f"Wrote {output}: {mod}  {mod.hash}", *(f"  {path}" for path in sorted(files))],
    )


def check(
    sources: Annotated[list[Path], typer.Argument(help="Folders or zips.", show_default=False)],
    script: Annotated[Path | None, typer.Option(help="Try only this script.")] = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Run mods under changing conditions, to find what would make a replay differ."""
    from landwright.base.home import Home
    from landwright.game.script import Script
    from landwright.lab.check import checker as lab
    from landwright.lab.check.surroundings import Surroundings
    from landwright.mods.content.mod import Mod

    terminal, mods = Terminal(json, yes), [Mod.read(one, linked=one.is_dir()) for one in sources]
    steps = Script.read(script) if script else None
    with terminal.progress("Checking") as progress:
        surroundings = Surroundings.of(Home.find(), mods)
        reports = lab.check([(mod, surroundings) for mod in mods], steps, progress)
    findings = [finding for report in reports for finding in report.findings]
    data = {
        "findings": list(map(asdict, findings)),
        "mods": [identity(report.mod) | report.driven for report in reports],
    }
    errors = sum(finding.severity == "error" for finding in findings)
    if not (errors and json):
        terminal.report(data, [line for report in reports for line in _lines(report)])
    if errors:
        terminal.fail(CheckFailed(f"The check found {counted(errors, 'error')}."), data)
        raise typer.Exit(1)


def _lines(report: "CheckReport") -> Iterator[str]:
    for finding in report.findings:
        yield f"{finding.severity} ({finding.kind}) in {' with '.join(finding.mods)}:"
        yield textwrap.indent(finding.message, "  ")
        if finding.script:
            again = f"landwright mod check {shlex.quote(report.mod.place)} --script FILE"
            yield f"  To see it again, save this script and run `{again}`:"
            yield textwrap.indent(finding.script.rstrip(), "    ")
        yield ""
    driven = [counted(len(ids), kind[:-1]) for kind, ids in report.driven.items() if ids]
    tried = f" ({', '.join(driven)})" if driven else ""
    found = counted(len(report.findings), "finding") if report.findings else "no findings"
    yield f"{report.mod}{tried}: {found}."

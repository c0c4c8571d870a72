"""`landwright bisect`."""

import textwrap
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from landwright.base.atomic_write import atomic_file, check_target
from landwright.base.errors import InvalidInput
from landwright.base.text import counted
from landwright.cli.shared.arguments import Overwrite, remember_save
from landwright.cli.shared.mod_reports import identity
from landwright.cli.shared.outputs import check_suffix
from landwright.cli.shared.terminal import Json, Terminal, Yes


def bisect(
    source: Annotated[
        Path,
        typer.Argument(
            help="A script or a save that fails.", show_default=False, callback=remember_save
        ),
    ],
    mods: Annotated[
        list[Path] | None,
        typer.Option("--with", help="A mod to use without installing it. Repeat it for each."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The reproduction. [default: NAME-repro.lw]"),
    ] = None,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Find the fewest mods and deeds that still fail. Writes a reproduction."""
    from landwright.base.home import Home
    from landwright.lab import bisect
    from landwright.saves import library, needs

    terminal = Terminal(json, yes)
    if output:
        check_suffix(output, ".lw", ".toml")
    stem = output or library.free_path(Path(), f"{source.stem}-repro", ".lw", ".toml")
    save, script = stem.with_suffix(".lw"), stem.with_suffix(".toml")
    for path in (save, script):
        if path.resolve() == source.resolve():
            raise InvalidInput(f"The reproduction would replace {source}. Choose another name.")
        check_target(path, overwrite)
    with terminal.setup("Bisecting") as setup:
        found = bisect.bisect(source, replace(setup, mods=mods or []))
        written = [save] * found.save(save, overwrite, setup)
    needs.note(Home.find(), save)
    if text := found.script():
        with atomic_file(script, overwrite) as stream:
            stream.write(text.encode())
        written.append(script)
    symptom, deeds = found.symptom, found.trial.deeds
    data: dict[str, object] = {
        "culprits": found.ids,
        "mods": list(map(identity, found.trial.modset.mods)),
    }
    data |= {"failure": {"kind": symptom.kind, "mod": symptom.mod, "message": symptom.message}}
    terminal.report(
        {
            **data,
            "deeds": deeds,
            "attachments": list(found.trial.origin.files),
            "runs": found.runs,
            "keyframe_runs": found.keyframe_runs,
            "deed_runs": found.deed_runs,
            "files": list(map(str, written)),
        },
        [
            f"It fails with just {', '.join(found.ids)} (found in {counted(found.runs, 'run')}):",
            textwrap.indent(symptom.message, "  "),
            f"For a bug report, with {counted(deeds, 'deed')}: {' and '.join(map(str, written))}",
            *(
                f"The save holds your attached file '{name}', because the failure needs it."
                for name in found.trial.origin.files
            ),
            "With those mods installed, `landwright bisect` on either file fails again.",
        ],
    )

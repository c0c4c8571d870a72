"""`landwright bundle`."""

from landwright.base.atomic_write import atomic_file
from landwright.base.text import counted
from landwright.cli.shared.arguments import File, Indexes, Output, Overwrite
from landwright.cli.shared.mod_changes import open_offers
from landwright.cli.shared.outputs import saving
from landwright.cli.shared.terminal import Json, Terminal, Yes


def bundle(
    file: File,
    output: Output,
    index: Indexes = None,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Copy a save with all its mods inside. `mod sync` then needs no index."""
    from landwright.cli.shared import reports
    from landwright.saves import sharing

    terminal = Terminal(json, yes)
    with (
        saving(output, overwrite, file),
        open_offers(terminal, index) as offers,
        atomic_file(output, overwrite) as stream,
    ):
        envelope = sharing.bundle(file, offers, stream)
    data = reports.world_json(envelope.composition, envelope.recipe, envelope.summary)
    terminal.report(
        data | {"output": str(output)},
        [f"Wrote {output}, with {counted(len(envelope.carried), 'mod')} inside."],
    )

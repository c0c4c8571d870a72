"""`landwright mod strings`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from landwright.base.atomic_write import atomic_file, check_target
from landwright.base.errors import InvalidInput
from landwright.base.text import counted, suggestion
from landwright.cli.shared.arguments import Output, Overwrite
from landwright.cli.shared.outputs import check_suffix
from landwright.cli.shared.terminal import Json, Terminal, Yes

if TYPE_CHECKING:
    from landwright.mods.content.mod import Mod

_PLACES_SHOWN = 10


def strings(
    source: Annotated[
        str,
        typer.Argument(
            help="A mod's folder, zip or id, or `landwright` for the window.", show_default=False
        ),
    ],
    output: Output,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Write a mod's text to a .pot file, or make or update a .po file. This runs the mod."""
    from landwright.base import documents
    from landwright.lab import strings as texts_of
    from landwright.language import po_file, template
    from landwright.language.translation import WINDOW, language_of
    from landwright.version import VERSION

    terminal, mod = Terminal(json, yes), None if source == WINDOW else _mod(source)
    target, version = (mod.id, mod.version) if mod else (WINDOW, VERSION)
    check_suffix(output, ".pot", ".po")
    is_po = output.suffix.lower() == ".po"
    language = language_of(output.absolute().as_posix()) if is_po else None
    if updating := is_po and output.exists():
        with documents.reading(output):
            po_file.check_size(output.stat().st_size, str(output))
            messages = po_file.parse(output.read_bytes(), str(output), language)
    else:
        messages = template.blank(target, version, language)
    if output.parent.exists():
        check_target(output, overwrite or updating)
    with terminal.setup("Loading") as setup:
        texts = texts_of.of_mod(mod, setup) if mod else texts_of.of_window()
    tally = template.update(messages, texts.found)
    with documents.reading(output.parent):
        output.parent.mkdir(parents=True, exist_ok=True)
    with atomic_file(output, overwrite or updating) as stream:
        stream.write(template.encoded(messages))

    computed = [f"{path}:{line}" for path, line in sorted(texts.computed)]
    lines = [
        f"Wrote {output}: {counted(tally.strings, 'string')}, {tally.translated:,} translated."
    ]
    if tally.unfound:
        lines += [f"Kept {counted(tally.unfound, 'translation')} of text that was not found."]
    if computed:
        lines += ["A Phrase can be translated, but not this text from f-strings, +, % or format:"]
        lines += [f"  {place}" for place in computed[:_PLACES_SHOWN]]
    if is_po and not (language and output.stem == target):
        terminal.note(f"warning: the game reads it only as locale/LANGUAGE/{target}.po in a mod.")
    data = {"id": target, "output": str(output), "language": language, "computed": computed}
    terminal.report(data | tally._asdict(), lines)


def _mod(source: str) -> "Mod":
    from landwright.base.home import Home
    from landwright.lab.check.dependencies import Dependencies
    from landwright.mods.content.manifest import is_id
    from landwright.mods.content.mod import Mod
    from landwright.mods.store import example_mods

    if (path := Path(source)).exists() or not is_id(source):
        return Mod.read(path, linked=path.is_dir())
    known = {**example_mods(), **{mod.id: mod for mod in Dependencies.of(Home.find(), []).mods}}
    if source not in known:
        raise InvalidInput(
            f"'{source}' is no folder, and no installed or example mod. {suggestion(source, known)}"
        )
    return known[source]

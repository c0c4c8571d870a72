"""Checks a mod's translations and fonts."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from landwright.art import glyphs
from landwright.art.decoder import Decoder, complaint
from landwright.base.errors import InvalidInput
from landwright.base.text import suggestion
from landwright.lab.findings import Finding
from landwright.language import tags
from landwright.language.translation import WINDOW, Translation, TranslationFile, files_of
from landwright.mods.content.mod import Mod
from landwright.mods.store import example_mods

_MISTAKES_SHOWN = 10


def findings(mod: Mod, at_hand: Sequence[Mod]) -> Iterator[Finding]:
    files = {file.path: file for file in files_of(mod)}
    targets = {WINDOW, mod.id, *(one.id for one in at_hand)}
    if any(file.target not in targets for file in files.values()):  # the examples are slow to read
        targets |= example_mods().keys()
    for path in (path for path in mod.content.files if path.lower().endswith(".po")):
        errors, warnings = list[str](), list[str]()
        if why := _why_unread(mod, path, files.get(path)):
            warnings.append(why)
        else:
            warnings += _unknown_names(files[path], targets)
            try:
                translation = Translation.read(files[path])
                errors += translation.mistakes[:_MISTAKES_SHOWN]
                warnings += translation.doubts[:_MISTAKES_SHOWN]
            except InvalidInput as error:
                errors.append(str(error))
        yield from (Finding("error", "translation", (mod.id,), one) for one in errors)
        yield from (Finding("warning", "translation", (mod.id,), one) for one in warnings)
    with closing(Decoder()) as decoder:
        for font in glyphs.fonts_of(mod):
            try:
                decoder.glyphs(font, mod.content.files, "A")
            except InvalidInput as error:
                yield Finding("error", "art", (mod.id,), complaint(mod.id, font, error))


def _why_unread(mod: Mod, path: str, file: TranslationFile | None) -> str | None:
    if not file:
        return (
            f"{path} is never read.\nFix: name it like locale/pt_BR/{mod.id}.po, "
            "with a language's code and the id of the mod that it translates. "
            "Keep one file for each such pair."
        )
    if file.applies:
        return None
    fix = f"name it {mod.id}.po, or move it to a mod with" if mod.entry else "in mod.toml, put"
    return (
        f"{path} is never read, as only a local mod translates anything but itself.\n"
        f'Fix: {fix} scope = "local".'
    )


def _unknown_names(file: TranslationFile, targets: set[str]) -> Iterator[str]:
    if not tags.is_known(file.language):
        yield (
            f"{file.path} is in a folder that names no known language.\n"
            "Fix: use the language's ISO 639 code and not its country's, such as ja for Japanese."
        )
    if file.target not in targets:
        yield (
            f"{file.path} translates {file.target}, but no such mod is at hand. If that is its id, "
            f"install it or name its folder too. {suggestion(file.target, targets)}"
        ).rstrip()

"""Checks a mod's translations and fonts."""

from collections.abc import Iterator
from contextlib import closing

from landwright.art import glyphs
from landwright.art.decoder import Decoder, complaint
from landwright.base.errors import InvalidInput
from landwright.lab.findings import Finding
from landwright.language.translation import Translation, files_of
from landwright.mods.content.mod import Mod

_MISTAKES_SHOWN = 10


def findings(mod: Mod) -> Iterator[Finding]:
    files = {file.path: file for file in files_of(mod)}
    for path in (path for path in mod.content.files if path.lower().endswith(".po")):
        if path not in files:
            message = (
                f"{path} is never read.\nFix: name it like locale/pt_BR/{mod.id}.po, "
                "with a language's code and the id of the mod that it translates. "
                "Keep one file for each such pair."
            )
            yield Finding("warning", "translation", (mod.id,), message)
        elif not files[path].applies:
            message = (
                f"{path} is never read, as only a local mod translates anything but itself.\n"
                f'Fix: name it {mod.id}.po, or move it to a mod with scope = "local".'
            )
            yield Finding("warning", "translation", (mod.id,), message)
        else:
            try:
                mistakes = Translation.read(files[path]).mistakes
            except InvalidInput as error:
                mistakes = (str(error),)
            for message in mistakes[:_MISTAKES_SHOWN]:
                yield Finding("error", "translation", (mod.id,), message)
    with closing(Decoder()) as decoder:
        for font in glyphs.fonts_of(mod):
            try:
                decoder.glyphs(font, mod.content.files, "A")
            except InvalidInput as error:
                yield Finding("error", "art", (mod.id,), complaint(mod.id, font, error))

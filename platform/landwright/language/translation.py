"""A translation: one .po file of a mod, at `locale/<language>/<target>.po`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from landwright.base.errors import InvalidInput
from landwright.base.text import shortened
from landwright.language import tags
from landwright.mods.content.mod import Mod
from landwright_sdk.interface.phrases import filled, slots

WINDOW = "landwright"
"""The target of the window's own text. Any other target is the id of a mod."""

MAX_CHARACTERS = 4000
MAX_LANGUAGE_BYTES = 2**21
"""Of one mod's files for a language and its variants, all of which the window may have to read."""

_PATH = re.compile(r"locale/([^/]+)/(?:LC_MESSAGES/)?([^/]+)\.po")


class TranslationFile(NamedTuple):
    mod: Mod
    path: str
    language: str
    target: str
    fits: bool = True
    """Whether it is within its mod's bytes for the language."""

    @property
    def applies(self) -> bool:
        """Only a local mod translates anything but itself."""
        return self.mod.manifest.local or self.target == self.mod.id


def language_of(path: str) -> str | None:
    """The language that the end of a file's path gives it."""
    found = re.search(rf"(?:^|/){_PATH.pattern}$", path)
    return tags.normalised(found[1]) if found else None


def files_of(mod: Mod) -> Iterator[TranslationFile]:
    """One for each language and target: that with the shortest path. The smallest come first."""
    files: dict[tuple[str, str], TranslationFile] = {}
    for path in sorted(mod.content.files, key=lambda path: (len(path), path)):
        if (found := _PATH.fullmatch(path)) and (language := tags.normalised(found[1])):
            files.setdefault((language, found[2]), TranslationFile(mod, path, language, found[2]))
    sizes, spent = mod.content.sizes, Counter[str]()
    for file in sorted(files.values(), key=lambda file: sizes[file.path]):
        widest = tags.with_fallbacks(file.language)[-1]
        spent[widest] += sizes[file.path] if file.applies else 0
        yield file._replace(fits=spent[widest] <= MAX_LANGUAGE_BYTES)


@dataclass(frozen=True)
class Translation:
    singulars: Mapping[str, str]
    plurals: Mapping[str, tuple[str, ...]]
    """Both are by the source's first form."""
    rule: Callable[[int], int]
    mistakes: tuple[str, ...]
    """Why some entries were left out."""
    doubts: tuple[str, ...]
    """What is probably wrong with some that are used."""

    @classmethod
    def read(cls, file: TranslationFile) -> "Translation":
        from landwright.language import po_file

        name, files = file.mod.path_of(file.path), file.mod.content.files
        po_file.check_size(files.sizes[file.path], name)
        if not file.fits:
            raise InvalidInput(
                f"{name} takes the mod's translations into this language over "
                f"{MAX_LANGUAGE_BYTES:,} bytes. Move some of them to another mod."
            )
        messages = po_file.parse(files[file.path], name, file.language)
        singulars, plurals, mistakes, doubts = {}, {}, [], []
        for entry in messages:
            sources, forms = _forms(entry.id), _forms(entry.string or "")
            if not sources[0] or entry.fuzzy or entry.context:
                continue
            if mistake := _mistake(sources, forms):
                mistakes.append(f"{name}: line {entry.lineno}: {mistake}")
                continue
            if doubt := _doubt(sources, forms):
                doubts.append(f"{name}: line {entry.lineno}: {doubt}")
            if entry.pluralizable:
                plurals[key_of(sources[0])] = forms
            else:
                singulars[key_of(sources[0])] = forms[0]
        rule = po_file.plural_rule(messages)
        return cls(singulars, plurals, rule, tuple(mistakes), tuple(doubts))

    def form(self, message: str, n: int | None) -> str:
        """`n` is given for a message with a plural. The result is empty if there is none."""
        message = key_of(message)
        if n is None and message in self.singulars:
            return self.singulars[message]
        forms = self.plurals.get(message, ())
        try:
            index = self.rule(1 if n is None else abs(n))
        except ArithmeticError:
            return ""
        return forms[index] if 0 <= index < len(forms) else ""


def key_of(message: str) -> str:
    """White space does not count, as a message or a label is put on one line before it is shown."""
    return " ".join(message.split())


def has_words(message: str, plural: str | None) -> bool:
    """Whether it has a letter outside its slots. Any other message only arranges its values."""
    return any(map(str.isalpha, _without_slots(f"{message} {plural or ''}")))


def _without_slots(form: str) -> str:
    return filled(form, dict.fromkeys(slots(form), ""))


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _mistake(sources: tuple[str, ...], forms: tuple[str, ...]) -> str | None:
    if max(map(len, forms)) > MAX_CHARACTERS:
        return f"the translation has over {MAX_CHARACTERS:,} characters. Shorten it."
    known = slots(" ".join(sources)) | ({"n"} if len(sources) > 1 else set())
    if unknown := slots(" ".join(forms)) - known:
        return (
            f"the translation has {{{shortened(min(unknown), 40)}}}, which "
            f"{shortened(sources[0], 60)!r} lacks. Leave the names in braces as they are."
        )
    return None


def _doubt(sources: tuple[str, ...], forms: tuple[str, ...]) -> str | None:
    if not any(forms):
        return None
    if not all(forms):
        return f"msgstr[{forms.index('')}] is empty, so some numbers are not translated. Fill it."
    if max(map(_loose_braces, forms)) > max(map(_loose_braces, sources)):
        return "the translation has a brace that is part of no slot. Write a slot as {name}."
    if lost := slots(" ".join(sources)) - slots(" ".join(forms)):
        return (
            f"the translation lacks {{{shortened(min(lost), 40)}}}, so that value is never shown."
        )
    return None


def _loose_braces(form: str) -> int:
    rest = _without_slots(form)
    return rest.count("{") + rest.count("}")

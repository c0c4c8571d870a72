"""Putting the window's text, and mods', into one language."""

from collections.abc import Callable, Sequence

from landwright.base.errors import InvalidInput
from landwright.language import tags
from landwright.language.translation import (
    MAX_CHARACTERS,
    WINDOW,
    Translation,
    TranslationFile,
    files_of,
    has_words,
)
from landwright.language.wording import ModText, Number
from landwright.mods.content.load_order import with_requirements
from landwright.mods.content.mod import Mod
from landwright.mods.index.client import is_shipped
from landwright_sdk import Phrase
from landwright_sdk.interface.phrases import filled


class Translator:
    """A file is read when it is first needed. `complain` hears once of each that is broken."""

    def __init__(self, complain: Callable[[str], object] = lambda problem: None) -> None:
        self.language = tags.ENGLISH
        self._local: Sequence[Mod] = ()
        self._world: dict[str, Mod] = {}
        self.revision = 0
        """It rises whenever some text may have a new translation."""
        self._complain, self._stamp = complain, object()
        self._read: dict[tuple[str, str, bool], Translation | None] = {}
        self._related: dict[str, list[Mod | str]] = {}
        self._chosen: dict[tuple[str, str | None], list[Translation]] = {}

    @property
    def mods(self) -> list[Mod]:
        """The local mods, and then the world's."""
        return [*self._local, *self._world.values()]

    def use(self, language: str, local: Sequence[Mod], world: Sequence[Mod] = ()) -> None:
        """Set the language, the player's local mods, and the mods of the open world."""
        stamp = language, [mod.hash for mod in local], [mod.hash for mod in world]
        if stamp != self._stamp:
            self.language, self._local = language, local
            self._world = {mod.id: mod for mod in world if mod.id != WINDOW}
            self._stamp, self._chosen, self._related = stamp, {}, {}
            self.revision += 1

    def shipped_only(self) -> "Translator":
        """One that heeds only the local mods whose exact bytes came with Landwright."""
        translating = (mod for mod in self._local if any(files_of(mod)))
        translator = Translator()
        translator.use(self.language, list(filter(is_shipped, translating)))
        return translator

    def shown(self, text: str) -> str:
        """A Phrase of the window's or a ModText, as a plain string. Other text stays as it is."""
        return self._shown(text, WINDOW)

    def of_mod(self, mod: Mod | str, text: str) -> str:
        """A mod's string or Phrase, as a plain string. An id names a local or a world's mod."""
        if isinstance(text, Phrase | ModText | Number):
            return self._shown(text, mod)
        return self._form(mod, text) or text

    def _shown(self, text: str, owner: Mod | str) -> str:
        if isinstance(text, ModText):
            return self.of_mod(text.mod, text.text)
        if isinstance(text, Number):
            return text.translate(tags.separators(self.language))
        if not isinstance(text, Phrase):
            return text
        n = None if text.plural is None else int(text.values["n"])
        source = text.message if text.plural is None or n == 1 else text.plural
        form = self._form(owner, text.message, text.plural, n) or source
        values = dict(text.values)
        count = f"{values['n']:,}" if isinstance(values.get("n"), int) else None
        for name, value in text.values.items():
            if isinstance(value, str):
                is_count = type(value) is str and value == count
                values[name] = self._shown(Number(value) if is_count else value, owner)
        return filled(form, values, max(MAX_CHARACTERS, 2 * len(text)))

    def _form(
        self, owner: Mod | str, message: str, plural: str | None = None, n: int | None = None
    ) -> str:
        found = (one for mod in self._authors(owner) for one in self._translations(mod))
        form = next(filter(None, (one.form(message, n) for one in found)), "")
        return _spaced_like(message, form) if form and has_words(message, plural) else ""

    def _authors(self, owner: Mod | str) -> list[Mod | str]:
        """A deed also says whatever the verbs and services that it calls say, and a library's
        panel shows what its dependants gave it."""
        if not isinstance(owner, str) or owner not in self._world:
            return [owner]
        if owner not in self._related:
            needed = with_requirements([self._world[owner]], self._world)
            optional = self._world[owner].manifest.optional
            users = (mod.id for mod in self._world.values() if mod.depends_on(owner))
            self._related[owner] = list(dict.fromkeys([owner, *needed, *optional, *users]))
        return self._related[owner]

    def _translations(self, owner: Mod | str) -> list[Translation]:
        """The best first: by how near the language is, and then local mods' before its own."""
        target = owner if isinstance(owner, str) else owner.id
        own = self._world.get(owner) if isinstance(owner, str) else owner
        if (key := (target, own.hash if own else None)) not in self._chosen:
            others = [mod for mod in reversed(self._local) if mod.id != target]
            itself = [own] if own else [mod for mod in self._local if mod.id == target]
            files = [f for mod in (*others, *itself) for f in files_of(mod) if f.target == target]
            languages = tags.with_fallbacks(self.language)
            found = (self._opened(f) for tag in languages for f in files if f.language == tag)
            self._chosen[key] = list(filter(None, found))
        return self._chosen[key]

    def _opened(self, file: TranslationFile) -> Translation | None:
        key = file.path, file.mod.content.file_hashes[file.path], file.fits
        if key not in self._read:
            try:
                self._read[key] = Translation.read(file)
            except InvalidInput as error:
                self._read[key] = None
                self._complain(
                    Phrase(
                        "A translation in the mod {mod} cannot be used. {why}",
                        mod=file.mod.id,
                        why=str(error),
                    )
                )
        return self._read[key]


def _spaced_like(source: str, form: str) -> str:
    """An entry matches whatever the white space, so it cannot know of that around its source."""
    before, after = source.removesuffix(source.lstrip()), source.removeprefix(source.rstrip())
    form = before + form.lstrip() if before else form
    return form.rstrip() + after if after else form

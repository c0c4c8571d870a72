"""Writing a .pot file, or bringing a .po file up to date."""

import io
from collections.abc import Iterable
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from landwright.language.extraction import SourceText
from landwright.language.translation import has_words, key_of

_UNFOUND = "Not found in the source. Keep it only if the game still shows it."


class Tally(NamedTuple):
    strings: int
    translated: int
    unfound: int
    """Translations that were kept although their text is not in the source."""


def blank(target: str, version: str, language: str | None) -> Catalog:
    comment = f"# The text of {target}. Leave the names in braces as they are."
    messages = Catalog(language, None, comment, target, version, fuzzy=False)
    messages.msgid_bugs_address = messages.last_translator = messages.language_team = ""
    return messages


def update(messages: Catalog, texts: Iterable[SourceText]) -> Tally:
    """No translation is lost: its text may be one that a mod puts together as it runs."""
    old = {key_of(_first(entry)): entry for entry in messages if entry.id and not entry.context}
    for entry in old.values():
        del messages[entry.id]
    fresh: dict[str, Message] = {}
    for text in sorted(texts, key=lambda text: text.plural is None):
        if has_words(text.message, text.plural):
            source = text.message if text.plural is None else (text.message, text.plural)
            entry = fresh.setdefault(key_of(text.message), Message(source))
            if text.path and (text.path, text.line) not in entry.locations:
                entry.locations.append((text.path, text.line))  # type: ignore[arg-type]
    for key, entry in sorted(fresh.items(), key=lambda item: _place(item[1])):
        if earlier := old.pop(key, None):
            _carry_over(earlier, entry)
        messages[entry.id] = entry
    unfound = [entry for entry in old.values() if _is_started(entry)]
    for entry in unfound:
        entry.locations, entry.auto_comments = [], [_UNFOUND]
        messages[entry.id] = entry
    translated = sum(_is_started(entry) and not entry.fuzzy for entry in fresh.values())
    return Tally(len(fresh), translated, len(unfound))


def encoded(messages: Catalog) -> bytes:
    for entry in messages:
        entry.flags.discard("python-format")  # Babel takes "50% of" for a slot
    write_po(stream := io.BytesIO(), messages, width=100)
    return stream.getvalue().rstrip() + b"\n"


def _carry_over(earlier: Message, entry: Message) -> None:
    entry.user_comments, entry.flags = earlier.user_comments, entry.flags | earlier.flags
    if earlier.pluralizable == entry.pluralizable:
        entry.string = earlier.string
    elif _is_started(earlier):
        forms = earlier.string if earlier.pluralizable else [earlier.string]
        entry.string = (*forms, "") if entry.pluralizable else next(filter(None, forms))  # type: ignore[arg-type,misc]
        entry.flags.add("fuzzy")


def _first(entry: Message) -> str:
    return entry.id if isinstance(entry.id, str) else entry.id[0]


def _is_started(entry: Message) -> bool:
    return any(entry.string or ())


def _place(entry: Message) -> tuple[str, int]:
    return min(((path, line or 0) for path, line in entry.locations), default=("", 0))

"""Reading a gettext .po file, which may be a stranger's. Importing Babel takes a while."""

import gettext
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.parser import HeaderParser
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser

from landwright.base.errors import InvalidInput
from landwright.base.text import decoded, shortened

MAX_BYTES = 2**20

_MAX_FORMS = 6
_LINE = re.compile(
    r'(#.*)?|(?:(msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)\s*)?("(?:[^"\\]|\\.)*+")'
)


class _Messages(Catalog):
    """Babel's own would merge repeated entries in quadratic time, and trust the header."""

    _has_rule = False

    def __setitem__(self, id: Any, message: Message) -> None:
        if id:
            if self.get(id, message.context):
                raise ValueError(f"line {message.lineno} repeats an earlier msgid. Remove one")
            if message.pluralizable and not self._has_rule and (forms := message.string):
                # The writer may not have known of every form, such as the one for French millions.
                last = next(filter(None, reversed(forms)), "")
                message.string = tuple(form or last for form in forms)
            super().__setitem__(id, message)
            return
        self.fuzzy = message.fuzzy
        self.header_comment = "\n".join(f"# {line}".rstrip() for line in message.user_comments)
        for name, value in dict(HeaderParser().parsestr(str(message.string)).items()).items():
            # Nothing depends on an odd date, or on the plural rule that a template leaves blank.
            if name.lower() != "content-type" and "INTEGER" not in value and len(value) < 1100:
                with suppress(ValueError):
                    self.mime_headers = [(name, value)]
                    self._has_rule |= name.lower() == "plural-forms"
        if not 1 <= self.num_plurals <= _MAX_FORMS:
            raise ValueError(f"Plural-Forms must have an nplurals from 1 to {_MAX_FORMS}")


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise InvalidInput(
            f"{name} has {size:,} bytes, and a translation may have {MAX_BYTES:,}. "
            "Remove its obsolete entries and comments."
        )


def parse(data: bytes, name: str, language: str | None) -> Catalog:
    """`language` gives the plural rule, if the file's header has none."""
    check_size(len(data), name)
    messages = _Messages(locale=language)
    try:
        PoFileParser(messages, abort_invalid=True).parse(_lines(decoded(data)))
        plural_rule(messages)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InvalidInput(f"{name}: line {line} is not UTF-8 text. Save it as UTF-8.") from None
    except PoFileError as error:
        what = shortened(str(error).removesuffix(f" on {error.lineno}"), 120)
        raise InvalidInput(f"{name}: line {error.lineno + 1}: {what}. Correct it.") from None
    except ValueError as error:
        raise InvalidInput(f"{name}: {error}.") from None
    except (LookupError, TypeError, AttributeError):
        raise InvalidInput(
            f"{name}: its entries are out of order. Each needs a msgid and then a msgstr."
        ) from None
    return messages


def plural_rule(messages: Catalog) -> Callable[[int], int]:
    """Which form a number takes. `c2py` bounds the rule's length, and allows no loop or power."""
    try:
        rule = gettext.c2py(messages.plural_expr)
        if not all(0 <= rule(n) < messages.num_plurals for n in range(200)):
            raise ValueError("it chooses a form beyond nplurals")
    except (ValueError, SyntaxError, ArithmeticError) as error:
        why = shortened(str(error), 80)
        raise ValueError(f"Plural-Forms cannot be used: {why}. Correct it, or remove it") from None
    return rule


def _lines(text: str) -> Iterator[str]:
    """Babel takes a line's first and last characters for quotes, whatever they are."""
    for number, line in enumerate(text.split("\n"), 1):
        if not (found := _LINE.fullmatch(line.strip())):
            raise ValueError(
                f'line {number} is not like msgstr "text". Put the text in straight quotes, and '
                'write \\" for a quote inside it'
            )
        yield f"{found[2]} {found[3]}" if found[2] else line

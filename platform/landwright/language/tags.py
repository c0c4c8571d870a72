"""The names of languages, such as `pt_BR`, and which one the system is set to."""

import ctypes
import functools
import locale
import os
import re
import sys

ENGLISH = "en"

_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?:[.@].*)?", re.I)


def normalised(tag: str) -> str | None:
    """`pt_BR` for `pt-br` or `pt_BR.UTF-8`. None for what names no language, such as `C`."""
    if not (found := _TAG.fullmatch(tag)):
        return None
    language, script, territory = found.groups("")
    return "_".join(filter(None, (language.lower(), script.title(), territory.upper())))


def with_fallbacks(tag: str) -> list[str]:
    """A normalised tag, and then the wider ones that stand in for it."""
    language, *rest = tag.split("_")
    return list(dict.fromkeys([tag, *(f"{language}_{part}" for part in reversed(rest)), language]))


def own_name(tag: str) -> str:
    """What its speakers call a language. Importing Babel takes a while."""
    import babel

    try:
        return babel.Locale.parse(normalised(tag)).get_display_name() or tag
    except (babel.UnknownLocaleError, ValueError, TypeError):
        return tag


def is_known(tag: str) -> bool:
    from babel import localedata

    return localedata.exists(with_fallbacks(tag)[-1])


@functools.cache
def separators(tag: str) -> dict[int, str]:
    """A table for `str.translate`, from a number's separators in English to the language's."""
    if tag.partition("_")[0] == ENGLISH or not is_known(tag):
        return {}
    from babel import localedata, numbers

    nearest = next(filter(localedata.exists, with_fallbacks(tag)))
    # The window's font has no narrow space.
    group = numbers.get_group_symbol(nearest).replace("\u202f", "\u00a0")
    return {ord(","): group, ord("."): numbers.get_decimal_symbol(nearest)}


def of_system() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, names), "")
    if sys.platform == "win32" and not chosen:
        chosen = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return normalised(chosen.partition(":")[0]) or ENGLISH

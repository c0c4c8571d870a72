"""The language and the fonts of everything that is painted."""

from landwright.language.translator import Translator

_translator = Translator()


def use(translator: Translator) -> None:
    """A process has one window, and text is measured in many places that know nothing of it."""
    global _translator
    _translator = translator


def revision() -> object:
    """It changes when text that is already painted may now look different."""
    return _translator.revision


def shown(text: str) -> str:
    return _translator.shown(text)

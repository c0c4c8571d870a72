"""Translating text when it is shown, with the gettext files that mods hold."""

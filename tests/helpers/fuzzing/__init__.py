"""Targets for every reader of strangers' bytes. pytest draws a few seeded cases, atheris many."""

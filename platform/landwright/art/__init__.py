"""Mods' art, as checked arrays. Each file is a stranger's, so a confined worker decodes it."""

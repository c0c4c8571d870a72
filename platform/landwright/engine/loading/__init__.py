"""Importing mods, and checking and indexing their contributions."""

"""Mods as files: reading, hashing, storing and choosing them. Nothing here runs their code."""

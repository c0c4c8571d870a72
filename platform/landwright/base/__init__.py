"""Plumbing that knows nothing of the game: errors, text, JSON, documents and files."""

"""The world's state, its hash, and changes to it."""

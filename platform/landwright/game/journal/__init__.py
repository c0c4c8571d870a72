"""A running game's inputs, on disk as they happen, so that a crash loses none of it."""

"""A running game, with no window."""

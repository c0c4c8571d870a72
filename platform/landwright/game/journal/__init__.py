"""The journal: a running game's inputs, written as they happen, so that a crash loses nothing."""

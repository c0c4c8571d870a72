"""Writing a save for other programs."""

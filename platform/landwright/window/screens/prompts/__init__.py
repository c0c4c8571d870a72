"""Questions to the player: on opening or leaving a world, and for a name or a file."""

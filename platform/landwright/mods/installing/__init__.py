"""Planning and making changes to the mods that a player has."""

"""Running contributions on a world, each in a transaction."""

"""How a world looks, as plain arrays. Floats are safe here: nothing drawn enters a hash."""

"""`compat`: which mods break each other, found by running them."""

"""Playing saved worlds on other mods than their own, to see what would come of them."""

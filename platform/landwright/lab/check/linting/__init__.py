"""What `mod check` finds by reading a mod's source, without running it."""

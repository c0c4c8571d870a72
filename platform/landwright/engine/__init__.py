"""The simulation: loading mods, and turning input snapshots into deeds."""

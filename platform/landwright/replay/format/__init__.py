"""The parts of a replay file, and their limits."""

"""Choosing versions that fit together, and saying why there are none."""

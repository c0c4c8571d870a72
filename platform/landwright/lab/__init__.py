"""Measuring mods by running them."""

"""Tools that test mods by running them: `mod check`, `compat`, `bisect` and `probe`."""

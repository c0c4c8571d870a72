"""The release check: Landwright on Windows under Wine, and on ARM under qemu."""

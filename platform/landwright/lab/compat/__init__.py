"""`compat`: runs mods to find which of them break each other. Start at pipeline.py."""

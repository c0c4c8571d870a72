"""The models, sounds and icons of the bundled mods, made from code by `python -m artwork`."""

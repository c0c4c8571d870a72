"""The game's window: the only place that imports ursina or panda3d."""

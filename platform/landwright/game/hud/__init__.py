"""What mods show the player beside the world: readouts, panels and overlays."""

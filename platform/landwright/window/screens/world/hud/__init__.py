"""What mods show over the world: panels, readouts, labels, the selection and messages."""

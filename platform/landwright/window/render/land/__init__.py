"""The land in the scene, chunk by chunk, with what lies and grows on it."""

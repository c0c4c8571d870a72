"""The panels and controls that are drawn over the land."""

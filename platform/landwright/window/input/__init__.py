"""Turns the mouse and keyboard into the player's strokes and wishes."""

"""From the mouse and keyboard to the player's strokes and wishes."""

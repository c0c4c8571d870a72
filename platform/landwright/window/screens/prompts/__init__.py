"""The dialogs that come up when the player opens or leaves a world."""

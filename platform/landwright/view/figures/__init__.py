"""What stands or walks on the land: its figure, its motion, and how much of it is drawn."""

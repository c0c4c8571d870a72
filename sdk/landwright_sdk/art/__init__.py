"""What the window shows and plays. None of it can change a world."""

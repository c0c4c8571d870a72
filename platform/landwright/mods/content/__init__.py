"""What one mod is: its files, their hash and its manifest."""

"""What a mod shows the player in words and widgets."""

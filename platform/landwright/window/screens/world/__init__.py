"""The screens that show a world, and their panels."""

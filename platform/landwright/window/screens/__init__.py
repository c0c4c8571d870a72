"""The pages that cover the window: one at a time, with the game paused behind it."""

"""What fills the window: a world being played or watched, with pages and dialogs over it."""

"""Saved games: opening, listing, playing back, sharing and drawing them."""

"""Saved games: their format, safe writing, and the player's library of them."""

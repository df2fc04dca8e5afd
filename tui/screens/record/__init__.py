"""The screen of a player's record."""

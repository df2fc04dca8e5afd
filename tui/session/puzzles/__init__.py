"""Puzzles at a keyboard: a player's collection, one puzzle being solved, and the words for both."""

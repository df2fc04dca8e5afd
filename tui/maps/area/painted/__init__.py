"""Draws an area map from its painted grid, where it has no finer picture or the screen is too small for it."""

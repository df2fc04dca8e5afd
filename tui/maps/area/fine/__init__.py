"""Draws an area map from its finer picture, where the screen has room."""

"""Draws the game screen: the map, with its panels around it."""

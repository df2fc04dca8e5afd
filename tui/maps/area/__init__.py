"""Draws an area map and what stands on it."""

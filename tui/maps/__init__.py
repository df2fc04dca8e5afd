"""Draws a map and what stands on it."""

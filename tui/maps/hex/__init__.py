"""Draws a hex map and what stands on it."""

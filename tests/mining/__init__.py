"""Finds the puzzles that come with Maproom."""

"""Draws the finer pictures of the area maps, from Natural Earth's coordinates and the plans in `plans/`."""

"""Drawing with character cells: the grid, the palette, typesetting, and what is sent to the terminal."""

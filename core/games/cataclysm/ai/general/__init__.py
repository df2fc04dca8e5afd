"""How the colonel and the marshal choose each move. Values are in points of score."""

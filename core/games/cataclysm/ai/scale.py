"""The scale of the cadet's values. Finishing a step is worth 0, and one step of a unit about 1."""

NEVER = -9.0
"""The value of a move that is made only if nothing else is legal."""

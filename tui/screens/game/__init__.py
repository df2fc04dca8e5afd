"""The game screen, and the screens that open over it."""

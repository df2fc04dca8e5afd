"""Looking back over a game, and playing on from any point of it."""

"""Looking back over a game: the replay, the analysis and the battle report."""

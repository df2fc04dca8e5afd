"""What every game is built on: the game contract, matches, moves, dice and scenarios."""

"""The parts of computer players that know no game: budgets, search, advice and value networks."""

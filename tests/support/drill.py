"""What the games' made-up positions share: playing moves on one, and asking what it offers."""


class Drill:
    """It needs a `game`, a position `now`, and a list for `events`."""

    def play(self, moves):
        """With commas between. Bare numbers are dice."""
        for part in moves.split(", "):
            for move in [f"roll {die}" for die in part.split()] if part[0].isdigit() else [part]:
                self.make(move)
        return self

    def make(self, move):
        assert move in self.moves, f"{move} is not among {self.moves} at {self.step}"
        self.now = self.game.apply(self.now, move, self.events.append)
        assert not list(self.game.faults(self.now))

    def offers(self, start):
        return {move.split()[-1] for move in self.moves if move.startswith(f"{start} ")}

    @property
    def moves(self):
        return self.game.moves(self.now)

    @property
    def step(self):
        return self.now.agenda[0].name

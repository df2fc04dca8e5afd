"""Builds a move one word at a time, by narrowing the legal moves."""

from collections.abc import Container, Sequence

from maproom.core.game import Move

FINISH = "done"
"""The move that ends a step in every game. It has a key of its own, so it is not among the options."""


class Picker:
    def __init__(self, moves: Sequence[Move], on_map: Container[str], *, no_default: bool = False) -> None:
        """With `no_default` the cursor starts nowhere, as it must for a real die."""
        self._on_map = on_map
        self.can_finish = FINISH in moves
        self._moves = [move.split() for move in moves if move != FINISH]
        self._picks: list[int] = []  # where in `chosen` the player's own choices are
        self.chosen: list[str] = []
        self.options: list[str] = []
        self.cursor = ""
        self._narrow()
        if no_default:
            self.cursor = ""

    @property
    def move(self) -> Move | None:
        """The move that choosing the cursor would complete."""
        words = [*self.chosen, self.cursor]
        return " ".join(words) if words in self._moves else None

    def moves_via(self, option: str) -> list[list[str]]:
        start = [*self.chosen, option]
        return [words for words in self._moves if words[: len(start)] == start]

    def step(self, by: int) -> None:
        place = self.options.index(self.cursor) + by if self.cursor else min(by, 0)
        self.cursor = self.options[place % len(self.options)]

    def choose(self) -> Move | None:
        """Takes the word under the cursor, and returns the move once it is whole."""
        if move := self.move:
            return move
        self._picks.append(len(self.chosen))
        self.chosen.append(self.cursor)
        self._narrow()
        return None

    @property
    def can_go_back(self) -> bool:
        return bool(self._picks)

    def back(self) -> None:
        if self._picks:
            place = self._picks.pop()
            word = self.chosen[place]
            del self.chosen[place:]
            self._narrow()
            self.cursor = word

    def point_at(self, move: Move) -> None:
        """Leaves this move one choice from being made."""
        while self._picks:
            self.back()
        words = move.split()
        self.cursor = words[len(self.chosen)]
        while self.move is None:
            self.choose()
            self.cursor = words[len(self.chosen)]

    def _narrow(self) -> None:
        """Skips a word with no alternative; but not the last, nor a piece, so that the keys keep their rhythm."""
        while True:
            depth = len(self.chosen)
            following = (words[depth] for words in self._moves if words[:depth] == self.chosen)
            self.options = list(dict.fromkeys(following))
            self.cursor = self.options[0]
            if len(self.options) > 1 or self.move or self.cursor in self._on_map:
                return
            self.chosen.append(self.cursor)

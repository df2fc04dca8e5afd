"""Builds a move one word at a time, by narrowing the legal moves.

The player picks what a move acts on first, and its verb afterwards, only if there is a choice of verb.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from maproom.core.engine.game import FINISH, Move


class _Route(NamedTuple):
    words: list[str]
    order: Sequence[int]
    """The places of the words to ask for, in turn."""


class Picker:
    def __init__(self, moves: Sequence[Move], on_map: Container[str], *, no_default: bool = False) -> None:
        """With `no_default` the cursor starts nowhere, as it must for a real die."""
        self._on_map = on_map
        self.can_finish = FINISH in moves  # it has a key of its own, so it is not among the options
        self._routes = _routes([move.split() for move in moves if move != FINISH])
        self._picks: list[int] = []  # where in `taken` the player's own choices are
        self.taken: list[str] = []
        """The words settled so far, in the order of asking."""
        self.options: list[str] = []
        self.cursor = ""
        self._narrow()
        if no_default:
            self.cursor = ""

    @property
    def chosen(self) -> list[str]:
        """The first words of the move, as far as they are settled."""
        if len(self.verbs) > 1:
            return []
        words, order = self._ahead[self.options[0]][0]
        return words[: order[len(self.taken)]]

    @property
    def asks_verb(self) -> bool:
        return len(self.taken) == 1 and len(self.verbs) > 1

    @property
    def move(self) -> Move | None:
        """The move that choosing the cursor would complete."""
        whole = (words for words, order in self._ahead.get(self.cursor, ()) if len(order) == len(self.taken) + 1)
        return " ".join(next(whole, ())) or None

    @property
    def mapped(self) -> list[str]:
        return [word for word in self.options if word in self._on_map]

    @property
    def listed(self) -> list[str]:
        """The options that can't be pointed at on the map."""
        return [word for word in self.options if word not in self._on_map]

    def moves_via(self, option: str) -> list[list[str]]:
        return [route.words for route in self._ahead.get(option, ())]

    def beginnings(self, option: str) -> list[tuple[str, ...]]:
        """The first words of the moves that an option leads to, up to itself: one for each verb."""
        return list(dict.fromkeys(tuple(words[: order[len(self.taken)] + 1]) for words, order in self._ahead[option]))

    def step(self, by: int, among: Sequence[str] = ()) -> None:
        among = among or self.options
        place = among.index(self.cursor) + by if self.cursor else min(by, 0)
        self.cursor = among[place % len(among)]

    def choose(self) -> Move | None:
        """Takes the word under the cursor, and returns the move once it is whole."""
        if move := self.move:
            return move
        self._picks.append(len(self.taken))
        self.taken.append(self.cursor)
        self._narrow()
        return None

    @property
    def can_go_back(self) -> bool:
        return bool(self._picks)

    def back(self) -> None:
        if self._picks:
            place = self._picks.pop()
            word = self.taken[place]
            del self.taken[place:]
            self._narrow()
            self.cursor = word

    def point_at(self, move: Move) -> None:
        """Leaves this move one choice from being made."""
        while self._picks:
            self.back()
        wanted = move.split()
        words, order = next(route for route in self._routes if route.words == wanted)
        self.cursor = words[order[len(self.taken)]]
        while self.move is None:
            self.choose()
            self.cursor = words[order[len(self.taken)]]

    def _narrow(self) -> None:
        """Skips a word with no alternative; but not the last, nor a piece, so that the keys keep their rhythm."""
        routes = self._routes
        for depth, word in enumerate(self.taken):
            routes = [route for route in routes if route.words[route.order[depth]] == word]
        while True:
            self._ahead: dict[str, list[_Route]] = {}
            for route in routes:
                self._ahead.setdefault(route.words[route.order[len(self.taken)]], []).append(route)
            self.options, self.verbs = list(self._ahead), {route.words[0] for route in routes}
            self.cursor = self.options[0]
            if len(self.options) > 1 or self.move or self.cursor in self._on_map:
                return
            self.taken.append(self.cursor)


def _routes(moves: Sequence[list[str]]) -> list[_Route]:
    """A verb that stands alone is offered among the second words of the others."""
    verbs = defaultdict(set)
    for words in moves:
        verbs[words[:2][-1]].add(words[0])
    routes = []
    for words in moves:
        first = min(1, len(words) - 1)
        routes.append(_Route(words, (first, *[0] * (len(verbs[words[first]]) > 1), *range(2, len(words)))))
    return routes

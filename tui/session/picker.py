"""Builds a move one word at a time, by narrowing the legal moves.

The player picks what a move acts on first, and its verb afterwards, only if there is a choice of verb.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from maproom.core.engine.game import FINISH, Move


class _Route(NamedTuple):
    """A legal move, and the order in which its words are asked for."""

    words: list[str]
    order: Sequence[int]
    """Indexes into `words`."""

    def word_asked(self, depth: int) -> str:
        """The word that is asked for once that many have been taken."""
        return self.words[self.order[depth]]


class Picker:
    def __init__(self, moves: Sequence[Move], on_map: Container[str], *, no_default: bool = False) -> None:
        """`on_map` has the words that can be pointed at. With `no_default`, the cursor starts nowhere."""
        self._on_map = on_map
        self.can_finish = FINISH in moves  # it has a key of its own, so it is not among the options
        self._routes = _routes([move.split() for move in moves if move != FINISH])
        self._routes_by_option: dict[str, list[_Route]] = {}
        self._own_picks: list[int] = []  # where in `taken` the player's own choices are
        self.taken: list[str] = []
        """The words settled so far, in the order of asking."""
        self.options: list[str] = []
        """The words that can come next."""
        self.verbs: set[str] = set()
        """Those of the moves that are still possible."""
        self._cursor = ""
        self.is_aimed = False
        """Whether the cursor has been put where it is, and didn't merely start there."""
        self._narrow()
        if no_default:
            self._cursor = ""

    @property
    def cursor(self) -> str:
        return self._cursor

    @cursor.setter
    def cursor(self, option: str) -> None:
        self._cursor = option
        self.is_aimed = True

    def start_on(self, option: str) -> None:
        """Puts the cursor on another default."""
        self._cursor = option
        self.is_aimed = False

    @property
    def chosen(self) -> list[str]:
        """The first words of the move, as far as they are settled."""
        if len(self.verbs) > 1:
            return []
        route = self._routes_by_option[self.options[0]][0]
        return route.words[: route.order[len(self.taken)]]

    @property
    def asks_verb(self) -> bool:
        return len(self.taken) == 1 and len(self.verbs) > 1

    @property
    def move(self) -> Move | None:
        """The move that choosing the cursor would complete."""
        for route in self._routes_by_option.get(self.cursor, ()):
            if len(route.order) == len(self.taken) + 1:
                return " ".join(route.words)
        return None

    @property
    def mapped(self) -> list[str]:
        """The options that can be pointed at on the map."""
        return [word for word in self.options if word in self._on_map]

    @property
    def listed(self) -> list[str]:
        """The other options, which are offered in a list."""
        return [word for word in self.options if word not in self._on_map]

    @property
    def can_go_back(self) -> bool:
        return bool(self._own_picks)

    def moves_via(self, option: str) -> list[list[str]]:
        """The words of each move that an option leads to."""
        return [route.words for route in self._routes_by_option.get(option, ())]

    def beginnings(self, option: str) -> list[tuple[str, ...]]:
        """The first words of the moves that an option leads to, up to itself: one for each verb."""
        depth = len(self.taken)
        starts = (tuple(route.words[: route.order[depth] + 1]) for route in self._routes_by_option[option])
        return list(dict.fromkeys(starts))

    def step(self, by: int, among: Sequence[str] = ()) -> None:
        """Moves the cursor, going round. From nowhere, it goes on to the first option or back to the last."""
        among = among or self.options
        place = among.index(self.cursor) + by if self.cursor else min(by, 0)
        self.cursor = among[place % len(among)]

    def choose(self) -> Move | None:
        """Takes the word under the cursor, and returns the move once it is whole."""
        if self.move:
            return self.move
        self._own_picks.append(len(self.taken))
        self.taken.append(self.cursor)
        self._narrow()
        return None

    def back(self) -> None:
        """Takes back the player's last choice, and leaves the cursor on it."""
        if self._own_picks:
            place = self._own_picks.pop()
            word = self.taken[place]
            del self.taken[place:]
            self._narrow()
            self.cursor = word

    def point_at(self, move: Move) -> None:
        """Leaves this move one choice from being made."""
        while self._own_picks:
            self.back()
        words = move.split()
        route = next(route for route in self._routes if route.words == words)
        self.cursor = route.word_asked(len(self.taken))
        while self.move is None:
            self.choose()
            self.cursor = route.word_asked(len(self.taken))

    def _narrow(self) -> None:
        """Finds the options after `taken`.

        It skips a word with no alternative; but not the last, nor a piece, so that the keys keep their rhythm.
        """
        routes = self._routes
        for depth, word in enumerate(self.taken):
            routes = [route for route in routes if route.word_asked(depth) == word]
        self.verbs = {route.words[0] for route in routes}
        while True:
            self._routes_by_option = {}
            for route in routes:
                self._routes_by_option.setdefault(route.word_asked(len(self.taken)), []).append(route)
            self.options = list(self._routes_by_option)
            self.start_on(self.options[0])
            if len(self.options) > 1 or self.move or self.cursor in self._on_map:
                return
            self.taken.append(self.cursor)


def _routes(moves: Sequence[list[str]]) -> list[_Route]:
    verbs_by_subject = defaultdict(set)
    for words in moves:
        verbs_by_subject[words[_subject_index(words)]].add(words[0])
    routes = []
    for words in moves:
        subject = _subject_index(words)
        order = [subject]
        if len(verbs_by_subject[words[subject]]) > 1:
            order.append(0)
        order += range(2, len(words))
        routes.append(_Route(words, order))
    return routes


def _subject_index(words: Sequence[str]) -> int:
    """The word that is asked for first. A verb that stands alone is offered among the second words of the others."""
    return 1 if len(words) > 1 else 0

"""What the club keeps of a finished game, and how a game and its rematch are scored as a pair."""

from typing import Literal, NamedTuple

from msgspec import Struct

from maproom.core.analysis.recorded_game import DRAW, LOSS, WIN
from maproom.core.club.outcome import Cause
from maproom.core.club.shared_game import Replacement
from maproom.core.engine.game import Side
from maproom.core.engine.match import HUMAN

Unrated = Literal["solo", "empty seat", "reseated", "removed"]
"""Why a game is unrated: it was against the computer, a seat was empty or changed hands, or a player was removed."""

_CONCEDED_RANK = 1000  # above every level of victory, so that resigning never saves a pair


class Seat(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One side of a finished game."""

    side: Side
    people: str
    player: str
    """A computer level, or HUMAN."""
    member: str | None = None
    advantage: float = 0
    """What the side and the options add to its player's rating."""
    points: int | None = None
    """None unless the game was played to its end."""
    is_threshold: bool = False
    """Whether `points` are no score, but the figure that the other side had to beat."""
    has_won: bool = False
    resigned_as: int = 0
    """In a game of three sides, 1 if its member was the first to resign, and so on; 0 if they didn't."""

    @property
    def name(self) -> str:
        """The member, or else the computer level."""
        if self.member:
            return self.member
        return "nobody" if self.player == HUMAN else f"the {self.player}"


class GameResult(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    """The game's id in the club."""
    record_id: str
    """Its id in a player's own record."""
    ended: int
    """In seconds from 1970."""
    game: str
    game_name: str
    scenario_name: str
    options: dict[str, bool | int] = {}
    """Those that differ from the scenario's defaults."""
    seats: tuple[Seat, ...]
    cause: Cause
    level: str = ""
    """How large a win it was, in the game's own words, if it was won on the map and the game has several levels."""
    level_rank: int = 0
    """That level's place among the winner's, from 1 for the least."""
    replaced: tuple[Replacement, ...] = ()
    is_reseated: bool = False
    """Whether a seat changed hands, other than by a resignation."""
    rematch_of: str | None = None

    @property
    def members(self) -> list[str]:
        return [seat.member for seat in self.seats if seat.member]

    @property
    def winners(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.has_won]

    @property
    def winner_names(self) -> list[str]:
        """A seat that won after its member had resigned it was won by the computer."""
        names = [f"the {seat.player}" if seat.resigned_as else seat.name for seat in self.winners]
        return list(dict.fromkeys(names))

    @property
    def unrated(self) -> Unrated | None:
        if self.is_reseated:
            return "reseated"
        if self.cause == "removed":  # or an organiser could win by removing their opponent
            return "removed"
        if any(seat.player == HUMAN and not seat.member for seat in self.seats):
            return "empty seat"
        return "solo" if len(self.members) == 1 else None

    def seat_of(self, member: str) -> Seat:
        """Raises KeyError if they had none."""
        return {seat.member: seat for seat in self.seats}[member]

    def score_against(self, seat: Seat, other: Seat) -> float:
        """WIN, DRAW or LOSS. Among three sides, the others are placed by points, and the first to resign is last."""
        if self._place(seat) == self._place(other):
            return DRAW
        return WIN if self._place(seat) > self._place(other) else LOSS

    def score_of(self, member: str) -> float:
        """WIN, DRAW or LOSS, for the game as a whole. To share the first place in a game with no winner is to draw."""
        seat = self.seat_of(member)
        if seat.resigned_as:
            return LOSS
        if seat.has_won:
            return WIN
        return min(self.score_against(seat, other) for other in self.seats)

    def _place(self, seat: Seat) -> tuple[int, int]:
        """The greater is the better."""
        if seat.resigned_as:
            return (-1, seat.resigned_as)
        if len(self.seats) == 2:
            return (seat.has_won, 0)
        return (seat.has_won, seat.points or 0)


class PairScore(NamedTuple):
    """Who did better over a game and its rematch."""

    winner: str | None
    by: Literal["games", "level", "points"] | None
    """What decided it. None if the pair is drawn."""
    points: int = 0
    """The winner's lead over both games, if that decided it."""


def pair_score(first: GameResult, second: GameResult) -> PairScore | None:
    """Returns None unless both games were rated, and the same two members played them with the sides swapped."""
    if first.unrated or second.unrated or len(first.seats) != 2 or first.members != second.members[::-1]:
        return None
    member, opponent = first.members
    games = (first, second)

    def ahead(lead: float) -> str:
        return member if lead > 0 else opponent

    games_lead = sum(game.score_of(member) - game.score_of(opponent) for game in games)
    if games_lead:
        return PairScore(ahead(games_lead), "games")
    level_lead = sum(_rank_won(game, member) - _rank_won(game, opponent) for game in games)
    if level_lead:
        return PairScore(ahead(level_lead), "level")
    if all(game.cause == "played" for game in games):
        points_lead = sum(_points(game, member) - _points(game, opponent) for game in games)
        if points_lead:
            return PairScore(ahead(points_lead), "points", abs(points_lead))
    return PairScore(None, None)


def _rank_won(game: GameResult, member: str) -> int:
    if not game.seat_of(member).has_won:
        return 0
    return game.level_rank if game.cause == "played" else _CONCEDED_RANK


def _points(game: GameResult, member: str) -> int:
    return game.seat_of(member).points or 0

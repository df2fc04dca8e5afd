"""The club's ladders, its members' pages and its finished games, in cells for a screen and in sentences."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from maproom.core.analysis.recorded_game import DRAW, LOSS, WIN
from maproom.core.analysis.review import Review
from maproom.core.club.game_result import GameResult, PairScore
from maproom.core.club.standing import Standing, Tally
from maproom.core.engine.english import counted
from maproom.core.engine.match import HUMAN
from maproom.core.engine.user_text import printable
from maproom.saves.club.results import Results
from maproom.tui.server.session import result_text
from maproom.tui.server.session.member import ClubUser
from maproom.tui.session.record_text import day_of

LADDER_HEADINGS = ("#", "Member", "Rating", "Won", "Drew", "Lost")
PLACE_HEADINGS = ("Game", "Rating", "Place", "W-D-L")
GAME_HEADINGS = ("Date", "Game", "Players", "Winner", "How")
PROVISIONAL_MARK = "?"
NO_LADDER = "Nobody has a rating yet. Finish a game against another member, and you will both be here."
NO_RATING = "No rating yet: that takes a game against another member."
NO_GAMES = "No game has been finished yet."
PAGE_SIZE = 50


class LadderRow(NamedTuple):
    place: int
    member: str
    standing: Standing

    @property
    def cells(self) -> tuple[str | int, ...]:
        """One for each of LADDER_HEADINGS."""
        return (self.place, self.member, _rating_cell(self.standing), *self.standing.tally)

    @property
    def sentence(self) -> str:
        return f"Place {self.place}, {self.member}: {_standing_text(self.standing)}."


class Ladder(NamedTuple):
    name: str
    """The game's."""
    rows: list[LadderRow]


class Place(NamedTuple):
    """Where a member is on one ladder."""

    ladder: Ladder
    row: LadderRow

    @property
    def cells(self) -> tuple[str, ...]:
        """One for each of PLACE_HEADINGS."""
        standing = self.row.standing
        return (self.ladder.name, _rating_cell(standing), self._place_text, "-".join(map(str, standing.tally)))

    @property
    def sentence(self) -> str:
        return f"{self.ladder.name}: {_standing_text(self.row.standing)}; place {self._place_text}."

    @property
    def _place_text(self) -> str:
        return f"{self.row.place} of {len(self.ladder.rows)}"


class GamesPage(NamedTuple):
    results: list[GameResult]
    """The latest first. `game_cells` and `result_text.description` put one in words."""
    number: int
    """From 1."""
    pages: int


def ladders(user: ClubUser) -> list[Ladder]:
    """Returns one for each game that has been rated, the most played first. Those who have left the club are off it."""
    results = user.club_folder.results
    logins = user.club_logins
    found = []
    for game, name in results.rated_games().items():
        rungs = [rung for rung in results.ladder(game) if rung.member in logins or not logins]
        if rungs:
            found.append(Ladder(printable(name), [LadderRow(place, *rung) for place, rung in enumerate(rungs, 1)]))
    return found


def places_of(user: ClubUser, member: str) -> list[Place]:
    return [Place(ladder, row) for ladder in ladders(user) for row in ladder.rows if row.member == member]


def member_lines(user: ClubUser, member: str) -> list[str]:
    """Returns all that a member's page says above their games, as sentences."""
    ratings = [place.sentence for place in places_of(user, member)] or [NO_RATING]
    return ratings + rivalry_lines(user, member)


def rivalry_lines(user: ClubUser, member: str) -> list[str]:
    """Returns a member's score in pairs, and how the user has done against them."""
    results = user.club_folder.results
    lines = []
    pairs = results.pairs(member)
    if pairs:
        lines.append(f"Pairs: {_tally_text(_pairs_tally(pairs, member))}.")
    if member != user.login:
        lines.append(head_to_head(results, user.login, member))
    return lines


def head_to_head(results: Results, member: str, opponent: str) -> str:
    """Tells a member how they have done against another, in rated games and in pairs."""
    games = [result for result in results.latest(member, opponent) if not result.unrated]
    if not games:
        return f"You and {opponent} have finished no rated game together."
    tally = _tally(game.score_against(game.seat_of(member), game.seat_of(opponent)) for game in games)
    text = f"Against {opponent}, you {_tally_text(tally)}"
    pairs = results.pairs(member, opponent)
    if pairs:
        text += f"; of {counted(len(pairs), 'pair')}, {_tally_text(_pairs_tally(pairs, member))}"
    return f"{text}."


def games_page(user: ClubUser, members: Sequence[str] = (), number: int = 1, size: int = PAGE_SIZE) -> GamesPage:
    """Returns a page of the games that all these members played or, with none, of all. There is always one page."""
    results = user.club_folder.results
    pages = max(math.ceil(results.count(*members) / size), 1)
    number = min(max(number, 1), pages)
    return GamesPage(results.latest(*members, skip=(number - 1) * size, limit=size), number, pages)


def game_cells(result: GameResult) -> tuple[str, ...]:
    """Returns one for each of GAME_HEADINGS."""
    players = " v ".join(seat.name.removeprefix("the ") for seat in result.seats)
    winners = ", ".join(name.removeprefix("the ") for name in result.winner_names)
    cells = (day_of(result.ended), result.scenario_name, players, winners or "drawn", result_text.manner(result))
    return tuple(map(printable, cells))


def review_of(user: ClubUser, result: GameResult) -> Review:
    """Returns a finished game's review, from the user's side if they had one. Raises SaveError if it won't open."""
    games = user.club_folder.games
    game = games.file(games.index.path_of(result.id)).read()
    own_side = game.participants.side_of(user.login)
    humans = [side for side, player in game.match.seats.items() if player == HUMAN]
    mine = [own_side] if own_side else humans
    return Review(game.match, own_side, mine, has_ended_early=game.participants.ended_early)


def _rating_cell(standing: Standing) -> str:
    mark = PROVISIONAL_MARK if standing.rating.is_provisional else ""
    return f"{standing.rating.points:,.0f}{mark}"


def _standing_text(standing: Standing) -> str:
    provisional = " (provisional)" if standing.rating.is_provisional else ""
    return f"{standing.rating.points:,.0f}{provisional}; {_tally_text(standing.tally)}"


def _tally_text(tally: Tally) -> str:
    return f"won {tally.won}, drew {tally.drawn}, lost {tally.lost}"


def _tally(scores: Iterable[float]) -> Tally:
    tally = Tally()
    for score in scores:
        tally = tally.after(score)
    return tally


def _pairs_tally(pairs: Sequence[PairScore], member: str) -> Tally:
    scores = {member: WIN, None: DRAW}
    return _tally(scores.get(pair.winner, LOSS) for pair in pairs)

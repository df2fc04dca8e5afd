"""The results of the club's finished games, and the ratings that follow from them.

Games are rated in the order in which they ended. Each player's row holds their standing after that game, so a new
result reads one row for each. One that is entered out of order makes those after it await rating again.
"""

from typing import NamedTuple

import msgspec

from maproom.core.analysis.player_rating import Rating
from maproom.core.club.game_result import GameResult, PairScore, pair_score
from maproom.core.club.outcome import Outcome
from maproom.core.club.standing import Standing, Tally, standings_after
from maproom.saves.club.database import Database, Row
from maproom.saves.club.game_file import GameSummary
from maproom.saves.club.game_index import GameEntry
from maproom.saves.club.result_reader import read_result

_RATED_AT_ONCE = 50  # in one transaction, which holds up every other writer
_STANDING = "points, doubt, won, drawn, lost, change"
_PLAYED_IN = "id IN (SELECT result FROM result_players WHERE member = ?)"


class Rung(NamedTuple):
    """A member's line of a ladder."""

    member: str
    standing: Standing


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    # Results

    def result(self, game_id: str) -> GameResult | None:
        return next(iter(self._results("id = ?", game_id)), None)

    def latest(self, *members: str, skip: int = 0, limit: int = -1) -> list[GameResult]:
        """Returns the games that all of these members played, or with none every game, the latest first."""
        condition = f"{_played_by(members)} ORDER BY ended DESC, id DESC LIMIT ? OFFSET ?"
        return self._results(condition, *members, limit, skip)

    def count(self, *members: str) -> int:
        """Returns how many games `latest` has."""
        return int(self._database.rows(f"SELECT count(*) FROM results WHERE {_played_by(members)}", *members)[0][0])

    def pair_ended_by(self, second: GameResult) -> PairScore | None:
        """Returns the score of the pair whose second game this is, if it is one."""
        first = self.result(second.rematch_of) if second.rematch_of else None
        return pair_score(first, second) if first else None

    def pairs(self, *members: str) -> list[PairScore]:
        """Returns the score of each pair that all of these members played."""
        seconds = self._results(f"is_rematch AND {_played_by(members)}", *members)
        return [pair for pair in map(self.pair_ended_by, seconds) if pair]

    def _results(self, condition: str, *values: object) -> list[GameResult]:
        rows = self._database.rows(f"SELECT data FROM results WHERE {condition}", *values)
        return [msgspec.json.decode(data, type=GameResult) for (data,) in rows]

    # Ratings

    def standings_after(self, game_id: str) -> dict[str, Standing]:
        """Returns each player's standing as a game left it. Empty if it is unrated."""
        self.rate_waiting()
        query = f"SELECT member, {_STANDING} FROM result_players WHERE result = ? AND points IS NOT NULL"
        return {row[0]: _standing(row[1:]) for row in self._database.rows(query, game_id)}

    def rated_games(self) -> dict[str, str]:
        """Returns the name of each game that has a ladder, by its id. The most played is first."""
        query = "SELECT game, max(id) FROM results WHERE is_rated GROUP BY game ORDER BY count(*) DESC, game"
        names = {}
        for game, any_id in self._database.rows(query):
            (result,) = self._results("id = ?", any_id)
            names[game] = result.game_name
        return names

    def ladder(self, game: str) -> list[Rung]:
        """Returns every member who has a rating in a game, the highest first."""
        self.rate_waiting()
        # Beside max(), SQLite takes the other columns from the row that has the maximum.
        query = f"""SELECT max(won + drawn + lost), member, {_STANDING} FROM result_players
            WHERE game = ? AND points IS NOT NULL GROUP BY member ORDER BY points DESC, member"""
        return [Rung(row[1], _standing(row[2:])) for row in self._database.rows(query, game)]

    def rate_waiting(self) -> None:
        """Rates whatever was entered out of order. Cut short, it loses nothing. Reading a rating does this first."""
        while self._waiting_count():
            with self._database.transaction():
                self._rate_earliest_waiting()

    def _waiting_count(self) -> int:
        """Counts no further than one more than can be rated at once."""
        query = "SELECT 1 FROM results WHERE awaits_rating LIMIT ?"
        return len(self._database.rows(query, _RATED_AT_ONCE + 1))

    def _rate_earliest_waiting(self) -> None:
        for result in self._results("awaits_rating ORDER BY ended, id LIMIT ?", _RATED_AT_ONCE):
            before = {member: self._standing_before(result, member) for member in result.members}
            for member, standing in standings_after(result, before).items():
                statement = f"UPDATE result_players SET ({_STANDING}) = (?,?,?,?,?,?) WHERE result = ? AND member = ?"
                self._database.run(statement, *standing.rating, *standing.tally, standing.change, result.id, member)
            self._database.run("UPDATE results SET awaits_rating = 0 WHERE id = ?", result.id)

    def _standing_before(self, result: GameResult, member: str) -> Standing:
        query = f"""SELECT {_STANDING} FROM result_players
            WHERE game = ? AND member = ? AND points IS NOT NULL AND (ended, result) < (?, ?)
            ORDER BY ended DESC, result DESC LIMIT 1"""
        rows = self._database.rows(query, result.game, member, result.ended, result.id)
        return _standing(rows[0]) if rows else Standing()

    # Following the games

    def follow(self, game: GameEntry, before: GameSummary | None) -> None:
        """The index's follower. It enters a result once, and withdraws it if a restored backup takes it back."""
        outcome = game.summary.outcome
        entered = self.result(game.id)
        if entered and _agree(entered, outcome):
            return
        if entered:
            self._withdraw(entered)
        result = read_result(game, outcome) if outcome and outcome.counts else None
        if result:
            self._enter(result)
        if (entered or result) and self._waiting_count() <= _RATED_AT_ONCE:
            self._rate_earliest_waiting()

    def _enter(self, result: GameResult) -> None:
        is_rated = result.unrated is None
        is_rematch = result.rematch_of is not None
        row = (result.id, result.game, result.ended, is_rated, is_rated, is_rematch, msgspec.json.encode(result))
        self._database.run("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", *row)
        for member in {*result.members, *(replacement.member for replacement in result.replaced)}:
            statement = "INSERT INTO result_players (result, member, game, ended) VALUES (?, ?, ?, ?)"
            self._database.run(statement, result.id, member, result.game, result.ended)
        self._unsettle_those_after(result)

    def _withdraw(self, result: GameResult) -> None:
        self._database.run("DELETE FROM results WHERE id = ?", result.id)
        self._database.run("DELETE FROM result_players WHERE result = ?", result.id)
        self._unsettle_those_after(result)

    def _unsettle_those_after(self, result: GameResult) -> None:
        if result.unrated is None:
            statement = """UPDATE results SET awaits_rating = 1
                WHERE game = ? AND is_rated AND NOT awaits_rating AND (ended, id) > (?, ?)"""
            self._database.run(statement, result.game, result.ended, result.id)


def _played_by(members: tuple[str, ...]) -> str:
    return " AND ".join(_PLAYED_IN for _ in members) or "TRUE"


def _agree(result: GameResult, outcome: Outcome | None) -> bool:
    if outcome is None:
        return False
    return result.cause == outcome.cause and {seat.side for seat in result.winners} == set(outcome.winners)


def _standing(row: Row) -> Standing:
    points, doubt, won, drawn, lost, change = row
    return Standing(Rating(points, doubt), Tally(won, drawn, lost), change)

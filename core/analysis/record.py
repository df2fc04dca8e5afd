"""A player's record: the ratings, streaks and best results that follow from their finished games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from maproom.core.analysis.player_rating import Rating
from maproom.core.analysis.recorded_game import DRAW, LOSS, WIN, RecordedGame
from maproom.core.engine.match import Mark

RATED_MARKS: frozenset[Mark] = frozenset({"quick", "typed-dice"})
"""The marks that leave a game a fair contest."""


class Streak(NamedTuple):
    """Rated games in a row that had one result."""

    score: float = DRAW
    length: int = 0

    def after(self, score: float) -> "Streak":
        return Streak(score, self.length + 1 if score == self.score else 1)


class RecordRow(NamedTuple):
    """A game, and what it did to the player's standing."""

    game: RecordedGame
    marks: frozenset[Mark]
    rating: Rating | None = None
    """After the game; None if it is unrated."""
    change: int = 0
    streak: Streak = Streak()


@dataclass
class Standing:
    """How a player stands in one game, over all of its scenarios."""

    rows: list[RecordRow] = field(default_factory=list)
    """The oldest first."""
    rating: Rating = field(default_factory=Rating)
    form: Rating = field(default_factory=Rating)
    """The rating with hinted games counted too: how strongly they play in practice."""
    streak: Streak = field(default_factory=Streak)

    def add(self, game: RecordedGame, marks: frozenset[Mark]) -> RecordRow:
        row = RecordRow(game, marks)
        unfair_marks = marks - RATED_MARKS
        if game.score is not None and game.opposition is not None and unfair_marks <= {"hinted"}:
            opponent = Rating.fixed(game.opposition)
            luck = game.skill.luck if game.skill else None
            self.form = self.form.after(opponent, game.score, luck)
            if not unfair_marks:
                points_before = round(self.rating.points)
                self.rating = self.rating.after(opponent, game.score, luck)
                self.streak = self.streak.after(game.score)
                row = RecordRow(game, marks, self.rating, round(self.rating.points) - points_before, self.streak)
        self.rows.append(row)
        return row

    @property
    def name(self) -> str:
        """What the game is called. A guided game has a name of its own, which is used only if there is no other."""
        unguided = [row for row in self.rows if "guided" not in row.marks]
        ((name, _),) = Counter(row.game.game_name for row in unguided or self.rows).most_common(1)
        return name

    @property
    def rated(self) -> list[RecordRow]:
        return [row for row in self.rows if row.rating]

    @property
    def tally(self) -> tuple[int, int, int]:
        """The rated games that were won, drawn and lost."""
        scores = Counter(row.game.score for row in self.rated)
        return scores[WIN], scores[DRAW], scores[LOSS]

    @property
    def highest_rating(self) -> float | None:
        return max((row.rating.points for row in self.rows if row.rating), default=None)

    @property
    def most_wins_in_a_row(self) -> int:
        return max((row.streak.length for row in self.rows if row.streak.score == WIN), default=0)

    @property
    def best_win(self) -> RecordedGame | None:
        """The rated win against the stiffest opposition."""
        wins = [row.game for row in self.rated if row.game.score == WIN]
        return max(wins, key=attrgetter("opposition"), default=None)

    @property
    def errors(self) -> list[float]:
        """The chances given up in each rated game that has been judged, the oldest first."""
        return [row.game.skill.error for row in self.rated if row.game.skill]


class Record:
    """Ratings are never stored, but worked out from the games, so an old game that is found late takes its place."""

    def __init__(self, games: Iterable[RecordedGame]) -> None:
        self.rows: list[RecordRow] = []
        """The oldest first."""
        self.standings: dict[str, Standing] = {}
        """By the game's id."""
        dice_seen = set()
        for game in sorted(games, key=attrgetter("ended")):
            marks = frozenset(game.marks)
            dice = (game.scenario, game.seed, frozenset(game.options.items()))
            if game.seed is not None and dice in dice_seen:
                marks |= {"same-dice"}
            dice_seen.add(dice)
            standing = self.standings.setdefault(game.game, Standing())
            self.rows.append(standing.add(game, marks))

    def standing(self, game: str) -> Standing:
        """A newcomer's, if they have finished no such game."""
        return self.standings.get(game, Standing())

    def row(self, game_id: str) -> RecordRow | None:
        return next((row for row in self.rows if row.game.id == game_id), None)

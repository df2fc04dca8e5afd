"""What a player's record keeps of one finished game."""

from collections.abc import Sequence
from hashlib import sha256
from statistics import mean
from typing import Annotated

from msgspec import Meta, Struct

from maproom.core.analysis.performance import Performance
from maproom.core.analysis.ratings import MOST_POINTS, bounded, level_rating, side_advantage
from maproom.core.engine.game import Move, Options, Side
from maproom.core.engine.match import HUMAN, Mark, Match
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import definition_for, presenter_for

WIN = 1.0
DRAW = 0.5
LOSS = 0.0

LAST_SECOND = 32_000_000_000
"""In the year 2984. Every system can show a date from 1970 up to then."""

_ID_LENGTH = 16

_NOMINAL_RATINGS = {"random": 900, "scout": 1200, "cadet": 1400, "colonel": 1500, "marshal": 1600}
"""For the levels of a scenario that hasn't been measured."""

_Chances = Annotated[float, Meta(ge=-100, le=100)]


class Skill(Struct, frozen=True):
    """The player's figures from a `Performance`, in winning chances from 0 to 1."""

    par: _Chances
    luck: _Chances
    error: _Chances
    """What their decisions gave up."""

    @classmethod
    def of(cls, performance: Performance, side: Side) -> "Skill":
        figures = (performance.par(side), performance.luck(side), performance.given_up(side))
        return cls(*(round(figure, 4) for figure in figures))


class RecordedGame(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    ended: Annotated[int, Meta(ge=0, le=LAST_SECOND)]
    """In seconds from 1970."""
    game: str
    game_name: str
    scenario: str
    scenario_name: str
    options: dict[str, bool | int] = {}
    """Those that differ from the scenario's defaults."""
    seed: int | None = None
    """None if the dice were typed."""
    seats: dict[Side, str]
    peoples: dict[Side, str]
    """What each side is called."""
    winner: Side | None
    level: str
    """How large a win it was, in the game's own words."""
    points: dict[Side, int]
    threshold_side: Side | None = None
    """A side whose `points` are only the figure that the other had to beat."""
    opposition: Annotated[float, Meta(ge=-MOST_POINTS, le=MOST_POINTS)] | None = None
    """The rating that would have had an even chance from the player's seat."""
    marks: tuple[Mark, ...] = ()
    skill: Skill | None = None
    """None until the game has been judged, and for one that can't be."""

    @property
    def side(self) -> Side | None:
        """The player's side; None if several people played."""
        humans = _humans(self.seats)
        return humans[0] if len(humans) == 1 else None

    @property
    def levels(self) -> list[str]:
        """The computer levels that played."""
        return [player for player in dict.fromkeys(self.seats.values()) if player != HUMAN]

    @property
    def score(self) -> float | None:
        """WIN, DRAW or LOSS; None if several people played."""
        if self.side is None:
            return None
        if self.winner is None:
            return DRAW
        return WIN if self.winner == self.side else LOSS

    def people(self, side: Side) -> str:
        return self.peoples.get(side, side)


def game_id(seed: int, moves: Sequence[Move]) -> str:
    """The same for every copy of a finished game, whatever file it is in."""
    text = "\n".join([str(seed), *moves])
    return sha256(text.encode()).hexdigest()[:_ID_LENGTH]


def changed_options(scenario: Scenario, options: Options) -> dict[str, bool | int]:
    """Those that differ from the scenario's defaults."""
    defaults = {option.id: option.default for option in scenario.options}
    return {name: value for name, value in options.items() if value != defaults.get(name)}


def recorded_game(match: Match, ended: int, measured: Scenario) -> RecordedGame | None:
    """What the record keeps of a match; None unless it is a finished contest that a person played.

    `measured` is its scenario, with the ratings to go by.
    """
    scenario = match.game.scenario
    definition = definition_for(scenario.game)
    result = match.result
    if result is None or not definition.is_contest or HUMAN not in match.seats.values():
        return None
    return RecordedGame(
        id=game_id(match.seed, match.record),
        ended=ended,
        game=scenario.game,
        game_name=definition.name or scenario.name,
        scenario=scenario.id,
        scenario_name=scenario.name,
        options=changed_options(scenario, match.game.options),
        seed=match.seed if match.dice == "seeded" else None,
        seats=dict(match.seats),
        peoples={side.id: side.people for side in scenario.sides},
        winner=result.winner,
        level=result.level,
        points=result.score,
        threshold_side=presenter_for(match.game).progress(match.view(None)).threshold_side,
        opposition=_opposition(match, measured),
        marks=_marks(match),
    )


def _humans(seats: dict[Side, str]) -> list[Side]:
    return [side for side, player in seats.items() if player == HUMAN]


def _opposition(match: Match, measured: Scenario) -> float | None:
    game = match.game
    humans = _humans(dict(match.seats))
    if len(humans) != 1:
        return None
    ratings = []
    for level in match.seats.values():
        if level != HUMAN:
            rating = level_rating(measured, game.options, level)
            ratings.append(_NOMINAL_RATINGS[level] if rating is None else rating)
    advantage = side_advantage(measured, game.options, humans[0]) or 0
    return round(float(bounded(mean(ratings) - advantage)), 1)


def _marks(match: Match) -> tuple[Mark, ...]:
    """The match's own marks, and those that its setup shows."""
    marks = set(match.marks)
    if match.game.scenario.lessons:
        marks.add("guided")
    if len(_humans(dict(match.seats))) > 1:
        marks.add("hot-seat")
    if match.dice == "typed":
        marks.add("typed-dice")
    if match.is_what_if or match.game.scenario.position is not None:
        marks.add("what-if")
    return tuple(sorted(marks))

"""The Events Phase: weather, declarations of war, and the checks of stance, goals and sudden death."""

from collections.abc import Iterator, Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import alternate_events, stance, victory
from maproom.core.games.no_retreat.rules.steps import Decision, Play, Roll, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_BAD_WEATHER_ROLL = 1


class Weather(Roll, id="weather"):
    """The roll for the turn's weather."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        play.position.bad_weather = die == _BAD_WEATHER_ROLL
        if play.position.bad_weather:
            play.tell("bad-weather")


class Declare(Decision, id="declare"):
    """Germany may declare war on neutrals."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        nations = position.neutrals - alternate_events.kept_neutral(index, position)
        return [f"declare {nation}" for nation in sorted(nations)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (nation,) = nouns
        play.position.neutrals -= {nation}
        play.tell("declares", step.side, nation)
        play.again(step)


@routine("checks")
def make_checks(play: Play, step: Step) -> None:
    """Checks the stance, records the cities held on a goal turn, and checks for sudden death."""
    index = play.index
    position = play.position
    points = victory.total(index, position)
    _check_stance(play, points)
    if position.turn in index.scenario.calendar.goal_turns:
        position.goals = (*position.goals, victory.german_cities(index, position))
    for side in _failing_sides(index, position.turn, points):
        if side not in position.replaced:
            position.failing |= {side}
            play.tell("fails", side, number=points)
            play.then(Step("shaken", ENEMY[side]))
        elif victory.has_lost_outright(index, position, side):
            victory.end_early(play, ENEMY[side], "sudden-death")
            return


def _check_stance(play: Play, points: int) -> None:
    """While the total is over the threshold, the marker turns face up on one turn and moves on the next."""
    position = play.position
    track = play.index.scenario.stance
    if position.turn < track.from_turn or points <= track.threshold:
        return
    if not position.stance_up:
        position.stance_up = True
        play.tell("stance-turns")
    elif position.stance + 1 < len(track.boxes):
        position.stance_up = False
        stance.move_marker(play, 1)


def _failing_sides(index: Index, turn: int, points: int) -> Iterator[Side]:
    checks = [check for check in index.scenario.calendar.checks if check.turn == turn]
    if turn == index.special.allies_fail_on or any(points > check.ceiling for check in checks):
        yield ALLIED
    if any(points < check.floor for check in checks):
        yield GERMAN


class Shaken(Roll, id="shaken"):
    """A side rolls two dice for how many hexes of its failing enemy get No Actions. The subject keeps the first."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        if not step.subject:
            play.then(Step(step.name, step.side, subject=(str(die),)))
            return
        hexes = int(step.subject[0]) + die
        play.tell("shaken", step.side, number=hexes)
        play.then(Step("stop", step.side, hexes, ("stop",)))

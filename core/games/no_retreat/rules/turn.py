"""The turn sequence, with its checks."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import cards, hands, movement, reserve, units, victory
from maproom.core.games.no_retreat.rules.steps import Decision, Play, Roll, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_ALLIES_FIRST = (ALLIED, GERMAN)


def _phase(name: str, side: Side = "") -> Step:
    return Step("phase", side, subject=(name,))


def _both(*names: str) -> list[Step]:
    return [Step(name, side) for side in _ALLIES_FIRST for name in names]


@routine("phase")
def phase(play: Play, step: Step) -> None:
    play.position.phase, play.position.active, play.position.acted = step.subject[0], step.side or None, frozenset()


@routine("game-turn")
def game_turn(play: Play, step: Step) -> None:
    index, position, calendar = play.index, play.position, play.index.scenario.calendar
    position.turn, position.bad_weather, position.effects = step.count, False, frozenset()
    play.tell("turn", number=position.turn)
    points, automatic = victory.total(index, position), index.scenario.victory.automatic
    if automatic and not automatic[0] < points < automatic[-1]:
        _decide(play, ALLIED if points <= automatic[0] else GERMAN, "automatic")
        return
    for side in sorted(position.failing):
        position.replaced |= {side}
        position.event_vp += units.leader(index, position, side).vp
        play.tell("leader", side, units.leader(index, position, side).id)
    position.failing = frozenset()
    order = _ALLIES_FIRST if position.turn == 1 and "planned-moves" in position.perks else _ALLIES_FIRST[::-1]
    play.then(
        *(
            _phase("Events"),
            Step("weather", GERMAN, int(position.turn not in calendar.fair)),
            Step("declare", GERMAN),
            Step("checks", ""),
        ),
        *(_phase("Strategic"), *_both("allowance"), *_both("must-plays"), *_both("keep-to-limits")),
        *(Step("strategy", ALLIED, 2), Step("surrender", ALLIED), *_both("redraws")),
        *(_phase("Organization"), *_both("organize", "reinforce"), _phase("Deployment"), *_both("withdraw")),
        *(Step("player-turn", side) for side in order),
        Step("game-turn", "", position.turn + 1) if position.turn < calendar.last else _phase("Game over"),
    )


def _decide(play: Play, winner: Side, how: str) -> None:
    play.position.decided, play.position.agenda, play.position.phase = winner, (), "Game over"
    play.tell(how, winner)


class Weather(Roll, id="weather"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        play.position.bad_weather = die == 1
        if play.position.bad_weather:
            play.tell("bad-weather")


class Declare(Decision, id="declare"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"declare {nation}" for nation in sorted(position.neutrals)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.neutrals -= set(nouns)
        play.tell("declares", step.side, nouns[0])
        play.again(step)


@routine("checks")
def checks(play: Play, step: Step) -> None:
    index, position, scenario = play.index, play.position, play.index.scenario
    points = victory.total(index, position)
    if position.turn >= scenario.stance.from_turn and points > scenario.stance.threshold:
        if not position.stance_up:
            position.stance_up = True
            play.tell("stance-turns")
        elif position.stance + 1 < len(scenario.stance.boxes):
            position.stance_up = False
            cards.move_stance(play, 1)
    if position.turn in scenario.calendar.goal_turns:
        position.goals = (
            *position.goals,
            frozenset(city.id for city in index.board.cities if victory.holds(position, index, city.id)),
        )
    due = [check for check in scenario.calendar.checks if check.turn == position.turn]
    fails = {
        ALLIED: position.turn == index.special.allies_fail_on or any(points > check.ceiling for check in due),
        GERMAN: any(points < check.floor for check in due),
    }
    for side in filter(fails.__getitem__, fails):
        if side not in position.replaced:
            position.failing |= {side}
            play.tell("fails", side, number=points)
            play.then(Step("shaken", ENEMY[side]))
        elif victory.has_lost_outright(index, position, side):
            _decide(play, ENEMY[side], "sudden-death")


class Shaken(Roll, id="shaken"):
    """Two dice's worth of the failing side's hexes get No Actions. The first die is kept as the subject."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        if step.subject:
            play.tell("shaken", step.side, number=int(step.subject[0]) + die)
            play.then(Step("stop", step.side, int(step.subject[0]) + die, ("stop",)))
        else:
            play.then(Step(step.name, step.side, subject=(str(die),)))


@routine("allowance")
def allowance(play: Play, step: Step) -> None:
    scenario, side = play.index.scenario, step.side
    markers = 0 if side in play.position.failing else scenario.calendar.markers[play.position.turn - 1][side == ALLIED]
    play.then(*hands.draws(side, scenario.deck.draw, markers))


class Surrender(Decision, id="surrender"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        if "surrender" not in position.markers[step.side]:
            return []
        cities = (
            p
            for p in sorted(position.cities)
            if position.cities[p] == step.side and not index.board.bit[p] & index.germany
        )
        return [f"surrender {place}" for place in cities if place not in position.surrender]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        hands.spend(play.position, step.side, "surrender")
        play.position.surrender |= set(
            nouns if play.index.special.markers_per_hex else play.index.board.city_at[nouns[0]].hexes
        )
        play.tell("surrender", step.side, place=nouns[0])
        play.again(step)


@routine("redraws")
def redraws(play: Play, step: Step) -> None:
    abilities = units.leader(play.index, play.position, step.side).abilities
    play.then(
        Step("swap-card", step.side, abilities.count("staff-work")),
        Step("swap-marker", step.side, abilities.count("auftragstaktik")),
    )


@routine("player-turn")
def player_turn(play: Play, step: Step) -> None:
    side, enemy = step.side, ENEMY[step.side]
    swaps = units.leader(play.index, play.position, side).abilities.count("combat-swap")
    play.tell("player-turn", side)
    play.then(
        *(_phase("Movement", side), Step("check-supply", side), Step("movement", side)),
        *[Step("after-movement", GERMAN)] * (side == ALLIED),
        *(_phase("Combat", side), Step("swap-card", side, swaps), Step("open-combat", side), Step("targets", side)),
        *(Step("counterblows", enemy), Step("battles", side)),
        *[_phase("Blitzkrieg", side), Step("blitzkrieg", side)] * (side == GERMAN),
        *(_phase("Reserve", side), Step("deploy", side), Step("remove-markers", side)),
    )


class Deploy(Decision, id="deploy"):
    """The Reserve Phase."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return movement.written(index, "place", reserve.landing_places(index, position, step.side)) + cards.plays(
            index, position, step
        )

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "play":
            cards.play_card(play, step.side, nouns[0])
        else:
            play.position.lost_at.pop(nouns[0], None)
            movement.go(play, "deploys", *nouns)


@routine("remove-markers")
def remove_markers(play: Play, step: Step) -> None:
    play.position.no_actions -= set(play.index.army[step.side])
    play.position.blitzing &= set(play.index.army[step.side])

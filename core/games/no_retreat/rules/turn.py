"""The turn sequence, with its checks."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Box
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
    play.now.phase, play.now.active, play.now.acted = step.subject[0], step.side or None, frozenset()


@routine("game-turn")
def game_turn(play: Play, step: Step) -> None:
    box, now, calendar = play.box, play.now, play.box.scenario.calendar
    now.turn, now.bad_weather, now.effects = step.count, False, frozenset()
    play.tell("turn", number=now.turn)
    points, automatic = victory.total(box, now), box.scenario.victory.automatic
    if automatic and not automatic[0] < points < automatic[-1]:
        _decide(play, ALLIED if points <= automatic[0] else GERMAN, "automatic")
        return
    for side in sorted(now.failing):
        now.replaced |= {side}
        now.event_vp += units.leader(box, now, side).vp
        play.tell("leader", side, units.leader(box, now, side).id)
    now.failing = frozenset()
    order = _ALLIES_FIRST if now.turn == 1 and "planned-moves" in now.perks else _ALLIES_FIRST[::-1]
    play.then(
        *(
            _phase("Events"),
            Step("weather", GERMAN, int(now.turn not in calendar.fair)),
            Step("declare", GERMAN),
            Step("checks", ""),
        ),
        *(_phase("Strategic"), *_both("allowance"), *_both("must-plays"), *_both("keep-to-limits")),
        *(Step("strategy", ALLIED, 2), Step("surrender", ALLIED), *_both("redraws")),
        *(_phase("Organization"), *_both("organize", "reinforce"), _phase("Deployment"), *_both("withdraw")),
        *(Step("player-turn", side) for side in order),
        Step("game-turn", "", now.turn + 1) if now.turn < calendar.last else _phase("Game over"),
    )


def _decide(play: Play, winner: Side, how: str) -> None:
    play.now.decided, play.now.agenda, play.now.phase = winner, (), "Game over"
    play.tell(how, winner)


class Weather(Roll, id="weather"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        play.now.bad_weather = die == 1
        if play.now.bad_weather:
            play.tell("bad-weather")


class Declare(Decision, id="declare"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"declare {nation}" for nation in sorted(now.neutrals)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.now.neutrals -= set(nouns)
        play.tell("declares", step.side, nouns[0])
        play.again(step)


@routine("checks")
def checks(play: Play, step: Step) -> None:
    box, now, scenario = play.box, play.now, play.box.scenario
    points = victory.total(box, now)
    if now.turn >= scenario.stance.from_turn and points > scenario.stance.threshold:
        if not now.stance_up:
            now.stance_up = True
            play.tell("stance-turns")
        elif now.stance + 1 < len(scenario.stance.boxes):
            now.stance_up = False
            cards.move_stance(play, 1)
    if now.turn in scenario.calendar.goal_turns:
        now.goals = (*now.goals, frozenset(city.id for city in box.board.cities if victory.holds(now, box, city.id)))
    due = [check for check in scenario.calendar.checks if check.turn == now.turn]
    fails = {
        ALLIED: now.turn == box.special.allies_fail_on or any(points > check.ceiling for check in due),
        GERMAN: any(points < check.floor for check in due),
    }
    for side in filter(fails.__getitem__, fails):
        if side not in now.replaced:
            now.failing |= {side}
            play.tell("fails", side, number=points)
            play.then(Step("shaken", ENEMY[side]))
        elif victory.has_lost_outright(box, now, side):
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
    scenario, side = play.box.scenario, step.side
    markers = 0 if side in play.now.failing else scenario.calendar.markers[play.now.turn - 1][side == ALLIED]
    play.then(*hands.draws(side, scenario.deck.draw, markers))


class Surrender(Decision, id="surrender"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        if "surrender" not in now.markers[step.side]:
            return []
        cities = (p for p in sorted(now.cities) if now.cities[p] == step.side and not box.board.bit[p] & box.germany)
        return [f"surrender {place}" for place in cities if place not in now.surrender]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        hands.spend(play.now, step.side, "surrender")
        play.now.surrender |= set(nouns if play.box.special.markers_per_hex else play.box.board.city_at[nouns[0]].hexes)
        play.tell("surrender", step.side, place=nouns[0])
        play.again(step)


@routine("redraws")
def redraws(play: Play, step: Step) -> None:
    abilities = units.leader(play.box, play.now, step.side).abilities
    play.then(
        Step("swap-card", step.side, abilities.count("staff-work")),
        Step("swap-marker", step.side, abilities.count("auftragstaktik")),
    )


@routine("player-turn")
def player_turn(play: Play, step: Step) -> None:
    side, enemy = step.side, ENEMY[step.side]
    swaps = units.leader(play.box, play.now, side).abilities.count("combat-swap")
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

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return movement.written(box, "place", reserve.landing_places(box, now, step.side)) + cards.plays(box, now, step)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "play":
            cards.play_card(play, step.side, nouns[0])
        else:
            play.now.lost_at.pop(nouns[0], None)
            movement.go(play, "deploys", *nouns)


@routine("remove-markers")
def remove_markers(play: Play, step: Step) -> None:
    play.now.no_actions -= set(play.box.army[step.side])
    play.now.blitzing &= set(play.box.army[step.side])

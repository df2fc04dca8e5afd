"""The steps in which units move: the Movement and Reserve Phases, and the moves that cards give."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import cards, mobility, reserve, units
from maproom.core.games.no_retreat.rules.mobility import Mobility
from maproom.core.games.no_retreat.rules.steps import Decision, Play
from maproom.core.games.no_retreat.state import Position

_FEINT_HEXES = 2


def _move_unit(play: Play, unit: str, place: str) -> None:
    side = play.index.side_of[unit]
    if Mobility(play.index, play.position, side).earns_no_actions(unit, place):
        play.position.no_actions |= {unit}
    units.relocate(play, "moves", unit, place)


class Movement(Decision, id="movement"):
    """The Movement Phase: each unit may move once."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        own = Mobility(index, position, step.side)
        destinations = {unit: own.destinations(unit) for unit in own.movers()}
        return mobility.list_moves(index, "move", destinations) + cards.plays(index, position, step)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "play":
            cards.play_card(play, step.side, nouns[0])
        else:
            unit, place = nouns
            _move_unit(play, unit, place)


class Aufrollen(Decision, id="aufrollen"):
    """By a card, one panzer steps from an enemy zone of control into an empty hex of another."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return mobility.list_moves(index, "move", mobility.aufrollen_destinations(index, position))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, place = nouns
        units.relocate(play, "moves", unit, place)


class Feint(Decision, id="feint"):
    """By a card, as many units as the count make a short move from outside enemy zones of control."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        own = Mobility(index, position, step.side)
        destinations = {}
        for unit in own.movers():
            if not own.is_in_enemy_zoc(unit):
                nearby = index.board.within(index.board.bit[position.at[unit]], _FEINT_HEXES)
                destinations[unit] = own.destinations(unit) & nearby
        return mobility.list_moves(index, "move", destinations)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, place = nouns
        _move_unit(play, unit, place)
        play.again(step, less=1)


class Deploy(Decision, id="deploy"):
    """The Reserve Phase: units come onto the map from the Reserve."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        destinations = reserve.entry_hexes(index, position, step.side)
        return mobility.list_moves(index, "place", destinations) + cards.plays(index, position, step)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "play":
            cards.play_card(play, step.side, nouns[0])
        else:
            unit, place = nouns
            play.position.lost_at.pop(unit, None)
            units.relocate(play, "deploys", unit, place)

"""The steps in which units move: the Movement and Reserve Phases, and the moves that cards give."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.engine.mappings import without_key
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import cards, losses, mobility, reserve, retreats, units
from maproom.core.games.no_retreat.rules.mobility import Mobility
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.scenario import GERMAN
from maproom.core.games.no_retreat.state import Position

_FEINT_HEXES = 2
_UNSTACKING_HEXES = 1


def _move_unit(play: Play, unit: str, place: str) -> None:
    own = Mobility(play.index, play.position, play.index.side_of[unit])
    cities = cities_cleared(play.index, play.position, unit, place)
    if own.earns_no_actions(unit, place):
        play.position.no_actions |= {unit}
    units.relocate(play, "moves", unit, place)
    for city in cities:
        units.take_city(play, unit, city)


def cities_cleared(index: Index, position: Position, unit: str, place: str) -> list[str]:
    """The German cities that a move makes nobody's on its way. A move names no route, so it takes the best."""
    if not units.clears_cities_in_passing(index, unit):
        return []
    own = Mobility(index, position, index.side_of[unit])
    return list(index.board.hexes(own.most_hexes_on_the_way(unit, place, units.cities_held(index, position, GERMAN))))


class Movement(Decision, id="movement"):
    """The Movement Phase: each unit may move once."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        moves = Mobility(index, position, step.side).moves()
        moves += cards.plays(index, position, step)
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "play":
            cards.play_card(play, step.side, nouns[0])
        else:
            unit, place = nouns
            _move_unit(play, unit, place)

    def finish(self, play: Play, step: Step) -> None:
        if play.index.special.stacking_after_movement:
            unmoved = Mobility(play.index, play.position, step.side).movers()
            play.then(Step("unstack", step.side, subject=tuple(unmoved)), Step("share-no-actions", step.side))
        super().finish(play, step)


class Unstack(Decision, id="unstack"):
    """While a hex is overstacked, one of its units that didn't move retreats. The subject is all that didn't move.

    That always ends it, since a unit may join a stack only if those that have moved there leave it room.
    """

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        moves = []
        for stack in units.overstacked(index, position, step.side).values():
            for unit in stack:
                if unit in step.subject:
                    hexes = retreats.retreat_hexes(index, position, unit, _UNSTACKING_HEXES)
                    moves += mobility.list_moves(index, "retreat", {unit: hexes}) or [f"lose {unit}"]
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "lose":
            losses.eliminate(play, nouns[0], trapped=False)
            return
        unit, place = nouns
        play.tell("makes-room", step.side, unit, place)
        play.position.no_actions |= {unit}
        units.put(play, unit, place)


@routine("share-no-actions")
def share_no_actions(play: Play, step: Step) -> None:
    """No Actions spreads through the stacks that it spared while they were overstacked."""
    position = play.position
    for place in {position.at[unit] for unit in position.no_actions if play.index.side_of[unit] == step.side}:
        units.share_no_actions(play.index, position, place)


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
            play.position.lost_at = without_key(play.position.lost_at, unit)
            units.relocate(play, "deploys", unit, place)

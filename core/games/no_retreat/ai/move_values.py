"""Every decision but the Movement Phase: what each move is worth to the cadet, in VP, against finishing the step."""

from functools import cached_property

from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.ai import combat_moves, hand_values
from maproom.core.games.no_retreat.ai.battle_values import battle_value
from maproom.core.games.no_retreat.ai.combat_moves import NEVER
from maproom.core.games.no_retreat.ai.hex_values import Distances, HexValues
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import blitzkrieg, evacuation, forecast, supply, units, victory
from maproom.core.games.no_retreat.scenario import ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_ALWAYS = 1
_INDIFFERENT = 0.01  # for a move such as keeping a plan, which the noise then decides
_RELOCATION_COST = 0.03
_BLITZKRIEG_MARKER_COST = 0.12
_DECLARATION_COST = 1.5  # against the VP of the country's cities

# No Actions
_FRONT_RANGE = 2
_FRONT_FACTOR = 2
_MOBILE_FACTOR = 2

# Surrender! markers go on the best city that is about to fall.
_CITY_VP_PER_POINT = 9
_HEXES_PER_POINT = 5
_OUT_OF_REACH = 99  # in hexes

# Organization and evacuation
_SP_PER_POINT = 20
_ORGANIZATION_VALUE = 0.3
_PANZER_REBUILD_BONUS = 0.5
_NEEDLESS_EVACUATION = -0.1

# Losses
_SURVIVAL_BONUS = 1
_LOST_SP_PER_POINT = 10
_PANZER_LOSS_COST = 0.5


class MoveValues:
    """Rates the legal moves of the side that is to move in one position."""

    def __init__(self, index: Index, position: Position) -> None:
        self._index = index
        self._position = position
        self._step = position.agenda[0]
        self._side = self._step.side

    def of(self, move: Move) -> float:
        """The value of any legal move but "done", which is worth 0."""
        verb, *nouns = move.split()
        if len(nouns) == 2:
            unit, place = nouns
            return self._relocation_value(verb, unit, place)
        after = forecast.battle_after(self._index, self._position, move)
        if after:
            return combat_moves.move_value(self._index, self._position, move, after)
        return self._value_outside_battle(verb, nouns[0])

    def _value_outside_battle(self, verb: str, noun: str) -> float:
        match verb:
            case "play" | "discard" | "swap":
                return hand_values.card_move_value(self._side, self._index.halves[self._side][noun], verb)
            case "pay" | "return" | "take" | "use":
                kind = "dummy" if noun == "blitzkrieg" and self._index.conservative else noun
                return hand_values.marker_move_value(self._position.markers[self._side], kind, verb)
            case "stop":
                return self._stack_importance(noun, its_enemy=self._side)
            case "clear":
                return self._stack_importance(noun, its_enemy=ENEMY[self._side])
            case "surrender":
                return self._surrender_value(noun)
            case "blitz":
                return self._blitzkrieg_value(noun)
            case "evacuate":
                return self._evacuation_value(noun)
            case "improve" | "rebuild":
                return self._organization_value(verb, noun)
            case "lose":
                return self._loss_value(noun)
            case "declare":
                return self._declaration_value(noun)
            case "withdraw":
                return NEVER
            case "reveal":
                return _ALWAYS
        return _INDIFFERENT

    @cached_property
    def _hex_values(self) -> HexValues:
        return HexValues(self._index, self._position, self._side)

    def _relocation_value(self, verb: str, unit: str, place: str) -> float:
        if self._step.name == "placement":  # the usual placement is kept
            return NEVER
        if self._step.name == "unstack":  # any retreat is better than losing a unit
            return _ALWAYS - NEVER + self._hex_values.of(unit, place)
        may_stay = unit in self._position.at and verb != "retreat"
        staying = self._hex_values.of(unit, self._position.at[unit]) if may_stay else NEVER
        return self._hex_values.of(unit, place) - staying - _RELOCATION_COST

    def _stack_importance(self, place: str, its_enemy: Side) -> float:
        """How much it matters that the units in a hex can act: their SP, the more if mobile or near the front."""
        index = self._index
        importance = 0
        for unit in units.units_in(self._position, place):
            strength = index.units[unit].sp
            importance += strength * _MOBILE_FACTOR if unit in index.mobile else strength
        front = index.board.within(units.occupied(index, self._position, its_enemy), _FRONT_RANGE)
        if index.board.bit[place] & front:
            return importance * _FRONT_FACTOR
        return importance

    def _surrender_value(self, place: str) -> float:
        index = self._index
        if not index.special.markers_stay and not index.scenario.calendar.checks:  # the marker would never count
            return NEVER
        enemies = units.occupied(index, self._position, ENEMY[self._side])
        distance = Distances(index.board, enemies).of(place, unreachable=_OUT_OF_REACH)
        return _ALWAYS + victory.city_value(index, place) / _CITY_VP_PER_POINT - distance / _HEXES_PER_POINT

    def _blitzkrieg_value(self, place: str) -> float:
        """The best that the panzers in a hex could do with a marker, by an assault or by an advance."""
        index = self._index
        position = self._position
        panzers = tuple(blitzkrieg.ready_panzers(index, position)[place])
        gains = [0.0]
        for enemy in units.enemy_hexes_beside(index, position, GERMAN, place):
            gains.append(battle_value(index, position, blitzkrieg.assault(GERMAN, panzers, enemy)))
        staying = self._hex_values.of(panzers[0], place)
        for neighbour in index.board.neighbours[place]:
            if not units.units_in(position, neighbour):
                gains.append(self._hex_values.of(panzers[0], neighbour) - staying)
        return max(gains) - _BLITZKRIEG_MARKER_COST

    def _evacuation_value(self, unit: str) -> float:
        """A unit leaves if it is of little more use, or can leave for nothing. The weakest go first."""
        index = self._index
        position = self._position
        should_leave = (
            not supply.has_full_supply(position, unit)
            or index.nation_of[unit].role == "british"
            or position.turn == index.scenario.calendar.last
            or evacuation.is_free(index, position, unit)
        )
        if should_leave:
            return _ALWAYS - index.units[unit].sp / _SP_PER_POINT
        return _NEEDLESS_EVACUATION

    def _organization_value(self, verb: str, unit: str) -> float:
        value = _ORGANIZATION_VALUE + self._index.units[unit].sp / _SP_PER_POINT
        if verb == "rebuild" and unit in self._index.panzers:
            value += _PANZER_REBUILD_BONUS
        return value

    def _loss_value(self, unit: str) -> float:
        """A loss is best taken by a unit that survives it, and then by a weak one that is not a panzer."""
        value = -self._index.units[unit].sp / _LOST_SP_PER_POINT
        if units.steps_left(self._index, self._position, unit) > 1:
            value += _SURVIVAL_BONUS
        if unit in self._index.panzers:
            value -= _PANZER_LOSS_COST
        return value

    def _declaration_value(self, nation: str) -> float:
        index = self._index
        country = units.lands_of(index, [nation])
        cities = [place for place in self._position.cities if index.board.bit[place] & country]
        return sum(victory.city_value(index, place) for place in cities) - _DECLARATION_COST

"""What each legal move is worth, compared with finishing the step."""

from functools import cached_property

from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.ai import political_values, production_values
from maproom.core.games.cataclysm.ai.military_values import MilitaryValues
from maproom.core.games.cataclysm.ai.place_values import PlaceValues
from maproom.core.games.cataclysm.ai.scale import NEVER
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import aftermath, counters, cup, fighters, forces, orders, powers, specials
from maproom.core.games.cataclysm.rules.fighters import domain_in, role_in
from maproom.core.games.cataclysm.rules.orders import Order
from maproom.core.games.cataclysm.scenario import DEMOCRACY, US
from maproom.core.games.cataclysm.state import Operation, Position, kind_of

_ACCEPTED = 1  # for a move that needs only to beat finishing
_RENOUNCING_WHEN_MOBILIZED = 20

# Playing a counter
_FILLING_AN_EMPTY_RESERVE = 0.2
_REJECTING = 0.05
_LAUNCHING = 0.1
_ENOUGH_TO_LAUNCH = 0.25  # more than any way of keeping an offensive is worth
_PLACING = 1
_UPGRADING = {"army": 3, "fleet": 2, "air": 1}
_BOMBER_FOR_THE_ATOMIC_BOMB = 3
_UPGRADED_UNITS_PLACE = 0.5  # the weight of where the unit stands

# Military actions
_ONE_ACTION = 0.7  # what an action is worth if it is kept for something else
_LEAST_FOR_AN_ACTION = 0.1
_LEAST_FOR_A_UNIT_MOVE = 0.08
_BUILDING_WITH_AN_ACTION = 0.25
_BUILDING_WHAT_IS_SHORT = 0.3
_REMILITARIZING = 5

# Administration and interrupts
_HOLDING_BACK = {"offensive": 3, "duce": 2, "flag": 2}
_HOLDING_BACK_A_UNIT = 1
_CHANCE_NEEDED_FOR_A_RISK = 0.5
_MORE_CHANCE_PER_LOST_STABILITY = 0.4
_LAST_TURN_RISK_PER_LOST_STABILITY = 0.5
_WAITING_FOR_A_COUNTER = 0.1
_WAITING_OUT_THE_TURN = 0.2
_REPAIRING = 6
_SCRAPPING = 6  # a unit that is still waiting always goes before one on the map

# Battles. A retreat, and "all" as support, are worth _ACCEPTED.
_SUPPORTING_ONE_AT_A_TIME = 0.5
_STANDING = 2
_SPARING_A_FORTRESS = 0.5


class MoveValues:
    """Values the legal moves of one position, for the power whose step it is."""

    def __init__(self, index: Index, position: Position) -> None:
        self._index = index
        self._position = position
        self._step = position.agenda[0]
        self._power = self._step.side
        self._places = PlaceValues(index, position, self._power)

    @cached_property
    def _military(self) -> MilitaryValues:
        if self._step.name in ("actions", "muster"):
            actions = self._step.count
        else:
            actions = cup.actions_from_offensive(self._position, self._power)
        return MilitaryValues(self._places, max(actions, 1))

    def of(self, move: Move) -> float:
        """The value of a legal move other than FINISH."""
        if move == specials.RENOUNCE:
            return _RENOUNCING_WHEN_MOBILIZED if powers.is_mobilized(self._position, self._power) else NEVER
        words = move.split()
        if self._step.name in ("drawn", "played"):
            return self._counter_value(words)
        if self._step.name == "actions":
            return self._action_value(words)
        if self._step.name == "interrupt":
            return self._interrupt_value(words)
        if self._position.operation:
            return self._battle_value(self._position.operation, words)
        return self._administration_value(words)

    def _counter_value(self, words: list[str]) -> float:
        kind = self._step.subject[0]
        match words:
            case ["reserve"]:
                return _FILLING_AN_EMPTY_RESERVE if self._position.cards[self._power].reserve is None else 0
            case ["reject"]:
                return _REJECTING
            case ["launch"] if self._step.name == "played" or self._position.cards[self._power].reserve:
                return _LAUNCHING  # it can't be kept, so any use will do
            case ["launch"]:
                return _LAUNCHING + self._military.best_action_value(_ENOUGH_TO_LAUNCH)
            case ["place", place]:
                return _PLACING + self._places.unit_value(place, kind)
            case ["upgrade", place, unit_kind]:
                return self._upgrade_value(place, unit_kind)
        return political_values.action_value(self._places, kind, *words)

    def _upgrade_value(self, place: str, kind: str) -> float:
        value = _UPGRADING[kind]
        if kind == "air" and self._power == US and self._position.bomb_turn is not None:
            value += _BOMBER_FOR_THE_ATOMIC_BOMB
        return value + _UPGRADED_UNITS_PLACE * self._places.unit_value(place, kind, is_there=True)

    def _action_value(self, words: list[str]) -> float:
        match words:
            case ["deploy"]:
                return self._military.deployment_value - _LEAST_FOR_AN_ACTION
            case ["build", kind]:
                shortage = min(1, production_values.build_value(self._places, kind))
                return _BUILDING_WITH_AN_ACTION + _BUILDING_WHAT_IS_SHORT * shortage
            case ["special", "rhineland"]:
                return _REMILITARIZING
        return self._military.order_value(Order.from_words(*words)) - _LEAST_FOR_AN_ACTION

    def _interrupt_value(self, words: list[str]) -> float:
        markers = cup.markers_to_draw(self._position)
        match words:
            case ["interrupt"] if counters.reserve_kind(self._position, self._power) == "offensive":
                value = self._military.best_action_value(_ONE_ACTION + _ENOUGH_TO_LAUNCH)
                # While the turn is sure to go on, the offensive may find a better use.
                return value - _ONE_ACTION if markers > 1 else value
            case ["interrupt"]:
                return _ACCEPTED
            case ["wait", "counter"]:
                return _WAITING_FOR_A_COUNTER
            case ["wait", "turn"]:
                return _WAITING_OUT_THE_TURN if markers == 1 else 0
        return NEVER

    def _administration_value(self, words: list[str]) -> float:
        """The value of a move in production, in a deployment, or after a Home Front or a collapse."""
        places = self._places
        match words:
            case ["move", start, kind, end]:
                return places.move_gain(start, kind, end) - _LEAST_FOR_A_UNIT_MOVE
            case ["offensives", number]:
                return -abs(int(number) - production_values.offensives_wanted(places, self._step.count))
            case ["build", kind]:
                return production_values.build_value(places, kind)
            case ["repair", _]:
                return _REPAIRING
            case ["hold", kind]:
                return _HOLDING_BACK.get(kind, _HOLDING_BACK_A_UNIT)
            case ["risk"]:
                return self._risk_value()
            case ["posture", posture]:
                return _ACCEPTED if posture == political_values.best_posture(places) else NEVER
            case ["lend", other]:
                america_is_at_peace = not self._position.cards[US].enemies
                return _ACCEPTED if america_is_at_peace and self._index.ideology[other] == DEMOCRACY else NEVER
            case ["disband", place, kind]:
                return -places.unit_value(place, kind, is_there=True) - forces.steps(f"{self._power}-{kind}")
        return _SCRAPPING

    def _risk_value(self) -> float:
        """The value of taking a stability test for a flag."""
        places = self._places
        lost_stability = self._position.cards[self._power].stability
        if political_values.is_in_diplomatic_race(places) and political_values.could_be_last_turn(places):
            return _ACCEPTED - _LAST_TURN_RISK_PER_LOST_STABILITY * lost_stability
        chance = political_values.pass_chance(places, "stability")
        return chance - _CHANCE_NEEDED_FOR_A_RISK - _MORE_CHANCE_PER_LOST_STABILITY * lost_stability

    def _battle_value(self, operation: Operation, words: list[str]) -> float:
        match words:
            case ["commit", task_force, extra]:
                return self._commit_value(operation, task_force.split("+"), int(extra))
            case ["intercept", port]:
                return _ACCEPTED + forces.steps_in(self._position, port, "naval")
            case ["support", *_]:
                return _SUPPORTING_ONE_AT_A_TIME
            case ["stand"]:
                return _STANDING if self._should_stand(operation) else 0
            case ["lose", _, unit] if kind_of(unit) == "fortress":
                return forces.steps(unit) - _SPARING_A_FORTRESS
            case ["lose", _, unit]:
                return forces.steps(unit)
            case ["withdraw", place] if self._step.name == "choose-port":
                return self._port_value(place)
            case ["withdraw", place]:
                return self._places.unit_value(place, kind_of(self._step.subject[0]))
            case ["stay", place, unit]:
                return self._places.move_gain(place, kind_of(unit), operation.target)
            case ["all"] if self._step.name == "stay":
                able = aftermath.able_to_stay(self._index, self._position, self._step)
                if len(able) > 1:
                    return NEVER  # each is judged by its own move instead
                return self._places.move_gain(able[0].place, kind_of(able[0].unit), operation.target)
        return _ACCEPTED

    def _port_value(self, port: str) -> float:
        """A beaten fleet goes back to its own port, unless it would gain as much from another as in a deployment."""
        unit, own_port, _ = self._step.subject
        if port == own_port:
            return 0
        return self._places.move_gain(own_port, kind_of(unit), port) - _LEAST_FOR_A_UNIT_MOVE

    def _commit_value(self, operation: Operation, kinds: list[str], augmentation: int) -> float:
        committed = orders.with_attackers(self._index, self._position, operation, kinds, augmentation)
        actions = orders.action_cost(operation, kinds) + augmentation
        return self._military.operation_value(committed) - _ONE_ACTION * actions

    def _should_stand(self, operation: Operation) -> bool:
        """Whether a unit would survive the losses, in a combat on which a conquest depends."""
        domain = domain_in(self._step)
        if self._step.count >= fighters.total_steps(operation, role_in(self._step), domain):
            return False
        return fighters.is_interception(operation, domain) or (operation.takes_ground and domain == operation.domain)

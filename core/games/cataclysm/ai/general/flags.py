"""What to do with a flag, and whether to risk stability for one."""

from maproom.core.engine.dice import FACES
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.ai.general import attacks, declarations
from maproom.core.games.cataclysm.ai.general.front import Front
from maproom.core.games.cataclysm.ai.general.option import Option
from maproom.core.games.cataclysm.rules import dice_checks, politics, powers, stability, territory
from maproom.core.games.cataclysm.scenario import DEMOCRACY, GE, JP, SU
from maproom.core.games.cataclysm.state import STEADY, WAVERING, Position, Posture

_FLAG = 0.5
_PROGRESS_FROM_FAILURE = 0.3  # the share of a failure that counts, since it helps the next attempt
_NEXT_CHANCE_AT_LEAST = 0.3
_WINNING_IT_NEXT = 0.15  # a country that is turned away from a rival is only neutral
_RISK_OF_HOLDING = 0.6

_REARMAMENT = 5
_MOBILIZATION = 4
_TOTAL_WAR = 4
_ALLIANCE = 2
_POSTURE_FOR_WAR = 4.5
_POSTURE_IN_DANGER = 2
_SPECIALS = {
    "rhineland": (3.5, "opens the Ruhr's industry, and lets armies stand on the western border"),
    "abyssinia": (1.0, "gains a point and a resource"),
    "lend-lease": (2.0, "lets America supply and join its friends"),
    "railroad": (1.0, "brings supply to Siberia"),
    "embargo": (0.9, "cuts Japan's resources, and frees America to act against it"),
}

# The cost of a collapse
_SURRENDER = 12
_LOSING_THE_GAME = 12
_EXHAUSTION = 2.5
_LOST_FLAG_PER_TURN = 0.4
_ANY_COLLAPSE = 0.6
_CONQUESTS_TO_COME = 1  # added to the die for surrender, for a power whose home is in danger
_SERIOUS_DANGER = 0.45
_COLLAPSE_AVERTED = {WAVERING: 0.45, WAVERING + 1: 0.8}
"""By the stability from which a power recovers."""


class Flags:
    """The values of one power's political actions in one position."""

    def __init__(self, front: Front, position: Position, flag: str = "flag") -> None:
        self._front = front
        self._index = front.index
        self._position = position
        self._power = front.power
        self._card = position.cards[front.power]
        self._flag = flag

    def option(self, move: Move) -> Option:
        """A political action other than maneuvers."""
        action, _, target = move.partition(" ")
        gain, reason = self._gain(action, target)
        return Option(gain * self.chance(action, target) if gain > 0 else 0, move, reason)

    def chance(self, action: str, target: str = "") -> float:
        """The chance of passing, with a little for what a failure adds to the next attempt."""
        if politics.is_automatic(self._position, self._power, action):
            return 1
        chance = dice_checks.pool_for(
            self._index, self._position, self._power, action, target, self._flag
        ).pass_chance()
        return chance + _PROGRESS_FROM_FAILURE * (1 - chance) * min(1, 2 * chance + _NEXT_CHANCE_AT_LEAST)

    def _gain(self, action: str, target: str) -> tuple[float, str]:
        name = self._index.names.get(target, target)
        match action:
            case "diplomacy":
                return self._diplomacy(target)
            case "escalate":
                return self._escalation()
            case "propaganda":
                return self._recovery(self._card.stability), "steadies the home front against a collapse"
            case "special":
                return _SPECIALS[target]
            case "declare":
                value = declarations.declaration_value(self._front, self._position, target)
                return value, f"opens the war on {name}, now that armies are in place for it"
            case "ally":
                return self._alliance_value(target), f"lets {name}'s forces share the defence"
            case "posture":
                return self._posture_value(target), "frees the army to fight at full strength"
        return self._pressure_value(target), self._pressure_reason(target)

    def _diplomacy(self, country: str) -> tuple[float, str]:
        front = self._front
        names = self._index.names
        worth = front.stakes.worth(country)
        cost = attacks.provocation_cost(front, self._position, country)
        prize = front.stakes.prize(country)
        holder = self._position.control.get(country)
        if holder:
            gain = worth * (front.stakes.concern[self._index.ideology[holder]] + _WINNING_IT_NEXT)
            return gain - cost, f"would cost {names[holder]} {prize}, as {names[country]} has no garrison"
        gain = worth - _RISK_OF_HOLDING * front.dangers.expected_loss(country, ())
        return gain - cost, f"would gain {prize} in {names[country]}, with no army risked"

    def _escalation(self) -> tuple[float, str]:
        card = self._card
        if card.commitment == "civilian":
            return _REARMAMENT, "doubles what its resources buy"
        if card.commitment == "rearmament":
            return (_MOBILIZATION if self._wants_to_mobilize() else 0), "doubles its builds and actions, ready for war"
        can_bear_it = card.stability == STEADY or (card.stability == WAVERING and not self._surrender_threshold())
        is_wanted = card.enemies and can_bear_it
        return (_TOTAL_WAR if is_wanted else 0), "brings new offensives at once, and three actions for each"

    def _wants_to_mobilize(self) -> bool:
        position = self._position
        if self._card.enemies:
            return True
        if self._card.stability > WAVERING:
            return False
        return position.turn >= self._front.timetable.mobilization

    def _surrender_threshold(self) -> int:
        return stability.surrender_threshold(self._index, self._position, self._power)

    def _collapse_cost(self) -> float:
        front = self._front
        card = self._card
        threshold = self._surrender_threshold()
        if self._is_home_in_danger():
            threshold += _CONQUESTS_TO_COME
        surrender = _SURRENDER + max(0, territory.points(self._index, self._position)[self._power])
        if front.stakes.surrender_ends_game(self._power):
            surrender += _LOSING_THE_GAME
        cost = _ANY_COLLAPSE + surrender * min(1, threshold / len(FACES))
        turns_left = front.stakes.turns_left
        is_about_to_mobilize = card.commitment == "rearmament" and self._position.turn >= front.timetable.mobilization
        if powers.is_mobilized(self._position, self._power) or is_about_to_mobilize:
            cost += _EXHAUSTION * min(turns_left, 2) / 2
        if self._power == GE and not card.collapsed:
            cost += _LOST_FLAG_PER_TURN * turns_left
        return cost

    def _recovery(self, from_stability: int) -> float:
        return self._collapse_cost() * _COLLAPSE_AVERTED[from_stability]

    def risk_value(self) -> float:
        """The value of taking a stability test for a flag."""
        failure = 1 - dice_checks.pool_for(self._index, self._position, self._power, "stability").pass_chance()
        lower = self._card.stability + 1
        cost = self._recovery(lower) if lower in _COLLAPSE_AVERTED else self._collapse_cost()
        return _FLAG - failure * cost

    def _alliance_value(self, other: str) -> float:
        position = self._position
        if "status-quo" in position.markers:
            return 0
        their_enemies = set(position.cards[other].enemies)
        if self._front.stakes.side == DEMOCRACY:
            return _ALLIANCE
        # No Fascist gains by another's war, and Japan is too far away to help.
        if JP in (self._power, other) or their_enemies != set(self._card.enemies) or not their_enemies:
            return 0
        return _ALLIANCE / 2

    def _pressure_value(self, target: str) -> float:
        """A flag is passed only to a power with a clear need, or to one that rolls more dice."""
        index = self._index
        position = self._position
        if powers.in_stock(index, position, target, "flag") <= 0:
            return 0
        card = position.cards[target]
        is_shaky = card.stability > STEADY and bool(card.enemies or powers.is_mobilized(position, target))
        is_behind = card.commitment == "civilian" or bool(card.enemies and card.commitment == "rearmament")
        dice = powers.effectiveness(index, position, target)
        if is_shaky or is_behind:
            return _FLAG * dice / 2
        return _FLAG / 2 if dice > powers.effectiveness(index, position, self._power) else 0

    def _pressure_reason(self, target: str) -> str:
        name = self._index.names[target]
        card = self._position.cards[target]
        if card.stability > STEADY:
            return f"gives {name} the means to steady its home front"
        if not powers.is_mobilized(self._position, target):
            return f"gives {name} the means to arm"
        return f"lets {name} use the flag, as it rolls more dice"

    def _posture_value(self, posture: str) -> float:
        if posture != "reforms" or self.best_posture() != posture:
            return 0
        if self._card.enemies:
            return _POSTURE_FOR_WAR
        return _POSTURE_IN_DANGER if self._is_home_in_danger() else 0

    def _is_home_in_danger(self) -> bool:
        return any(self._front.dangers.danger(area) >= _SERIOUS_DANGER for area in self._index.homes[self._power])

    def best_posture(self) -> Posture:
        """Purges hamper only diplomacy and combat, so the Soviets keep them until they are ready for war."""
        is_ready = powers.is_mobilized(self._position, SU) and self._card.stability == STEADY
        return "reforms" if self._card.enemies or is_ready else "purges"

"""What political actions are worth."""

from maproom.core.games.cataclysm.ai import war_values
from maproom.core.games.cataclysm.ai.military_values import MilitaryValues
from maproom.core.games.cataclysm.ai.place_values import PlaceValues
from maproom.core.games.cataclysm.ai.scale import NEVER
from maproom.core.games.cataclysm.rules import dice_checks, politics, powers, stability
from maproom.core.games.cataclysm.scenario import COMMUNISM, DEMOCRACY, FASCISM, JP, SU
from maproom.core.games.cataclysm.state import STEADY, WAVERING, Posture

MOBILIZATION_TURN = {FASCISM: 3, COMMUNISM: 3, DEMOCRACY: 5}
"""When each ideology's powers mobilize, if nothing has hurried them."""

_REARMAMENT = 8
_MOBILIZATION_IN_WAR = 8.5
_MOBILIZATION_IN_PEACE = 6
_TOTAL_WAR = 6
_EFFECTIVENESS_FOR_TOTAL_WAR = 3  # with fewer dice, its Home Front tests fail too often

_PROPAGANDA_WHEN_UNSTABLE = 9
_PROPAGANDA_WHEN_MOBILIZED = 4.5
_PROPAGANDA = 2
_PROPAGANDA_IN_A_DIPLOMATIC_RACE = 0.4

_SPECIALS = {"rhineland": 7, "abyssinia": 3.5, "lend-lease": 7, "railroad": 2.5}
_EMBARGO_ON_A_MOBILIZED_JAPAN = 4.5
_ALLIANCE = 5.5
_WARTIME_POSTURE = 5
_MOST_FOR_MANEUVERS = 6
_PRESSURE_PER_DIE = 0.3  # a flag is worth more to a more effective power

_TURNING_NEUTRAL = 0.7  # as a share of winning the country
_PROGRESS_FROM_FAILURE = 0.25  # added to the chance of diplomacy, since a failure helps the next attempt
_PROVOKING_A_RIVAL = 0.1


def action_value(places: PlaceValues, flag: str, action: str, target: str = "") -> float:
    """The value of trying a political action with this kind of flag."""
    match action:
        case "propaganda":
            return _propaganda_value(places)
        case "escalate":
            return _escalation_value(places)
        case "special" if target == "embargo":
            return _EMBARGO_ON_A_MOBILIZED_JAPAN if powers.is_mobilized(places.position, JP) else NEVER
        case "special":
            return _SPECIALS[target]
        case "ally":
            return _alliance_value(places, target)
        case "declare":
            return war_values.declaration_value(places, target)
        case "posture":
            return _WARTIME_POSTURE if places.enemies and target == best_posture(places) else NEVER
        case "diplomacy":
            return _diplomacy_value(places, flag, target)
        case "maneuvers":
            best_action = MilitaryValues(places, actions=1).best_action_value(_MOST_FOR_MANEUVERS)
            return pass_chance(places, action, flag=flag) * best_action
    return _pressure_value(places, target)


def pass_chance(places: PlaceValues, purpose: str, target: str = "", flag: str = "") -> float:
    """The chance that the power passes a check."""
    return dice_checks.pool_for(places.index, places.position, places.power, purpose, target, flag).pass_chance()


def is_in_diplomatic_race(places: PlaceValues) -> bool:
    """Whether the power is a Democracy that still can't mobilize, in a game that diplomacy alone may decide."""
    is_late = places.position.turn >= war_values.FIRST_TURN_FOR_WAR - 1
    return is_late and powers.is_idle_democracy(places.index, places.position, places.power)


def could_be_last_turn(places: PlaceValues) -> bool:
    """Whether the game ends with this turn, if it closes in peace."""
    return places.position.turn >= places.index.scenario.peace_turn


def best_posture(places: PlaceValues) -> Posture:
    """The posture that the Soviets want: one that allows offensives, once they have a use for those."""
    if places.enemies or powers.is_mobilized(places.position, SU):
        return "reforms"
    return "security"


def _propaganda_value(places: PlaceValues) -> float:
    is_unstable = stability.is_unstable(places.position, places.power)
    if is_in_diplomatic_race(places) and (not is_unstable or could_be_last_turn(places)):
        return _PROPAGANDA_IN_A_DIPLOMATIC_RACE
    if is_unstable:
        return _PROPAGANDA_WHEN_UNSTABLE
    if powers.is_mobilized(places.position, places.power):
        return _PROPAGANDA_WHEN_MOBILIZED
    return _PROPAGANDA


def _escalation_value(places: PlaceValues) -> float:
    commitment = places.position.cards[places.power].commitment
    if commitment == "civilian":
        return _REARMAMENT
    if commitment == "mobilization":
        return _TOTAL_WAR if _wants_total_war(places) else NEVER
    if places.enemies:
        return _MOBILIZATION_IN_WAR
    return _MOBILIZATION_IN_PEACE if _wants_to_mobilize_in_peace(places) else NEVER


def _wants_total_war(places: PlaceValues) -> bool:
    power = places.power
    if not places.enemies or places.position.cards[power].stability != STEADY:
        return False
    if power == SU:
        return True  # Za Rodinu adds a die to its tests
    return places.index.powers[power].effectiveness_at("total-war") >= _EFFECTIVENESS_FOR_TOTAL_WAR


def _wants_to_mobilize_in_peace(places: PlaceValues) -> bool:
    position = places.position
    printed = places.index.powers[places.power]
    stability_level = position.cards[places.power].stability
    is_due = position.turn >= MOBILIZATION_TURN[printed.side]
    if printed.effectiveness_at("mobilization") == 1:
        # With one die, it will fail most of its Home Front tests, so it never hurries.
        return is_due and stability_level == STEADY
    is_outpaced = any(position.cards[rival].commitment not in ("civilian", "rearmament") for rival in printed.provokes)
    return (is_due or is_outpaced) and stability_level <= WAVERING


def _alliance_value(places: PlaceValues, other: str) -> float:
    if "status-quo" in places.position.markers:
        return NEVER
    # No Fascist gains by another's war, and Japan is too far away to help.
    brings_new_wars = set(places.position.cards[other].enemies) != set(places.enemies)
    if places.index.ideology[other] == FASCISM and (brings_new_wars or JP in (places.power, other)):
        return NEVER
    return _ALLIANCE


def _diplomacy_value(places: PlaceValues, flag: str, country: str) -> float:
    gain = places.areas.control_value(country)
    if country in places.position.control:
        gain *= _TURNING_NEUTRAL
    chance = pass_chance(places, "diplomacy", country, flag)
    provoked = politics.interested_rivals(places.index, places.position, places.power, country)
    return (_PROGRESS_FROM_FAILURE + chance) * gain - _PROVOKING_A_RIVAL * len(provoked)


def _pressure_value(places: PlaceValues, target: str) -> float:
    if powers.in_stock(places.index, places.position, target, "flag") <= 0:
        return 0
    return _PRESSURE_PER_DIE * powers.effectiveness(places.index, places.position, target)

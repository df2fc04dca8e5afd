"""What an attack would come to in the end, once the defender's hits and its ways of retreat are counted."""

from typing import Literal, get_args

from msgspec.structs import replace

from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import combat, retreats, units
from maproom.core.games.red_storm.rules.odds import Outcome
from maproom.core.games.red_storm.state import Position

Fate = Literal["destroyed", "two hits", "hit and retreat", "one hit", "hit or retreat", "nothing"]
"""What becomes of the defender."""
FATES: tuple[Fate, ...] = get_args(Fate)

_TOUGHEST_FACE = "I5"


def fate_chances(
    index: Index, position: Position, unit: str, target: str, aid: combat.Aid = combat.NO_AID
) -> dict[Fate, float]:
    """The chance of each fate, the worst first. A hidden defender is taken to be as tough as a unit can be."""
    defender = units.front_unit(position, target)
    if defender not in position.faces:
        position = replace(
            position,
            faces={**position.faces, defender: _TOUGHEST_FACE},
            assets={**position.assets, defender: "engineer"},
        )
    chances = dict.fromkeys(FATES, 0.0)
    for outcome, chance in combat.attack_odds(index, position, unit, target, aid).chances().items():
        chances[_fate(index, position, defender, outcome)] += chance
    return chances


def chance_of_effect(
    index: Index, position: Position, unit: str, target: str, aid: combat.Aid = combat.NO_AID
) -> float:
    """The chance that an attack does anything at all."""
    return 1 - fate_chances(index, position, unit, target, aid)["nothing"]


def worth_of_strike(index: Index, position: Position, target: str) -> float:
    """A rule of thumb for air strikes: a city comes first, and then an area where a ground attack would do well."""
    attacks = combat.legal_attacks(index, position, position.agenda[0].side)
    chances = [
        chance_of_effect(index, position, unit, target) for unit, targets in attacks.items() if target in targets
    ]
    best_chance = max(chances, default=0)
    return 1 + best_chance if target in index.cities else best_chance


def _fate(index: Index, position: Position, defender: str, outcome: Outcome) -> Fate:
    if outcome in ("destroyed", "nothing"):
        return outcome
    stands_fast = retreats.stands_fast(index, units.area_of(position, defender))
    if outcome == "hit or retreat" and stands_fast:
        return "nothing"
    can_retreat = not stands_fast and bool(retreats.retreat_paths(index, position, defender))
    if outcome == "hit or retreat" and can_retreat:
        return outcome

    hits_left = units.hits_left(position, defender)
    if hits_left == 1:
        return "destroyed"
    if can_retreat:
        return "hit and retreat"
    if stands_fast or outcome == "hit or retreat":
        return "one hit"
    is_held_by_river = bool(retreats.retreat_paths(index, position, defender, ignoring_rivers=True))
    survives_two_hits = hits_left > 2
    return "two hits" if is_held_by_river and survives_two_hits else "destroyed"

"""Units on the map: where they are, their strength, their zones of control and where they may stand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from maproom.core.engine.game import Side
from maproom.core.engine.mappings import without_key
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.components import Leader, Nation
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import forces, stacking
from maproom.core.games.no_retreat.rules.forces import Forces, forces_of
from maproom.core.games.no_retreat.rules.steps import Play
from maproom.core.games.no_retreat.scenario import ENEMY, GERMAN
from maproom.core.games.no_retreat.state import NOBODY, Position

_FRONTS_KEPT = 64
_BOUNDS_KEPT = 1024
_STRENGTHS_KEPT = 64
_EFFECTS_KEPT = 8


def leader(index: Index, position: Position, side: Side) -> Leader:
    """The leader now in command of a side."""
    leaders = index.leaders[side]
    return leaders[-1] if side in position.replaced else leaders[0]


def on_map(index: Index, position: Position, side: Side) -> list[str]:
    """A side's units on the map, in the scenario's order."""
    return [unit for unit in index.army[side] if unit in position.at]


def at_war(index: Index, position: Position, side: Side) -> list[str]:
    """A side's units on the map, but for neutrals and for Soviets who have yet to invade."""
    at_peace = index.units_of(forces.nations_at_peace(index, position))
    return [unit for unit in index.army[side] if unit in position.at and unit not in at_peace]


def stacks(position: Position, units: Iterable[str]) -> dict[str, list[str]]:
    """These units, which must be on the map, grouped by hex."""
    by_hex = defaultdict(list)
    for unit in units:
        by_hex[position.at[unit]].append(unit)
    return dict(by_hex)


def units_in(position: Position, *hexes: str) -> list[str]:
    """The units in any of these hexes, sorted."""
    found = []
    for wanted in hexes:
        found += [unit for unit, place in position.at.items() if place == wanted]
    return sorted(found)


def hexes_of(index: Index, position: Position, units: Iterable[str]) -> Hexes:
    """The hexes of those of these units that are on the map."""
    return index.board.mask([position.at[unit] for unit in units if unit in position.at])


def occupied(index: Index, position: Position, side: Side) -> Hexes:
    """The hexes that hold a side's units."""
    return forces_of(index, position, side).hexes


def cities_held(index: Index, position: Position, side: Side) -> Hexes:
    return index.board.mask([place for place, holder in position.cities.items() if holder == side])


def enemy_hexes(index: Index, position: Position, side: Side) -> list[str]:
    """The hexes that hold an enemy whom `side` may attack, sorted."""
    return list(_open_to_attack(index, forces_of(index, position, ENEMY[side]), side, position.neutrals))


@lru_cache(_FRONTS_KEPT)
def _open_to_attack(index: Index, enemy: Forces, side: Side, neutrals: frozenset[str]) -> list[str]:
    neutral_units = index.units_of(neutrals)
    places = {place for unit, place in enemy.at.items() if unit not in neutral_units}
    if side == GERMAN or index.special.comintern:
        return sorted(places)
    return sorted(place for place in places if not index.board.bit[place] & index.ussr)


def enemy_hexes_beside(index: Index, position: Position, side: Side, place: str) -> list[str]:
    """Those of `enemy_hexes` that are adjacent to a hex."""
    return [enemy for enemy in enemy_hexes(index, position, side) if enemy in index.board.neighbours[place]]


def zoc(index: Index, position: Position, side: Side, *, weak: bool = False) -> Hexes:
    """A side's full zones of control; or its weak ones, which only slow the enemy."""
    own = forces_of(index, position, side)
    return own.weak_zoc if weak else own.zoc


def strength(index: Index, position: Position, unit: str, *, attacking: bool = False) -> int:
    """A unit's SP: 1 less if it is reduced, 1 less in a Weak Attack, and never below 1."""
    return strengths(index, position, attacking=attacking)[unit]


def total_strength(index: Index, position: Position, units: Iterable[str], *, attacking: bool = False) -> int:
    return sum(map(strengths(index, position, attacking=attacking).__getitem__, units))


def strengths(index: Index, position: Position, *, attacking: bool = False) -> Mapping[str, int]:
    """The `strength` of every unit."""
    if attacking:
        return _strengths(index, position.reduced, _weak_attackers(index, position.effects))
    return _strengths(index, position.reduced, frozenset())


@lru_cache(_STRENGTHS_KEPT)
def _strengths(index: Index, reduced: frozenset[str], weak: frozenset[str]) -> Mapping[str, int]:
    points = dict(index.full_strength)
    for unit in (*reduced.intersection(points), *weak):
        points[unit] = max(1, points[unit] - 1)
    return points


@lru_cache(_EFFECTS_KEPT)
def _weak_attackers(index: Index, effects: frozenset[str]) -> frozenset[str]:
    minors = frozenset(nation.id for nation in index.nations.values() if nation.role == "minor")
    return index.with_trait("weak-attack") | index.units_of(minors - effects)


def steps_left(index: Index, position: Position, unit: str) -> int:
    """How many losses would eliminate a unit."""
    return 2 if unit in index.two_step and unit not in position.reduced else 1


def is_main(index: Index, unit: str) -> bool:
    """Whether a unit is of its side's main nation."""
    return unit in index.of_main_nations


def is_dynamo(index: Index, unit: str) -> bool:
    """Whether a unit is the one that stands for Operation Dynamo, the fleet that makes evacuation free."""
    return "dynamo" in index.units[unit].traits


def lands_of(index: Index, nations: Iterable[str]) -> Hexes:
    """The home lands of some nations."""
    letters = [index.nations[nation].lands for nation in nations]
    if index.special.shared_lands:
        return index.board.lands("".join(letters))
    # A sum is right only if no land is shared. It stays so that the saves which were played with it still replay.
    return sum(index.board.lands(lands) for lands in letters)


def may_enter_ussr(index: Index, nation: Nation) -> bool:
    return nation.role == "soviet" or (index.special.comintern and nation.side == GERMAN)


def out_of_bounds(index: Index, position: Position, unit: str) -> Hexes:
    """The countries that a unit may not enter."""
    return closed_countries(index, position.neutrals, unit)


@lru_cache(_BOUNDS_KEPT)
def closed_countries(index: Index, neutrals: frozenset[str], unit: str) -> Hexes:
    """The countries that a unit may not enter while these nations are neutral."""
    nation = index.nation_of[unit]
    is_soviet_infantry = nation.role == "soviet" and index.units[unit].kind == "infantry"
    if nation.stays_home or nation.id in neutrals or (index.special.comintern and is_soviet_infantry):
        return index.board.everywhere & ~index.board.lands(nation.lands)
    neutral_lands = lands_of(index, neutrals)
    if may_enter_ussr(index, nation):
        return neutral_lands
    return neutral_lands | index.ussr


def can_share_hex(index: Index, unit: str, others: list[str]) -> bool:
    """As `can_stack`, for units that may be of either side."""
    return all(index.side_of[other] == index.side_of[unit] for other in others) and stacking.can_stack(
        index, unit, others
    )


def full_hexes(index: Index, position: Position, unit: str) -> Hexes:
    """The hexes of the friendly stacks, other than its own, that a unit may not join."""
    full = forces_of(index, position, index.side_of[unit]).full_hexes[index.stacking_class[unit]]
    if unit in position.at:
        return full & ~index.board.bit[position.at[unit]]
    return full


def is_legal_stack(index: Index, stack: Sequence[str]) -> bool:
    """Whether these friendly units, of which there is at least one, may stay in one hex."""
    return stacking.can_stack(index, stack[0], stack[1:])


def overstacked(index: Index, position: Position, side: Side) -> dict[str, list[str]]:
    """A side's stacks that break the stacking rules, by hex. There can be some only during its Movement Phase."""
    friends = forces_of(index, position, side).stacks
    return {
        place: list(stack) for place, stack in friends.items() if len(stack) > 1 and not is_legal_stack(index, stack)
    }


def give_no_actions(position: Position, place: str) -> None:
    """Gives No Actions to every unit in a hex."""
    position.no_actions |= set(units_in(position, place))


def share_no_actions(index: Index, position: Position, place: str) -> None:
    """Spreads No Actions through a hex if any unit there has it. An overstacked hex waits until it is sorted out."""
    if place in map(position.at.get, position.no_actions):
        stack = units_in(position, place)
        if is_legal_stack(index, stack):
            position.no_actions |= set(stack)


def put(play: Play, unit: str, place: str) -> None:
    """Puts a unit in a hex. It shares No Actions with the stack there, and takes any city."""
    position = play.position
    position.at = {**position.at, unit: place}
    position.boxes = without_key(position.boxes, unit)
    share_no_actions(play.index, position, place)
    if place in position.cities:
        take_city(play, unit, place)


def clears_cities_in_passing(index: Index, unit: str) -> bool:
    """Whether a unit takes cities from Germany by passing through them. Any other must stop in a city to take it."""
    return index.special.comintern and index.special.soviets_pass_through and index.nation_of[unit].role == "soviet"


def take_city(play: Play, unit: str, place: str) -> None:
    """Gives a city hex to a unit's side; or, if it is a Soviet ally of Poland, to nobody."""
    nation = play.index.nation_of[unit]
    new_holder = NOBODY if play.index.special.comintern and nation.role == "soviet" else nation.side
    if play.position.cities[place] not in (nation.side, new_holder):
        play.position.cities = {**play.position.cities, place: new_holder}
        play.tell("captures", nation.side, unit, place)


def relocate(play: Play, what: str, unit: str, place: str) -> None:
    """Puts a unit in a hex as its action for this phase. `what` is the event to log, such as "moves"."""
    play.tell(what, play.index.side_of[unit], unit, place)
    put(play, unit, place)
    play.position.acted |= {unit}

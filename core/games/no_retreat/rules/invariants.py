"""What holds in every position that legal play reaches."""

from collections import Counter
from collections.abc import Iterator

from maproom.core.engine.english import unknown_names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import hands, units
from maproom.core.games.no_retreat.rules.mobility import Mobility
from maproom.core.games.no_retreat.rules.steps import PROCEDURE
from maproom.core.games.no_retreat.scenario import SIDES
from maproom.core.games.no_retreat.state import NO_TURN, NOBODY, Position

_BATTLE_STEPS = ("assemble", "commit", "resolve", "advance", "counterattack", "may-counterattack")


def faults(index: Index, position: Position) -> Iterator[str]:
    """A sentence for each invariant that a position breaks."""
    malformed = [*PROCEDURE.faults(position), *_unknown_names(index, position), *_out_of_range(index, position)]
    if malformed:  # the other checks would trip over these
        yield from malformed
        return
    yield from _misplaced_units(index, position)
    yield from _misplaced_cards_and_markers(index, position)
    if position.agenda:
        step = position.agenda[0]
        if step.side not in SIDES or (step.name in _BATTLE_STEPS and position.battle is None):
            yield f"the game can't be waiting at the {step.name} step"


def _unknown_names(index: Index, position: Position) -> Iterator[str]:
    unit_ids = {*position.at, *position.boxes, *position.reduced, *position.acted, *position.lost_at}
    hexes = {*position.at.values(), *position.targets, *position.owed, *position.lost_at.values()}
    if position.battle:
        unit_ids.update(position.battle.units)
        hexes.update(position.battle.hexes)
    marked_units = position.no_actions | position.blitzing | position.unsupplied | position.limited
    plans: set[str] = set().union(*position.plans.values())
    if position.open_plan:
        plans.add(position.open_plan)
    sides = {*position.replaced, *position.failing, *position.owed.values(), *position.cities.values()} - {NOBODY}
    return unknown_names(
        {
            "unit": (unit_ids, index.units),
            "unit on the map": (marked_units, position.at),
            "hex": (hexes, index.board.bit),
            "city": (position.surrender | position.cities.keys(), index.board.city_at),
            "card": (position.discards.union(*position.hands.values()), index.deck),
            "plan": (plans, index.plans),
            "nation": (position.neutrals, index.nations),
            "side": (sides, SIDES),
        }
    )


def _out_of_range(index: Index, position: Position) -> Iterator[str]:
    scenario = index.scenario
    lacks_side = any(by_side.keys() != set(SIDES) for by_side in (position.hands, position.markers, position.plans))
    if lacks_side or len(position.cities) != len(index.board.city_at):
        yield "a side or a city is missing"
    if position.turn == NO_TURN:
        yield "the turn is missing"
    elif not scenario.calendar.first <= position.turn <= scenario.calendar.last:
        yield f"there is no turn {position.turn}"
    if not 0 <= position.stance <= position.stance_reached < len(scenario.stance.boxes):
        yield "the stance marker is off its track"


def _misplaced_units(index: Index, position: Position) -> Iterator[str]:
    may_leave = _units_that_may_make_room(index, position)
    for place, stack in units.stacks(position, position.at).items():
        sides = {index.side_of[unit] for unit in stack}
        staying = [unit for unit in stack if unit not in may_leave]
        if len(sides) > 1 or (staying and not units.is_legal_stack(index, staying)):
            yield f"{' '.join(stack)} can't share {place}"
    for unit in sorted(position.at.keys() & position.boxes.keys()):
        yield f"{unit} is both on the map and off it"


def _units_that_may_make_room(index: Index, position: Position) -> set[str]:
    """The units that have yet to move, of a side whose stacking is still to be checked."""
    found: set[str] = set()
    if not index.special.stacking_after_movement:
        return found
    for step in position.agenda:
        if step.name == "movement":
            found.update(Mobility(index, position, step.side).movers())
        elif step.name == "unstack":
            found.update(step.subject)
    return found


def _misplaced_cards_and_markers(index: Index, position: Position) -> Iterator[str]:
    dealt: Counter[str] = Counter()
    for pile in (*position.hands.values(), position.discards):
        dealt.update(pile)
    for card, count in dealt.items():
        if count > 1:
            yield f"card {card} is in two places"
    for side in SIDES:
        available = index.cup[side] - Counter(surrender=hands.surrender_markers_on_map(index, position, side))
        if Counter(position.markers[side]) - available:
            yield f"the {side} side holds a marker that is not in its cup"

"""What holds in every position that legal play reaches."""

from collections import Counter
from collections.abc import Container, Iterator, Set

from maproom.core.engine.english import unknown_names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import hands, units
from maproom.core.games.no_retreat.rules.steps import PROCEDURE
from maproom.core.games.no_retreat.scenario import (
    ENEMY,
)
from maproom.core.games.no_retreat.state import NOBODY, Position

_IN_BATTLE = ("assemble", "commit", "resolve", "advance", "counterattack", "may-counterattack")


def faults(index: Index, position: Position) -> Iterator[str]:
    # The second group relies on the first.
    yield from [*PROCEDURE.faults(position), *_known(index, position)] or _consistent(index, position)


def _known(index: Index, position: Position) -> Iterator[str]:
    battle = position.battle
    marked = position.no_actions | position.blitzing | position.unsupplied | position.limited
    named: dict[str, tuple[Set[str], Container[str]]] = {
        "unit": (
            {
                *position.at,
                *position.boxes,
                *position.reduced,
                *position.acted,
                *position.lost_at,
                *(battle.units if battle else ()),
            },
            index.units,
        ),
        "unit on the map": (marked, position.at),
        "hex": (
            {
                *position.at.values(),
                *position.targets,
                *position.owed,
                *position.lost_at.values(),
                *(battle.hexes if battle else ()),
            },
            index.board.bit,
        ),
        "city": (position.surrender | position.cities.keys(), index.board.city_at),
        "card": (position.discards.union(*position.hands.values()), index.deck),
        "plan": (set().union(*position.plans.values(), filter(None, [position.open_plan])), index.plans),
        "nation": (position.neutrals, index.nations),
        "side": (
            {*position.replaced, *position.failing, *position.owed.values(), *position.cities.values()} - {NOBODY},
            ENEMY,
        ),
    }
    yield from unknown_names(named)
    if any(held.keys() != ENEMY.keys() for held in (position.hands, position.markers, position.plans)) or len(
        position.cities
    ) != len(index.board.city_at):
        yield "a side or a city is missing"
    if not index.scenario.calendar.first <= position.turn <= index.scenario.calendar.last:
        yield f"there is no turn {position.turn}"
    if not 0 <= position.stance <= position.stance_reached < len(index.scenario.stance.boxes):
        yield "the stance marker is off its track"


def _consistent(index: Index, position: Position) -> Iterator[str]:
    for place, stack in units.stacks(position, position.at).items():
        if len({index.side[unit] for unit in stack}) > 1 or not units.fits(index, stack[0], stack[1:]):
            yield f"{' '.join(stack)} can't share {place}"
    yield from (f"{unit} is both on the map and off it" for unit in sorted(position.at.keys() & position.boxes.keys()))
    dealt = Counter(card for pile in (*position.hands.values(), position.discards) for card in pile)
    yield from (f"card {card} is in two places" for card, count in dealt.items() if count > 1)
    for side in ENEMY:
        placed = Counter(surrender=hands.surrender_markers(index, position) * (side == "allied"))
        if position.markers[side] and Counter(position.markers[side]) - (index.cup[side] - placed):
            yield f"the {side} side holds a marker that is not in its cup"
    for step in position.agenda[:1]:
        if step.side not in ENEMY or (step.name in _IN_BATTLE and position.battle is None):
            yield f"the game can't be waiting at the {step.name} step"

"""What holds in every position that legal play reaches."""

from collections import Counter
from collections.abc import Container, Iterator, Set

from maproom.core.engine.english import unknown_names
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import hands, units
from maproom.core.games.no_retreat.rules.steps import PROCEDURE
from maproom.core.games.no_retreat.scenario import (
    ENEMY,
)
from maproom.core.games.no_retreat.state import NOBODY, Position

_IN_BATTLE = ("assemble", "commit", "resolve", "advance", "counterattack", "may-counterattack")


def faults(box: Box, now: Position) -> Iterator[str]:
    # The second group relies on the first.
    yield from [*PROCEDURE.faults(now), *_known(box, now)] or _consistent(box, now)


def _known(box: Box, now: Position) -> Iterator[str]:
    battle = now.battle
    marked = now.no_actions | now.blitzing | now.unsupplied | now.limited
    named: dict[str, tuple[Set[str], Container[str]]] = {
        "unit": (
            {*now.at, *now.boxes, *now.reduced, *now.acted, *now.lost_at, *(battle.units if battle else ())},
            box.units,
        ),
        "unit on the map": (marked, now.at),
        "hex": (
            {*now.at.values(), *now.targets, *now.owed, *now.lost_at.values(), *(battle.hexes if battle else ())},
            box.board.bit,
        ),
        "city": (now.surrender | now.cities.keys(), box.board.city_at),
        "card": (now.discards.union(*now.hands.values()), box.deck),
        "plan": (set().union(*now.plans.values(), filter(None, [now.open_plan])), box.plans),
        "nation": (now.neutrals, box.nations),
        "side": ({*now.replaced, *now.failing, *now.owed.values(), *now.cities.values()} - {NOBODY}, ENEMY),
    }
    yield from unknown_names(named)
    if any(held.keys() != ENEMY.keys() for held in (now.hands, now.markers, now.plans)) or len(now.cities) != len(
        box.board.city_at
    ):
        yield "a side or a city is missing"
    if not box.scenario.calendar.first <= now.turn <= box.scenario.calendar.last:
        yield f"there is no turn {now.turn}"
    if not 0 <= now.stance <= now.stance_reached < len(box.scenario.stance.boxes):
        yield "the stance marker is off its track"


def _consistent(box: Box, now: Position) -> Iterator[str]:
    for place, stack in units.stacks(now, now.at).items():
        if len({box.side[unit] for unit in stack}) > 1 or not units.fits(box, stack[0], stack[1:]):
            yield f"{' '.join(stack)} can't share {place}"
    yield from (f"{unit} is both on the map and off it" for unit in sorted(now.at.keys() & now.boxes.keys()))
    dealt = Counter(card for pile in (*now.hands.values(), now.discards) for card in pile)
    yield from (f"card {card} is in two places" for card, count in dealt.items() if count > 1)
    for side in ENEMY:
        placed = Counter(surrender=hands.surrender_markers(box, now) * (side == "allied"))
        if now.markers[side] and Counter(now.markers[side]) - (box.cup[side] - placed):
            yield f"the {side} side holds a marker that is not in its cup"
    for step in now.agenda[:1]:
        if step.side not in ENEMY or (step.name in _IN_BATTLE and now.battle is None):
            yield f"the game can't be waiting at the {step.name} step"

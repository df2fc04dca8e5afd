"""The Movement Phase: first the units that its best attacks need, then the rest."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.ai import battle_values
from maproom.core.games.no_retreat.ai.hex_values import Survey
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import battles, declaring, movement, units
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN
from maproom.core.games.no_retreat.state import Battle, Position

_WORTH_ATTACKING = {GERMAN: 0.12, ALLIED: 0.35}
_COST_OF_A_UNIT = {GERMAN: 0.06, ALLIED: 0.1}
_WORTH_MOVING = 0.05
_MOST_ATTACKERS = 6
_CONSIDERED = 8

Orders = dict[str, str]
"""The hex from which each unit is to attack."""


def next_move(box: Box, now: Position, moves: Sequence[Move]) -> Move:
    side = now.agenda[0].side
    ways = movement.Ways(box, now, side)
    reach = {unit: ways.reach(unit) for unit in ways.movers()}
    for move in reversed(moves[-10:]):
        if move.startswith("play") and side == ALLIED:
            return move  # the Allies' only cards now are free evacuations
    # An empty city is worth more than most battles, and needs no die.
    survey = Survey(box, now, side)
    for place in sorted(p for p, holder in now.cities.items() if holder != side and side == GERMAN):
        able = [unit for unit in reach if reach[unit] & box.board.bit[place]]
        if able:
            return f"move {min(able, key=lambda unit: (box.units[unit].sp, unit))} {place}"
    orders = _plan_attacks(box, now, side, ways, reach)
    for unit, place in orders.items():
        if place != now.at[unit] and reach[unit] & box.board.bit[place]:
            return f"move {unit} {place}"
    # Carrying on from the last that moved spares a second look at those that chose to stay.
    army = box.army[side]
    start = max((army.index(unit) for unit in now.acted if unit not in orders), default=-1)
    for unit in (*army[start + 1 :], *army[: start + 1]):
        if reach.get(unit) and unit not in orders:
            worth, place = max((survey.worth(unit, place), place) for place in box.board.hexes(reach[unit]))
            if worth > survey.worth(unit, now.at[unit]) + _WORTH_MOVING:
                return f"move {unit} {place}"
    return "done"


def _plan_attacks(box: Box, now: Position, side: Side, ways: movement.Ways, reach: dict[str, Hexes]) -> Orders:
    board = box.board
    fighters = [
        u for u in units.at_war(box, now, side) if u not in now.no_actions and u not in box.forts and box.units[u].mp
    ]
    # Infantry that comes from further than a hex can't attack.
    posts = {
        u: board.bit[now.at[u]] | reach.get(u, 0) & (-1 if u in box.mobile else ways.one_step(u)) for u in fighters
    }
    power = {unit: units.strength(box, now, unit, attacking=True) for unit in fighters}

    def rough(place: str) -> float:
        attack = sum(power[unit] for unit in posts if posts[unit] & board.ring[place])
        defence = sum(units.strength(box, now, unit) for unit in units.units_in(now, place))
        return (
            min(attack / defence, 6)
            + board.terrain[place].shift / 2
            + 2 * (place in now.cities)
            + 2 * now.unsupplied.issuperset(units.units_in(now, place))
            if attack >= defence
            else 0
        )

    ranked = sorted(((rough(place), place) for place in units.enemy_hexes(box, now, side)), reverse=True)
    orders: Orders = {}
    now, left = replace(now, at=dict(now.at), acted=frozenset()), declaring.markers_left(box, now, side)
    for place in (place for promise, place in ranked[:_CONSIDERED] if promise):
        free = {
            unit: posts[unit] & board.ring[place]
            for unit in posts
            if unit not in orders and posts[unit] & board.ring[place]
        }
        worth, plan = max(_build_ups(box, now, side, place, free, power), key=lambda each: each[0], default=(0, {}))
        if left and worth > _WORTH_ATTACKING[side] - _COST_OF_A_UNIT[side] * 2:
            orders, left = orders | plan, left - 1
            now.at.update(plan)
    return orders


def _build_ups(
    box: Box, now: Position, side: Side, place: str, posts: dict[str, Hexes], power: dict[str, int]
) -> Iterator[tuple[float, Orders]]:
    """An attack with one more unit each time: those on the spot, then the strongest, on new sides of the hex."""
    board, at, plan = box.board, dict(now.at), dict[str, str]()
    trial = replace(now, at=at)
    for unit in sorted(
        posts, key=lambda unit: (not posts[unit] & board.bit[now.at[unit]], unit not in box.mobile, -power[unit], unit)
    ):
        covered = board.within(board.mask(plan.values()), 1)
        spots = [
            p for p in board.hexes(posts[unit]) if p == at[unit] or units.fits(box, unit, units.units_in(trial, p))
        ]
        if len(plan) < _MOST_ATTACKERS and spots:
            at[unit] = plan[unit] = max(
                spots,
                key=lambda p: (
                    (board.within(board.bit[p], 1) & board.ring[place] & ~covered).bit_count(),
                    p == at[unit],
                ),
            )
            battle = Battle(side, (place,), tuple(plan))
            ways_out = board.ring[place] & ~board.within(
                board.mask(at[each] for each in box.army[side] if each in at), 1
            )
            values = [
                battle_values.outcomes(
                    box,
                    trial,
                    place,
                    trapped=not ways_out
                    and not board.ring[place] & units.occupied(box, trial, box.side[units.units_in(trial, place)[0]]),
                )
            ]
            worths = (
                battle_values.worth(values, battles.odds_of(box, trial, battle, table))
                for table in battles.tables_for(box, trial, battle)
            )
            yield max(worths, default=-1) - _COST_OF_A_UNIT[side] * len(plan), dict(plan)

"""The Movement Phase: first the units that its best attacks need, then the rest."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.ai import battle_values
from maproom.core.games.no_retreat.ai.hex_values import Survey
from maproom.core.games.no_retreat.index import Index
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


def next_move(index: Index, position: Position, moves: Sequence[Move]) -> Move:
    side = position.agenda[0].side
    ways = movement.Ways(index, position, side)
    reach = {unit: ways.reach(unit) for unit in ways.movers()}
    for move in reversed(moves[-10:]):
        if move.startswith("play") and side == ALLIED:
            return move  # the Allies' only cards now are free evacuations
    # An empty city is worth more than most battles, and needs no die.
    survey = Survey(index, position, side)
    for place in sorted(p for p, holder in position.cities.items() if holder != side and side == GERMAN):
        able = [unit for unit in reach if reach[unit] & index.board.bit[place]]
        if able:
            return f"move {min(able, key=lambda unit: (index.units[unit].sp, unit))} {place}"
    orders = _plan_attacks(index, position, side, ways, reach)
    for unit, place in orders.items():
        if place != position.at[unit] and reach[unit] & index.board.bit[place]:
            return f"move {unit} {place}"
    # Carrying on from the last that moved spares a second look at those that chose to stay.
    army = index.army[side]
    start = max((army.index(unit) for unit in position.acted if unit not in orders), default=-1)
    for unit in (*army[start + 1 :], *army[: start + 1]):
        if reach.get(unit) and unit not in orders:
            worth, place = max((survey.worth(unit, place), place) for place in index.board.hexes(reach[unit]))
            if worth > survey.worth(unit, position.at[unit]) + _WORTH_MOVING:
                return f"move {unit} {place}"
    return "done"


def _plan_attacks(index: Index, position: Position, side: Side, ways: movement.Ways, reach: dict[str, Hexes]) -> Orders:
    board = index.board
    fighters = [
        u
        for u in units.at_war(index, position, side)
        if u not in position.no_actions and u not in index.forts and index.units[u].mp
    ]
    # Infantry that comes from further than a hex can't attack.
    posts = {
        u: board.bit[position.at[u]] | reach.get(u, 0) & (-1 if u in index.mobile else ways.one_step(u))
        for u in fighters
    }
    power = {unit: units.strength(index, position, unit, attacking=True) for unit in fighters}

    def rough(place: str) -> float:
        attack = sum(power[unit] for unit in posts if posts[unit] & board.ring[place])
        defence = sum(units.strength(index, position, unit) for unit in units.units_in(position, place))
        return (
            min(attack / defence, 6)
            + board.terrain[place].shift / 2
            + 2 * (place in position.cities)
            + 2 * position.unsupplied.issuperset(units.units_in(position, place))
            if attack >= defence
            else 0
        )

    ranked = sorted(((rough(place), place) for place in units.enemy_hexes(index, position, side)), reverse=True)
    orders: Orders = {}
    position, left = (
        replace(position, at=dict(position.at), acted=frozenset()),
        declaring.markers_left(index, position, side),
    )
    for place in (place for promise, place in ranked[:_CONSIDERED] if promise):
        free = {
            unit: posts[unit] & board.ring[place]
            for unit in posts
            if unit not in orders and posts[unit] & board.ring[place]
        }
        worth, plan = max(
            _build_ups(index, position, side, place, free, power), key=lambda each: each[0], default=(0, {})
        )
        if left and worth > _WORTH_ATTACKING[side] - _COST_OF_A_UNIT[side] * 2:
            orders, left = orders | plan, left - 1
            position.at.update(plan)
    return orders


def _build_ups(
    index: Index, position: Position, side: Side, place: str, posts: dict[str, Hexes], power: dict[str, int]
) -> Iterator[tuple[float, Orders]]:
    """An attack with one more unit each time: those on the spot, then the strongest, on new sides of the hex."""
    board, at, plan = index.board, dict(position.at), dict[str, str]()
    trial = replace(position, at=at)
    for unit in sorted(
        posts,
        key=lambda unit: (not posts[unit] & board.bit[position.at[unit]], unit not in index.mobile, -power[unit], unit),
    ):
        covered = board.within(board.mask(plan.values()), 1)
        spots = [
            p for p in board.hexes(posts[unit]) if p == at[unit] or units.fits(index, unit, units.units_in(trial, p))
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
                board.mask(at[each] for each in index.army[side] if each in at), 1
            )
            values = [
                battle_values.outcomes(
                    index,
                    trial,
                    place,
                    trapped=not ways_out
                    and not board.ring[place]
                    & units.occupied(index, trial, index.side[units.units_in(trial, place)[0]]),
                )
            ]
            worths = (
                battle_values.worth(values, battles.odds_of(index, trial, battle, table))
                for table in battles.tables_for(index, trial, battle)
            )
            yield max(worths, default=-1) - _COST_OF_A_UNIT[side] * len(plan), dict(plan)

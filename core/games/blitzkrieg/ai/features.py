"""What the valuation sees of a position between turns. Nothing here names an area, so it serves on any map."""

from maproom.core.games.blitzkrieg.ai import heuristics
from maproom.core.games.blitzkrieg.ai.fast_model import OFF, FastModel, Position

BEFORE_MARCHES, AFTER_GERMAN_MARCHES, AFTER_MARCHES = range(3)


def features(table: FastModel, position: Position, stage: int) -> list[float]:
    ahead = table.next_turn(position)
    if stage < AFTER_MARCHES and ahead.evacuated > position.evacuated and table.can_leave_port(position):
        ahead = table.next_turn(position._replace(dunkirk_turns=0))  # it can still march away
    left = table.rules.turns - position.turn
    plan = heuristics.spread_out(heuristics.attacks(table, ahead, table.germans))
    forts = table.forts(ahead)
    falls = {attack.area: attack.chance for attack in plan if not forts >> attack.area & 1}
    strength = table.strengths(ahead.fortified, ahead.dry)
    busy = sum(1 << attack.troop for attack in plan)
    idle = [troop for troop in table.germans if ahead.at[troop] != OFF and not busy >> troop & 1]
    fresh = ~position.spent
    return [
        *(1.0, left == 1, left == 2, left == 3, stage == BEFORE_MARCHES, stage == AFTER_MARCHES),
        sum(strength[troop] + 1 for troop in idle) / 6,
        sum(strength[troop] + 1 for troop in idle if fresh >> troop & 1) / 6 if stage == BEFORE_MARCHES else 0,
        sum(ahead.at[t] != OFF and fresh >> t & 1 for t in table.allies) / 4 if stage < AFTER_MARCHES else 0,
        sum(attack.chance for attack in plan if forts >> attack.area & 1),
        *_advance(table, ahead, falls, left),
        *_troops(table, ahead, falls),
        *_counterattack(table, ahead),
    ]


def _advance(table: FastModel, position: Position, falls: dict[int, float], left: int) -> tuple[float, ...]:
    """The lead, and what the Germans stand to add to it: next turn, and in those after."""
    ground, allied = table.ground, table.ground.everywhere & ~position.german
    gain = after = keys = 0.0
    misses_goal, reach = 1.0, sum(1 << area for area in falls)
    for area, chance in falls.items():
        gain += chance * ground.vp[area]
        after += chance * ground.points(
            ground.near[area] & allied & ~reach & (-1 if position.lifted else ~table.barred)
        )
        keys += chance * (table.keys >> area & 1)
        misses_goal *= 1 - chance * (table.goals >> area & 1)
    first = ground.beside(sum({1 << position.at[t] for t in table.germans if position.at[t] != OFF}))
    second, lead = ground.beside(first), table.lead(position)
    unopened = 0 if position.lifted else (table.keys & allied).bit_count()
    return (
        max(-3, min(3, lead / 150)),
        max(-2, min(2, (lead + 2 * gain) / 150)),
        gain / 60,
        sum(falls.values()) / 3,
        after / 100 * (left > 1),
        ground.points(first & allied) / 120,
        ground.points(second & allied & ~first) / 120 * (left > 1),
        ground.points(ground.beside(second) & allied & ~second) / 120 * (left > 2),
        position.lifted,
        unopened / 2,
        (unopened - keys) / 2 * (unopened > 0),
        1 if position.german & table.goals else 1 - misses_goal,
        bool(position.german & table.goals),
    )


def _troops(table: FastModel, position: Position, falls: dict[int, float]) -> tuple[float, ...]:
    """How strong each army is, and how near the Allies are to losing theirs."""
    ground, at, german = table.ground, position.at, position.german
    strength, full = table.strengths(position.fortified, position.dry), table.full(at, table.allies)
    allies = [troop for troop in table.allies if at[troop] != OFF]
    captures = hemmed = severed = 0.0
    for troop in allies:
        ways = ground.members(ground.near[at[troop]] & ~german & ~full)
        risk = falls.get(at[troop], 0)
        for way in ways:
            risk *= falls.get(way, 0.02)
        captures, hemmed = captures + risk, hemmed + (len(ways) < 2)
    supplied = [troop for troop in allies if not position.dry >> troop & 1]
    for area, chance in falls.items():
        lines = table.supply(german | 1 << area)
        severed += chance * sum(at[t] != area and not lines[table.nation[t]] >> at[t] & 1 for t in supplied)
    short = table.rules.victory.complete_losses - table.losses(position)
    trapped = sum(not table.supply(german)[table.nation[troop]] >> at[troop] & 1 for troop in allies)
    return (
        sum(strength[troop] for troop in table.germans if at[troop] != OFF) / 5 - 3,
        sum(strength[troop] for troop in allies) / 5 - 1,
        (position.dry & ~table.allied).bit_count() / 2,
        trapped / 2,
        captures,
        hemmed / 2,
        severed / 2,
        short <= 0,
        short == 1,
        max(0, min(2, short - captures)),
        position.dunkirk_turns > 0,
        table.forts(position).bit_count() / 2,
    )


def _counterattack(table: FastModel, position: Position) -> tuple[float, ...]:
    """What the Allies could take back, with their arrow or their next arrival, and whom that would cut off."""
    ground, at, german = table.ground, position.at, position.german
    options = heuristics.attacks(table, position, table.allies)[:2]
    has_arrow = position.turn in table.rules.planning.allied_arrow_turns
    arrival = table.index.arrivals.get(position.turn)
    struck = (
        ground.members(ground.mask(arrival.areas) & german)[:1] if arrival and arrival.only_if != "friendly" else ()
    )
    strength = table.strengths(position.fortified, position.dry)
    guard = max((strength[t] + 1 for t in table.germans for area in struck if at[t] == area), default=0)
    cut = 0
    for area in (*struck, *(attack.area for attack in options[: int(has_arrow)])):
        lines = table.supply(german & ~(1 << area))
        cut += sum(at[t] not in (OFF, area) and not lines[table.nation[t]] >> at[t] & 1 for t in table.germans)
    return (
        options[0].gain / 30 * has_arrow if options else 0,
        sum(attack.gain for attack in options) / 50,
        sum(ground.vp[area] for area in struck) / 60,
        guard / 3,
        cut / 2,
    )

"""Choices made at a glance, from the odds and the VP alone. Searches start from them, and trials play by them."""

from typing import NamedTuple

from maproom.core.games.blitzkrieg.ai.fast_model import CHANCE_OF, OFF, Arrows, Battle, FastModel, Position

# In VP.
_GROUND = 5  # any area is a step towards the next
_MANSTEIN_KEY = 10
_BREACH_SHARE = 0.4


class Attack(NamedTuple):
    gain: float
    chance: float
    troop: int
    area: int


def stake(table: FastModel, position: Position, area: int, breach_only: int) -> float:
    last = position.turn == table.rules.turns
    worth = table.ground.vp[area] + (
        0.1 if last else _GROUND + _MANSTEIN_KEY * (not position.lifted and table.keys >> area & 1)
    )
    return worth * _BREACH_SHARE * (not last) if breach_only else worth


def attacks(table: FastModel, position: Position, army: tuple[int, ...]) -> list[Attack]:
    """Every arrow that a side could place, the best first. Room is not checked."""
    at, german, ground = position.at, position.german, table.ground
    strength, germans = table.strengths(position.fortified, position.dry), army is table.germans
    hostile = ~german if germans else german
    targets = hostile & ~table.barred if germans and not position.lifted else hostile
    forts, garrison = table.forts(position), dict[int, int]()
    for troop in table.allies if germans else table.germans:
        if garrison.get(at[troop], -99) < strength[troop]:
            garrison[at[troop]] = strength[troop]
    found, stakes = [], {}
    for troop in army:
        here = at[troop]
        if here != OFF and not hostile >> here & 1 and not position.fortified >> troop & 1:
            for area in ground.members(ground.near[here] & targets):
                if area not in stakes:
                    stakes[area] = stake(table, position, area, forts >> area & 1)
                    if area not in garrison:
                        garrison[area] = table.unmanned(german, area)
                chance = CHANCE_OF[strength[troop] - garrison[area]]
                found.append(Attack(chance * stakes[area], chance, troop, area))
    found.sort(reverse=True)
    return found


def spread_out(options: list[Attack], taken: int = 0) -> list[Attack]:
    """One arrow for each troop, and one for each area that is not `taken`."""
    used, chosen = 0, []
    for attack in options:
        if not (used >> attack.troop & 1 or taken >> attack.area & 1):
            used, taken = used | 1 << attack.troop, taken | 1 << attack.area
            chosen.append(attack)
    return chosen


def attacked(table: FastModel, position: Position, army: tuple[int, ...]) -> int:
    """The areas that a side has troops attacking."""
    hostile = ~position.german if army is table.germans else position.german
    return sum({1 << position.at[troop] for troop in army if position.at[troop] != OFF}) & hostile


def with_arrow(position: Position, arrows: Arrows, troop: int, area: int) -> tuple[Position, Arrows]:
    return position.moved(troop, area), arrows | {troop: position.at[troop]}


def german_arrows(table: FastModel, position: Position, arrows: Arrows) -> tuple[Position, Arrows]:
    for attack in spread_out(attacks(table, position, table.germans), attacked(table, position, table.germans)):
        position, arrows = with_arrow(position, arrows, attack.troop, attack.area)
    return position, arrows


def arrival_places(table: FastModel, position: Position) -> list[Position]:
    """With this turn's arrival in each place that it may go, the likeliest first; or without it, if there is none."""
    arrival, ground, german = table.index.arrivals.get(position.turn), table.ground, position.german
    if arrival is None:
        return [position]
    troop, under_attack = table.number[arrival.troop], attacked(table, position, table.germans)
    room = -1 if table.specials >> troop & 1 else ~table.full(position.at, table.allies)
    allowed = {"friendly": ~german, "enemy-present": german | under_attack, None: -1}[arrival.only_if]
    places = ground.mask(arrival.areas) & room & allowed
    if not places and arrival.else_beside and (beside := position.at[table.number[arrival.else_beside]]) != OFF:
        places = ground.near[beside] & german & room
    ranked = sorted(ground.members(places), key=lambda area: (not under_attack >> area & 1, -ground.vp[area]))
    return [position.moved(troop, area) for area in ranked] or [position]


def allied_arrows(table: FastModel, position: Position, arrows: Arrows) -> list[tuple[Position, Arrows]]:
    """Each way to use the arrow, the likeliest first, and not to."""
    if position.turn not in table.rules.planning.allied_arrow_turns:
        return [(position, arrows)]
    closed = attacked(table, position, table.allies) | table.full(position.at, table.allies)
    under_attack, vp = attacked(table, position, table.germans), table.ground.vp
    ranked = [
        (attack.gain - 0.3 * vp[position.at[attack.troop]] * (under_attack >> position.at[attack.troop] & 1), attack)
        for attack in attacks(table, position, table.allies)
        if not closed >> attack.area & 1
    ]
    ranked.sort(reverse=True)
    ways = [with_arrow(position, arrows, attack.troop, attack.area) for _, attack in ranked]
    ways.insert(min(sum(gain > 0 for gain, _ in ranked), 3), (position, arrows))
    return ways


def schwerpunkts(table: FastModel, position: Position, battles: list[Battle]) -> list[int]:
    """The best first."""

    def gain(battle: Battle) -> float:
        swing = abs(table.chance(battle, battle.area) - table.chance(battle, OFF))
        return swing * stake(table, position, battle.area, battle.breach_only)

    return [battle.area for battle in sorted(battles, key=gain, reverse=True)] or [OFF]


def march(table: FastModel, position: Position, army: tuple[int, ...]) -> Position:
    """The Germans close on the richest areas; the Allies man those that are threatened, and keep off the port."""
    ground, german = table.ground, position.german
    targets = ~german & (-1 if position.lifted else ~table.barred)
    threatened = ground.beside(sum({1 << position.at[t] for t in table.germans if position.at[t] != OFF})) & targets

    def pull(troop: int, area: int) -> float:
        others = sum(position.at[other] == area for other in army if other != troop)
        if army is table.germans:
            near, far = (
                ground.points(ground.near[area] & targets),
                ground.points(ground.beside(ground.near[area]) & targets),
            )
            return (near + 0.1 * far) / (1 + 0.5 * others)
        safe = table.supply(german)[table.nation[troop]] >> area & 1
        worth = ground.vp[area] * (1 if threatened >> area & 1 else 0.2) / (1 + 4 * others)
        return worth + 30 * safe - 40 * ((troop, area) == (table.evacuee, table.port))

    while ways := [
        (gain, troop, area)
        for troop, area in table.marches(position, army)
        if not position.fortified >> troop & 1 and (gain := pull(troop, area) - pull(troop, position.at[troop])) > 1
    ]:
        position = table.marched(position, *max(ways)[1:])
    return position

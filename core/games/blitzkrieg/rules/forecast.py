"""Looking ahead: the exact odds of each battle, and what its loss would do to the troops."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.dice import FACES, wins_in_36
from maproom.core.engine.game import Move, Side
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import battle, planning, strategic
from maproom.core.games.blitzkrieg.rules.events import Force, Outcome
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

# The shipped scenario can't have more. In a larger one, the surest battles count as decided.
_MOST_BATTLES_WEIGHED = 9


class Odds(Struct, frozen=True):
    area: str
    attack: Force
    defence: Force
    wins: int
    """The attacker's, in 36."""
    breach_only: bool

    @property
    def chance(self) -> float:
        return self.wins / 36


class Peril(Struct, frozen=True):
    """The chances that a troop ends this turn's Strategic Phase captured, or out of supply."""

    captured: float
    cut_off: float


def staged(state: State, move: Move) -> tuple[State, str] | None:
    """For a move that bears on a battle: the position with it made and nothing more, and the battle's area."""
    match move.split():
        case ["attack", troop, area]:
            return planning.attack(state, troop, area, None), area
        case ["place", troop, area]:
            return planning.place(state, troop, area, None), area
        case ["schwerpunkt", area]:
            return replace(state, schwerpunkt=area), area
        case ["commit", troop]:
            return replace(state, committed=(*state.committed, troop)), state.at[troop]
        case ["roll", face]:
            return replace(state, rolls=(*state.rolls, int(face))), battle.seat(state, len(state.rolls))[0]
    return None


def arrival_ahead(index: Index, state: State) -> tuple[str, list[str]] | None:
    """While the Germans plan: the troop that will then arrive, and where it may go."""
    arrival = index.arrivals.get(state.turn)
    if arrival and (state.step, state.mover) == ("arrows", GERMAN) and arrival.troop not in state.at:
        return arrival.troop, planning.arrival_places(index, state)
    return None


def _with_certain_arrival(index: Index, state: State) -> State:
    match arrival_ahead(index, state):
        case troop, [area]:
            return planning.place(state, troop, area, None)
    return state


def strongest(index: Index, state: State, area: str, side: Side) -> Force:
    troops: list[str | None] = [*index.troops_in(state, area, side)]
    forces = (battle.force(index, state, area, side, troop) for troop in troops or [None])
    return max(forces, key=lambda force: force.total)


def odds(index: Index, state: State, area: str) -> Odds:
    """With what has been committed and rolled so far, and otherwise each side's strongest troop."""
    state = _with_certain_arrival(index, state)
    first = 2 * state.battles.index(area) if area in state.battles else len(state.committed)
    committed, rolls = state.committed[first : first + 2], state.rolls[first : first + 2]
    defender = controller(state, area)
    attack, defence = (
        battle.force(index, state, area, side, committed[role])
        if role < len(committed)
        else strongest(index, state, area, side)
        for role, side in enumerate((ENEMY[defender], defender))
    )
    edge = attack.total - defence.total
    if rolls:
        replies = rolls[1:] or FACES
        wins = 36 * sum(rolls[0] + edge > reply for reply in replies) // len(replies)
    else:
        wins = wins_in_36(edge)
    return Odds(area, attack, defence, wins, battle.maginot_holds(state, area))


def battles(index: Index, state: State) -> list[Odds]:
    """Those still to be settled this turn."""
    if state.step in ("retreat", "march", "over"):
        return []
    state = _with_certain_arrival(index, state)
    return [odds(index, state, area) for area in planning.battle_areas(index, state)]


def perils(index: Index, state: State) -> dict[str, Peril]:
    """For the troops at risk from this turn's battles, over every way that they can go."""
    captured: dict[str, float] = defaultdict(float)
    cut_off: dict[str, float] = defaultdict(float)
    for chance, after in _aftermaths(index, state):
        for troop in after.captured - state.captured:
            captured[troop] += chance
        for troop in strategic.cut_off(index, after):
            cut_off[troop] += chance
    return {t: Peril(captured[t], cut_off[t]) for t in index.troops if t in captured or t in cut_off}


def threats(index: Index, state: State, side: Side) -> list[Odds]:
    """Every attack that a side could make next turn, from a position after the retreats."""
    if state.turn == index.scenario.turns:
        return []
    state = strategic.lift_manstein(index, strategic.evacuate(index, state, None), None)
    state = replace(state, turn=state.turn + 1, step="arrows", mover=GERMAN)
    moves = planning.attacks(index, state, side) if planning.has_arrows(index, side, state.turn) else []
    if side == ALLIED and (arrival := arrival_ahead(index, state)):
        moves += (f"place {arrival[0]} {area}" for area in arrival[1] if area in state.german_areas)
    return [odds(index, *after) for move in moves if (after := staged(state, move))]


def lifelines(index: Index, state: State, side: Side) -> dict[str, list[str]]:
    """For each area open to attack next turn, the troops that its loss alone would cut off."""
    if state.turn + 1 >= index.scenario.turns:
        return {}  # supply lost on the last turn costs nothing
    targets = {each.area for each in threats(index, state, ENEMY[side])}
    state = strategic.evacuate(index, state, None)
    already = strategic.cut_off(index, state)
    found = {}
    for area in filter(targets.__contains__, index.areas):
        lost = strategic.cut_off(index, replace(state, german_areas=state.german_areas ^ {area})) - already
        if troops := [troop for troop in index.army[side] if troop in lost and state.at[troop] != area]:
            found[area] = troops
    return found


def _aftermaths(index: Index, state: State) -> Iterator[tuple[float, State]]:
    fights = [each for each in battles(index, state) if not each.breach_only]
    fights.sort(key=lambda each: abs(each.wins - 18))
    branches: list[list[tuple[Outcome, float]]] = []
    for number, fight in enumerate(fights):
        win = fight.chance if number < _MOST_BATTLES_WEIGHED else round(fight.chance)
        both: list[tuple[Outcome, float]] = [("taken", win), ("held", 1 - win)]
        branches.append([branch for branch in both if branch[1]])
    state = strategic.remove_markers(index, state, None)
    for way in product(*branches):
        outcomes = {fight.area: outcome for fight, (outcome, _) in zip(fights, way, strict=True)}
        after = strategic.send_attackers_back(index, strategic.change_control(state, outcomes, None), None)
        yield prod(chance for _, chance in way), after_retreats(index, after)


def after_retreats(index: Index, state: State) -> State:
    """Retreats as a careful owner would: the troop with the fewest ways out first, and into supply."""
    for side in ENEMY:
        while ways := [move.split()[1:] for move in strategic.retreats(index, state, side)]:
            troops = [troop for troop, _ in ways]
            troop = min(troops, key=troops.count)
            supplied = index.supplied(state.german_areas, index.troops[troop].nation)
            wanted = [area for other, area in ways if other != troop]
            *_, area = min((a not in supplied, wanted.count(a), a) for each, a in ways if each == troop)
            state = strategic.retreat(state, troop, area, None)
    return strategic.capture_the_rest(index, state, None)

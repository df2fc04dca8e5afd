"""The order of play: the moves of each step, and which step follows.

Each `open` function leads to the next point at which somebody has a move.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from maproom.core.engine.dice import ROLLS
from maproom.core.engine.game import CHANCE, FINISH, Move, Tell
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import battle, events, planning, strategic, victory
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State


def start(index: Index) -> State:
    """Turn 1 has no planning: its battles are where the troops start."""
    scenario = index.scenario
    state = State(
        turn=1,
        step="commit",
        mover=GERMAN,
        german_areas=frozenset(scenario.opening.german_areas),
        at={troop.id: troop.start for troop in scenario.troops if troop.start},
        schwerpunkt=scenario.opening.schwerpunkt,
        fortified=frozenset(troop.id for troop in scenario.troops if troop.kind == "fortification"),
    )
    return _open_commit(index, replace(state, battles=planning.battle_areas(index, state)), None)


def moves(index: Index, state: State) -> Sequence[Move]:
    side = state.mover
    if side is None:
        return ()
    match state.step:
        case "roll":
            return ROLLS
        case "commit":
            area = state.battles[len(state.committed) // 2]
            return [f"commit {troop}" for troop in index.troops_in(state, area, side)]
        case "march":
            return [*strategic.marches(index, state, side), FINISH]
        case "arrows":
            return [*planning.attacks(index, state, side), FINISH]
        case "retreat":
            return strategic.retreats(index, state, side)
        case "arrival":
            troop = index.arrivals[state.turn].troop
            return [f"place {troop} {area}" for area in planning.arrival_places(index, state)]
        case _:
            return [f"schwerpunkt {area}" for area in state.battles]


def apply(index: Index, state: State, move: Move, tell: Tell) -> State:
    match move.split():
        case ["roll", face]:
            return _roll(index, state, int(face), tell)
        case ["commit", troop]:
            if tell:
                tell(events.Committed(troop, state.at[troop]))
            state = replace(state, committed=(*state.committed, troop), spent=state.spent | {troop})
            return _open_commit(index, state, tell)
        case ["march", troop, area]:
            return strategic.march(state, troop, area, tell)
        case ["attack", troop, area]:
            state = planning.attack(state, troop, area, tell)
            return state if state.mover == GERMAN else _open_schwerpunkt(index, state, tell)
        case ["retreat", troop, area]:
            return _open_retreat(index, strategic.retreat(state, troop, area, tell), tell)
        case ["place", troop, area]:
            return _open_allied_arrow(index, planning.place(state, troop, area, tell), tell)
        case ["schwerpunkt", area]:
            if tell:
                tell(events.SchwerpunktPlaced(area))
            return _open_commit(index, replace(state, schwerpunkt=area), tell)
        case _:
            return _finish_step(index, state, tell)


def _finish_step(index: Index, state: State, tell: Tell) -> State:
    side = GERMAN if state.mover == GERMAN else ALLIED
    if state.step == "march":
        return replace(state, mover=ALLIED) if side == GERMAN else _end_turn(index, state, tell)
    if tell and state.came_from.keys().isdisjoint(index.army[side]):
        tell(events.HeldBack(side))
    return _open_arrival(index, state, tell) if side == GERMAN else _open_schwerpunkt(index, state, tell)


def _open_arrival(index: Index, state: State, tell: Tell) -> State:
    if arrival := index.arrivals.get(state.turn):
        if planning.arrival_places(index, state):
            return replace(state, step="arrival", mover=ALLIED)
        if tell:
            tell(events.NeverArrived(arrival.troop))
    return _open_allied_arrow(index, state, tell)


def _open_allied_arrow(index: Index, state: State, tell: Tell) -> State:
    if planning.has_arrows(index, ALLIED, state.turn):
        return replace(state, step="arrows", mover=ALLIED)
    return _open_schwerpunkt(index, state, tell)


def _open_schwerpunkt(index: Index, state: State, tell: Tell) -> State:
    if battles := planning.battle_areas(index, state):
        return replace(state, step="schwerpunkt", mover=GERMAN, battles=battles)
    return open_strategic_phase(index, state, {}, tell)


def _open_commit(index: Index, state: State, tell: Tell) -> State:
    while len(state.committed) < 2 * len(state.battles):
        area, side = battle.seat(state, len(state.committed))
        if index.troops_in(state, area, side):
            return replace(state, step="commit", mover=side)
        state = replace(state, committed=(*state.committed, None))
    if state.battles:
        return replace(state, step="roll", mover=CHANCE)
    return open_strategic_phase(index, state, {}, tell)


def _roll(index: Index, state: State, face: int, tell: Tell) -> State:
    state = replace(state, rolls=(*state.rolls, face))
    rolled = len(state.rolls)
    if tell and rolled % 2 == 0:
        tell(battle.fought(index, state, rolled // 2 - 1))
    if rolled < len(state.committed):
        return state
    outcomes = {area: battle.fought(index, state, i).outcome for i, area in enumerate(state.battles)}
    return open_strategic_phase(index, state, outcomes, tell)


def open_strategic_phase(index: Index, state: State, outcomes: Mapping[str, events.Outcome], tell: Tell) -> State:
    state = strategic.change_control(state, outcomes, tell)
    state = strategic.remove_markers(index, state, tell)
    return _open_retreat(index, strategic.send_attackers_back(index, state, tell), tell)


def _open_retreat(index: Index, state: State, tell: Tell) -> State:
    for side in ENEMY:
        if strategic.retreats(index, state, side):
            return replace(state, step="retreat", mover=side)
    state = strategic.mark_supply(index, strategic.capture_the_rest(index, state, tell), tell)
    return replace(state, step="march", mover=GERMAN)


def _end_turn(index: Index, state: State, tell: Tell) -> State:
    state = strategic.evacuate(index, state, tell)
    if tell:
        tell(events.TurnEnded(state.turn, victory.score(index, state)))
    if state.turn == index.scenario.turns:
        return replace(state, step="over", mover=None, spent=frozenset())
    if tell:
        tell(events.TurnBegan(state.turn + 1))
    state = strategic.lift_manstein(index, state, tell)
    return replace(state, turn=state.turn + 1, step="arrows", mover=GERMAN, spent=frozenset())

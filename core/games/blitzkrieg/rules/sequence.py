"""The order of play: the moves of each step, and which step follows.

A turn runs: German arrows, the Allied arrival, the Allied arrow, the Schwerpunkt, commits, rolls, retreats, German
marches and Allied marches. Each `go_to` function returns the state at its step or, if nobody has a move there, at
the first later step at which somebody has.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from maproom.core.engine.dice import ROLLS
from maproom.core.engine.game import CHANCE, FINISH, Move, Tell
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import battle, events, low_luck, planning, strategic, victory
from maproom.core.games.blitzkrieg.rules.battle import ENTRIES_PER_BATTLE
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN, SIDES
from maproom.core.games.blitzkrieg.state import State


def start(index: Index) -> State:
    """The opening state. On a turn 0 only its own troops are on the map, and the Allies hold the areas of them all."""
    german_areas = frozenset(index.scenario.opening.german_areas)
    if index.turn_zero is None:
        return turn_one(index, german_areas)
    at = {troop.id: troop.start for troop in index.turn_zero.troops if troop.start}
    state = State(
        turn=0,
        step="arrows",
        mover=GERMAN,
        german_areas=german_areas.difference(at.values()),
        at=at,
        manstein_lifted=index.scenario.manstein is None,
    )
    return _go_to_schwerpunkt(index, state, None)


def turn_one(index: Index, german_areas: frozenset[str]) -> State:
    """The start of turn 1. Unless it is to be planned, its battles are where the troops start."""
    scenario = index.scenario
    starters = [troop for troop in scenario.troops if troop.id not in index.turn_zero_troops]
    state = State(
        turn=1,
        step="commit",
        mover=GERMAN,
        german_areas=german_areas,
        at={troop.id: troop.start for troop in starters if troop.start},
        schwerpunkt=scenario.opening.schwerpunkt,
        fortified=frozenset(troop.id for troop in scenario.troops if troop.kind == "fortification"),
        manstein_lifted=scenario.manstein is None,
    )
    if scenario.opening.schwerpunkt is None:
        return replace(state, step="arrows")
    state = replace(state, battles=planning.battle_areas(index, state))
    return _go_to_commits(index, state, None)


def moves(index: Index, state: State) -> Sequence[Move]:
    """Every legal move."""
    side = state.mover
    if side is None:
        return ()
    match state.step:
        case "roll" if index.is_low_luck:
            return [f"roll {face}" for face in low_luck.face_weights(index, state)]
        case "roll":
            return ROLLS
        case "commit":
            area = battle.area_of(state, len(state.committed))
            return [f"commit {troop}" for troop in index.troops_in(state, area, side)]
        case "march":
            return [*strategic.marches(index, state, side), FINISH]
        case "arrows":
            return [*planning.attacks(index, state, side), FINISH]
        case "retreat":
            return strategic.retreats(index, state, side)
        case "arrival":
            troop = index.arrivals[state.turn].troop
            return [f"place {troop} {area}" for area in planning.arrival_areas(index, state)]
        case _:
            return [f"{index.scenario.names.schwerpunkt_verb} {area}" for area in state.battles]


def apply(index: Index, state: State, move: Move, tell: Tell) -> State:
    """Makes a legal move, and plays on until somebody has another or the game is over."""
    match move.split():
        case ["roll", face]:
            return _roll(index, state, int(face), tell)
        case ["commit", troop]:
            if tell:
                tell(events.Committed(troop, state.at[troop]))
            state = replace(state, committed=(*state.committed, troop), spent=state.spent | {troop})
            return _go_to_commits(index, state, tell)
        case ["march", troop, area]:
            return strategic.march(state, troop, area, tell)
        case ["attack", troop, area]:
            state = planning.attack(state, troop, area, tell)
            if state.mover == GERMAN:
                return state
            return _go_to_schwerpunkt(index, state, tell)  # the Allies have only one arrow
        case ["retreat", troop, area]:
            state = strategic.retreat(state, troop, area, tell)
            return _go_to_retreats(index, state, tell)
        case ["place", troop, area]:
            state = planning.place(state, troop, area, tell)
            return _go_to_allied_arrow(index, state, tell)
        case [_, area] if state.step == "schwerpunkt":
            if tell:
                tell(events.SchwerpunktPlaced(area))
            return _go_to_commits(index, replace(state, schwerpunkt=area), tell)
        case _ if state.step == "march":
            return _finish_marches(index, state, tell)
        case _:
            return _finish_arrows(index, state, tell)


def _finish_arrows(index: Index, state: State, tell: Tell) -> State:
    side = GERMAN if state.mover == GERMAN else ALLIED
    if tell and state.came_from.keys().isdisjoint(index.army[side]):
        tell(events.HeldBack(side))
    if side == GERMAN:
        return _go_to_arrival(index, state, tell)
    return _go_to_schwerpunkt(index, state, tell)


def _go_to_arrival(index: Index, state: State, tell: Tell) -> State:
    arrival = index.arrivals.get(state.turn)
    # An organiser may have brought the troop into play already.
    if arrival and arrival.troop not in state.at and arrival.troop not in state.captured:
        if planning.arrival_areas(index, state):
            return replace(state, step="arrival", mover=ALLIED)
        if tell:
            tell(events.NeverArrived(arrival.troop))
    return _go_to_allied_arrow(index, state, tell)


def _go_to_allied_arrow(index: Index, state: State, tell: Tell) -> State:
    if planning.has_arrows(index, ALLIED, state.turn):
        return replace(state, step="arrows", mover=ALLIED)
    return _go_to_schwerpunkt(index, state, tell)


def _go_to_schwerpunkt(index: Index, state: State, tell: Tell) -> State:
    """Makes a battle of each area that is under attack, and plays on."""
    state = replace(state, battles=planning.battle_areas(index, state))
    if state.battles and index.scenario.battle.has_schwerpunkt:
        return replace(state, step="schwerpunkt", mover=GERMAN)
    return _go_to_commits(index, state, tell)


def _go_to_commits(index: Index, state: State, tell: Tell) -> State:
    while len(state.committed) < ENTRIES_PER_BATTLE * len(state.battles):
        area = battle.area_of(state, len(state.committed))
        side = battle.side_of(state, len(state.committed))
        if index.troops_in(state, area, side):
            return replace(state, step="commit", mover=side)
        state = replace(state, committed=(*state.committed, None))
    if state.battles:
        return replace(state, step="roll", mover=CHANCE)
    return go_to_strategic_phase(index, state, {}, tell)


def _roll(index: Index, state: State, face: int, tell: Tell) -> State:
    state = replace(state, rolls=(*state.rolls, face))
    rolled = len(state.rolls)
    if tell and rolled % ENTRIES_PER_BATTLE == 0:
        battles_rolled = rolled // ENTRIES_PER_BATTLE
        tell(battle.resolve(index, state, battles_rolled - 1))
    if rolled < len(state.committed):
        return state
    outcomes = {area: battle.resolve(index, state, number).outcome for number, area in enumerate(state.battles)}
    return go_to_strategic_phase(index, state, outcomes, tell)


def go_to_strategic_phase(index: Index, state: State, outcomes: Mapping[str, events.Outcome], tell: Tell) -> State:
    """Applies the outcome of each area's battle, and plays on to the retreats or the marches."""
    state = strategic.change_control(state, outcomes, tell)
    if state.turn == 0:
        return _end_turn_zero(index, state, tell)
    state = strategic.remove_markers(index, state, tell)
    state = strategic.send_attackers_back(index, state, tell)
    return _go_to_retreats(index, state, tell)


def _end_turn_zero(index: Index, state: State, tell: Tell) -> State:
    """Its troops all leave the map, so only the control of areas carries over."""
    if tell:
        tell(events.TurnEnded(0, victory.score(index, state)))
        tell(events.TurnBegan(1))
    return turn_one(index, state.german_areas)


def _go_to_retreats(index: Index, state: State, tell: Tell) -> State:
    for side in SIDES:
        if strategic.retreats(index, state, side):
            return replace(state, step="retreat", mover=side)
    state = strategic.capture_trapped(index, state, tell)
    state = strategic.mark_supply(index, state, tell)
    return replace(state, step="march", mover=GERMAN)


def _finish_marches(index: Index, state: State, tell: Tell) -> State:
    if state.mover == GERMAN:
        return replace(state, mover=ALLIED)
    return _end_turn(index, state, tell)


def _end_turn(index: Index, state: State, tell: Tell) -> State:
    state = strategic.evacuate(index, state, tell)
    if tell:
        tell(events.TurnEnded(state.turn, victory.score(index, state)))
    if index.is_last_turn(state):
        return replace(state, step="over", mover=None, spent=frozenset())
    if tell:
        tell(events.TurnBegan(state.turn + 1))
    state = strategic.lift_manstein(index, state, tell)
    return replace(state, turn=state.turn + 1, step="arrows", mover=GERMAN, spent=frozenset())


def resume_step(index: Index, state: State, tell: Tell) -> State:
    """Goes on after an organiser has changed the map, which may have left nobody a move in the present step."""
    match state.step:
        case "arrival":
            return _go_to_arrival(index, state, tell)
        case "schwerpunkt":
            return _go_to_schwerpunkt(index, state, tell)
        case "commit" | "roll":
            return _go_to_commits(index, state, tell)
        case "retreat":
            return _go_to_retreats(index, state, tell)
    return state

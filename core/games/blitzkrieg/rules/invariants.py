"""What holds in every position that legal play reaches."""

from collections import Counter
from collections.abc import Iterator

from maproom.core.engine.dice import FACES
from maproom.core.engine.english import unknown_names
from maproom.core.engine.game import CHANCE
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import battle, planning, sequence
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

_MOVERS: dict[str, set[str | None]] = {"arrival": {ALLIED}, "schwerpunkt": {GERMAN}, "roll": {CHANCE}, "over": {None}}


def faults(index: Index, state: State) -> Iterator[str]:
    # Each group may rely on those before it.
    for group in (_names, _troops, _step):
        if found := list(group(index, state)):
            yield from found
            return


def _names(index: Index, state: State) -> Iterator[str]:
    areas = {*state.german_areas, *state.at.values(), *state.came_from.values(), *state.battles}
    areas |= {*state.breached, *filter(None, [state.schwerpunkt])}
    troops = {*state.at, *state.came_from, *filter(None, state.committed), *state.spent}
    troops |= state.out_of_supply | state.fortified | state.captured
    yield from unknown_names({"area": (areas, index.areas), "troop": (troops, index.troops)})
    if not 1 <= state.turn <= index.scenario.turns:
        yield f"there is no turn {state.turn}"
    if state.mover not in _MOVERS.get(state.step, {*ENEMY}):
        yield f"{state.mover} can't be the mover in the {state.step} step"


def _troops(index: Index, state: State) -> Iterator[str]:
    stacks = Counter((a, index.side_of[t]) for t, a in state.at.items() if t not in index.specials)
    for (area, side), count in stacks.items():
        if count > index.scenario.planning.room:
            yield f"{area} holds {count} {side} troops"
    yield from (f"{troop} is captured, yet on the map" for troop in sorted(state.captured & state.at.keys()))
    marked = state.out_of_supply | state.fortified | state.came_from.keys()
    yield from (f"{troop} is marked, yet off the map" for troop in sorted(marked - state.at.keys()))
    for troop in sorted(state.fortified & state.at.keys()):
        if state.at[troop] != index.troops[troop].start:
            yield f"{troop} is fortified away from its line"
    for troop in sorted(state.came_from.keys() & state.at.keys()):
        if state.came_from[troop] not in index.borders[state.at[troop]]:
            yield f"{troop} attacks from an area that doesn't border it"
    if state.step in ("march", "over"):
        for troop, area in state.at.items():
            if controller(state, area) != index.side_of[troop]:
                yield f"{troop} was left in enemy {area}"


def _step(index: Index, state: State) -> Iterator[str]:
    fighting = state.step in ("schwerpunkt", "commit", "roll")
    seats, committed = 2 * len(state.battles), len(state.committed)
    commits = {"commit": range(seats), "roll": [seats]}.get(state.step, [0])
    rolls = range(seats if state.step == "roll" else 1)
    if state.battles != (planning.battle_areas(index, state) if fighting else ()):
        yield "the battles are not where the attackers are"
    elif committed not in commits or len(state.rolls) not in rolls or not set(state.rolls) <= set(FACES):
        yield "the commits and rolls don't fit the battles"
    elif len(state.winners) not in range(len(rolls) // 2 or 1) or not set(state.winners) <= set(ENEMY):
        yield "the reported winners don't fit the battles"
    elif any(
        troop and troop not in index.troops_in(state, *battle.seat(state, number))
        for number, troop in enumerate(state.committed)
    ):
        yield "a troop is committed to a battle that it is not in"
    elif state.step == "commit" and state.mover != battle.seat(state, committed)[1]:
        yield "the wrong side is committing"
    elif state.step == "arrival" and state.turn not in index.arrivals:
        yield f"no troop arrives on turn {state.turn}"
    elif state.mover is not None and not sequence.moves(index, state):
        yield "the mover has no move"

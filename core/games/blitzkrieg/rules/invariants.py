"""What is true of every position that legal play reaches. A hand-written or damaged one is checked against it."""

from collections import Counter
from collections.abc import Iterator

from maproom.core.engine.dice import FACES
from maproom.core.engine.english import unknown_names
from maproom.core.engine.game import CHANCE
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import battle, planning, sequence
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN, SIDES
from maproom.core.games.blitzkrieg.state import State, Step

_POSSIBLE_MOVERS: dict[Step, tuple[str | None, ...]] = {
    "arrows": SIDES,
    "arrival": (ALLIED,),
    "schwerpunkt": (GERMAN,),
    "commit": SIDES,
    "roll": (CHANCE,),
    "retreat": SIDES,
    "march": SIDES,
    "over": (None,),
}


def faults(index: Index, state: State) -> Iterator[str]:
    """The faults of the first group of checks that finds any, since each group relies on those before it."""
    for check in (_name_faults, _troop_faults, _step_faults):
        found = list(check(index, state))
        if found:
            yield from found
            return


def _name_faults(index: Index, state: State) -> Iterator[str]:
    areas = {*state.german_areas, *state.at.values(), *state.came_from.values(), *state.battles, *state.breached}
    if state.schwerpunkt:
        areas.add(state.schwerpunkt)
    troops = {*state.at, *state.came_from, *state.spent, *state.out_of_supply, *state.fortified, *state.captured}
    troops.update(troop for troop in state.committed if troop)
    yield from unknown_names({"area": (areas, index.areas), "troop": (troops, index.troops)})
    if not index.first_turn <= state.turn <= index.scenario.turns:
        yield f"there is no turn {state.turn}"
    if state.turn == 0 and state.step not in ("schwerpunkt", "commit", "roll", "over"):
        yield "turn 0 has only battles"
    if state.step == "schwerpunkt" and not index.scenario.battle.has_schwerpunkt:
        yield "the scenario has no battle.schwerpunkt to place"
    if index.scenario.dunkirk is None and (state.evacuated or state.dunkirk_turns):
        yield "the scenario has no evacuation"
    if state.mover not in _POSSIBLE_MOVERS[state.step]:
        yield f"{state.mover} can't be the mover in the {state.step} step"


def _troop_faults(index: Index, state: State) -> Iterator[str]:
    needing_room = [troop for troop in state.at if troop not in index.special_troops]
    stack_sizes = Counter((state.at[troop], index.side_of[troop]) for troop in needing_room)
    for (area, side), count in stack_sizes.items():
        if count > index.scenario.planning.room:
            yield f"{area} holds {count} {index.scenario.side(side).name} troops"
    on_map = state.at.keys()
    for troop in sorted(state.captured & on_map):
        yield f"{troop} is captured, yet on the map"
    marked = state.out_of_supply | state.fortified | state.came_from.keys()
    for troop in sorted(marked - on_map):
        yield f"{troop} is marked, yet off the map"
    for troop in sorted(state.fortified & on_map):
        if state.at[troop] != index.troops[troop].start:
            yield f"{troop} is fortified away from its line"
    for troop in sorted(state.came_from.keys() & on_map):
        if state.came_from[troop] not in index.borders[state.at[troop]]:
            yield f"{troop} attacks from an area that doesn't border it"
    if state.step == "march":  # not "over" too, since an event may be ended in the middle of a turn
        for troop, area in state.at.items():
            if controller(state, area) != index.side_of[troop]:
                yield f"{troop} was left in enemy {area}"


def _step_faults(index: Index, state: State) -> Iterator[str]:
    has_battles = state.step in ("schwerpunkt", "commit", "roll")
    expected_battles = planning.battle_areas(index, state) if has_battles else ()
    if state.battles != expected_battles:
        yield "the battles are not where the attackers are"
    elif not _commits_and_rolls_fit(state):
        yield "the commits and rolls don't fit the battles"
    elif not _winners_fit(state):
        yield "the reported winners don't fit the battles"
    elif not _committed_troops_are_present(index, state):
        yield "a troop is committed to a battle that it is not in"
    elif state.step == "commit" and state.mover != battle.side_of(state, len(state.committed)):
        yield "the wrong side is committing"
    elif state.step == "arrival" and state.turn not in index.arrivals:
        yield f"no troop arrives on turn {state.turn}"
    elif state.mover is not None and not sequence.moves(index, state):
        yield "the mover has no move"


def _commits_and_rolls_fit(state: State) -> bool:
    entries = battle.ENTRIES_PER_BATTLE * len(state.battles)
    if state.step == "commit":
        return len(state.committed) < entries and not state.rolls
    if state.step == "roll":
        return len(state.committed) == entries and len(state.rolls) < entries and set(state.rolls) <= set(FACES)
    return not state.committed and not state.rolls


def _winners_fit(state: State) -> bool:
    if state.step == "roll":
        return len(state.winners) < len(state.battles) and set(state.winners) <= set(SIDES)
    return not state.winners


def _committed_troops_are_present(index: Index, state: State) -> bool:
    for entry, troop in enumerate(state.committed):
        area = battle.area_of(state, entry)
        side = battle.side_of(state, entry)
        if troop and troop not in index.troops_in(state, area, side):
            return False
    return True

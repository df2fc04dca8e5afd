"""What an organiser's ruling does to a position. All of this is our own: the booklet has no such thing.

A ruling may end a battle, or change who is in one, but it never starts one.
"""

from msgspec.structs import replace

from maproom.core.engine import rulings
from maproom.core.engine.english import series
from maproom.core.engine.game import Move, Side, Tell
from maproom.core.engine.rulings import CAPTURED, MARKER_SEPARATOR, RESERVE, Placings
from maproom.core.engine.user_text import quoted
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import battle, invariants, planning, sequence, strategic
from maproom.core.games.blitzkrieg.rules.status import troop_status
from maproom.core.games.blitzkrieg.scenario import GERMAN, SIDES
from maproom.core.games.blitzkrieg.state import State

_STEPS_AFTER_BATTLES = ("retreat", "march", "over")
_BREACHED = "breached"
_INTACT = "intact"


def refusal(index: Index, state: State, ruling: Move) -> str | None:
    """Why a ruling can't be made; None if it can."""
    if ruling == rulings.END:
        return "the campaign is over" if state.step == "over" else None
    if state.winners:
        return "the turn's results are half entered"
    placings = rulings.placings_of(ruling)
    fault = _name_fault(index, state, placings) or _placing_fault(index, state, placed(index, state, placings))
    return fault or next(invariants.faults(index, apply(index, state, ruling, None)), None)


def apply(index: Index, state: State, ruling: Move, tell: Tell) -> State:
    """Makes a ruling, and plays on if that leaves nobody a move in the present step."""
    placings = rulings.placings_of(ruling)
    if tell:
        tell(rulings.Overruled(placings))
    if ruling == rulings.END:
        return replace(state, step="over", mover=None, schwerpunkt=None, battles=(), committed=(), winners=())
    return sequence.resume_step(index, placed(index, state, placings), tell)


def placed(index: Index, state: State, placings: Placings) -> State:
    """The state with the placings made, and its markers and battles to match. It may be impossible to play from."""
    after = state
    for name, place in placings.items():
        if name in index.areas:
            after = _give_area(after, name, place)
        elif name in index.troops:
            after = _put_troop(index, after, name, place)
        else:
            after = _mark_line(after, name, place)
    attackers = _intruders(index, after)
    after = replace(after, came_from={troop: area for troop, area in after.came_from.items() if troop in attackers})
    after = replace(after, out_of_supply=_supply_marks(index, state, after))
    return _with_remaining_battles(index, state, after)


def markers(index: Index, state: State) -> dict[str, tuple[str, str]]:
    """Whether the line is breached or intact, and then the other, in each area where a fortification starts."""
    areas = [troop.start for troop in index.troops.values() if troop.kind == "fortification"]
    return {
        f"{area}{MARKER_SEPARATOR}line": (_BREACHED, _INTACT) if area in state.breached else (_INTACT, _BREACHED)
        for area in areas
    }


def _mark_line(state: State, marker: str, value: str) -> State:
    area, _, _ = marker.partition(MARKER_SEPARATOR)
    others = state.breached - {area}
    return replace(state, breached=others | {area} if value == _BREACHED else others)


def _give_area(state: State, area: str, side: Side) -> State:
    others = state.german_areas - {area}
    return replace(state, german_areas=others | {area} if side == GERMAN else others)


def _put_troop(index: Index, state: State, troop: str, place: str) -> State:
    """A troop that is moved loses its arrow. A fortification that is put back on its line mans it again."""
    at = {other: area for other, area in state.at.items() if other != troop}
    if place in index.areas:
        at[troop] = place
    captured = state.captured - {troop}
    if place == CAPTURED:
        captured |= {troop}
    fortified = state.fortified - {troop}
    if index.troops[troop].kind == "fortification" and place == index.troops[troop].start:
        fortified |= {troop}
    return replace(
        state,
        at=at,
        captured=captured,
        fortified=fortified,
        came_from={other: area for other, area in state.came_from.items() if other != troop},
        evacuated=state.evacuated and troop_status(index, state, troop) != "evacuated",
    )


def _intruders(index: Index, state: State) -> list[str]:
    return [troop for side in SIDES for troop in index.intruders(state, side)]


def _supply_marks(index: Index, before: State, after: State) -> frozenset[str]:
    """The rules mark supply once a turn, so a troop keeps its mark unless the ruling moves it or alters its line."""
    cut_off = _cut_off(index, after)
    moved = {troop for troop, area in after.at.items() if before.at.get(troop) != area}
    touched = moved | (cut_off ^ _cut_off(index, before))
    marks = (before.out_of_supply - touched) | (cut_off & touched)
    return marks.intersection(after.at)


def _cut_off(index: Index, state: State) -> frozenset[str]:
    """An attacker traces supply from where its arrow starts. One with no arrow, like a special troop, needs none."""
    exempt = index.special_troops.union(_intruders(index, state)).difference(state.came_from)
    at_origins = replace(state, at=state.at | state.came_from)
    return strategic.cut_off_troops(index, at_origins) - exempt


def _with_remaining_battles(index: Index, before: State, after: State) -> State:
    """Drops each battle that has no attacker left, with its commits and its Schwerpunkt."""
    attacked = planning.battle_areas(index, after)
    battles = tuple(area for area in before.battles if area in attacked)
    committed = []
    for entry, troop in enumerate(before.committed):
        area = battle.area_of(before, entry)
        if area in battles:
            committed.append(_troop_to_commit(index, after, area, battle.side_of(before, entry), troop))
    freed = set(before.committed).difference(committed)
    return replace(
        after,
        battles=battles,
        committed=tuple(committed),
        spent=after.spent.difference(freed).union(troop for troop in committed if troop),
        schwerpunkt=after.schwerpunkt if after.schwerpunkt in battles else None,
    )


def _troop_to_commit(index: Index, state: State, area: str, side: Side, committed: str | None) -> str | None:
    """The troop that was committed, if it is still there; or else the side's strongest that is."""
    present = index.troops_in(state, area, side)
    if committed in present:
        return committed
    return max(present, key=lambda troop: index.cv(state, troop), default=None)


def _name_fault(index: Index, state: State, placings: Placings) -> str | None:
    if not placings:
        return "nothing is changed"
    for name, place in placings.items():
        is_area_given = name in index.areas and place in SIDES
        is_troop_put = name in index.troops and place in (*index.areas, RESERVE, CAPTURED)
        is_marker_set = place in markers(index, state).get(name, ())
        if not (is_area_given or is_troop_put or is_marker_set):
            return f"{quoted(name)} can't go to {quoted(place)}"
        if state.turn == 0 and name in (*index.troops, *markers(index, state)) and place != RESERVE:
            return "turn 1 sets up afresh, so on turn 0 you can only give areas, and put troops in the reserve"
    return None


def _placing_fault(index: Index, before: State, after: State) -> str | None:
    room = index.scenario.planning.room
    for side in SIDES:
        attacked = {before.at[troop] for troop in index.intruders(before, side)}
        stranded = [troop for troop in index.intruders(after, side) if after.at[troop] not in attacked]
        if stranded:
            area = after.at[stranded[0]]
            holder = index.scenario.side(controller(after, area)).name
            troops = series(troop for troop in stranded if after.at[troop] == area)
            return f"move {troops} out of {holder}-held {area}"
        for area in sorted(index.full_areas(after, side)):
            stack = [troop for troop in index.troops_in(after, area, side) if troop not in index.special_troops]
            if len(stack) > room:
                return f"{area} has room for {room}, but holds {series(stack)}"
    late = index.special_troops.intersection(after.at).difference(before.at)
    if late and after.step in _STEPS_AFTER_BATTLES:
        return f"{min(late)} comes only for a turn's battles, and this turn's are over"
    return None

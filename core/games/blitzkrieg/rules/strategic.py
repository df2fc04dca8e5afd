"""The Strategic Phase: control, removals, retreats, supply, marches and Dunkirk."""

from collections.abc import Mapping

from msgspec.structs import replace

from maproom.core.engine.game import Move, Side, Tell
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import events
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN, SIDES
from maproom.core.games.blitzkrieg.state import State


def change_control(state: State, outcomes: Mapping[str, events.Outcome], tell: Tell) -> State:
    """Hands over the areas that were taken, and marks those that were breached."""
    taken = [area for area, outcome in outcomes.items() if outcome == "taken"]
    breached = [area for area, outcome in outcomes.items() if outcome == "breached"]
    if tell:
        for side in SIDES:
            gains = tuple(area for area in taken if controller(state, area) != side)
            if gains:
                tell(events.ControlChanged(side, gains))
    german_areas = state.german_areas.symmetric_difference(taken)
    return replace(state, german_areas=german_areas, breached=state.breached.union(breached))


def remove_markers(index: Index, state: State, tell: Tell) -> State:
    """Withdraws the special troops, and clears the Schwerpunkt and the record of the battles."""
    at = state.at
    if not index.special_troops.isdisjoint(at):
        if tell:
            for troop in sorted(index.special_troops.intersection(at)):
                tell(events.Withdrawn(troop))
        at = {troop: area for troop, area in at.items() if troop not in index.special_troops}
    return replace(state, at=at, schwerpunkt=None, battles=(), committed=(), rolls=(), winners=())


def send_attackers_back(index: Index, state: State, tell: Tell) -> State:
    """Returns each beaten attacker to where it came from, if its side still holds that, and removes the arrows."""
    going_back: dict[str, str] = {}
    for side in SIDES:
        for troop in index.intruders(state, side):
            origin = state.came_from.get(troop)
            if origin is None or controller(state, origin) != side:
                continue
            # Only an organiser's ruling can have filled the room that it left.
            occupants = len(index.troops_in(state, origin, side)) + list(going_back.values()).count(origin)
            if occupants < index.scenario.planning.room:
                going_back[troop] = origin
                if tell:
                    tell(events.WentBack(troop, origin))
    return replace(state, at=state.at | going_back, came_from={}, spent=state.spent.union(going_back))


def _friendly_areas_with_room(index: Index, state: State, side: Side) -> frozenset[str]:
    return index.held_areas(state.german_areas, side) - index.full_areas(state, side)


def retreats(index: Index, state: State, side: Side) -> list[Move]:
    """Every retreat open to a side's troops in enemy areas."""
    beaten = index.intruders(state, side)
    if not beaten:
        return []
    open_areas = _friendly_areas_with_room(index, state, side)
    moves = []
    for troop in beaten:
        for area in index.borders[state.at[troop]]:
            if area in open_areas:
                moves.append(f"retreat {troop} {area}")
    return moves


def retreat(state: State, troop: str, area: str, tell: Tell) -> State:
    if tell:
        tell(events.Retreated(troop, state.at[troop], area))
    return _move_troop(state, troop, area, tell)


def capture_trapped(index: Index, state: State, tell: Tell) -> State:
    """Captures every troop that is still in an enemy area after the retreats."""
    trapped = index.intruders(state, GERMAN) + index.intruders(state, ALLIED)
    if not trapped:
        return state
    if tell:
        for troop in trapped:
            tell(events.Captured(troop, state.at[troop]))
    return replace(_remove_troops(state, trapped), captured=state.captured.union(trapped))


def cut_off_troops(index: Index, state: State) -> frozenset[str]:
    """The troops that can't trace supply from where they stand, whether or not they are marked yet."""
    supplied = {nation: index.supplied_areas(state.german_areas, nation) for nation in index.nations}
    troops = index.troops
    return frozenset([troop for troop, area in state.at.items() if area not in supplied[troops[troop].nation]])


def mark_supply(index: Index, state: State, tell: Tell) -> State:
    """Marks the troops that are cut off as out of supply, and unmarks the rest."""
    cut_off = cut_off_troops(index, state)
    if tell:
        changed = cut_off.symmetric_difference(state.out_of_supply)
        for troop in index.troops:
            if troop in changed:
                tell(events.SupplyChanged(troop, state.at[troop], supplied=troop not in cut_off))
    return replace(state, out_of_supply=cut_off)


def march_range(index: Index, state: State, troop: str) -> tuple[str, ...]:
    """The areas near enough to march to: those that border a troop and, on turn 1, those of its forced marches."""
    origin = state.at[troop]
    neighbours = index.borders[origin]
    if state.turn != 1 or troop not in index.forced_marches:
        return neighbours
    distant = [area for area in index.forced_marches[troop] if area not in neighbours and area != origin]
    return (*neighbours, *distant)


def marches(index: Index, state: State, side: Side) -> list[Move]:
    """Every march open to a side's troops."""
    unspent = [troop for troop in index.army[side] if troop in state.at and troop not in state.spent]
    if not unspent:
        return []
    open_areas = _friendly_areas_with_room(index, state, side)
    moves = []
    for troop in unspent:
        for area in march_range(index, state, troop):
            if area in open_areas:
                moves.append(f"march {troop} {area}")
    return moves


def march(state: State, troop: str, area: str, tell: Tell) -> State:
    if tell:
        tell(events.Marched(troop, state.at[troop], area))
    return _move_troop(state, troop, area, tell)


def evacuate(index: Index, state: State, tell: Tell) -> State:
    """Counts the end of a turn towards the Dunkirk evacuation, and carries it out if it is due."""
    dunkirk = index.scenario.dunkirk
    if dunkirk is None:
        return state
    is_at_port = state.at.get(dunkirk.troop) == dunkirk.area
    turns_at_port = state.dunkirk_turns + 1 if is_at_port else 0
    if turns_at_port < dunkirk.turns:
        return replace(state, dunkirk_turns=turns_at_port)
    if tell:
        tell(events.Evacuated(dunkirk.troop))
    return replace(_remove_troops(state, [dunkirk.troop]), dunkirk_turns=0, evacuated=True)


def lift_manstein(index: Index, state: State, tell: Tell) -> State:
    """Lifts the Manstein Plan's bar for good, if the Germans hold the areas that it needs."""
    manstein = index.scenario.manstein
    if manstein is None or state.manstein_lifted or not state.german_areas.issuperset(manstein.until):
        return state
    if tell:
        tell(events.MansteinLifted())
    return replace(state, manstein_lifted=True)


def _move_troop(state: State, troop: str, area: str, tell: Tell) -> State:
    """Moves a troop and marks it spent. A fortification that moves stops being one."""
    fortified = state.fortified
    if troop in fortified:
        fortified -= {troop}
        if tell:
            tell(events.LeftFortification(troop))
    return replace(state, at=state.at | {troop: area}, spent=state.spent | {troop}, fortified=fortified)


def _remove_troops(state: State, troops: list[str]) -> State:
    return replace(
        state,
        at={troop: area for troop, area in state.at.items() if troop not in troops},
        fortified=state.fortified.difference(troops),
        out_of_supply=state.out_of_supply.difference(troops),
    )

"""The Strategic Phase: control, removals, retreats, supply, marches and Dunkirk."""

from collections.abc import Mapping

from msgspec.structs import replace

from maproom.core.engine.game import Move, Side, Tell
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import events
from maproom.core.games.blitzkrieg.scenario import ENEMY
from maproom.core.games.blitzkrieg.state import State


def change_control(state: State, outcomes: Mapping[str, events.Outcome], tell: Tell) -> State:
    """Outcomes by area, however they were decided."""
    taken = [area for area, outcome in outcomes.items() if outcome == "taken"]
    breached = [area for area, outcome in outcomes.items() if outcome == "breached"]
    if tell:
        for side in ENEMY:
            if gains := tuple(area for area in taken if controller(state, area) != side):
                tell(events.ControlChanged(side, gains))
    german_areas = state.german_areas.symmetric_difference(taken)
    return replace(state, german_areas=german_areas, breached=state.breached.union(breached))


def remove_markers(index: Index, state: State, tell: Tell) -> State:
    at = state.at
    if not index.specials.isdisjoint(at):
        if tell:
            for troop in sorted(index.specials.intersection(at)):
                tell(events.Withdrawn(troop))
        at = {troop: area for troop, area in at.items() if troop not in index.specials}
    return replace(state, at=at, schwerpunkt=None, battles=(), committed=(), rolls=(), winners=())


def send_attackers_back(index: Index, state: State, tell: Tell) -> State:
    homes = {
        troop: state.came_from[troop]
        for side in ENEMY
        for troop in index.intruders(state, side)
        if troop in state.came_from and controller(state, state.came_from[troop]) == side
    }
    if tell:
        for troop, area in homes.items():
            tell(events.WentBack(troop, area))
    return replace(state, at=state.at | homes, came_from={}, spent=state.spent.union(homes))


def _open_areas(index: Index, state: State, side: Side) -> frozenset[str]:
    return index.held(state.german_areas, side) - index.full(state, side)


def retreats(index: Index, state: State, side: Side) -> list[Move]:
    beaten = index.intruders(state, side)
    if not beaten:
        return []
    refuges = _open_areas(index, state, side)
    return [f"retreat {troop} {area}" for troop in beaten for area in index.borders[state.at[troop]] if area in refuges]


def retreat(state: State, troop: str, area: str, tell: Tell) -> State:
    if tell:
        tell(events.Retreated(troop, state.at[troop], area))
    return _move(state, troop, area, tell)


def capture_the_rest(index: Index, state: State, tell: Tell) -> State:
    trapped = [troop for side in ENEMY for troop in index.intruders(state, side)]
    if not trapped:
        return state
    if tell:
        for troop in trapped:
            tell(events.Captured(troop, state.at[troop]))
    return replace(_without(state, trapped), captured=state.captured.union(trapped))


def cut_off(index: Index, state: State) -> frozenset[str]:
    """The troops that can't trace supply from where they stand."""
    lines = {nation: index.supplied(state.german_areas, nation) for nation in index.nations}
    troops = index.troops
    return frozenset([troop for troop, area in state.at.items() if area not in lines[troops[troop].nation]])


def mark_supply(index: Index, state: State, tell: Tell) -> State:
    marked = cut_off(index, state)
    if tell:
        for troop in index.troops:
            if (troop in marked) != (troop in state.out_of_supply):
                tell(events.SupplyChanged(troop, state.at[troop], supplied=troop not in marked))
    return replace(state, out_of_supply=marked)


def march_range(index: Index, state: State, troop: str) -> tuple[str, ...]:
    near = index.borders[state.at[troop]]
    if state.turn == 1:
        far = (march.area for march in index.scenario.opening.marches if march.troop == troop)
        return (*near, *(area for area in far if area not in near and area != state.at[troop]))
    return near


def marches(index: Index, state: State, side: Side) -> list[Move]:
    fresh = [troop for troop in index.army[side] if troop in state.at and troop not in state.spent]
    if not fresh:
        return []
    open_areas = _open_areas(index, state, side)
    return [
        f"march {troop} {area}" for troop in fresh for area in march_range(index, state, troop) if area in open_areas
    ]


def march(state: State, troop: str, area: str, tell: Tell) -> State:
    if tell:
        tell(events.Marched(troop, state.at[troop], area))
    return _move(state, troop, area, tell)


def evacuate(index: Index, state: State, tell: Tell) -> State:
    dunkirk = index.scenario.dunkirk
    turns = state.dunkirk_turns + 1 if state.at.get(dunkirk.troop) == dunkirk.area else 0
    if turns < dunkirk.turns:
        return replace(state, dunkirk_turns=turns)
    if tell:
        tell(events.Evacuated(dunkirk.troop))
    return replace(_without(state, [dunkirk.troop]), dunkirk_turns=0, evacuated=True)


def lift_manstein(index: Index, state: State, tell: Tell) -> State:
    if state.manstein_lifted or not state.german_areas.issuperset(index.scenario.manstein.until):
        return state
    if tell:
        tell(events.MansteinLifted())
    return replace(state, manstein_lifted=True)


def _move(state: State, troop: str, area: str, tell: Tell) -> State:
    fortified = state.fortified
    if troop in fortified:
        fortified -= {troop}
        if tell:
            tell(events.LeftFortification(troop))
    return replace(state, at=state.at | {troop: area}, spent=state.spent | {troop}, fortified=fortified)


def _without(state: State, troops: list[str]) -> State:
    return replace(
        state,
        at={troop: area for troop, area in state.at.items() if troop not in troops},
        fortified=state.fortified.difference(troops),
        out_of_supply=state.out_of_supply.difference(troops),
    )

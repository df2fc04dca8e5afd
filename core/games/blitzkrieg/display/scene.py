"""The scene: the map's spaces and counters, with the panels beside it."""

from maproom.core.display.scene import Arrow, Counter, Progress, Scene, Space
from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.display import cards, marks, panels
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import battle, planning, victory
from maproom.core.games.blitzkrieg.rules.status import troop_status
from maproom.core.games.blitzkrieg.state import State

_PHASE_NAMES = {
    "arrows": "Planning",
    "arrival": "Planning",
    "schwerpunkt": "Planning",
    "commit": "Battle",
    "roll": "Battle",
    "retreat": "Strategic",
    "march": "Strategic",
    "over": "Game over",
}


def progress(index: Index, state: State) -> Progress:
    turns = tuple(str(turn) for turn in range(index.first_turn, index.scenario.turns + 1))
    return Progress(turns=turns, turn=state.turn - index.first_turn, score=victory.score(index, state))


def scene(index: Index, state: State, viewer: Side | None) -> Scene:
    return Scene(
        progress=progress(index, state),
        phase=_PHASE_NAMES[state.step],
        spaces=_spaces(index, state),
        counters=tuple(_counter(index, state, troop) for troop in index.troops),
        arrows=tuple(_arrow(index, state, troop) for troop in state.came_from),
        spotlight=battle.area_of(state, len(state.rolls)) if state.step == "roll" else None,
        walls=index.scenario.fortified_boundary,
        hand=panels.hand(index, state, viewer),
        warnings=tuple(panels.warnings(index, state, viewer)) if viewer else (),
        panels=tuple(panels.overview(index, state, viewer)),
    )


def _arrow(index: Index, state: State, troop: str) -> Arrow:
    return Arrow(state.came_from[troop], state.at[troop], index.scenario.side(index.side_of[troop]).colour)


def _spaces(index: Index, state: State) -> tuple[Space, ...]:
    # Troops that have yet to retreat stand in enemy areas, but their battles are over.
    contested = () if state.step == "retreat" else planning.battle_areas(index, state)
    return tuple(
        Space(area, controller(state, area), area in contested, tuple(marks.area_marks(index, state, area)))
        for area in index.areas
    )


def _counter(index: Index, state: State, troop: str) -> Counter:
    info = index.troops[troop]
    return Counter(
        id=troop,
        name=info.name,
        side=index.side_of[troop],
        colour=index.nations[info.nation].colour,
        kind=cards.troop_kind(index, state, troop),
        value=index.cv(state, troop),
        space=state.at.get(troop),
        status=_counter_status(index, state, troop),
        came_from=state.came_from.get(troop),
        marks=(marks.OUT_OF_SUPPLY,) if troop in state.out_of_supply else (),
    )


def _counter_status(index: Index, state: State, troop: str) -> str:
    status = troop_status(index, state, troop)
    if status == "to-come":
        return f"turn {index.turn_due(troop)}"
    if status != "on-map":
        return status
    if troop in state.out_of_supply:
        return "no supply"
    if state.step == "retreat" and controller(state, state.at[troop]) != index.side_of[troop]:
        return "retreats"
    if troop in state.committed:
        return "committed"
    if state.step == "march" and troop in state.spent:
        return "spent"
    return ""

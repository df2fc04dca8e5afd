"""The scene: the map with its arrows, and the panels beside it."""

from maproom.core.display.scene import Arrow, Mark, Progress, Scene, Space
from maproom.core.games.red_thunder.display import panels
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control, pins
from maproom.core.games.red_thunder.state import State
from maproom.core.games.red_thunder.view import View, state_of

SURROUNDED = Mark("!", "!", "surrounded", "no arrow can start here until it is relieved")


def progress(index: Index, view: View) -> Progress:
    """The track of pins, which stand in for turns, and the score."""
    return Progress(
        turn_word="Pin",
        turns=tuple(str(pin) for pin in index.blocks),
        turn=_present_pin(state_of(view)) - 1,
        score=view.score,
    )


def scene(index: Index, view: View) -> Scene:
    """All that is shown of a position."""
    state = state_of(view)
    battles = state.undecided_battles
    targets = {battle.target for battle in battles}

    spaces = []
    for area, side in view.control.items():
        marks = (SURROUNDED,) if control.is_surrounded(index, state, area) else ()
        spaces.append(Space(area, side, contested=area in targets, marks=marks))
    arrows = [Arrow(battle.origin, battle.target, index.scenario.side(battle.attacker).colour) for battle in battles]

    return Scene(
        progress=progress(index, view),
        phase="Game over" if state.step == "over" else index.blocks[_present_pin(state)].name,
        spaces=tuple(spaces),
        arrows=tuple(arrows),
        spotlight=state.current.target if state.current else None,
        hand=panels.pins_panel(index, state),
        panels=panels.victory_panels(index, state),
    )


def _present_pin(state: State) -> int:
    """The pin of the current battle, or else of the next. With none left, the last."""
    if state.current:
        return state.current.pin
    if pins.is_any_free(state):
        return pins.next_free(state)
    return len(state.pins)

"""The scene: the map with its arrows, and the panels beside it."""

from maproom.core.display.scene import Arrow, Card, Figure, Mark, Progress, Scene, Space
from maproom.core.games.red_thunder.display.names import side_name
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control, pins, victory
from maproom.core.games.red_thunder.scenario import NATO, PACT, Block
from maproom.core.games.red_thunder.state import State
from maproom.core.games.red_thunder.view import View, state_of

SURROUNDED = Mark("!", "!", "surrounded", "no arrow can start here until it is relieved")

_BOARDS_SHOWN_BY_PIN = 2  # with more Battle Boards, a letter for each pin would not fit the panel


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
        hand=Card("Victory pins", tuple(_pin_row(index, state, block) for block in index.scenario.blocks)),
        panels=(_victory_panel(index, state),),
    )


def _present_pin(state: State) -> int:
    """The pin of the current battle, or else of the next. With none left, the last."""
    if state.current:
        return state.current.pin
    if pins.is_any_free(state):
        return pins.next_free(state)
    return len(state.pins)


def _pin_row(index: Index, state: State, block: Block) -> Figure:
    """A block's pins: each as its holder's initial or a dot or, if they are too many, each side's count."""
    holders = pins.holders(index, state, block)
    if len(holders) <= _BOARDS_SHOWN_BY_PIN * block.pins:
        text = "".join(holder[0].upper() if holder else "·" for holder in holders)
    else:
        text = f"P{holders.count(PACT)} N{holders.count(NATO)}"
    return Figure(block.name, (text,))


def _victory_panel(index: Index, state: State) -> Card:
    """The bands of victory, with a pointer at the one that would decide the campaign now."""
    standing = victory.standing(index, state)
    rows = []
    for band in index.scenario.bands:
        is_deciding = band.side == standing.winner and band.level == standing.level
        pointer = "► " if is_deciding else ""
        rows.append(Figure(f"{side_name(index, band.side)} {band.level}", (f"{pointer}{band.vp}+",), side=band.side))
    return Card("Victory", tuple(rows))

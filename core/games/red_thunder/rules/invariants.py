"""What holds in every position that legal play reaches."""

from collections.abc import Iterator

from maproom.core.engine.dice import FACES
from maproom.core.engine.game import CHANCE
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.scenario import ENEMY, PACT
from maproom.core.games.red_thunder.state import State


def faults(index: Index, state: State, *, tables: bool) -> Iterator[str]:
    current = state.current
    battles = [*state.open, *filter(None, [current])]
    areas = state.pact_areas.union(*((battle.origin, battle.target) for battle in battles))
    if unknown := sorted(areas - index.areas.keys()):
        yield f"there is no area {unknown[0]}"
    elif len(state.pins) != len(index.blocks) or not {*state.pins} <= {*ENEMY, None}:
        yield "the pins are not those of the Battle Boards"
    elif any(b.pin not in index.blocks or b.attacker not in ENEMY for b in battles):
        yield "a game has no pin or no attacker"
    elif any(b.stance not in index.stances for b in battles if (b, state.step) != (current, "stance")):
        yield "a game has no stance"
    elif len({b.pin for b in battles}) != len(battles) or any(state.pins[b.pin - 1] for b in state.open):
        yield "a pin is in two hands"
    elif len({frozenset((b.origin, b.target)) for b in battles}) != len(battles):
        yield "two arrows join the same areas"
    elif (current is not None) != (state.step in ("stance", "battle", "bonus", "counterattack")):
        yield f"the {state.step} step has the wrong game"
    elif not tables and (state.open or state.step == "tables"):
        yield "a game is open without a table"
    elif state.attack_die not in (None, *FACES):
        yield "the die has no such face"
    elif not _mover_fits(index, state):
        yield f"{state.mover} has no move in the {state.step} step"


def _mover_fits(index: Index, state: State) -> bool:
    if state.step in ("initiative", "arrow") and not index.can_start(state):
        return False
    if state.step == "arrow":
        return state.mover in ENEMY and bool(index.arrows(state, state.mover or ""))
    if state.step == "stance" and state.current:
        return state.mover == ENEMY[state.current.attacker]
    return state.mover == {"bonus": PACT, "over": None}.get(state.step, CHANCE)

"""What is true of every position that legal play reaches."""

from collections.abc import Iterator

from maproom.core.engine.dice import FACES
from maproom.core.engine.game import CHANCE
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import arrows
from maproom.core.games.red_thunder.scenario import ENEMY, NATO, PACT, SIDES
from maproom.core.games.red_thunder.state import Battle, State

_STEPS_WITH_A_BATTLE = ("stance", "battle", "bonus", "counterattack")


def faults(index: Index, state: State) -> Iterator[str]:
    """The first invariant that a state breaks, if any. Each check relies on those before it."""
    battles = list(state.open)
    if state.current:
        battles.append(state.current)
    fault = _map_fault(index, state, battles) or _battle_fault(index, state, battles) or _step_fault(index, state)
    if fault:
        yield fault


def _map_fault(index: Index, state: State, battles: list[Battle]) -> str | None:
    named_areas = set(state.pact_areas)
    for battle in battles:
        named_areas |= {battle.origin, battle.target}
    unknown_areas = named_areas - index.areas.keys()
    if unknown_areas:
        return f"there is no area {min(unknown_areas)}"
    if len(state.pins) != len(index.blocks) or any(holder not in (PACT, NATO, None) for holder in state.pins):
        return "the pins are not those of the Battle Boards"
    return None


def _battle_fault(index: Index, state: State, battles: list[Battle]) -> str | None:
    if any(battle.pin not in index.blocks or battle.attacker not in SIDES for battle in battles):
        return "a game has no pin or no attacker"

    awaiting_stance = state.current if state.step == "stance" else None
    if any(battle.stance not in index.stances for battle in battles if battle != awaiting_stance):
        return "a game has no stance"

    pins_in_play = {battle.pin for battle in battles}
    is_won_and_open = any(state.pins[battle.pin - 1] for battle in state.open)
    if len(pins_in_play) != len(battles) or is_won_and_open:
        return "a pin is in two hands"

    borders_crossed = {frozenset((battle.origin, battle.target)) for battle in battles}
    if len(borders_crossed) != len(battles):
        return "two arrows join the same areas"
    return None


def _step_fault(index: Index, state: State) -> str | None:
    has_battle = state.current is not None
    needs_battle = state.step in _STEPS_WITH_A_BATTLE
    if has_battle != needs_battle:
        return f"the {state.step} step has the wrong game"
    if not index.at_tables and (state.open or state.step == "tables"):
        return "a game is open without a table"
    if state.attack_die is not None and state.attack_die not in FACES:
        return "the die has no such face"
    if not _is_right_mover(index, state):
        return f"{state.mover} has no move in the {state.step} step"
    return None


def _is_right_mover(index: Index, state: State) -> bool:
    """Whether the mover is the one that the step calls for, and has a move."""
    mover = state.mover
    if state.step in ("initiative", "arrow") and not arrows.can_start_battle(index, state):
        return False
    if state.step == "arrow":
        return mover in SIDES and bool(arrows.legal_arrows(index, state, mover))
    if state.step == "stance" and state.current:
        return mover == ENEMY[state.current.attacker]
    if state.step == "bonus":
        return mover == PACT
    if state.step == "over":
        return mover is None
    return mover == CHANCE

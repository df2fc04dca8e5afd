"""The line that says what to do now, the order in which moves are offered, and the caution before a doubtful one."""

from collections.abc import Sequence

from maproom.core.engine.english import series
from maproom.core.engine.game import FINISH, Move, Result
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import battle, planning, strategic, victory
from maproom.core.games.blitzkrieg.scenario import GERMAN
from maproom.core.games.blitzkrieg.state import State


def prompt(index: Index, state: State, chosen: Sequence[str]) -> str:
    """What the mover must choose next, given the words of a move that they have chosen so far."""
    troop = chosen[1] if len(chosen) > 1 else None
    dunkirk = index.scenario.dunkirk
    match state.step:
        case "arrows" if troop:
            return f"choose the area that {troop} attacks."
        case "arrows" if state.mover == GERMAN:
            return "choose a troop to attack with, or finish."
        case "arrows":
            return "choose one troop to attack with, or finish without an attack."
        case "arrival":
            return f"choose where {names.troop_name(index, index.arrivals[state.turn].troop)} arrives."
        case "schwerpunkt":
            bonus = index.scenario.battle.schwerpunkt_bonus
            return f"choose a battle for the {index.words.schwerpunkt} ({bonus:+d} to your die)."
        case "commit":
            area = battle.area_of(state, len(state.committed))
            return f"choose the troop that fights in {names.short_area_name(index, area)}."
        case "roll":
            area = battle.area_of(state, len(state.rolls))
            side = battle.side_of(state, len(state.rolls))
            role = "attacking" if side == battle.attacker(state, area) else "defending"
            return f"roll a die for the {names.people(index, side)}, {role} {names.short_area_name(index, area)}."
        case "retreat" if troop:
            return f"choose where {troop} retreats."
        case "retreat":
            return "choose a beaten troop to retreat."
        case "march" if troop:
            return f"choose where {troop} marches."
        case "march" if dunkirk and index.is_last_turn(state) and _evacuation_decides(index, state):
            port = names.short_area_name(index, dunkirk.area)
            return f"the result turns on whether {dunkirk.troop} ends in {port}. March, or finish."
        case "march" if index.is_last_turn(state):
            return "no battles remain. Finish, or choose a troop to march."
        case "march":
            return "choose a troop to march, or finish."
    return "the game is over."


def ordered(index: Index, state: State, moves: Sequence[Move]) -> Sequence[Move]:
    """The moves in the order to offer them. The strongest commit is first, so that a hasty Enter does no harm."""
    if state.step != "commit":
        return moves
    area = battle.area_of(state, len(state.committed))
    side = battle.side_of(state, len(state.committed))

    def strength(move: Move) -> int:
        _, troop = move.split()
        return battle.force(index, state, area, side, troop).total

    return sorted(moves, key=strength, reverse=True)


def caution(index: Index, state: State, move: Move) -> str | None:
    """A warning for a player who finishes their arrows while they could still open a battle; otherwise None."""
    if move != FINISH or state.step != "arrows" or state.mover is None:
        return None
    under_attack = planning.battle_areas(index, state)
    idle_troops = []
    for attack in planning.attacks(index, state, state.mover):
        _, troop, area = attack.split()
        if area not in under_attack and troop not in idle_troops:
            idle_troops.append(troop)
    if not idle_troops:
        return None
    return f"{series(idle_troops)} could still attack." if state.mover == GERMAN else "Your arrow is unused."


def is_needless(index: Index, state: State) -> bool:
    """Whether these are last-turn marches that can't change the result."""
    return state.step == "march" and index.is_last_turn(state) and not _evacuation_decides(index, state)


def _evacuation_decides(index: Index, state: State) -> bool:
    """Whether the mover might march to or from Dunkirk, and get another result. Other marches might make the room."""
    troop = index.dunkirk_troop
    if troop is None or troop not in state.at or troop in state.spent or index.side_of[troop] != state.mover:
        return False
    friendly = index.held_areas(state.german_areas, index.side_of[troop])

    def result_after(last_march: State) -> Result:
        return victory.current_result(index, strategic.evacuate(index, last_march, None))

    for area in strategic.march_range(index, state, troop):
        if area in friendly and result_after(strategic.march(state, troop, area, None)) != result_after(state):
            return True
    return False

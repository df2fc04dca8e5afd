"""The Battle Phase: who commits and rolls next, what each side adds, and who wins."""

from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules.events import BattleFought, Force, Outcome
from maproom.core.games.blitzkrieg.scenario import ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State


def seat(state: State, index: int) -> tuple[str, Side]:
    """The battle and side of the commit, or the roll, with this index: attacker, then defender."""
    area = state.battles[index // 2]
    defender = controller(state, area)
    return area, defender if index % 2 else ENEMY[defender]


def force(index: Index, state: State, area: str, side: Side, troop: str | None) -> Force:
    rules = index.scenario.battle
    if troop is None:
        cv, supplied = 0, area in index.supplied(state.german_areas, index.lead_nation[side])
    else:
        cv, supplied = index.cv(state, troop), troop not in state.out_of_supply
    stukas = rules.schwerpunkt if side == GERMAN and area == state.schwerpunkt else 0
    return Force(side, troop, cv, stukas, 0 if supplied else rules.out_of_supply)


def maginot_holds(state: State, area: str) -> bool:
    """Whether a German win here would only breach the line."""
    return area not in state.breached and any(state.at[troop] == area for troop in state.fortified)


def forces(index: Index, state: State, number: int) -> tuple[Force, Force]:
    """The attacker's and the defender's, in a battle to which both have committed."""
    area, attacker = seat(state, 2 * number)
    attack, defence = state.committed[2 * number : 2 * number + 2]
    return force(index, state, area, attacker, attack), force(index, state, area, ENEMY[attacker], defence)


def winner(attack: Force, defence: Force, dice: tuple[int, int]) -> Side:
    return attack.side if dice[0] + attack.total > dice[1] + defence.total else defence.side


def outcome(state: State, area: str, winner: Side) -> Outcome:
    if winner == controller(state, area):
        return "held"
    return "breached" if maginot_holds(state, area) else "taken"


def fought(index: Index, state: State, number: int) -> BattleFought:
    """A battle whose dice have both been rolled."""
    area, (attack, defence) = state.battles[number], forces(index, state, number)
    dice = state.rolls[2 * number], state.rolls[2 * number + 1]
    result = outcome(state, area, winner(attack, defence, dice))
    return BattleFought(area, number + 1, len(state.battles), attack, defence, dice, result)

"""The Battle Phase: who commits and rolls next, what each side adds, and who wins.

`State.committed` and `State.rolls` each get two entries for every battle: the attacker's, then the defender's.
Battles are numbered from 0, by their place in `State.battles`.
"""

from typing import TypeVar

from maproom.core.engine.dice import FACES
from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules.events import BattleFought, Force, Outcome
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

ENTRIES_PER_BATTLE = 2
THROWS = len(FACES) ** 2
"""The 36 ways in which a battle's two dice can fall."""

_Entry = TypeVar("_Entry")


def attacker(state: State, area: str) -> Side:
    """The side that attacks in a battle, which is the one that doesn't control the area."""
    return ALLIED if area in state.german_areas else GERMAN


def area_of(state: State, entry: int) -> str:
    """The area of the battle that this index of `state.committed` or `state.rolls` belongs to."""
    return state.battles[entry // ENTRIES_PER_BATTLE]


def side_of(state: State, entry: int) -> Side:
    """The side that this index of `state.committed` or `state.rolls` belongs to."""
    area = area_of(state, entry)
    is_attacker = entry % ENTRIES_PER_BATTLE == 0
    return attacker(state, area) if is_attacker else controller(state, area)


def entries_for(entries: tuple[_Entry, ...], number: int) -> tuple[_Entry, ...]:
    """One battle's part of `state.committed` or `state.rolls`: up to two entries, the attacker's first."""
    first = ENTRIES_PER_BATTLE * number
    return entries[first : first + ENTRIES_PER_BATTLE]


def force(index: Index, state: State, area: str, side: Side, troop: str | None) -> Force:
    """What a side adds to its die in an area, with this troop committed or with none."""
    modifiers = index.scenario.battle
    if troop is None:
        cv = 0
        is_supplied = area in index.supplied_areas(state.german_areas, index.first_nation[side])
    else:
        cv = index.cv(state, troop)
        is_supplied = troop not in state.out_of_supply
    schwerpunkt_bonus = modifiers.schwerpunkt_bonus if side == GERMAN and area == state.schwerpunkt else 0
    supply_penalty = 0 if is_supplied else modifiers.out_of_supply
    return Force(side, troop, cv, schwerpunkt_bonus, supply_penalty)


def forces(index: Index, state: State, number: int) -> tuple[Force, Force]:
    """The attacker's force and the defender's, in a battle to which both have committed."""
    area = state.battles[number]
    attacking_troop, defending_troop = entries_for(state.committed, number)
    defender = controller(state, area)
    attack = force(index, state, area, ENEMY[defender], attacking_troop)
    defence = force(index, state, area, defender, defending_troop)
    return attack, defence


def winner(attack: Force, defence: Force, dice: tuple[int, int]) -> Side:
    """The side that wins with these dice, the attacker's first. The defender wins a tie."""
    attack_die, defence_die = dice
    if attack_die + attack.total > defence_die + defence.total:
        return attack.side
    return defence.side


def has_fortification(state: State, area: str) -> bool:
    """Whether a fortification still mans the Maginot Line in an area, breached or not."""
    return any(state.at[troop] == area for troop in state.fortified)


def is_maginot_intact(state: State, area: str) -> bool:
    """Whether a German win here would only breach the line."""
    return area not in state.breached and has_fortification(state, area)


def outcome(state: State, area: str, winner: Side) -> Outcome:
    """What becomes of an area if this side wins its battle."""
    if winner == controller(state, area):
        return "held"
    return "breached" if is_maginot_intact(state, area) else "taken"


def resolve(index: Index, state: State, number: int) -> BattleFought:
    """Works out a battle whose dice have both been rolled."""
    area = state.battles[number]
    attack, defence = forces(index, state, number)
    attack_die, defence_die = entries_for(state.rolls, number)
    dice = (attack_die, defence_die)
    result = outcome(state, area, winner(attack, defence, dice))
    return BattleFought(area, number + 1, len(state.battles), attack, defence, dice, result)

"""The low-luck option, which is our own: each battle keeps its chance, but a turn's wins stay near their expectation.

Lay the battles' chances of a German win end to end, in 36ths, and put a mark at every 36th place, starting from a
random offset. The Germans win the battles that have a mark. So each battle has just its own chance, and the number of
marks is the sum of the chances, rounded up or down. This is systematic sampling.

The offset is never drawn. Each die is weighted by the offsets that agree with the battles so far, which comes to the
same, and keeps the state free of secrets.
"""

from collections import Counter
from collections.abc import Sequence

from maproom.core.engine.dice import FACES
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import battle
from maproom.core.games.blitzkrieg.rules.battle import ENTRIES_PER_BATTLE, THROWS
from maproom.core.games.blitzkrieg.scenario import GERMAN
from maproom.core.games.blitzkrieg.state import State

GermanWins = tuple[bool, ...]
"""For each of a turn's battles, in their order, whether the Germans win it."""

_Throw = tuple[int, int]

_ALL_THROWS = [(attack_die, defence_die) for attack_die in FACES for defence_die in FACES]


def outcomes(german_throws: Sequence[int]) -> Counter[GermanWins]:
    """Each way that a turn can go, with its chance in 36ths, given on how many throws the Germans win each battle."""
    found: Counter[GermanWins] = Counter()
    for offset in range(THROWS):
        wins = []
        reached = offset
        for throws in german_throws:
            reached = reached % THROWS + throws
            wins.append(reached >= THROWS)
        found[tuple(wins)] += 1
    return found


def face_weights(index: Index, state: State) -> dict[int, int]:
    """The faces that the next die can show, each with its weight."""
    number = len(state.rolls) // ENTRIES_PER_BATTLE
    rolled = battle.entries_for(state.rolls, number)
    weights = dict.fromkeys(FACES, 0)
    for throw, weight in _throw_weights(index, state, number).items():
        if throw[: len(rolled)] == rolled:
            weights[throw[len(rolled)]] += weight
    return {face: weight for face, weight in weights.items() if weight}


def _throw_weights(index: Index, state: State, number: int) -> dict[_Throw, int]:
    """The weight of each throw of a battle's two dice, given how the battles before it went."""
    winning = [_german_throws(index, state, each) for each in range(number + 1)]
    so_far = tuple(battle.entries_for(state.rolls, each) in winning[each] for each in range(number))
    ways = outcomes([len(throws) for throws in winning])
    to_win = ways[(*so_far, True)]
    to_lose = ways[(*so_far, False)]
    if not to_win or not to_lose:
        win_weight, loss_weight = to_win, to_lose
    else:
        # Each result's weight is shared among its throws. Multiplying by both counts keeps the shares whole.
        win_weight = to_win * (THROWS - len(winning[number]))
        loss_weight = to_lose * len(winning[number])
    return {throw: win_weight if throw in winning[number] else loss_weight for throw in _ALL_THROWS}


def _german_throws(index: Index, state: State, number: int) -> set[_Throw]:
    """The throws on which the Germans win a battle."""
    attack, defence = battle.forces(index, state, number)
    return {throw for throw in _ALL_THROWS if battle.winner(attack, defence, throw) == GERMAN}

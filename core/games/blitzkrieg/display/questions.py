"""The standing orders of the General's Wargame, its stacks, and what can be handed to the staff.

Arrows and marches are the game itself, so no order answers them. Each order is a rule of thumb, and searches nothing.
"""

from collections.abc import Sequence

from maproom.core.display.questions import Asking, Chore, Order, Question, Questions
from maproom.core.engine.game import Move, Side
from maproom.core.games.blitzkrieg.display import prompts
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, strategic
from maproom.core.games.blitzkrieg.scenario import ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State
from maproom.core.games.blitzkrieg.view import View, state_of

# Each question has the id of its step.
_COMMIT = Question("commit", "Commits", (Order("strongest", "Commit the strongest"),), by_turns="strongest")
_RETREAT = Question("retreat", "Retreats", (Order("safest", "Take the safest way out"),), by_turns="safest")
_RICHEST = Order("richest", "Where it gains most VP")

_PLANNING = Chore("planning", "the planning")
_CHORES = {
    "arrows": _PLANNING,
    "arrival": _PLANNING,
    "commit": Chore("commits", "the commits", is_routine=True),
    "retreat": Chore("retreats", "the retreats"),
    "march": Chore("marches", "the marches"),
}
_STACK_VERBS = ("march", "retreat")  # a second attacker adds nothing to a battle

_EXPLANATIONS = {
    "commit": "Which troop to commit to a battle.",
    "retreat": "Where a beaten troop goes.",
}


class BlitzkriegQuestions(Questions[View]):
    def __init__(self, index: Index) -> None:
        self._index = index
        name = index.words.schwerpunkt
        self._schwerpunkt = Question("schwerpunkt", name, (_RICHEST,), by_turns=_RICHEST.id)
        self._chores = _CHORES | {"schwerpunkt": Chore("schwerpunkt", f"the {name}")}
        self.explanations = _EXPLANATIONS | {"schwerpunkt": f"Which of this turn's battles gets the {name}."}

    def recurring(self, side: Side) -> Sequence[Question]:
        if side == GERMAN and self._index.scenario.battle.has_schwerpunkt:
            return (self._schwerpunkt, _COMMIT, _RETREAT)
        return (_COMMIT, _RETREAT)

    def asking(self, view: View, moves: Sequence[Move]) -> Asking | None:
        if view.step in (self._schwerpunkt.id, _COMMIT.id, _RETREAT.id):
            return Asking(view.step)
        return None

    def answer(self, view: View, moves: Sequence[Move], order: str) -> Move | None:
        index = self._index
        state = state_of(view)
        if view.step == "schwerpunkt":
            return max(moves, key=lambda move: _schwerpunkt_gain(index, state, move))
        if view.step == "retreat":
            return min(moves, key=lambda move: _retreat_drawbacks(index, state, move))
        return prompts.ordered(index, state, moves)[0]

    def stack(self, view: View, moves: Sequence[Move], move: Move) -> Sequence[Move]:
        verb, *nouns = move.split()
        if verb not in _STACK_VERBS:
            return ()
        troop, area = nouns
        state = state_of(view)
        stacked = self._index.troops_in(state, state.at[troop], self._index.side_of[troop])
        following = [f"{verb} {other} {area}" for other in stacked if other != troop]
        return [each for each in following if each in moves]

    def chore(self, view: View) -> Chore | None:
        return self._chores.get(view.step)


def _schwerpunkt_gain(index: Index, state: State, move: Move) -> float:
    """The VP of the area, times how much likelier the Germans become to end the turn with it."""
    _, area = move.split()
    staged = forecast.stage(state, move)
    assert staged is not None
    before = forecast.odds(index, state, area)
    if before.breach_only:
        return 0
    after = forecast.odds(index, staged.state, area)
    return abs(after.chance - before.chance) * index.areas[area].vp


def _retreat_drawbacks(index: Index, state: State, move: Move) -> tuple[int, int, int]:
    """The gravest first: the side's troops that are captured, those cut off, and the VP that it leaves unguarded."""
    _, troop, area = move.split()
    side = index.side_of[troop]
    after = forecast.after_retreats(index, strategic.retreat(state, troop, area, None))
    captured = after.captured.intersection(index.army[side])
    cut_off = strategic.cut_off_troops(index, after).intersection(index.army[side])
    return len(captured), len(cut_off), _unguarded_vp(index, after, side)


def _unguarded_vp(index: Index, state: State, side: Side) -> int:
    """The VP of a side's areas that border the enemy and have none of its troops."""
    enemy_areas = index.held_areas(state.german_areas, ENEMY[side])
    total = 0
    for area in index.held_areas(state.german_areas, side):
        is_on_front = not enemy_areas.isdisjoint(index.borders[area])
        if is_on_front and not index.troops_in(state, area, side):
            total += index.areas[area].vp
    return total

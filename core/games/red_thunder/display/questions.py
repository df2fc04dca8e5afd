"""The standing orders of Red Thunder, and what can be handed to the staff."""

from collections.abc import Sequence

from maproom.core.display.questions import Asking, Chore, Order, Question, Questions
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules.odds import best_bonus_area
from maproom.core.games.red_thunder.scenario import PACT
from maproom.core.games.red_thunder.view import View, state_of

_STANCE = "stance"
_ALWAYS = "always-"  # before a stance's id, which might itself be "ask"
_EXTRA_AREA = Question("extra", "Extra area", (Order("richest", "Take the one with most VP"),))

_CHORES = {
    "arrow": Chore("arrow", "the attack"),
    "stance": Chore("stance", "the defence"),
    "bonus": Chore("bonus", "the extra area"),
}

_EXPLANATIONS = {
    "stance": "Which stance to take in a battle.",
    "extra": "Which further area to take, when a win gives you one.",
}


class RedThunderQuestions(Questions[View]):
    explanations = _EXPLANATIONS

    def __init__(self, index: Index) -> None:
        self._index = index

    def recurring(self, side: Side) -> Sequence[Question]:
        stances = [self._index.stances[stance] for stance in self._index.legal_stances]
        orders = tuple(Order(_ALWAYS + each.id, each.name) for each in stances)
        # The Pact loses least by always digging in, and NATO by always striking back: see docs/benchmarks.md.
        firmest = max(stances, key=lambda stance: stance.bonus)
        boldest = min(stances, key=lambda stance: stance.captures)
        by_turns = firmest if side == PACT else boldest
        usual_stance = Question(_STANCE, "Stance", orders, by_turns=_ALWAYS + by_turns.id)
        if side == PACT:
            return (usual_stance, _EXTRA_AREA)
        return (usual_stance,)

    def asking(self, view: View, moves: Sequence[Move]) -> Asking | None:
        if view.step == "stance":
            return Asking(_STANCE)
        if view.step == "bonus":
            return Asking(_EXTRA_AREA.id)
        return None

    def answer(self, view: View, moves: Sequence[Move], order: str) -> Move | None:
        if view.step == "stance":
            return f"stance {order.removeprefix(_ALWAYS)}"
        assert view.current is not None
        area = best_bonus_area(self._index, state_of(view), PACT, view.current.target)
        return f"take {area}" if area else FINISH

    def chore(self, view: View) -> Chore | None:
        return _CHORES.get(view.step)

"""Cataclysm, fitted to the contract for asking fewer questions."""

from collections import Counter
from collections.abc import Sequence

from maproom.core.display.questions import Asking, Chore, Occasion, Question, Questions, Several, Subject
from maproom.core.display.scene import Card
from maproom.core.engine.game import FINISH, Move, Side, verb_of
from maproom.core.games.cataclysm.display import labels, names, occasions, purchases, standing_orders
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, cup
from maproom.core.games.cataclysm.state import Position, kind_of, without
from maproom.core.games.cataclysm.view import View

_EXPLANATIONS = {
    "interrupts": "Whether to play a counter from your reserve before the next is drawn.",
    "support": "Which air forces and fleets to bring to a battle in support.",
    "losses": "Which of your units takes a loss.",
    "retreats": "Whether to give ground, in place of taking a loss.",
    "ports": "Which port your fleets go to after a defeat.",
    "interception": "Whether your fleets intercept an enemy at sea.",
    "staying": "Which units stay in the area that they have fought for.",
    "risks": "Whether to take a flag that comes with a risk to the power's stability.",
    "lending": "Whether to send Lend Lease to another power.",
    "posture": "Whether to change the Soviet posture, when that is free.",
}


class CataclysmQuestions(Questions[View]):
    explanations = _EXPLANATIONS

    def __init__(self, index: Index) -> None:
        self._index = index

    def recurring(self, side: Side) -> Sequence[Question]:
        return standing_orders.questions_for(self._index, side)

    def asking(self, view: View, moves: Sequence[Move]) -> Asking | None:
        position = view.seen
        step = position.agenda[0]
        if step.name not in standing_orders.QUESTION_BY_STEP:
            return None
        question = standing_orders.QUESTION_BY_STEP[step.name].id
        if step.name != "interrupt":
            return Asking(question)
        _, *others = self._able_to_interrupt(position)
        later = tuple(Subject(power, labels.interrupt_label(self._index, position, power)) for power in others)
        return Asking(question, step.side, later, if_chosen="interrupt")

    def _able_to_interrupt(self, position: Position) -> list[str]:
        """The power that is being asked, and those of its ideology that will be asked before the next draw."""
        ideology = self._index.ideology
        side = ideology[position.agenda[0].side]
        waiting = [step.side for step in position.agenda if step.name == "interrupt" and ideology[step.side] == side]
        return [power for power in waiting if cup.can_play_reserve(self._index, position, power)]

    def answer(self, view: View, moves: Sequence[Move], order: str) -> Move | None:
        return standing_orders.answer(self._index, view.seen, moves, order)

    def occasions(self, view: View, moves: Sequence[Move]) -> Sequence[Occasion]:
        if view.seen.agenda[0].name != "interrupt":
            return ()
        # Those that have passed already count too, or the keys would differ at each power's question.
        index = self._index
        side = index.ideology[view.seen.agenda[0].side]
        own_powers = [power for power in index.powers if index.ideology[power] == side]
        holders = [power for power in own_powers if cup.can_play_reserve(index, view.seen, power)]
        return occasions.to_interrupt(index, view.seen, holders)

    def offered_as(self, view: View, move: Move) -> Move:
        """Standing orders do for a player what `wait` does for a script."""
        return FINISH if verb_of(move) == "wait" else move

    def several(self, view: View, moves: Sequence[Move]) -> Several | None:
        if view.seen.agenda[0].name != "build":
            return None
        return purchases.choice(self._index, view.seen, moves)

    def preview_picks(self, view: View, picks: Sequence[Move]) -> Card | None:
        return purchases.preview(self._index, view.seen, picks)

    def stack(self, view: View, moves: Sequence[Move], move: Move) -> Sequence[Move]:
        if verb_of(move) != "move":
            return ()
        position = view.seen
        power = position.agenda[0].side
        _, start, kind, end = move.split()
        moved = Counter(unit for place, unit in position.deployed if place == start)
        others = Counter(without(position.forces[start], f"{power}-{kind}")) - moved
        # Logistics go last, since they may not leave units that need them.
        own = sorted((unit for unit in others.elements() if unit.startswith(power)), key=_is_logistics)
        return [f"move {start} {kind_of(unit)} {end}" for unit in own if kind_of(unit) != "fortress"]

    def chore(self, view: View) -> Chore | None:
        position = view.seen
        if not position.agenda or position.agenda[0].side not in self._index.powers:
            return None
        step = position.agenda[0]
        if position.phase == "Administration":
            return Chore("production", "production")
        name = names.short_name(self._index, step.side)
        if step.name == "disband":
            return Chore(f"disband-{step.side}", f"{name}'s disbanding", is_routine=True)
        if position.operation and self._index.ideology[position.operation.power] != self._index.ideology[step.side]:
            return Chore("defence", "this defence")
        # With the power's counters in the cup as part of the id, the chore ends when its next one is drawn.
        in_cup = len(counters.kinds_of(step.side, position.cup))
        return Chore(f"counter-{step.side}-{in_cup}", f"{name}'s moves")


def _is_logistics(unit: str) -> bool:
    return kind_of(unit) == "logistics"

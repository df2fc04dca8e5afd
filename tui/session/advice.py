"""The computer's moves and hints, within its time. Both are slow, so a screen asks for them in a thread."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from maproom.core.ai.budget import IsTimeUp
from maproom.core.computer import advisor_for, ask, bot_for, bot_random, choose_move, hint_plan, thinking_seconds
from maproom.core.display.prospects import CLOSE_CALL
from maproom.core.display.scene import Card, Note
from maproom.core.engine.english import capitalised
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, FINISH, Move
from maproom.core.engine.match import HUMAN, Match
from maproom.tui.session.session import Session
from maproom.tui.session.thinking import Thought, advice_deadline, think

if TYPE_CHECKING:
    from maproom.core.ai.strategy_advisor import Advice

_LONGEST_PLAIN_HINT = 2  # moves; more than this are called a plan
_MOST_RIVALS_TRIED = 6
_SECONDS_FOR_A_PHASE = 3


class Rationale(NamedTuple):
    """Why the staff makes its moves in a long game, in the terms of its plan. Any part may be empty."""

    aim: str = ""
    plan: str = ""
    reasons: Mapping[Move, str] = {}

    @classmethod
    def of(cls, advice: "Advice") -> "Rationale":
        return cls(advice.aim, advice.plan, {move: reason for move, reason in advice.choices if reason})

    def followed_by(self, later: "Rationale") -> "Rationale":
        return Rationale(self.aim or later.aim, self.plan or later.plan, {**later.reasons, **self.reasons})

    def notes(self) -> list[Note]:
        """The aim and the plan."""
        named = {"Aim": self.aim, "Plan": self.plan}
        return [Note(f"{label}: {name}.") for label, name in named.items() if name]


class Hint(NamedTuple):
    plan: Sequence[Move]
    card: Card
    """Its reasons."""
    rationale: Rationale = Rationale()

    @property
    def is_whole_plan(self) -> bool:
        """Whether the computer has thought beyond the first move, and so has reasons for the plan as a whole."""
        return len(self.plan) > 1


def computer_move(match: Match, level: str, thought: Thought | None = None) -> Move:
    """The move that a computer level chooses. It is not played."""
    seconds = thinking_seconds(match.game.scenario.game)
    return (thought or Thought()).run(partial(_choose, match, level), seconds)


def _choose(match: Match, level: str, is_time_up: IsTimeUp) -> Move:
    if match.seats.get(match.to_move or CHANCE) != HUMAN:
        return choose_move(match, level, is_time_up)
    # A player's staff keeps to the aim that suits their play, as their hints do, and not to one drawn by lot.
    bot = bot_for(match.game.scenario.game, level)
    return ask(bot, match.game, match.states_backwards(), None, match.moves, _random(match), is_time_up)


def hint_deadline(match: Match) -> IsTimeUp:
    """The time limit for one hint. Keys wait for it, so it is less than a marshal may take over a phase."""
    return advice_deadline(_SECONDS_FOR_A_PHASE if thinking_seconds(match.game.scenario.game) else None)


def staffs_plan(match: Match, is_time_up: IsTimeUp) -> tuple[Sequence[Move], Rationale]:
    """The strongest level's plan for the mover, next move first."""
    from maproom.core.ai.strategy_advisor import StrategyAdvisor  # here, so that the game opens sooner

    advisor = advisor_for(match.game)
    if not isinstance(advisor, StrategyAdvisor) or match.to_move not in match.game.sides:
        return hint_plan(match, is_time_up), Rationale()
    advice = advisor.advice(match.view(match.to_move), match.moves, _random(match), is_time_up)
    return [choice.move for choice in advice.choices], Rationale.of(advice)


def _random(match: Match) -> Random:
    return bot_random(match.seed, match.length)


def hint(session: Session, earlier: Match | None = None) -> Sequence[Move]:
    """The `staffs_plan`, now or in an `earlier` position. Raises if there may be no hint here."""
    plan, _ = _plan_if_allowed(session, earlier or session.match)
    return plan


def _plan_if_allowed(session: Session, match: Match) -> tuple[Sequence[Move], Rationale]:
    if session.advice_refusal:
        raise MaproomError(session.advice_refusal)
    if session.wait_reason and not session.computer_to_move:
        raise MaproomError(session.wait_reason)
    return think(lambda: staffs_plan(match, hint_deadline(match)))


def explained_hint(session: Session) -> Hint:
    """The `hint`, with the reasons for it."""
    (first, *later), rationale = _plan_if_allowed(session, session.match)
    view = session.view()
    presenter = session.presenter
    plan = [presenter.questions.offered_as(view, first), *later]
    if presenter.has_long_turns:
        return Hint(plan, _card_in_terms_of_plan(presenter.preview(view, plan[0]), first, rationale), rationale)
    title = "Suggested plan" if len(plan) > _LONGEST_PLAIN_HINT else f"Hint: {plan[0]}"
    reasons = presenter.reasons(view, plan, _alternative(session, view, plan))
    return Hint(plan, Card(title, tuple(reasons)))


def _card_in_terms_of_plan(preview: Card, move: Move, rationale: Rationale) -> Card:
    """Why comes first, as a small panel may have no room for all of the preview."""
    reason = rationale.reasons.get(move)
    why = [Note(f"{capitalised(reason)}.", "strong")] if reason else []
    return Card(f"Hint: {preview.title or move}", (*why, *rationale.notes(), *preview.blocks))


def _alternative(session: Session, view: Any, plan: Sequence[Move]) -> Sequence[Move]:
    """What to explain a hint against: doing nothing, or else the next best move that differs in any figure."""
    presenter = session.presenter
    if presenter.prospects(view, plan) is None:
        return ()
    rivals = [move for move in presenter.ordered(view, session.match.moves) if move not in plan]
    if plan[0] != FINISH and FINISH in session.match.moves:
        return [FINISH]
    if plan[0] != FINISH:  # moves that a plan may go on from are too many to value, so those keep the cursor's order
        values = advisor_for(session.match.game).move_values(view, rivals, Random("rivals"))
        rivals = [move for _, move in sorted(zip(values, rivals, strict=True), reverse=True)]
    for rival in rivals[:_MOST_RIVALS_TRIED]:
        if presenter.reason(view, plan, [rival]) != CLOSE_CALL:
            return [rival]
    return rivals[:1]

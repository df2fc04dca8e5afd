"""The tutor: judges a player's plan as they finish it, and speaks up only before a blunder."""

import threading
from contextlib import suppress
from typing import NamedTuple

from maproom.core.analysis.performance import Judge, JudgedPlan, can_judge, reasons_for
from maproom.core.analysis.plans import runs
from maproom.core.engine.english import percent
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, Move
from maproom.core.engine.match import Match
from maproom.tui.session.plan_comparison import why_better
from maproom.tui.session.session import Session
from maproom.tui.session.thinking import think

BLUNDER = 0.05
"""The least cost, in winning chances, that the tutor warns of."""


class Blunder(NamedTuple):
    plan: JudgedPlan
    reasons: list[str]
    """Why the better plan is better."""

    @property
    def warning(self) -> list[str]:
        """Its paragraphs: what the plan costs, and why."""
        cost = f"This plan gives up {percent(self.plan.cost)} in chances of winning."
        if not self.reasons:
            return [cost]
        return [cost, why_better(self.reasons)]


class Tutor:
    """Judges as the review does, so that the two agree."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._warned_of: JudgedPlan | None = None
        self._searching = threading.Lock()
        self._options = session.match.game.options
        self._judge = Judge(session.match.game)

    @property
    def is_available(self) -> bool:
        """Whether it may speak in this game at all."""
        session = self._session
        return session.may_be_tutored and not session.advice_refusal and can_judge(session.match.game)

    def status(self, *, is_on: bool) -> str:
        if not is_on:
            return "The tutor is off."
        if not self.is_available:
            return "The tutor is on, but has nothing to say in this game."
        return f"The tutor is on, and will warn of a plan that gives up {percent(BLUNDER)} or more."

    @property
    def is_needed(self) -> bool:
        """Whether a player here is to make a choice that the tutor may judge."""
        session = self._session
        if session.computer_to_move or session.wait_reason or session.match.to_move in (None, CHANCE):
            return False
        return self.is_available

    def prepare(self) -> None:
        """Starts to find the best plan on a thread, while the player makes theirs."""
        if self.is_needed:
            threading.Thread(target=self._find_best, args=[self._session.match], name="tutor", daemon=True).start()

    def _find_best(self, match: Match) -> None:
        start = max((run.end for run in runs(match)), default=0)
        while start < len(match.plies) and match.plies[start].forced:
            start += 1
        with self._searching, suppress(MaproomError):  # a server's share of thinking may be used up
            think(lambda: self._judge_of(match).best(match, start))

    def _judge_of(self, match: Match) -> Judge:
        if match.game.options != self._options:  # its file now holds another game
            self._options = match.game.options
            self._judge = Judge(match.game)
        return self._judge

    def blunder(self, *moves: Move) -> Blunder | None:
        """The blunder that legal moves would commit the player to, unless they have just been warned of it.

        Only a move that finishes a plan can, as any other may yet be made good. It may take a moment.
        """
        if not self.is_needed:
            return None
        match = self._session.match
        after = self._session.standing_orders.play_together(match, moves)
        run = next((run for run in runs(after) if run.end > len(match.plies)), None)
        if run is None:
            return None
        try:
            with self._searching:
                plan = think(lambda: self._judge_of(match).judge_plan(after, run))
        except MaproomError:  # the game must go on without the tutor, while the server's computer rests
            return None
        if plan.cost < BLUNDER or plan == self._warned_of:
            return None
        self._warned_of = plan
        return Blunder(plan, reasons_for(match.game, plan))

"""A costly plan and the better one, drawn in turn on the position in which it was chosen."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.analysis.performance import JudgedPlan
from maproom.core.display.scene import Card, Trail
from maproom.core.display.sketch import sketch_of
from maproom.tui.maps.highlights import Highlights, plan_highlights
from maproom.tui.screens.game.prompt import Prompt
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.plan_comparison import comparison_notes, in_words, why_better
from maproom.tui.session.session import Session


class ComparedPlans(Selection):
    """The session must be showing the position before the plan."""

    def __init__(
        self,
        session: Session,
        plan: JudgedPlan,
        reasons: Sequence[str],
        *,
        is_played: bool,
        is_by_own_order: bool = False,
    ) -> None:
        super().__init__(session)
        self.plan = plan
        title = "A costly decision" if is_played else "Tutor"
        people = session.match.game.scenario.side(plan.side).people
        label = f"{people} played" if is_played else "Yours"
        if is_by_own_order:
            label += " by standing order"
        # Under this title, a bare reason would seem to describe the costly plan.
        headline = [why_better(reasons)] if reasons else []
        self._card = Card(title, tuple(comparison_notes(plan, headline, label)))
        self._costly_name = "plan played" if is_played else "your plan"
        self._is_better_shown = True

    def switch(self) -> None:
        self._is_better_shown = not self._is_better_shown

    @property
    def other_plan(self) -> str:
        """The name of the plan that is not on the map."""
        return self._costly_name if self._is_better_shown else "better plan"

    @property
    def _shown_moves(self) -> Sequence[str]:
        return self.plan.better if self._is_better_shown else self.plan.played

    def card(self) -> Card:
        return self._card

    def prompt(self) -> Prompt:
        name = "better plan" if self._is_better_shown else self._costly_name
        other_moves = self.plan.played if self._is_better_shown else self.plan.better
        return Prompt(name.capitalize(), f"{in_words(self.plan, self._shown_moves, other_moves)}.")

    def highlights(self) -> Highlights:
        sketch = sketch_of(self._shown_moves, self.scene, self.session.presenter.map)
        if not self.scrolls:
            return plan_highlights(sketch)
        colour = self.match.game.scenario.side(self.plan.side).colour
        trails = tuple(Trail(arrow, colour) for arrow in sketch.arrows)
        # The map follows the cursor.
        return replace(plan_highlights(sketch), plan_arrows=(), trails=trails, cursor=next(iter(sketch.targets), None))

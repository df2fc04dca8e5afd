"""Chooses the kind of cursor for whatever a session has to show."""

from maproom.core.display.drafts import Picks
from maproom.tui.screens.game.selection import Selection
from maproom.tui.screens.game.shortcuts.picks_selection import PicksSelection
from maproom.tui.screens.game.shortcuts.question_selection import QuestionSelection
from maproom.tui.screens.game.turn.selection import TurnSelection
from maproom.tui.session.session import Session


def selection_for(session: Session) -> Selection:
    if session.report and session.report.first_ply is not None:
        return TurnSelection(session, session.report)
    if session.can_draft:
        picks = Picks.at(session.draft())
        if picks:
            return PicksSelection(session, picks)
        pending = session.standing_orders.pending(session.match)
        if pending and pending.later:
            return QuestionSelection(session, pending)
    return Selection(session)

"""The tutor on the screen: its warning, and the map on which it shows the better plan."""

from typing import ClassVar

from textual.binding import BindingType

from maproom.core.display.journal import Report
from maproom.core.display.scene import Card
from maproom.core.engine.match import Match
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.base import Key, bind_keys
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.game.compared_plans import ComparedPlans
from maproom.tui.screens.game.read_only_screen import ReadOnlyScreen
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.read_only import ReadOnlySession
from maproom.tui.session.tutor import Blunder
from maproom.tui.widgets.key_line import Keys
from maproom.tui.widgets.menu import Action, Choice

_KEYS = (
    Key("b", "The better plan, or yours", {"b,tab,left,right": "switch"}),
    Key("?", "These keys", {"question_mark": "read('Keys')"}),
    Key("enter, esc", "Back to the game, with your last move not yet made", {"enter,escape,backspace,q": "close"}),
)


def warning_dialog(navigator: Navigator, match: Match, blunder: Blunder, play_on: Action) -> Dialog:
    """`match` is as it stands before the move that would finish the plan."""

    async def show_plans() -> None:
        await navigator.show(BetterPlanScreen(match, blunder, navigator.user.display_options))

    choices = [
        Choice("b", "Go back"),
        Choice("s", "See the better plan", show_plans),
        Choice("p", "Play on", play_on),
    ]
    return Dialog("Tutor", choices, "\n\n".join(blunder.warning), "wide")


class BetterPlanScreen(ReadOnlyScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind_keys(_KEYS)
    KEYS = _KEYS
    selection: ComparedPlans

    def __init__(self, match: Match, blunder: Blunder, display_options: DisplayOptions) -> None:
        session = ReadOnlySession(match)
        session.report = Report((), Card("", ()), blunder.plan.ply, (blunder.plan.ply, 0))
        super().__init__(ComparedPlans(session, blunder.plan, blunder.reasons, is_played=False), display_options)

    def key_hints(self) -> Keys:
        return [("b", self.selection.other_plan), ("enter", "back to the game"), ("?", "help")]

    def action_switch(self) -> None:
        self.selection.switch()
        self.show()

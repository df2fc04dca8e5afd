"""The console's main menu."""

from functools import partial

from maproom.core.tournament import closing, open_play, players
from maproom.tui.organiser.games_under_way import games_choices
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.overrule import show_overrule_menu
from maproom.tui.organiser.results import agreed_results_choices
from maproom.tui.organiser.settings import edit_settings
from maproom.tui.organiser.wall import Wall
from maproom.tui.screens import navigation
from maproom.tui.screens.choices import home_and_quit, link
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Choice


async def show_main_menu(opened: OpenTournament) -> None:
    choices = [
        Choice("b", "Back to the console"),
        Choice("s", "Settings", partial(edit_settings, opened)),
        link(opened.navigator, "r", "Rules", navigation.Rules(opened.tournament.match.game)),
    ]
    choices += agreed_results_choices(opened)
    choices += games_choices(opened)
    stage_choice = _step_back_choice(opened)
    if stage_choice:
        choices.append(stage_choice)
    choices.append(Choice("v", "Overrule: the map, forfeits, points, the end", partial(show_overrule_menu, opened)))
    logins = opened.user.club_logins
    if logins:
        link_logins = opened.action_for(lambda tournament: players.link_by_name(tournament, logins))
        choices.append(Choice("l", "Link logins to players by name", link_logins))
    choices.append(Choice("w", "Wall display", lambda: opened.show(Wall(opened, back_label="console"))))
    choices += home_and_quit(opened.navigator)
    await opened.show(Dialog("Menu", choices, "Every entry is saved, so you can leave at any time."))


def _step_back_choice(opened: OpenTournament) -> Choice | None:
    """Returns the one way, if any, in which the tournament can now be taken back a step."""
    tournament = opened.tournament
    if closing.can_reopen(tournament):
        warning = "Its results stay. The moves and overrules on the map since it was closed must be made again."
        reopen = opened.confirmed_action_for(
            closing.reopen, question="Reopen the round?", warning=warning, label="Reopen it"
        )
        return Choice("o", "Reopen the last round", reopen)
    if tournament.book.starting:
        return Choice("x", "Call off the game being started", opened.action_for(open_play.call_off_start))
    return None

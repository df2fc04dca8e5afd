"""The dialogs that add, edit and drop single players."""

from functools import partial

from maproom.core.engine.user_text import folded
from maproom.core.tournament import players, seating
from maproom.core.tournament.book import PlayerId
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.tournament import Tournament
from maproom.saves import roster
from maproom.tui.organiser.entrant_form import entrant_from, entrant_rows, side_options, values_of
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.private_link import show_private_link
from maproom.tui.organiser.sign_up import preview_pasted
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Action, Choice


class AddPlayerForm(Form):
    """Adds one player, and opens again for the next until it is left empty. A pasted list goes to its preview."""

    def __init__(self, opened: OpenTournament, last_added: str = "") -> None:
        """`last_added` is the sentence that tells of the player before."""
        self._opened = opened
        self._last_added = last_added
        if last_added:
            note = f"{last_added} Type the next, or Esc."
        else:
            side = opened.tournament.scenario.sides[0]
            note = f"One line will do too: Ann Lee, {side.name}, Ghent. Or paste a list."
        rows = entrant_rows(opened.tournament.scenario)
        super().__init__("Add a player", rows, self._add_player, note=note, verb="add")

    async def take_paste(self, text: str) -> None:
        is_list = "\t" in text or len(text.strip().splitlines()) > 1
        if is_list:
            await self.action_close()
            preview = self._opened.showing_errors(partial(preview_pasted, self._opened, text))
            await preview()
        elif self._row.options is None:
            self.take_text(text)

    def _add_player(self, values: Values) -> Action | None:
        opened = self._opened
        entrant = entrant_from(values)
        if self._last_added and not entrant.name.strip():
            return None
        if _is_all_on_one_line(entrant):
            entrant = roster.read_pasted(entrant.name, opened.tournament.scenario.sides_with_nations())[0]
        opened.apply(lambda tournament: players.enrol(tournament, [entrant]))

        book = opened.tournament.book
        opened.cursor_target = book.serial
        *others, newcomer = book.players
        added = book.audit[-1].text
        if any(folded(player.name) == folded(newcomer.name) for player in others):
            added += " Another player has that name."
        return lambda: opened.show(AddPlayerForm(opened, added))


def _is_all_on_one_line(entrant: Entrant) -> bool:
    """Whether the side or the club seems to have been typed after the name, and not in its own row."""
    if entrant != Entrant(entrant.name):
        return False
    return "," in entrant.name or ";" in entrant.name


async def add_players(opened: OpenTournament) -> None:
    await opened.show(AddPlayerForm(opened))


async def edit_player(opened: OpenTournament, player_id: PlayerId) -> None:
    """On a club server, the form also links the player to a login and to a High Command."""
    player = opened.tournament.player(player_id)
    logins = opened.user.club_logins

    def submit(values: Values) -> None:
        def edit(tournament: Tournament) -> Tournament:
            tournament = players.edit(tournament, player_id, entrant_from(values))
            if not logins:
                return tournament
            commands = values["commands"] or None
            if commands == player.high_command:  # the row was left alone, so a change of side may have ended it
                commands = tournament.player(player_id).high_command
            return players.link_login(tournament, player_id, values["login"] or None, commands)

        opened.apply(edit)

    rows = entrant_rows(opened.tournament.scenario, player.nation)
    if logins:
        rows.append(Row("login", "Login", {"": "None"} | {login: login for login in logins}))
        rows.append(Row("commands", "High Command", side_options(opened.tournament.scenario, "No")))
    values = values_of(player) | {"login": player.login or "", "commands": player.high_command or ""}
    note = "A change of side counts from the next pairing. To turn a table round, use e on it."
    await opened.show(Form("Edit a player", rows, submit, values=values, note=note))


async def drop_or_bring_back(opened: OpenTournament, player_id: PlayerId) -> None:
    dropped = not opened.tournament.player(player_id).dropped
    opened.apply(lambda tournament: players.set_dropped(tournament, player_id, dropped))


async def show_player_menu(opened: OpenTournament, player_id: PlayerId) -> None:
    tournament = opened.tournament
    player = tournament.player(player_id)
    edit = opened.showing_errors(partial(edit_player, opened, player_id))
    drop = opened.showing_errors(partial(drop_or_bring_back, opened, player_id))
    choices = [
        Choice("e", "Edit name, side, club and army", edit),
        Choice("d", "Bring back" if player.dropped else "Drop out", drop),
    ]
    if tournament.open_round and player in tournament.waiting_players:
        has_bye = player_id in tournament.open_round.byes
        change_bye = opened.action_for(lambda tournament: seating.set_bye(tournament, player_id, not has_bye))
        choices.append(Choice("b", "Take the bye away" if has_bye else "Give a bye", change_bye))
    show_link = opened.showing_errors(partial(show_private_link, opened, player_id, may_revoke=True))
    choices.append(Choice("l", "Private link: show or revoke", show_link))
    delete = opened.action_for(lambda tournament: players.delete(tournament, player_id))
    choices.append(Choice("x", "Delete, as entered by mistake", delete))
    await opened.show(Dialog(tournament.names[player_id], choices))

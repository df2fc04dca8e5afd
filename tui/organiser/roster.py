"""The roster from the keyboard: typing, pasting, importing and editing."""

import os
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import folded
from maproom.core.tournament import players, seating
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.tournament import Tournament
from maproom.saves import roster
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.render import palette
from maproom.tui.screens.dialogs.document import Document
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.listing import Item, tabulated
from maproom.tui.widgets.menu import Action, Choice

_PATH_LIMIT = 1024
_SHEETS = (".csv", ".tsv", ".txt", ".xlsx")


class _AddForm(Form):
    opened: OpenTournament

    async def take_paste(self, text: str) -> None:
        if "\t" in text or len(text.strip().splitlines()) > 1:
            await self.action_close()
            await self.opened.guarded(partial(preview_pasted, self.opened, text))()
        elif self._row.options is None:
            self.take_text(text)


def _rows(tournament: Tournament) -> list[Row]:
    sides = {"": "Either", **{side.id: side.name for side in tournament.scenario.sides}}
    return [Row("name", "Name", limit=200), Row("side", "Side", sides), Row("club", "Club")]


def _entrant(values: Values) -> Entrant:
    return Entrant(values["name"], values["side"] or None, values["club"])


async def add(opened: OpenTournament, last: str = "") -> None:
    """Comes back for the next player, until it is left empty."""

    def submit(values: Values) -> Action | None:
        entrant = _entrant(values)
        if last and not entrant.name.strip():
            return None
        if not (entrant.side or entrant.club) and {",", ";"} & set(entrant.name):
            entrant = roster.read_pasted(entrant.name, opened.tournament.scenario.sides)[0]
        opened.enter(lambda tournament: players.enrol(tournament, [entrant]))
        opened.points_at = opened.tournament.book.serial
        namesakes = sum(
            folded(p.name) == folded(opened.tournament.book.players[-1].name) for p in opened.tournament.book.players
        )
        return partial(
            add, opened, opened.tournament.book.audit[-1].text + " Another player has that name." * (namesakes > 1)
        )

    example = f"Ann Lee, {opened.tournament.scenario.sides[0].name}, Ghent"
    note = f"{last} Type the next, or Esc." if last else f"One line will do too: {example}. Or paste a list."
    form = _AddForm("Add a player", _rows(opened.tournament), submit, note=note, verb="add")
    form.opened = opened
    await opened.show(form)


async def edit(opened: OpenTournament, player_id: int) -> None:
    player = opened.tournament.player(player_id)

    def submit(values: Values) -> None:
        def edited(tournament: Tournament) -> Tournament:
            tournament = players.edit(tournament, player_id, _entrant(values))
            return (
                players.link(tournament, player_id, values["login"] or None, values["commands"] or None)
                if logins
                else tournament
            )

        opened.enter(edited)

    rows, logins = _rows(opened.tournament), opened.user.club_logins
    if logins:
        sides = {"": "No", **{side.id: side.name for side in opened.tournament.scenario.sides}}
        rows += [
            Row("login", "Login", {"": "None", **{login: login for login in logins}}),
            Row("commands", "High Command", sides),
        ]
    values = {
        "name": player.name,
        "side": player.side,
        "club": player.club,
        "login": player.login,
        "commands": player.commands,
    }
    note = "A change of side counts from the next pairing. To turn a table round, use e on it."
    await opened.show(Form("Edit a player", rows, submit, values={k: v or "" for k, v in values.items()}, note=note))


async def drop(opened: OpenTournament, player_id: int) -> None:
    dropped = not opened.tournament.player(player_id).dropped
    opened.enter(lambda tournament: players.set_dropped(tournament, player_id, dropped))


async def player_menu(opened: OpenTournament, player_id: int) -> None:
    tournament, player = opened.tournament, opened.tournament.player(player_id)
    choices = [
        Choice("e", "Edit name, side and club", opened.guarded(partial(edit, opened, player_id))),
        Choice("d", "Bring back" if player.dropped else "Drop out", opened.guarded(partial(drop, opened, player_id))),
    ]
    if tournament.open_round and player in tournament.waiting:
        bye = player_id not in tournament.open_round.byes
        label = "Give a bye" if bye else "Take the bye away"
        choices.append(
            Choice("b", label, opened.action(lambda tournament: seating.set_bye(tournament, player_id, bye)))
        )
    choices.append(
        Choice(
            "x",
            "Delete, as entered by mistake",
            opened.action(lambda tournament: players.delete(tournament, player_id)),
        )
    )
    await opened.show(Dialog(tournament.names[player_id], choices))


async def import_sheet(opened: OpenTournament) -> None:
    if opened.by:
        raise MaproomError("the server can't reach your files: copy the sheet's cells, and paste them here")

    def submit(values: Values) -> Action:
        # A file dragged onto a terminal arrives in quotes, or with its spaces escaped.
        typed = values["file"].strip()
        if not typed:
            raise MaproomError("type the name of a file")
        names = [Path(os.path.expanduser(name)) for name in (typed, typed.strip("'\"").replace("\\ ", " "))]  # noqa: PTH111 (Path's raises)
        path = next((each for each in names if os.path.lexists(each)), names[-1])
        return partial(preview, opened, roster.read_file(path, opened.tournament.scenario.sides))

    near = list(islice((path.name for path in sorted(Path().glob("*")) if path.suffix.lower() in _SHEETS), 6))
    note = "CSV, TSV, xlsx, or one name a line." + f" In this folder: {series(near)}." * bool(near)
    await opened.show(
        Form("Import a sign-up sheet", [Row("file", "File", limit=_PATH_LIMIT)], submit, note=note, verb="preview")
    )


async def preview_pasted(opened: OpenTournament, text: str) -> None:
    await preview(opened, roster.read_pasted(text, opened.tournament.scenario.sides))


async def preview(opened: OpenTournament, entrants: Sequence[Entrant]) -> None:
    """A sheet is often imported again as it grows, so those who are already in are left out unless asked for."""
    tournament = opened.tournament
    known = Counter(folded(player.name) for player in tournament.book.players)
    new, items = [], []
    for number, entrant in enumerate(entrants, 1):
        known[folded(entrant.name)] -= 1
        again = known[folded(entrant.name)] >= 0
        new += [entrant] * (not again)
        cells = (number, entrant.name, tournament.side_name(entrant.side), entrant.club or "", "already in" * again)
        items.append(Item(cells, ink=palette.QUIET if again else palette.TEXT))

    def enrol(some: Sequence[Entrant]) -> Action:
        return opened.action(lambda tournament: players.enrol(tournament, some))

    choices = [Choice("enter", f"add {counted(len(new), 'player')}", enrol(new))]
    choices += [Choice("a", f"add all {len(entrants)}, as namesakes", enrol(entrants))] * (len(new) < len(entrants))
    page = partial(tabulated, ("#", "Name", "Side", "Club", ""), items)
    await opened.show(Document(f"Preview: {counted(len(entrants), 'player')}", page, choices))

"""The dialogs in which a High Command marks its priority areas and writes its battle plan."""

from functools import partial

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.tournament import orders
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.user import User
from maproom.tui.widgets.menu import Action, Choice

_MARKED = "yes"
_PRIORITY_OPTIONS = {"": "-", _MARKED: "Priority"}


async def show_orders_menu(opened: OpenTournament) -> None:
    tournament = opened.tournament
    choices = []
    for side in tournament.match.game.sides:
        label = f"{tournament.side_name(side)} High Command"
        choices.append(Choice(side[0], label, partial(give_orders, opened, side), _summary(tournament, side)))
    await opened.show(Dialog("Orders", choices))


def _summary(tournament: Tournament, side: Side) -> str:
    given = orders.orders_of(tournament, side)
    summary = "Plan written" if given.plan else "No plan"
    if tournament.in_rounds:
        summary += f"; priority {series(given.priorities) or 'not marked'}"
    return summary


async def give_orders(opened: OpenTournament, side: Side) -> None:
    """Asks for a side's priority areas, if there are battles to choose from, and then for its plan."""
    rows = _battle_rows(opened.tournament)
    if rows and opened.tournament.in_rounds:
        await _ask_priorities(opened, side, rows)
    else:
        await _ask_plan(opened, side)


def _battle_rows(tournament: Tournament) -> list[Row]:
    areas = {area.id: area for area in tournament.presenter.map.areas}
    contested = [areas[space.id] for space in tournament.scene.spaces if space.contested]
    return [Row(area.id, f"{area.id} {area.name} ({area.vp} VP)", _PRIORITY_OPTIONS) for area in contested]


async def _ask_priorities(opened: OpenTournament, side: Side, rows: list[Row]) -> None:
    def submit(values: Values) -> Action:
        marked = [area for area, value in values.items() if value == _MARKED]

        def mark(tournament: Tournament) -> Tournament:
            _check_may_command(opened.user, tournament, side)
            return orders.mark_priorities(tournament, side, marked)

        opened.apply(mark)
        return opened.showing_errors(partial(_ask_plan, opened, side))

    title = f"{opened.tournament.side_name(side)} priority areas"
    values = dict.fromkeys(orders.orders_of(opened.tournament, side).priorities, _MARKED)
    note = "Every battle gets a table. The rest go to the priority areas. Space marks one."
    await opened.show(Form(title, rows, submit, values=values, note=note, verb="on to the plan"))


async def _ask_plan(opened: OpenTournament, side: Side) -> None:
    from maproom.tui.screens.dialogs.writer import Writer  # its text editor is slow to import

    def save(plan: str) -> None:
        def write(tournament: Tournament) -> Tournament:
            _check_may_command(opened.user, tournament, side)
            return orders.write_plan(tournament, side, plan)

        opened.apply(write)

    _check_may_command(opened.user, opened.tournament, side)
    side_name = opened.tournament.side_name(side)
    plan = orders.orders_of(opened.tournament, side).plan
    note = f"For {side_name} commanders only: it is printed on a sheet of its own."
    await opened.show(Writer(f"{side_name} battle plan", note, plan, orders.PLAN_LIMIT, save))


def _check_may_command(user: User, tournament: Tournament, side: Side) -> None:
    """Roles can change while a dialog is open, so each step of giving orders checks again."""
    if not user.login or user.is_organiser:
        return
    player = tournament.player_with_login(user.login)
    if player is None or player.high_command != side:
        raise MaproomError(f"you are not in the {tournament.side_name(side)} High Command")

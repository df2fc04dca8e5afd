"""The Overrule menu, and its dialogs for forfeits, points and the end of the event."""

from collections.abc import Awaitable, Callable
from functools import partial

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.user_text import folded
from maproom.core.extensions.editor import numbers
from maproom.core.tournament import awards, ending, forfeits, overrule
from maproom.core.tournament.book import Award, PlayerId, Table
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser import tabs
from maproom.tui.organiser.map import open_map_if_waiting
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.overrule_map import open_overrule_map
from maproom.tui.organiser.reason import PREVIEW_REASON, REASON_ROW, ReasonForm, confirm_with_reason
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.dialogs.finder import Finder
from maproom.tui.screens.dialogs.form import Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.listing import Item
from maproom.tui.widgets.menu import Choice

_POINTS_ROW = Row("points", "Points", limit=len(f"-{awards.MOST_POINTS}"))
_TURN = "turn"


async def show_overrule_menu(opened: OpenTournament) -> None:
    tournament = opened.tournament
    choices = [Choice("b", "Back")]

    def offer(key: str, label: str, command: Callable[[OpenTournament], Awaitable[None]]) -> None:
        choices.append(Choice(key, label, opened.showing_errors(partial(command, opened))))

    offer("m", "Give an area, or move a troop" if tournament.scene.counters else "Give an area", open_overrule_map)
    if overrule.latest_ruling(tournament) is not None:
        offer("u", "Take back the last change to the map", _take_back)
    if tournament.book.tables:
        offer("f", "Record a forfeit", _pick_table)
    if tournament.book.players:
        offer("a", "Add or take points", _pick_player)
    if tournament.book.awards:
        offer("x", "Remove such points", _pick_award)
    if tournament.in_rounds:
        offer("t", "Set the last turn", _ask_last_turn)
    if ending.ended_early(tournament):
        offer("r", "Resume the event", _resume)
    elif tournament.stage != "over":
        offer("e", "End the event now", _end_now)
    await opened.show(Dialog("Overrule", choices, "Each is previewed, and logged with your reason."))


async def _take_back(opened: OpenTournament) -> None:
    """Once play has gone on from a ruling, only another can undo it, so the map opens with that one drafted."""

    def preview(tournament: Tournament) -> list[str]:
        return overrule.preview(tournament, overrule.take_back(tournament, PREVIEW_REASON))

    if overrule.can_take_back(opened.tournament):
        await confirm_with_reason(opened, "Take it back?", preview, overrule.take_back)
    else:
        await open_overrule_map(opened, overrule.opposite_of_latest(opened.tournament))


# Forfeits


async def _pick_table(opened: OpenTournament) -> None:
    async def pick(table_id: int) -> None:
        await opened.showing_errors(partial(_ask_who_forfeits, opened, table_id))()

    rows = tabs.rows_for_tab(opened.tournament, tabs.TABLES)
    await opened.show(Finder("Which game is forfeited?", rows.headings, rows.items, pick))


async def _ask_who_forfeits(opened: OpenTournament, table_id: int) -> None:
    tournament = opened.tournament
    table = tournament.table(table_id)
    choices = []
    for key, side in zip("fs", tournament.sides, strict=True):
        label = f"{tournament.names[table.seats[side]]} ({tournament.side_name(side)})"
        choices.append(Choice(key, label, partial(_confirm_forfeit, opened, table, [side])))
    choices.append(Choice("b", "Both", partial(_confirm_forfeit, opened, table, list(tournament.sides))))
    await opened.show(Dialog(f"{tournament.table_name(table)}: who forfeits?", choices, classes="wide", default=False))


async def _confirm_forfeit(opened: OpenTournament, table: Table, sides: list[Side]) -> None:
    await confirm_with_reason(
        opened,
        f"{opened.tournament.table_name(table)}: forfeit",
        lambda tournament: forfeits.preview(tournament, table, sides),
        lambda tournament, reason: forfeits.record(tournament, table, sides, reason),
        then=None if table.round else partial(open_map_if_waiting, opened),
    )


# Points


async def _pick_player(opened: OpenTournament) -> None:
    """Those who have dropped out are offered too: their armies were still painted."""
    players = sorted(opened.tournament.book.players, key=lambda player: folded(player.name))
    rows = tabs.rows_for_players(opened.tournament, players)
    await opened.show(Finder("Points for whom?", rows.headings, rows.items, partial(_ask_points, opened)))


async def _ask_points(opened: OpenTournament, player_id: PlayerId) -> None:
    def note(values: Values) -> str:
        try:
            after = awards.give(opened.tournament, player_id, _points_in(values), PREVIEW_REASON)
        except MaproomError:
            return f"Type 3 to add three points, or -3 to take them. The standings show the reason.\n{awards.RULE}"
        return "\n".join(awards.preview(opened.tournament, after, player_id))

    def submit(values: Values) -> None:
        opened.apply(lambda tournament: awards.give(tournament, player_id, _points_in(values), values[REASON_ROW.id]))

    title = f"Points for {opened.tournament.names[player_id]}"
    await opened.show(ReasonForm(title, [_POINTS_ROW, REASON_ROW], submit, note=note, verb="do it"))


def _points_in(values: Values) -> int:
    """Zero is out of range, so text that is no number gets the message that gives the range."""
    try:
        return int(values.get(_POINTS_ROW.id, ""))
    except ValueError:
        return 0


async def _pick_award(opened: OpenTournament) -> None:
    names = opened.tournament.names
    given = [award for award in opened.tournament.book.awards if award.player in names]

    async def pick(number: int) -> None:
        await opened.showing_errors(partial(_confirm_removal, opened, given[number]))()

    items = [Item((names[award.player], awards.describe(award)), number) for number, award in enumerate(given)]
    await opened.show(Finder("Remove which?", ("Name", "Points"), items, pick))


async def _confirm_removal(opened: OpenTournament, award: Award) -> None:
    await confirm_with_reason(
        opened,
        f"Remove {awards.describe(award)}?",
        lambda tournament: awards.preview(tournament, awards.remove(tournament, award, PREVIEW_REASON), award.player),
        lambda tournament, reason: awards.remove(tournament, award, reason),
    )


# The end


async def _ask_last_turn(opened: OpenTournament) -> None:
    def note(values: Values) -> str:
        try:
            return "\n".join(ending.preview_last_turn(opened.tournament, int(values[_TURN])))
        except MaproomError as error:
            return sentence(str(error))

    def submit(values: Values) -> None:
        opened.apply(lambda tournament: ending.set_last_turn(tournament, int(values[_TURN]), values[REASON_ROW.id]))

    rows = [Row(_TURN, "Last turn", numbers(1, ending.most_turns(opened.tournament))), REASON_ROW]
    values = {_TURN: str(ending.last_turn(opened.tournament))}
    await opened.show(ReasonForm("The last turn", rows, submit, values=values, note=note, verb="do it"))


async def _end_now(opened: OpenTournament) -> None:
    await confirm_with_reason(opened, "End the event now?", ending.preview_end, ending.end_now)


async def _resume(opened: OpenTournament) -> None:
    def preview(tournament: Tournament) -> list[str]:
        games = counted(len(ending.resume(tournament, PREVIEW_REASON).live_tables), "game")
        return [f"The event goes on from where it was ended, with {games} under way."]

    await confirm_with_reason(opened, "Resume the event?", preview, ending.resume)

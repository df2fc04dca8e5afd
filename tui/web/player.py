"""A player's own page, behind their private link, and the sending in of their results."""

from http import HTTPStatus
from typing import NamedTuple

from flask import Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from maproom.core.display.scene import Card
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.tournament import briefings, claims, orders, own_games, results
from maproom.core.tournament.book import Orders, Outcome, Player, Table
from maproom.core.tournament.tournament import Tournament
from maproom.tui.render.plain_text import sentence
from maproom.tui.web import current, remembered
from maproom.tui.web.private import change_as_player, current_player, private_blueprint

blueprint = private_blueprint("player")

_VERDICTS = {"won": "I won", "lost": "I lost", "drew": "A draw"}


class OwnGame(NamedTuple):
    """A table, as one of its players sees it."""

    table: Table
    name: str
    side: Side
    opponent: str
    state: claims.ResultState
    own_result: Outcome | None
    opponents_result: Outcome | None
    """These two are what each has sent in."""
    seats: str
    """Goes back with each form, to show whether the table has changed under it."""


def _own_game(tournament: Tournament, table: Table, player: Player) -> OwnGame:
    side = own_games.seat_of(table, player)
    opponent = table.opponent_of(side)
    return OwnGame(
        table=table,
        name=tournament.table_name(table),
        side=side,
        opponent=tournament.names[opponent],
        state=claims.state_of(table),
        own_result=claims.sent_by(tournament, table, player.id),
        opponents_result=claims.sent_by(tournament, table, opponent),
        seats=_seats_text(table),
    )


def _seats_text(table: Table) -> str:
    return " ".join(f"{side}={player_id}" for side, player_id in sorted(table.seats.items()))


def _winner(table: Table, side: Side, verdict: str) -> Side | None:
    return {"won": side, "lost": table.other_side(side), "drew": None}[verdict]


def _orders_for(tournament: Tournament, player: Player) -> Orders | None:
    """Returns the orders to show. A round always has a place for them, but open play only if there are any."""
    side = own_games.side_for_orders(tournament, player)
    if side is None or tournament.stage == "over":
        return None
    given = orders.orders_of(tournament, side)
    return given if tournament.in_rounds or given.plan or given.priorities else None


# Pages


@blueprint.get("")
def page() -> Response:
    """The front page shows this player's table from now on. That cookie holds no link."""
    response = Response(render_page())
    remembered.remember(response, current_player())
    return response


def render_page(refusal: str = "") -> str:
    """Returns the player's page, under a sentence that says why what they just sent was refused, if it was."""
    tournament = current.tournament()
    player = current_player()
    live = [_own_game(tournament, table, player) for table in own_games.live_tables_of(tournament, player)]
    finished = [_own_game(tournament, table, player) for table in own_games.finished_tables_of(tournament, player)]

    def briefing_of(game: OwnGame) -> Card:
        return briefings.briefing(tournament, game.table)

    def describe(game: OwnGame, outcome: Outcome) -> str:
        return results.describe_with_losses(tournament, game.table, outcome)

    return render_template(
        "player/page.html",
        tournament=tournament,
        player=player,
        refusal=refusal,
        live=live,
        finished=finished,
        captures=current.captures(),
        byes=[round_.number for round_ in tournament.closed_rounds if player.id in round_.byes],
        why_no_game=sentence(own_games.why_no_game(tournament, player)),
        orders=_orders_for(tournament, player),
        verdicts=_VERDICTS,
        briefing_of=briefing_of,
        describe=describe,
    )


def refused(error: MaproomError) -> ResponseReturnValue:
    return render_page(sentence(str(error))), HTTPStatus.CONFLICT


@blueprint.get("/tables/<int:table_id>/<any(won, lost, drew):verdict>")
def result_form(table_id: int, verdict: str) -> ResponseReturnValue:
    """Asks for any losses that bear on the score, and for the tap that sends the result in."""
    tournament = current.tournament()
    player = current_player()
    unplayed = {table.id: table for table in own_games.live_tables_of(tournament, player) if table.outcome is None}
    if table_id not in unplayed:
        return redirect(url_for(".page"), HTTPStatus.SEE_OTHER)

    game = _own_game(tournament, unplayed[table_id], player)
    winner = _winner(game.table, game.side, verdict)
    return render_template(
        "player/result.html",
        tournament=tournament,
        game=game,
        title=_VERDICTS[verdict],
        winner=winner,
        sides_to_ask=results.sides_needing_losses(tournament, winner),
        loss_counts=results.LOSS_COUNTS,
    )


# Changes


@blueprint.post("/tables/<int:table_id>/result")
def send_in(table_id: int) -> ResponseReturnValue:
    """To confirm the opponent's result is to send in the same, so a player can confirm only what they were shown."""
    return _send(table_id, _outcome_in_form(current.tournament()))


@blueprint.post("/tables/<int:table_id>/withdraw")
def withdraw(table_id: int) -> ResponseReturnValue:
    return _send(table_id, None)


def _send(table_id: int, outcome: Outcome | None) -> ResponseReturnValue:
    seats_shown = request.form["seats"]

    def send(tournament: Tournament, player: Player) -> Tournament:
        table = tournament.table(table_id)
        if _seats_text(table) != seats_shown:
            raise MaproomError("your table has just been changed: look again")
        return results.send_in_result(tournament, table, outcome, player.id)

    try:
        change_as_player(send)
    except MaproomError as error:
        return refused(error)
    return redirect(url_for(".page"), HTTPStatus.SEE_OTHER)


def _outcome_in_form(tournament: Tournament) -> Outcome:
    """The winner's field is empty for a draw."""
    winner = request.form["winner"] or None
    if winner is not None and winner not in tournament.sides:
        abort(HTTPStatus.BAD_REQUEST)
    losses = {}
    for side in results.sides_needing_losses(tournament, winner):
        units = request.form.get(f"losses-{side}", type=int)
        if units is None or units not in results.LOSS_COUNTS:
            abort(HTTPStatus.BAD_REQUEST)
        losses[side] = units
    return Outcome(winner=winner, losses=losses)

"""The pages that anyone may read. They show only what a spectator may see, and change nothing."""

from http import HTTPStatus

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request, url_for

from maproom.core.display.scene import Scene
from maproom.core.engine.user_text import NAME_LIMIT
from maproom.core.tournament import awards, briefings, chapters, listings, results
from maproom.core.tournament import standings as ranking
from maproom.core.tournament.book import Player
from maproom.saves.printouts import contents
from maproom.tui.web import current, map_images, remembered, rows

blueprint = Blueprint("public", __name__)


@blueprint.get("/revision")
def revision() -> Response:
    """What every open page polls, to learn whether it is out of date."""
    return current.tagged(Response(current.revision().tag, mimetype="text/plain"))


# Finding a table


@blueprint.get("/")
def home() -> Response:
    """The table of whoever the phone remembers, or else the list of players."""
    owner = remembered.remembered_player(current.tournament())
    if owner is None:
        return current.tagged(Response(current.revision().once("home", _search_page)))
    page = current.revision().once(("home", owner.id), lambda: _player_page(owner, is_remembered=True))
    return current.tagged(Response(page), variant=f"-{owner.id}")


@blueprint.get("/find")
def find() -> Response | str:
    search = request.args.get("name", "")[:NAME_LIMIT].strip()
    found = rows.players_named(current.tournament(), search)
    if len(found) == 1:
        return remember(found[0].id)
    return _search_page(search)


@blueprint.get("/players/<int:player_id>")
@current.once_a_revision
def player(player_id: int) -> str:
    return _player_page(_player(player_id), is_remembered=False)


@blueprint.get("/players/<int:player_id>/remember")
def remember(player_id: int) -> Response:
    response = make_response(redirect(url_for(".home"), HTTPStatus.SEE_OTHER))
    remembered.remember(response, _player(player_id))
    return response


@blueprint.get("/forget")
def forget() -> Response:
    response = make_response(redirect(url_for(".home"), HTTPStatus.SEE_OTHER))
    remembered.forget(response)
    return response


def _player(player_id: int) -> Player:
    return current.tournament().players.get(player_id) or abort(HTTPStatus.NOT_FOUND)


def _search_page(search: str = "") -> str:
    tournament = current.tournament()
    found = rows.players_named(tournament, search)
    return _render("home", search=search, found=found, numbers=rows.live_numbers(tournament))


def _player_page(shown: Player, *, is_remembered: bool) -> str:
    where = rows.whereabouts(current.tournament(), shown)
    return _render("player", where=where, captures=current.captures(), is_remembered=is_remembered)


# Games and standings


@blueprint.get("/pairings")
@current.once_a_revision
def pairings() -> str:
    tournament = current.tournament()
    return _render("pairings", listing=contents.pairings(tournament, listings.pairings_by_table(tournament)))


@blueprint.get("/tables/<int:table_id>")
@current.once_a_revision
def table(table_id: int) -> str:
    tournament = current.tournament()
    shown = next((table for table in tournament.book.tables if table.id == table_id), None) or abort(
        HTTPStatus.NOT_FOUND
    )
    return _render("table", table=shown, card=briefings.briefing(tournament, shown))


@blueprint.get("/standings")
@current.once_a_revision
def standings() -> str:
    tournament = current.tournament()
    content = contents.standings(tournament)
    return _render(
        "standings", standings=ranking.standings(tournament), content=content, describe_award=awards.describe
    )


# The map, now and turn by turn


@blueprint.get("/map")
@current.once_a_revision
def campaign_map() -> str:
    tournament = current.tournament()
    return _render(
        "map",
        scores=rows.scores(tournament, tournament.scene.progress.score),
        image=url_for(".map_image", v=map_images.version_of(tournament.scene)),
        cards=contents.campaign_cards(tournament),
    )


@blueprint.get("/map.svg")
def map_image() -> Response:
    return map_images.image_of(current.tournament().scene)


@blueprint.get("/turns")
@current.once_a_revision
def turns() -> str:
    tournament = current.tournament()
    scored = [(chapter, rows.scores(tournament, _scene_at(chapter.end).progress.score)) for chapter in _chapters()]
    return _render(
        "turns",
        chapters=scored,
        captures=current.captures(),
        describe_result=lambda table: results.describe_result(tournament, table, table.outcome),
    )


@blueprint.get("/turns/<int:number>")
@current.once_a_revision
def turn(number: int) -> str:
    tournament = current.tournament()
    chapter = _chapter(number)
    after = _scene_at(chapter.end)
    before = _scene_at(chapter.fought_at)
    return _render(
        "turn",
        number=number,
        is_latest=number == len(_chapters()),
        chapter=chapter,
        scores=rows.scores(tournament, after.progress.score),
        battles=contents.battles(tournament, chapter.round) if chapter.round else None,
        story=chapters.story(tournament, chapter),
        image_before=url_for(".turn_image", number=number, moment="before", v=map_images.version_of(before)),
        image_after=url_for(".turn_image", number=number, moment="after", v=map_images.version_of(after)),
    )


@blueprint.get("/turns/<int:number>/<any(before, after):moment>.svg")
def turn_image(number: int, moment: str) -> Response:
    chapter = _chapter(number)
    return map_images.image_of(_scene_at(chapter.fought_at if moment == "before" else chapter.end))


def _chapters() -> list[chapters.Chapter]:
    return current.revision().once("chapters", lambda: chapters.chapters(current.tournament()))


def _chapter(number: int) -> chapters.Chapter:
    if not 1 <= number <= len(_chapters()):
        abort(HTTPStatus.NOT_FOUND)
    return _chapters()[number - 1]


def _scene_at(length: int) -> Scene:
    return current.revision().once(("scene", length), lambda: chapters.scene_at(current.tournament(), length))


def _render(page: str, **values: object) -> str:
    tournament = current.tournament()
    return render_template(
        f"site/{page}.html",
        names=tournament.names,
        sides=tournament.sides,
        side_name=tournament.side_name,
        table_label=listings.table_label(tournament),
        live_tables=tournament.live_tables,
        has_points=tournament.campaign.scoring is not None,
        short_result=lambda table: listings.short_result(tournament, table),
        **values,
    )

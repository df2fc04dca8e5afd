"""Whose phone this is, by its own word, so that the front page can show their table. It proves nothing."""

from zlib import crc32

from flask import Response, request, url_for

from maproom.core.tournament.book import Player
from maproom.core.tournament.tournament import Tournament

_COOKIE = "player"
_SECONDS_KEPT = 180 * 24 * 60 * 60


def remembered_player(tournament: Tournament) -> Player | None:
    mark = request.cookies.get(_COOKIE)
    return next((player for player in tournament.book.players if _mark_of(player) == mark), None)


def remember(response: Response, player: Player) -> None:
    path = url_for("public.home")
    response.set_cookie(_COOKIE, _mark_of(player), _SECONDS_KEPT, path=path, httponly=True, samesite="Lax")


def forget(response: Response) -> None:
    response.delete_cookie(_COOKIE, path=url_for("public.home"))


def _mark_of(player: Player) -> str:
    """The id alone would be someone else's at the next event that has this address."""
    return f"{player.id}-{crc32(player.name.encode(errors='replace')):x}"

"""Each player's private link to the event's site.

A link's token is a keyed hash of who the player is, so it is the same each time, and a late arrival has one at once.
The core has no randomness, so callers pass a new secret for the event's key, and for each link that they revoke.
"""

import hmac
from base64 import b32encode

from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament.book import Player, PlayerId
from maproom.core.tournament.tournament import Tournament

PATH_PREFIX = "/p"
_TOKEN_BYTES = 10  # 80 bits, which are 16 letters and digits: past guessing, yet short enough to type


def has_links(tournament: Tournament) -> bool:
    return bool(tournament.book.link_key)


def with_links(tournament: Tournament, secret: str) -> Tournament:
    """Gives the event the key that its links are made from, unless it has one."""
    if has_links(tournament):
        return tournament
    return tournament.with_changes(link_key=secret)


def token_of(tournament: Tournament, player_id: PlayerId) -> str:
    """Returns the secret part of a player's link. Raises MaproomError if the event has no links yet."""
    if not has_links(tournament):
        raise MaproomError("this event has no private links yet")
    player = tournament.player(player_id)
    identity = f"{player.id}/{player.link_salt}"
    digest = hmac.digest(tournament.book.link_key.encode(), identity.encode(), "sha256")
    return b32encode(digest[:_TOKEN_BYTES]).decode().lower()


def link_of(tournament: Tournament, player_id: PlayerId, site: str = "") -> str:
    """Returns a player's link on the site at this address or, with no address, its path."""
    return f"{site.rstrip('/')}{PATH_PREFIX}/{token_of(tournament, player_id)}"


def player_with_token(tournament: Tournament, token: str) -> Player | None:
    """Returns the player whose link has this token, in either case of letters, if there is one."""
    if not has_links(tournament) or not token.isascii():
        return None
    for player in tournament.book.players:
        if hmac.compare_digest(token_of(tournament, player.id), token.lower()):
            return player
    return None


def players_by_token(tournament: Tournament) -> dict[str, Player]:
    """Returns each player by their token, for a site that looks up many."""
    if not has_links(tournament):
        return {}
    return {token_of(tournament, player.id): player for player in tournament.book.players}


def revoke(tournament: Tournament, player_id: PlayerId, secret: str) -> Tournament:
    """Replaces a player's link with a new one. Nobody else's changes."""
    relinked = replace(tournament.player(player_id), link_salt=secret)
    by_id = tournament.players | {player_id: relinked}
    log_line = f"The private link of {tournament.names[player_id]} is revoked, and they have a new one."
    return tournament.with_changes(players=tuple(by_id.values())).with_log(log_line)

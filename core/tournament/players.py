"""Changes to the roster. Each is allowed at any stage, and none moves a game that is already seated."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.user_text import clean_line, folded, quoted
from maproom.core.tournament.book import Player, PlayerId
from maproom.core.tournament.entrant import LIST_LIMIT, PLAYER_LIMIT, Entrant
from maproom.core.tournament.tournament import Tournament

_WORD = re.compile(r"[^\W_]+")  # letters and digits
_LOGIN_PUNCTUATION = re.compile(r"[._-]")


def enrol(tournament: Tournament, entrants: Sequence[Entrant]) -> Tournament:
    """Adds players to the roster. Raises MaproomError if there would be too many, or for a bad name, club or side."""
    book = tournament.book
    if len(book.players) + len(entrants) > PLAYER_LIMIT:
        raise MaproomError(f"an event has at most {PLAYER_LIMIT} players")

    newcomers = []
    for player_id, entrant in enumerate(entrants, start=book.serial + 1):
        newcomers.append(_with_details(tournament, Player(id=player_id, name=""), entrant))
    tournament = tournament.with_changes(players=(*book.players, *newcomers), serial=book.serial + len(newcomers))

    log_lines = []
    for player in newcomers:
        side = tournament.side_name(player.side) if player.side else "either side"
        log_lines.append(f"{tournament.names[player.id]} joins, for {side}.")
    if len(newcomers) > 1:
        log_lines.append(f"{len(newcomers)} players have joined.")
    return tournament.with_log(*log_lines)


def edit(tournament: Tournament, player_id: PlayerId, entrant: Entrant) -> Tournament:
    """Replaces a player's details. One who goes over to the enemy leaves their High Command.

    Raises MaproomError for a bad name, side or club.
    """
    old = tournament.player(player_id)
    new = _with_details(tournament, old, entrant)
    changes = []
    if new.name != old.name:
        changes.append(f"name to {new.name}")
    if new.side != old.side:
        changes.append(f"side from {tournament.side_name(old.side)} to {tournament.side_name(new.side)}")
    if new.club != old.club:
        changes.append(f"club from {old.club or 'none'} to {new.club or 'none'}")
    if new.nation != old.nation:
        changes.append(f"nation from {old.nation or 'none'} to {new.nation or 'none'}")
    if new.army_list != old.army_list:
        changes.append(f"list to {new.army_list or 'none'}")
    if not changes:
        return tournament

    summary = f"{tournament.names[player_id]} changes {', '.join(changes)}"
    if old.high_command and not new.high_command:
        summary += f", and leaves the {tournament.side_name(old.high_command)} High Command"
    if not (old.high_command and new.high_command):
        new = replace(new, commands=None)
    return _with_player(tournament, new).with_log(f"{summary}.")


def link_login(tournament: Tournament, player_id: PlayerId, login: str | None, commands: Side | None) -> Tournament:
    """Sets a player's login on the club server, and the High Command that they are in.

    Raises MaproomError if another player has that login, or if the High Command is the enemy's.
    """
    player = tournament.player(player_id)
    name = tournament.names[player_id]
    holder = tournament.player_with_login(login or "")
    if holder and holder.id != player_id:
        raise MaproomError(f"{login} is already the login of {tournament.names[holder.id]}")
    if commands and player.side not in (None, commands):
        own_side = tournament.side_name(player.side)
        raise MaproomError(f"{name} is {own_side}, so can't be in the {tournament.side_name(commands)} High Command")

    linked = replace(player, login=login, commands=commands)
    if linked == player:
        return tournament
    summary = f"{name} logs in as {login}" if login else f"{name} has no login"
    if commands:
        summary += f", in the {tournament.side_name(commands)} High Command"
    return _with_player(tournament, linked).with_log(f"{summary}.")


def link_by_name(tournament: Tournament, logins: Sequence[str]) -> Tournament:
    """Links each free login to the player whose whole name or first name it is, if there is just one such player."""
    linked = 0
    for login in logins:
        bare_login = _LOGIN_PUNCTUATION.sub("", login)
        candidates = [player for player in tournament.book.players if _is_named(player, bare_login)]
        if len(candidates) != 1:
            continue
        player = candidates[0]
        if not player.login and not tournament.player_with_login(login):
            tournament = link_login(tournament, player.id, login, player.high_command)
            linked += 1
    return tournament.with_log(f"{counted(linked, 'login')} linked by name: the Players tab shows them.")


def _is_named(player: Player, bare_login: str) -> bool:
    """Whether a login is the player's first name, or their whole name run together."""
    words = _WORD.findall(folded(player.name))
    if words and bare_login == words[0]:
        return True
    return bare_login == "".join(words)


def set_dropped(tournament: Tournament, player_id: PlayerId, dropped: bool) -> Tournament:
    """Drops a player from later pairings, or brings them back."""
    player = replace(tournament.player(player_id), dropped=dropped)
    change = "drops out" if dropped else "is back in"
    return _with_player(tournament, player).with_log(f"{tournament.names[player_id]} {change}.")


def delete(tournament: Tournament, player_id: PlayerId) -> Tournament:
    """Removes a player who was entered by mistake. Raises MaproomError if they have had a game or a bye."""
    deleted = tournament.player(player_id)
    name = tournament.names[player_id]
    has_game = any(player_id in seats.values() for seats in tournament.all_seats)
    has_bye = any(player_id in round_.byes for round_ in tournament.book.rounds)
    if has_game or has_bye:
        raise MaproomError(f"{name} has a game or a bye, so drop them instead")
    kept = tuple(challenge for challenge in tournament.book.challenges if player_id not in challenge.players)
    tournament = tournament.with_changes(challenges=kept)
    others = tuple(player for player in tournament.book.players if player.id != deleted.id)
    return tournament.with_changes(players=others).with_log(f"{name} is deleted.")


def _with_details(tournament: Tournament, player: Player, entrant: Entrant) -> Player:
    """Returns the player with the entrant's details, once they are checked and tidied."""
    name = clean_line(entrant.name, "a name")
    club = clean_line(entrant.club or "", "a club's name")
    nation = clean_line(entrant.nation or "", "a nation")
    army_list = clean_line(entrant.army_list or "", "a list", LIST_LIMIT)
    if not name:
        raise MaproomError("a player needs a name")
    if entrant.side is not None and entrant.side not in tournament.sides:
        raise MaproomError(f"{quoted(entrant.side)} is not a side of {tournament.scenario.name}")
    return replace(
        player, name=name, side=entrant.side, club=club or None, nation=nation or None, army_list=army_list or None
    )


def _with_player(tournament: Tournament, player: Player) -> Tournament:
    """Replaces the player who has this one's id."""
    by_id = tournament.players | {player.id: player}
    return tournament.with_changes(players=tuple(by_id.values()))

"""Changes to the roster. Each is allowed at any time, and none moves a game that is already seated."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.user_text import clean_line, folded, quoted
from maproom.core.tournament.book import Player, PlayerId
from maproom.core.tournament.entrant import PLAYER_LIMIT, Entrant
from maproom.core.tournament.tournament import Tournament


def enrol(tournament: Tournament, entrants: Sequence[Entrant]) -> Tournament:
    book = tournament.book
    if len(book.players) + len(entrants) > PLAYER_LIMIT:
        raise MaproomError(f"an event has at most {PLAYER_LIMIT} players")
    new = [_entered(tournament, Player(id=number, name=""), e) for number, e in enumerate(entrants, book.serial + 1)]
    tournament = tournament.changed(players=(*book.players, *new), serial=book.serial + len(new))
    joins = (
        f"{tournament.names[p.id]} joins, for {tournament.side_name(p.side)}{' side' * (not p.side)}." for p in new
    )
    return tournament.noted(*joins, *[f"{len(new)} players have joined."] * (len(new) > 1))


def edit(tournament: Tournament, player_id: PlayerId, entrant: Entrant) -> Tournament:
    old = tournament.player(player_id)
    new = _entered(tournament, old, entrant)
    changes = [
        f"{field} from {before} to {after}"
        for field, before, after in (
            ("name", old.name, new.name),
            ("side", tournament.side_name(old.side), tournament.side_name(new.side)),
            ("club", old.club or "none", new.club or "none"),
        )
        if before != after
    ]
    return (
        _with(tournament, new).noted(f"{tournament.names[old.id]} changes {', '.join(changes)}.")
        if changes
        else tournament
    )


def link(tournament: Tournament, player_id: PlayerId, login: str | None, commands: Side | None) -> Tournament:
    old, holder = tournament.player(player_id), tournament.logged_in(login or "")
    if holder and holder.id != player_id:
        raise MaproomError(f"{login} is already the login of {tournament.names[holder.id]}")
    if commands and old.side not in (None, commands):
        theirs, other = tournament.side_name(old.side), tournament.side_name(commands)
        raise MaproomError(f"{tournament.names[player_id]} is {theirs}, so can't be in the {other} High Command")
    if (old.login, old.commands) == (login, commands):
        return tournament
    role = f", in the {tournament.side_name(commands)} High Command" * bool(commands)
    note = f"{tournament.names[player_id]} {f'logs in as {login}' if login else 'has no login'}{role}."
    return _with(tournament, replace(old, login=login, commands=commands)).noted(note)


def link_by_name(tournament: Tournament, logins: Sequence[str]) -> Tournament:
    """Links each free login to the one player whose whole name, or first name, it is."""

    def spellings(player: Player) -> set[str]:
        words = re.findall(r"[^\W_]+", folded(player.name))
        return {"".join(words), *words[:1]}

    linked = 0
    for login in logins:
        alike = [player for player in tournament.book.players if re.sub(r"[._-]", "", login) in spellings(player)]
        if len(alike) == 1 and not alike[0].login and not tournament.logged_in(login):
            tournament, linked = link(tournament, alike[0].id, login, alike[0].commands), linked + 1
    return tournament.noted(f"{counted(linked, 'login')} linked by name: the Players tab shows them.")


def set_dropped(tournament: Tournament, player_id: PlayerId, dropped: bool) -> Tournament:
    tournament = _with(tournament, replace(tournament.player(player_id), dropped=dropped))
    return tournament.noted(f"{tournament.names[player_id]} {'drops out' if dropped else 'is back in'}.")


def delete(tournament: Tournament, player_id: PlayerId) -> Tournament:
    """For a name entered by mistake."""
    book, name = tournament.book, tournament.names[tournament.player(player_id).id]
    if any(player_id in seats.values() for seats in tournament.all_seats) or any(
        player_id in r.byes for r in book.rounds
    ):
        raise MaproomError(f"{name} has a game or a bye, so drop them instead")
    return tournament.changed(players=tuple(p for p in book.players if p.id != player_id)).noted(f"{name} is deleted.")


def _entered(tournament: Tournament, player: Player, entrant: Entrant) -> Player:
    name, club = clean_line(entrant.name, "a name"), clean_line(entrant.club or "", "a club's name")
    if not name:
        raise MaproomError("a player needs a name")
    if entrant.side not in (None, *tournament.match.game.sides):
        raise MaproomError(f"{quoted(entrant.side or '')} is not a side of {tournament.scenario.name}")
    return replace(player, name=name, side=entrant.side, club=club or None)


def _with(tournament: Tournament, player: Player) -> Tournament:
    return tournament.changed(players=tuple((tournament.players | {player.id: player}).values()))

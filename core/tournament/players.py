"""Changes to the roster. Each is allowed at any time, and none moves a game that is already seated."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.user_text import folded, quoted, tidy
from maproom.core.tournament.book import Player, PlayerId
from maproom.core.tournament.entrant import PLAYER_LIMIT, Entrant
from maproom.core.tournament.tournament import Event


def enrol(event: Event, entrants: Sequence[Entrant]) -> Event:
    book = event.book
    if len(book.players) + len(entrants) > PLAYER_LIMIT:
        raise MaproomError(f"an event has at most {PLAYER_LIMIT} players")
    new = [_entered(event, Player(id=number, name=""), e) for number, e in enumerate(entrants, book.serial + 1)]
    event = event.changed(players=(*book.players, *new), serial=book.serial + len(new))
    joins = (f"{event.names[p.id]} joins, for {event.side_name(p.side)}{' side' * (not p.side)}." for p in new)
    return event.noted(*joins, *[f"{len(new)} players have joined."] * (len(new) > 1))


def edit(event: Event, player_id: PlayerId, entrant: Entrant) -> Event:
    old = event.player(player_id)
    new = _entered(event, old, entrant)
    changes = [
        f"{field} from {before} to {after}"
        for field, before, after in (
            ("name", old.name, new.name),
            ("side", event.side_name(old.side), event.side_name(new.side)),
            ("club", old.club or "none", new.club or "none"),
        )
        if before != after
    ]
    return _with(event, new).noted(f"{event.names[old.id]} changes {', '.join(changes)}.") if changes else event


def link(event: Event, player_id: PlayerId, login: str | None, commands: Side | None) -> Event:
    old, holder = event.player(player_id), event.logged_in(login or "")
    if holder and holder.id != player_id:
        raise MaproomError(f"{login} is already the login of {event.names[holder.id]}")
    if commands and old.side not in (None, commands):
        theirs, other = event.side_name(old.side), event.side_name(commands)
        raise MaproomError(f"{event.names[player_id]} is {theirs}, so can't be in the {other} High Command")
    if (old.login, old.commands) == (login, commands):
        return event
    role = f", in the {event.side_name(commands)} High Command" * bool(commands)
    note = f"{event.names[player_id]} {f'logs in as {login}' if login else 'has no login'}{role}."
    return _with(event, replace(old, login=login, commands=commands)).noted(note)


def link_by_name(event: Event, logins: Sequence[str]) -> Event:
    """Links each free login to the one player whose whole name, or first name, it is."""

    def spellings(player: Player) -> set[str]:
        words = re.findall(r"[^\W_]+", folded(player.name))
        return {"".join(words), *words[:1]}

    linked = 0
    for login in logins:
        alike = [player for player in event.book.players if re.sub(r"[._-]", "", login) in spellings(player)]
        if len(alike) == 1 and not alike[0].login and not event.logged_in(login):
            event, linked = link(event, alike[0].id, login, alike[0].commands), linked + 1
    return event.noted(f"{counted(linked, 'login')} linked by name: the Players tab shows them.")


def set_dropped(event: Event, player_id: PlayerId, dropped: bool) -> Event:
    event = _with(event, replace(event.player(player_id), dropped=dropped))
    return event.noted(f"{event.names[player_id]} {'drops out' if dropped else 'is back in'}.")


def delete(event: Event, player_id: PlayerId) -> Event:
    """For a name entered by mistake."""
    book, name = event.book, event.names[event.player(player_id).id]
    if any(player_id in seats.values() for seats in event.all_seats) or any(player_id in r.byes for r in book.rounds):
        raise MaproomError(f"{name} has a game or a bye, so drop them instead")
    return event.changed(players=tuple(p for p in book.players if p.id != player_id)).noted(f"{name} is deleted.")


def _entered(event: Event, player: Player, entrant: Entrant) -> Player:
    name, club = tidy(entrant.name, "a name"), tidy(entrant.club or "", "a club's name")
    if not name:
        raise MaproomError("a player needs a name")
    if entrant.side not in (None, *event.match.game.sides):
        raise MaproomError(f"{quoted(entrant.side or '')} is not a side of {event.scenario.name}")
    return replace(player, name=name, side=entrant.side, club=club or None)


def _with(event: Event, player: Player) -> Event:
    return event.changed(players=tuple((event.players | {player.id: player}).values()))

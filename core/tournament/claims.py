"""The results that a table's players have sent in: whose each is, and whether they differ."""

from typing import Literal, NamedTuple

from maproom.core.tournament.book import Claim, Outcome, PlayerId, Table
from maproom.core.tournament.tournament import Tournament

ResultState = Literal["playing", "waiting", "agreed", "disputed", "counted"]
"""How far a result has got: nobody has sent it in; one player has; both have, alike; both have, and differ; entered."""


class SentIn(NamedTuple):
    """One player's word on how their game ended."""

    player: PlayerId | None
    """None if the claim names only a login, and neither player has that any more."""
    name: str
    outcome: Outcome


def state_of(table: Table) -> ResultState:
    if table.outcome:
        return "counted"
    if table.claim is None:
        return "playing"
    if table.claim.disputes:
        return "disputed"
    return "agreed" if table.claim.agreed else "waiting"


def is_disputed(table: Table) -> bool:
    """Whether the table's players have sent in different results."""
    return state_of(table) == "disputed"


def sent_in(tournament: Tournament, table: Table) -> list[SentIn]:
    """Returns the result of each player who has sent one in, the earlier first."""
    claim = table.claim
    if claim is None:
        return []

    latest = SentIn(None, claim.by, claim.outcome)
    opponent = None
    for side, player_id in table.seats.items():
        if _is_sender(tournament, claim, player_id):
            latest = SentIn(player_id, tournament.names[player_id], claim.outcome)
            opponent = table.opponent_of(side)

    opponents_outcome = claim.outcome if claim.agreed else claim.disputes
    if opponents_outcome is None:
        return [latest]
    opponents_name = "The opponent" if opponent is None else tournament.names[opponent]
    return [SentIn(opponent, opponents_name, opponents_outcome), latest]


def _is_sender(tournament: Tournament, claim: Claim, player_id: PlayerId) -> bool:
    if claim.player is None:
        return tournament.players[player_id].login == claim.by
    return claim.player == player_id


def sent_by(tournament: Tournament, table: Table, player_id: PlayerId) -> Outcome | None:
    """Returns the result that this player has sent in, if they have."""
    for sent in sent_in(tournament, table):
        if sent.player == player_id:
            return sent.outcome
    return None


def yet_to_confirm(tournament: Tournament, table: Table) -> list[PlayerId]:
    """Returns the players who have sent in no result, though their opponent has."""
    if state_of(table) != "waiting":
        return []
    return [player_id for player_id in table.seats.values() if sent_by(tournament, table, player_id) is None]


def claim_after(tournament: Tournament, table: Table, sender: PlayerId, outcome: Outcome | None) -> Claim | None:
    """Returns the table's claim once this player has sent in a result or, with None, withdrawn theirs.

    Either way, what their opponent sent in is kept. A result whose sender is unknown is not: it may be their own.
    """
    (opponent,) = set(table.seats.values()) - {sender}
    theirs = sent_by(tournament, table, opponent)
    if outcome is None:
        return _claim(tournament, opponent, theirs) if theirs else None
    if theirs is None:
        return _claim(tournament, sender, outcome)
    if theirs == outcome:
        return _claim(tournament, sender, outcome, agreed=True)
    return _claim(tournament, sender, outcome, disputes=theirs)


def _claim(
    tournament: Tournament, sender: PlayerId, outcome: Outcome, *, agreed: bool = False, disputes: Outcome | None = None
) -> Claim:
    login = tournament.players[sender].login or ""
    return Claim(outcome=outcome, by=login, player=sender, agreed=agreed, disputes=disputes)

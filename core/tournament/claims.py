"""The results that a table's players have sent in: whose each is, and whether they differ."""

from typing import NamedTuple

from maproom.core.tournament.book import Claim, Outcome, Table
from maproom.core.tournament.tournament import Tournament


class SentIn(NamedTuple):
    """One player's word on how their game ended."""

    login: str
    name: str
    outcome: Outcome


def sent_in(tournament: Tournament, table: Table) -> list[SentIn]:
    """Returns the result of each player who has sent one in, the earlier first."""
    claim = table.claim
    if claim is None:
        return []

    # These stand if the sender's login has been unlinked since.
    latest = SentIn(claim.by, claim.by, claim.outcome)
    opponents_login = ""
    opponents_name = "The opponent"
    for side, player_id in table.seats.items():
        if tournament.players[player_id].login == claim.by:
            latest = SentIn(claim.by, tournament.names[player_id], claim.outcome)
            opponent = tournament.players[table.opponent_of(side)]
            opponents_login = opponent.login or ""
            opponents_name = tournament.names[opponent.id]

    opponents_outcome = claim.outcome if claim.agreed else claim.disputes
    if opponents_outcome is None:
        return [latest]
    return [SentIn(opponents_login, opponents_name, opponents_outcome), latest]


def is_disputed(table: Table) -> bool:
    """Whether the table's players have sent in different results."""
    return table.claim is not None and table.claim.disputes is not None


def claim_after(tournament: Tournament, table: Table, login: str, outcome: Outcome | None) -> Claim | None:
    """Returns the table's claim once this player has sent in a result or, with None, withdrawn theirs.

    Either way, what their opponent sent in is kept.
    """
    from_others = [sent for sent in sent_in(tournament, table) if sent.login != login]
    opponents = from_others[-1] if from_others else None
    if outcome is None:
        return Claim(outcome=opponents.outcome, by=opponents.login) if opponents else None
    if opponents is None:
        return Claim(outcome=outcome, by=login)
    if opponents.outcome == outcome:
        return Claim(outcome=outcome, by=login, agreed=True)
    return Claim(outcome=outcome, by=login, disputes=opponents.outcome)

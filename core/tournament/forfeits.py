"""A game that one player, or both, gave up. The booklets are silent, so what it counts for is our own rule."""

from collections.abc import Collection

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.tournament import results
from maproom.core.tournament.book import Outcome, Table
from maproom.core.tournament.reasons import logged
from maproom.core.tournament.tournament import Tournament


def outcome_for(table: Table, sides: Collection[Side]) -> Outcome:
    """Returns the result of a game that these sides forfeit. Raises MaproomError if neither of its sides does."""
    forfeited = tuple(side for side in table.seats if side in sides)
    if not forfeited:
        raise MaproomError("a forfeit needs a player who gives the game up")
    winner = next((side for side in table.seats if side not in forfeited), None)
    return Outcome(winner=winner, forfeited=forfeited)


def record(tournament: Tournament, seen: Table, sides: Collection[Side], reason: str) -> Tournament:
    """Enters a forfeit as the table's result, to be corrected like any other. Raises as `enter_result` does."""
    tournament = logged(tournament, "A game is forfeited", reason)
    return results.enter_result(tournament, seen, outcome_for(seen, sides))


def preview(tournament: Tournament, table: Table, sides: Collection[Side]) -> list[str]:
    """Returns what the forfeit would change, and the rule that it goes by."""
    outcome = outcome_for(table, sides)
    correction = results.preview_correction(tournament, table, outcome)
    lines = list(correction.changes)
    if correction.rewind:
        lines.append("The map has the old result, and keeps it unless you overrule it.")
    return [*lines, f"Our own rule, as the booklet has none: {_rule(tournament, outcome)}"]


def _rule(tournament: Tournament, outcome: Outcome) -> str:
    scoring = tournament.campaign.scoring
    if outcome.winner is None:
        on_map = "the battle counts it as a failed attack" if tournament.in_rounds else "the pin goes back"
        return f"both lose and score nothing, and {on_map}."
    points = f" for a bye's {scoring.bye} points to 0" if scoring else ""
    return f"the opponent wins{points}, and the map counts it like any win."

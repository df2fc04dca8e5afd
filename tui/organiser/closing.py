"""The dialogs that close a round."""

from functools import partial

from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import closing, seating
from maproom.core.tournament.book import Round
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser.map import open_map_if_waiting
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.results import agreed_results_choices
from maproom.tui.screens.dialogs.digit import Digit
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Choice

Rolls = dict[str, tuple[int, int]]
"""The attacker's die and the defender's, by the key of a battle that had no game."""

_DIE_FACES = range(1, 7)
_MOST_PLAYERS_NAMED = 5


async def close_round(opened: OpenTournament) -> None:
    """Shows what closing the round would do, and asks whether to. Raises MaproomError if no round is open."""
    tournament = opened.tournament
    round_ = seating.require_open_round(tournament)
    unfinished = [table for table in tournament.live_tables if table.outcome is None]
    close = partial(_roll_and_close, opened, tournament, {})

    paragraphs = []
    if unfinished:
        paragraphs.append(f"{counted(len(unfinished), 'result')} still to come. Without them:")
        choices = [
            Choice("w", "Wait for them"),
            *agreed_results_choices(opened),
            Choice("x", "Close the round, and strike those tables out", close),
        ]
    else:
        choices = [Choice("c", "Close the round", close), Choice("b", "Back")]
    tallies = closing.tallies(tournament.without_tables(unfinished), round_)
    paragraphs.append("\n".join(_tally_line(tournament, round_, tally) for tally in tallies))
    paragraphs.append("Won-lost-drawn, for the attacker, who needs more wins than losses and draws together.")
    left_out = [tournament.names[player.id] for player in tournament.waiting_players if player.id not in round_.byes]
    if left_out:
        more = ", and more" if len(left_out) > _MOST_PLAYERS_NAMED else ""
        names = series(left_out[:_MOST_PLAYERS_NAMED])
        paragraphs.append(f"With no game and no bye, and so no points: {names}{more}.")
    await opened.show(Dialog(f"Close round {round_.number}?", choices, "\n\n".join(paragraphs), classes="wide"))


def _tally_line(tournament: Tournament, round_: Round, tally: closing.Tally) -> str:
    if not tally.winner:
        return f"{tally.fixture.title}: no game, so it is rolled"
    consequence = closing.describe_consequence(tournament, round_, tally.fixture, tally.winner)
    return f"{tally.fixture.title}: {tally.score}, {consequence}"


async def _roll_and_close(opened: OpenTournament, shown: Tournament, rolls: Rolls) -> None:
    """Asks for any real dice that `rolls` still lacks, then closes the round. `shown` is what the organiser saw."""
    fixtures = closing.battles_to_roll(shown) if shown.book.settings.dice == "typed" else []
    still_to_roll = [fixture for fixture in fixtures if fixture.key not in rolls]
    if not still_to_roll:
        await _close(opened, shown, rolls)
        return
    fixture = still_to_roll[0]

    async def ask_defender(attacker_die: int) -> None:
        async def go_on(defender_die: int) -> None:
            await _roll_and_close(opened, shown, rolls | {fixture.key: (attacker_die, defender_die)})

        question = f"Roll a die for the {shown.scenario.side(fixture.defender).people}, defending."
        await opened.show(Digit(fixture.title, question, _DIE_FACES, go_on))

    question = f"Roll a die for the {shown.scenario.side(fixture.attacker).people}, attacking."
    await opened.show(Digit(fixture.title, question, _DIE_FACES, ask_defender))


async def _close(opened: OpenTournament, shown: Tournament, rolls: Rolls) -> None:
    def close(tournament: Tournament) -> Tournament:
        if tournament.round_number != shown.round_number or tournament.live_tables != shown.live_tables:
            raise MaproomError("the round has just been changed elsewhere: look again before you close it")
        return closing.close(tournament, rolls, abandon=True)

    action = opened.action_for(close, then=partial(open_map_if_waiting, opened))
    await action()

"""The dialogs that enter and correct a table's result."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.tournament import claims, listings, results
from maproom.core.tournament.book import Outcome, Table
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser.map import open_map_if_waiting
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.overrule_map import open_overrule_map
from maproom.tui.screens.dialogs.digit import Digit
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Action, Choice

OnOutcome = Callable[[Outcome | None], Awaitable[None]]
"""Is given the outcome that was chosen, or None to clear the result."""

_DISPUTE_KEYS = ("f", "s")
"""For the first and the second result sent in. Neither is c, so that habit doesn't settle a dispute."""

# Asking


async def enter_result(opened: OpenTournament, table_id: int) -> None:
    """Asks the organiser for a table's result, and records it."""
    tournament = opened.tournament
    table = tournament.table(table_id)
    record = partial(_record, opened, table)
    sent_in = claims.sent_in(tournament, table)
    first_choices = []
    if claims.is_disputed(table):
        for key, sent in zip(_DISPUTE_KEYS, sent_in, strict=True):
            first_choices.append(Choice(key, f"Confirm what {sent.name} sent in", partial(record, sent.outcome)))
    elif table.claim:
        label = f"Confirm: {results.describe_result(tournament, table, table.claim.outcome)}"
        detail = f"Sent in by {series(sent.name for sent in sent_in)}"
        first_choices.append(Choice("c", label, partial(record, table.claim.outcome), detail))
    await ask_outcome(opened, table, record, first_choices)


def agreed_results_choices(opened: OpenTournament) -> list[Choice]:
    """Returns the menu's choice that confirms all the agreed results at once, if there are any."""
    tournament = opened.tournament
    tables = results.agreed_tables(tournament)
    if not tables:
        return []
    noun = listings.table_label(tournament)
    lines = [
        f"{noun} {table.number}: {results.describe_result(tournament, table, table.claim.outcome)}."
        for table in tables
        if table.claim
    ]
    confirm = opened.confirmed_action_for(
        lambda latest: results.confirm_agreed(latest, tables),
        question="Both players sent in",
        warning="\n".join(lines),
        label="Confirm them",
    )
    return [Choice("c", f"Confirm {counted(len(tables), 'agreed result')}", confirm)]


async def ask_outcome(
    opened: OpenTournament, table: Table, on_outcome: OnOutcome, first_choices: Sequence[Choice] = ()
) -> None:
    """Asks who won at a table, and then for any losses that bear on the score."""
    tournament = opened.tournament
    ask_losses = partial(_ask_losses, opened, table, on_outcome)
    choices = list(first_choices)
    for side in tournament.match.game.sides:
        label = f"{tournament.side_name(side)} win: {tournament.names[table.seats[side]]}"
        choices.append(Choice(side[0], label, partial(ask_losses, winner=side, losses={})))
    choices.append(Choice("d", "Draw", partial(ask_losses, winner=None, losses={})))
    body = table.fixture.title
    if claims.is_disputed(table):
        body = "\n".join([f"{body}: the result is disputed.", *results.describe_claims(tournament, table)])
    if table.outcome:
        body += f"\nNow: {results.describe_result(tournament, table, table.outcome)}."
        if tournament.is_live(table):
            choices.append(Choice("x", "Clear the result", partial(on_outcome, None)))
    # Nothing is highlighted at first, so that a second Enter records nothing.
    await opened.show(Dialog(tournament.table_name(table), choices, body, classes="wide", default=False))


async def _ask_losses(
    opened: OpenTournament, table: Table, on_outcome: OnOutcome, winner: Side | None, losses: dict[Side, int]
) -> None:
    """Asks for the losses of each side that `losses` still lacks, one dialog after another."""
    tournament = opened.tournament
    sides_to_ask = [side for side in results.sides_needing_losses(tournament, winner) if side not in losses]
    if not sides_to_ask:
        await on_outcome(Outcome(winner=winner, losses=losses))
        return
    side = sides_to_ask[0]

    async def answer(units: int) -> None:
        await _ask_losses(opened, table, on_outcome, winner, losses | {side: units})

    verdict = f"{tournament.side_name(winner)} win" if winner else "draw"
    player = tournament.names[table.seats[side]]
    question = f"How many units did {player} ({tournament.side_name(side)}) lose? For more than nine, press 9."
    await opened.show(Digit(f"{tournament.table_name(table)}: {verdict}", question, results.LOSS_COUNTS, answer))


# Recording


async def _record(opened: OpenTournament, table: Table, outcome: Outcome | None) -> None:
    """Records an outcome, but asks first if it would replace a result or overrule one that was sent in."""
    sent_in = [sent.outcome for sent in claims.sent_in(opened.tournament, table)]
    if table.outcome is not None:
        await _ask_to_correct(opened, table, outcome)
    elif sent_in and outcome and outcome not in sent_in:
        await _ask_to_overrule(opened, table, outcome)
    else:
        record = _record_action(opened, table, outcome)
        await record()


async def _ask_to_overrule(opened: OpenTournament, table: Table, outcome: Outcome) -> None:
    sent_in = "\n".join(results.describe_claims(opened.tournament, table))
    entered = results.describe_result(opened.tournament, table, outcome)
    choices = [Choice("b", "Back"), Choice("o", f"Overrule it: {entered}", _record_action(opened, table, outcome))]
    await opened.show(Dialog("Not what was sent in", choices, sent_in, classes="wide"))


async def _ask_to_correct(opened: OpenTournament, table: Table, outcome: Outcome | None) -> None:
    if outcome == table.outcome:
        opened.show_notice("That is the result already.")
        return
    correction = results.preview_correction(opened.tournament, table, outcome)
    correct = _record_action(opened, table, outcome, correction)
    lines = list(correction.changes)
    choices = [Choice("k", "Keep the old result")]
    if correction.rewind:
        lines += ["", f"This changes the map. {correction.rewind}"]
        correct_and_rewind = _record_action(opened, table, outcome, correction, rewind=True)
        choices.append(Choice("s", "Correct the standings only, and leave the map", correct))
        by_hand = partial(open_overrule_map, opened, area=table.fixture.area)
        correct_and_overrule = _record_action(opened, table, outcome, correction, then=by_hand)
        choices.append(Choice("o", "Correct it, and overrule the map by hand: all games go on", correct_and_overrule))
        choices.append(Choice("r", "Correct it, and rewind the map", correct_and_rewind))
    else:
        choices.append(Choice("c", "Correct it", correct))
    title = f"{opened.tournament.table_name(table)}: correction"
    await opened.show(Dialog(title, choices, "\n".join(lines), classes="wide"))


def _record_action(
    opened: OpenTournament,
    table: Table,
    outcome: Outcome | None,
    shown: results.CorrectionPreview | None = None,
    *,
    rewind: bool = False,
    then: Action | None = None,
) -> Action:
    """Returns an action that records the outcome, unless that would no longer do what the organiser was shown."""
    was_live = opened.tournament.is_live(opened.tournament.table(table.id))

    def has_moved_on(tournament: Tournament) -> bool:
        if tournament.is_live(tournament.table(table.id)) != was_live:
            return True
        return shown is not None and results.preview_correction(tournament, table, outcome).rewind != shown.rewind

    def record(tournament: Tournament) -> Tournament:
        if has_moved_on(tournament):
            raise MaproomError("the event has just moved on elsewhere: look again at what this would change")
        return results.enter_result(tournament, table, outcome, rewind=rewind)

    # In open play a result moves the map at once, and so does a rewind.
    ends_open_game = was_live and not table.round and opened.tournament.stage == "playing"
    if rewind or ends_open_game:
        return opened.action_for(record, then=partial(open_map_if_waiting, opened))
    return opened.action_for(record, then)

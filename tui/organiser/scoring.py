"""Results from the keyboard: entering and correcting them, and closing a round."""

from collections.abc import Awaitable, Callable
from functools import partial

from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.tournament import results, rounds, seating
from maproom.core.tournament.book import Outcome, Table
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser.map import open_map_if_waiting
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.screens.dialogs.digit import Digit
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Action, Choice

Take = Callable[[Outcome | None], Awaitable[None]]


async def ask_result(opened: OpenTournament, table_id: int) -> None:
    table = opened.tournament.table(table_id)
    take, confirm = partial(_record, opened, table), []
    if claim := table.claim:
        told = results.told(opened.tournament, table, claim.outcome)
        dispute = f"\nDisputed: the opponent sent {results.told(opened.tournament, table, claim.disputes)}" * bool(
            claim.disputes
        )
        confirm = [Choice("c", f"Confirm: {told}", partial(take, claim.outcome), f"Sent in by {claim.by}{dispute}")]
    await ask_outcome(opened, table, take, *confirm)


async def ask_outcome(opened: OpenTournament, table: Table, take: Take, *first: Choice) -> None:
    """Nothing is highlighted at first, so that a second Enter records nothing."""
    tournament = opened.tournament
    choices = [
        Choice(
            side[0],
            f"{tournament.side_name(side)} win: {tournament.names[table.seats[side]]}",
            partial(_ask_losses, opened, table, take, side, {}),
        )
        for side in tournament.match.game.sides
    ]
    choices.append(Choice("d", "Draw", partial(_ask_losses, opened, table, take, None, {})))
    choices += [Choice("x", "Clear the result", partial(take, None))] * bool(
        table.outcome and tournament.is_live(table)
    )
    stands = f"\nNow: {results.told(tournament, table, table.outcome)}." * bool(table.outcome)
    await opened.show(
        Dialog(tournament.table_name(table), [*first, *choices], table.fixture.title + stands, "wide", default=False)
    )


async def _ask_losses(
    opened: OpenTournament, table: Table, take: Take, winner: Side | None, losses: dict[Side, int]
) -> None:
    tournament = opened.tournament
    side = next((side for side in results.losses_needed(tournament, winner) if side not in losses), None)
    if side is None:
        await take(Outcome(winner=winner, losses=losses))
        return
    title = f"{tournament.table_name(table)}: {f'{tournament.side_name(winner)} win' if winner else 'draw'}"
    question = f"How many units did {tournament.names[table.seats[side]]} ({tournament.side_name(side)}) lose?"
    question += " For more than nine, press 9."
    await opened.show(
        Digit(title, question, range(10), lambda n: _ask_losses(opened, table, take, winner, losses | {side: n}))
    )


async def _record(opened: OpenTournament, table: Table, outcome: Outcome | None) -> None:
    def record(shown: results.Correction | None = None, rewind: bool = False) -> Action:
        def change(tournament: Tournament) -> Tournament:
            if tournament.is_live(tournament.table(table.id)) != live or (
                shown and results.correction(tournament, table, outcome).rewind != shown.rewind
            ):
                raise MaproomError("the event has just moved on elsewhere: look again at what this would change")
            return results.record(tournament, table, outcome, rewind=rewind)

        # In open play a result moves the map at once, and so does a rewind.
        moves_map = rewind or (live and not table.round and opened.tournament.stage == "playing")
        return opened.action(change, partial(open_map_if_waiting, opened) if moves_map else None)

    live = opened.tournament.is_live(opened.tournament.table(table.id))
    if table.outcome is None and table.claim and outcome and outcome != table.claim.outcome:
        sent, entered = (results.told(opened.tournament, table, each) for each in (table.claim.outcome, outcome))
        choices = [Choice("b", "Back"), Choice("o", f"Overrule it: {entered}", record())]
        await opened.show(Dialog("Not what was sent in", choices, f"{table.claim.by} sent in: {sent}.", "wide"))
        return
    if table.outcome is None:
        await record()()
        return
    if outcome == table.outcome:
        opened.tell("That is the result already.")
        return
    found = results.correction(opened.tournament, table, outcome)
    choices = [Choice("k", "Keep the old result"), Choice("c", "Correct it", record(found))]
    if found.rewind:
        choices[1:] = [
            Choice("s", "Correct the standings only, and leave the map", record(found)),
            Choice("r", "Correct it, and rewind the map", record(found, rewind=True)),
        ]
    body = "\n".join([*found.changes, *["", f"This changes the map. {found.rewind}"] * bool(found.rewind)])
    await opened.show(Dialog(f"{opened.tournament.table_name(table)}: correction", choices, body, "wide"))


async def close_round(opened: OpenTournament) -> None:
    tournament = opened.tournament
    round_ = seating.current(tournament)
    unfinished = sum(table.outcome is None for table in tournament.live_tables)
    played = tournament.without_tables(table for table in tournament.live_tables if table.outcome is None)
    lines = [
        f"{t.fixture.title}: "
        + (
            f"{t.score}, {rounds.consequence(tournament, round_, t.fixture, t.winner)}"
            if t.winner
            else "no game, so it is rolled"
        )
        for t in rounds.tallies(played, round_)
    ]
    lines += ["", "Won-lost-drawn, for the attacker, who needs more wins than losses and draws together."]
    if idle := [tournament.names[player.id] for player in tournament.waiting if player.id not in round_.byes]:
        lines += ["", f"With no game and no bye, and so no points: {series(idle[:5])}{', and more' * (len(idle) > 5)}."]
    close = partial(_roll_and_close, opened, tournament, [])
    choices = [Choice("c", "Close the round", close), Choice("b", "Back")]
    if unfinished:
        lines.insert(0, f"{counted(unfinished, 'result')} still to come. Without them:\n")
        choices = [Choice("w", "Wait for them"), Choice("x", "Close the round, and strike those tables out", close)]
    await opened.show(Dialog(f"Close round {round_.number}?", choices, "\n".join(lines), "wide"))


async def _roll_and_close(opened: OpenTournament, seen: Tournament, dice: list[int]) -> None:
    typed = rounds.to_roll(seen) if seen.book.settings.dice == "typed" else []
    if len(dice) < 2 * len(typed):
        fixture = typed[len(dice) // 2]
        side, role = (fixture.defender, "defending") if len(dice) % 2 else (fixture.attacker, "attacking")
        question = f"Roll a die for the {seen.scenario.side(side).people}, {role}."
        await opened.show(
            Digit(fixture.title, question, range(1, 7), lambda die: _roll_and_close(opened, seen, [*dice, die]))
        )
        return
    rolls = {fixture.key: (dice[2 * index], dice[2 * index + 1]) for index, fixture in enumerate(typed)}

    def close(tournament: Tournament) -> Tournament:
        if (tournament.round_number, tournament.live_tables) != (seen.round_number, seen.live_tables):
            raise MaproomError("the round has just been changed elsewhere: look again before you close it")
        return rounds.close(tournament, rolls, abandon=True)

    await opened.action(close, partial(open_map_if_waiting, opened))()

"""All that one member may read of a tournament: their side's orders, and their own games."""

import time

from maproom.core.display.scene import Block, Heading, Note
from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.tournament import briefings, claims, listings, orders, prompts, results, waiting
from maproom.core.tournament.book import Player, Table
from maproom.core.tournament.own_games import live_tables_of, side_for_orders, why_no_game
from maproom.core.tournament.tournament import Tournament


def page_for(tournament: Tournament, player: Player | None, report_key: str = "r") -> list[Block]:
    """Returns a player's page or, with None, that of a member who isn't on the roster.

    `report_key` names what sends in a result.
    """
    if player is None:
        return [Note("You are not on this event's roster. An organiser can link your login to your name.")]
    tables = live_tables_of(tournament, player)
    blocks = _prompt_blocks(tournament, player)
    if not tables and not blocks:
        blocks.append(Note(f"{tournament.names[player.id]}: {why_no_game(tournament, player)}.", "strong"))
    if tournament.stage == "over":
        blocks += listings.honours(tournament)
    side = side_for_orders(tournament, player)
    if side and (tournament.in_rounds or player.high_command or orders.orders_of(tournament, side).plan):
        blocks += _orders_blocks(tournament, player, side)
    for table in tables:
        blocks += _table_blocks(tournament, table, report_key)
    return blocks


def unfinished_tables_of(tournament: Tournament, login: str) -> list[Table]:
    player = tournament.player_with_login(login)
    if player is None:
        return []
    return [table for table in live_tables_of(tournament, player) if table.outcome is None]


def table_to_report(tournament: Tournament, login: str) -> Table | None:
    """A player with two games is asked first about one that they haven't reported, and then about a disputed one."""
    player = tournament.player_with_login(login)
    if player is None:
        return None

    def order(table: Table) -> tuple[bool, bool]:
        has_reported = claims.sent_by(tournament, table, player.id) is not None
        return (has_reported, not claims.is_disputed(table))

    return min(unfinished_tables_of(tournament, login), key=order, default=None)


def _prompt_blocks(tournament: Tournament, player: Player) -> list[Block]:
    blocks: list[Block] = []
    for prompt in prompts.prompts_for(tournament, player.id, int(time.time())):
        if prompt.lines or prompt.call:
            blocks += [Heading(prompt.title), *(Note(line) for line in prompt.lines)]
        if prompt.call:
            blocks.append(Note(f"Your move: {prompt.call}.", "strong"))
    return blocks


def waits_for(tournament: Tournament, login: str) -> list[waiting.Wait]:
    """Returns what the member is awaited for, in a campaign that runs itself."""
    return [wait for wait in waiting.waits(tournament) if tournament.players[wait.player].login == login]


def _orders_blocks(tournament: Tournament, player: Player, side: Side) -> list[Block]:
    given = orders.orders_of(tournament, side)
    title = f"{tournament.side_name(side)} High Command"
    blocks: list[Block] = [Heading(f"{title}: you" if player.high_command else title)]
    if given.priorities:
        blocks.append(Note(f"Priority: {series(given.priorities)}."))
    if given.plan:
        blocks += [Note(line) for line in given.plan.splitlines()]
    else:
        blocks.append(Note("No battle plan yet.", "quiet"))
    return blocks


def _table_blocks(tournament: Tournament, table: Table, report_key: str) -> list[Block]:
    card = briefings.briefing(tournament, table)
    blocks: list[Block] = [Heading(card.title)]
    if table.outcome:
        blocks.append(Note(f"Confirmed: {results.describe_result(tournament, table, table.outcome)}.", "strong"))
    elif claims.is_disputed(table):
        blocks.append(Note(f"Disputed: the organiser will decide. {report_key} changes what you sent in.", "warning"))
        blocks += [Note(sentence, "warning") for sentence in results.describe_claims(tournament, table)]
    elif table.claim:
        claimed = results.describe_result(tournament, table, table.claim.outcome)
        senders = series(sent.name for sent in claims.sent_in(tournament, table))
        settings = tournament.book.settings
        needs_only_opponent = (settings.agreed_results_count or settings.runs_itself) and not table.claim.agreed
        confirmer = "other player" if needs_only_opponent else "organiser"
        blocks.append(Note(f"For the {confirmer} to confirm: {claimed}. Sent in by {senders}.", "warning"))
    return [*blocks, *card.blocks]

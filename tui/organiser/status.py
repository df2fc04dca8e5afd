"""What stands between an event and its next phase, and how its battles and clock stand."""

from maproom.core.display.scene import Block, Figure, Heading
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import CHANCE
from maproom.core.tournament import controls, listings, open_play, rounds
from maproom.core.tournament.tournament import Tournament

_TABLES_NAMED = 5


def next_step(tournament: Tournament) -> tuple[str, str]:
    """What blocks the next phase, and what the key for it does."""
    match = tournament.match
    if tournament.stage == "over":
        return f"The campaign is over: {tournament.presenter.verdict(match.view(None)).title}.", "standings"
    if not tournament.book.players:
        return "No players yet: a adds one, i imports a sheet, or paste a list.", "go on"
    if tournament.stage == "map":
        who = "the dice" if match.to_move == CHANCE else f"the {tournament.side_name(match.to_move)} side"
        return f"The map waits for {who}: {tournament.presenter.prompt(match.view(None), ())}", "map"
    if claimed := [str(table.number) for table in tournament.live_tables if table.claim]:
        which = f"{listings.table_word(tournament).lower()} {series(claimed[:_TABLES_NAMED])}"
        blocker = f"{counted(len(claimed), 'result')} sent in, to confirm: {which}."
        return blocker, "close round" if tournament.in_rounds else "start a game"
    free = counted(len(tournament.waiting), "player")
    if tournament.stage == "pairing":
        battles = counted(len(tournament.campaign.fixtures(match.state)), "battle")
        return f"Round {tournament.round_number} is not paired: {free}, {battles}. o gives orders; n pairs.", "pair"
    if not tournament.in_rounds:
        then = (
            "no pin or arrow is free until one ends"
            if open_play.start_refusal(tournament)
            else f"{free} free. n starts one"
        )
        return f"{counted(len(tournament.live_tables), 'game')} open; {then}.", "start a game"
    return _round_blocker(tournament), "close round"


def _round_blocker(tournament: Tournament) -> str:
    unfinished = [table for table in tournament.live_tables if table.outcome is None]
    for table in unfinished:
        if any(tournament.players[player].dropped for player in table.seats.values()):
            return f"Table {table.number} has a player who dropped: enter a result, or e to swap or remove."
    byes = tournament.open_round.byes if tournament.open_round else ()
    unseated = [player for player in tournament.waiting if player.id not in byes]
    extra = (
        f" {len(tournament.waiting)} have no game: s seats them." if unseated and len(tournament.waiting) > 1 else ""
    )
    extra = extra or " 1 has no game or bye." * bool(unseated)
    if unfinished:
        few = len(unfinished) <= _TABLES_NAMED - 2 * bool(extra)
        which = f": table{'s' * (len(unfinished) > 1)} {series(str(table.number) for table in unfinished)}" * few
        begun = tournament.book.clock or len(unfinished) < len(tournament.live_tables)
        extra = extra or " p prints the sheets; c starts the clock." * (not begun and not few)
        return f"{counted(len(unfinished), 'result')} to come{which}.{extra}"
    rolled = len(rounds.to_roll(tournament))
    dice = f" and rolls {counted(rolled, 'area')}" * bool(rolled)
    return f"All results are in. n closes the round{dice}.{extra}"


def battles(tournament: Tournament) -> list[Block]:
    """The tallies of the latest round; in open play, the pins."""
    if not tournament.in_rounds:
        hand = tournament.scene.hand
        return [Heading(hand.title), *hand.blocks]
    if tournament.stage == "pairing":
        fixtures = tournament.campaign.fixtures(tournament.match.state)
        return [Heading("Battles"), *(Figure(f.title, (f"{f.vp} VP",), side=f.attacker) for f in fixtures)]
    round_ = next((each for each in reversed(tournament.book.rounds) if each.on_map), None)
    if round_ is None:
        return []
    blocks: list[Block] = [Heading(f"Round {round_.number}: W-L-D")]
    for tally in rounds.tallies(tournament, round_):
        fixture = tally.fixture
        winner = (round_.verdicts or {}).get(fixture.key, tally.winner)
        fate = rounds.consequence(tournament, round_, fixture, winner) if winner else f"{tally.to_come} left"
        values = (tally.score, fate) if tally.games else ("dice", fate if winner else "to roll")
        blocks.append(Figure(fixture.area, values, "strong" if winner else "plain", fixture.attacker))
    return blocks


def clock(tournament: Tournament, now: int) -> str:
    """ "1:05:09", or "-0:02:00" past time; empty if it has not been started."""
    left = controls.seconds_left(tournament, now)
    if left is None:
        return ""
    minutes, seconds = divmod(abs(left), 60)
    return f"{'-' * (left < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def is_paused(tournament: Tournament) -> bool:
    return tournament.book.clock is not None and tournament.book.clock.since is None

"""What stands between an event and its next phase, and how its battles and clock stand."""

from maproom.core.display.scene import Block, Figure, Heading
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import CHANCE
from maproom.core.tournament import controls, listings, open_play, rounds
from maproom.core.tournament.tournament import Event

_TABLES_NAMED = 5


def next_step(event: Event) -> tuple[str, str]:
    """What blocks the next phase, and what the key for it does."""
    match = event.match
    if event.stage == "over":
        return f"The campaign is over: {event.presenter.verdict(match.view(None)).title}.", "standings"
    if not event.book.players:
        return "No players yet: a adds one, i imports a sheet, or paste a list.", "go on"
    if event.stage == "map":
        who = "the dice" if match.to_move == CHANCE else f"the {event.side_name(match.to_move)} side"
        return f"The map waits for {who}: {event.presenter.prompt(match.view(None), ())}", "map"
    if claimed := [str(table.number) for table in event.live_tables if table.claim]:
        which = f"{listings.table_word(event).lower()} {series(claimed[:_TABLES_NAMED])}"
        blocker = f"{counted(len(claimed), 'result')} sent in, to confirm: {which}."
        return blocker, "close round" if event.in_rounds else "start a game"
    free = counted(len(event.waiting), "player")
    if event.stage == "pairing":
        battles = counted(len(event.campaign.fixtures(match.state)), "battle")
        return f"Round {event.round_number} is not paired: {free}, {battles}. o gives orders; n pairs.", "pair"
    if not event.in_rounds:
        then = (
            "no pin or arrow is free until one ends" if open_play.start_refusal(event) else f"{free} free. n starts one"
        )
        return f"{counted(len(event.live_tables), 'game')} open; {then}.", "start a game"
    return _round_blocker(event), "close round"


def _round_blocker(event: Event) -> str:
    unfinished = [table for table in event.live_tables if table.outcome is None]
    for table in unfinished:
        if any(event.players[player].dropped for player in table.seats.values()):
            return f"Table {table.number} has a player who dropped: enter a result, or e to swap or remove."
    byes = event.open_round.byes if event.open_round else ()
    unseated = [player for player in event.waiting if player.id not in byes]
    extra = f" {len(event.waiting)} have no game: s seats them." if unseated and len(event.waiting) > 1 else ""
    extra = extra or " 1 has no game or bye." * bool(unseated)
    if unfinished:
        few = len(unfinished) <= _TABLES_NAMED - 2 * bool(extra)
        which = f": table{'s' * (len(unfinished) > 1)} {series(str(table.number) for table in unfinished)}" * few
        begun = event.book.clock or len(unfinished) < len(event.live_tables)
        extra = extra or " p prints the sheets; c starts the clock." * (not begun and not few)
        return f"{counted(len(unfinished), 'result')} to come{which}.{extra}"
    rolled = len(rounds.to_roll(event))
    dice = f" and rolls {counted(rolled, 'area')}" * bool(rolled)
    return f"All results are in. n closes the round{dice}.{extra}"


def battles(event: Event) -> list[Block]:
    """The tallies of the latest round; in open play, the pins."""
    if not event.in_rounds:
        hand = event.scene.hand
        return [Heading(hand.title), *hand.blocks]
    if event.stage == "pairing":
        fixtures = event.campaign.fixtures(event.match.state)
        return [Heading("Battles"), *(Figure(f.title, (f"{f.vp} VP",), side=f.attacker) for f in fixtures)]
    round_ = next((each for each in reversed(event.book.rounds) if each.on_map), None)
    if round_ is None:
        return []
    blocks: list[Block] = [Heading(f"Round {round_.number}: W-L-D")]
    for tally in rounds.tallies(event, round_):
        fixture = tally.fixture
        winner = (round_.verdicts or {}).get(fixture.key, tally.winner)
        fate = rounds.consequence(event, round_, fixture, winner) if winner else f"{tally.to_come} left"
        values = (tally.score, fate) if tally.games else ("dice", fate if winner else "to roll")
        blocks.append(Figure(fixture.area, values, "strong" if winner else "plain", fixture.attacker))
    return blocks


def clock(event: Event, now: int) -> str:
    """ "1:05:09", or "-0:02:00" past time; empty if it has not been started."""
    left = controls.seconds_left(event, now)
    if left is None:
        return ""
    minutes, seconds = divmod(abs(left), 60)
    return f"{'-' * (left < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def is_paused(event: Event) -> bool:
    return event.book.clock is not None and event.book.clock.since is None

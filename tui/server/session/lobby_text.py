"""How a game reads in the lobby. All of it comes from the game's summary in the index."""

from datetime import datetime

from maproom.core.display.scene import Note
from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.engine.match import HUMAN
from maproom.saves.club.game_file import GameSummary
from maproom.tui.server.session import clock_text
from maproom.tui.server.session.game_text import CAUSE_WORDS


def players(summary: GameSummary) -> str:
    """As in "ann v bo"."""
    return " v ".join(_player_name(summary, side) for side in summary.sides)


def seating(summary: GameSummary) -> str:
    """As in "Germans: ann, Allies: bo"."""
    peoples = {side.id: side.people for side in summary.scenario.sides}
    return ", ".join(f"{peoples.get(side, side)}: {_player_name(summary, side)}" for side in summary.sides)


def terms(summary: GameSummary) -> list[str]:
    """What a member agrees to by joining: the clock, and each option that isn't as usual, such as a handicap."""
    found = [clock_text.clock_name(summary.company) or "no clock"]
    for option in summary.scenario.options:
        value = summary.options.get(option.id, option.default)
        if value != option.first_offered:
            found.append(_option_words(option.name.lower(), value))
    return found


def _option_words(name: str, value: int) -> str:
    if isinstance(value, bool):
        return name if value else f"{name} off"
    return f"{name} {value}"


def own_move(member: str, summary: GameSummary, now: int) -> list[Note]:
    company = summary.company
    others = [player for player in company.players.values() if player != member]
    waited = clock_text.waited(summary.waiting_since, now, short=True)
    waiting = f"{others[0]} has waited {waited}" if len(others) == 1 else f"waiting {waited}"
    return [*_time_left(summary, now, is_own=True), Note(waiting), *_own_draw_offer(member, summary)]


def others_move(member: str, summary: GameSummary, now: int) -> list[Note]:
    company = summary.company
    mover = summary.to_move or ""
    if summary.is_computers_move:
        return [Note(f"the {summary.seats[mover]} is to move")]
    awaited = summary.awaited or f"{company.invited.get(mover, 'a player')} to join"
    waiting = Note(f"waiting {clock_text.waited(summary.waiting_since, now, short=True)} for {awaited}")
    return [waiting, *_time_left(summary, now, is_own=False), *_own_draw_offer(member, summary)]


def ending(member: str, summary: GameSummary) -> list[Note]:
    """Who won and how, and the date."""
    day = datetime.fromtimestamp(summary.waiting_since)
    return [Note(_verdict(member, summary)), Note(f"{day.day} {day:%b %Y}", "quiet")]


def _verdict(member: str, summary: GameSummary) -> str:
    outcome = summary.outcome
    if outcome is None:  # the files of the first release don't record it
        return "played out"
    if not outcome.counts:
        return "called off"
    if not outcome.winners:
        return "draw agreed" if outcome.cause == "agreed" else "drawn"
    names = [_player_name(summary, side) for side in outcome.winners]
    winners = series("you" if name == member else name for name in names)
    if summary.company.resigned:
        return f"{winners} won: {_player_name(summary, summary.company.resigned)} resigned"
    return f"{winners} won" if outcome.cause == "played" else f"{winners} won {CAUSE_WORDS[outcome.cause]}"


def _time_left(summary: GameSummary, now: int, *, is_own: bool) -> list[Note]:
    clock = summary.company.clock
    if clock is None or clock.running is None:
        return []
    text = clock_text.time_left(summary.company, now, short=True)
    if not is_own:
        return [Note(text, "quiet")]
    return [Note(text, "warning" if clock_text.is_low(clock, clock.running, now) else "strong")]


def _own_draw_offer(member: str, summary: GameSummary) -> list[Note]:
    return [Note("draw offered")] if member in summary.company.agreed_to_draw else []


def _player_name(summary: GameSummary, side: Side) -> str:
    """Returns a member or a computer level or, in brackets, whom an empty seat is for."""
    member = summary.company.players.get(side)
    if member:
        return member
    player = summary.seats.get(side, HUMAN)
    if player == HUMAN:
        return f"({summary.company.invited.get(side, 'open')})"
    return player

"""What is said of a shared game's players, clocks and ending, to one member or spectator."""

from typing import Final

from maproom.core.club.outcome import Cause
from maproom.core.club.shared_game import Announcement, ChatMessage, SharedGame
from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.engine.match import HUMAN
from maproom.tui.server.session import clock_text

CAUSE_WORDS: Final[dict[Cause, str]] = {
    "resigned": "by resignation",
    "time": "on time",
    "removed": "by default",
    "agreed": "by agreement",
}
WAYS_OF_LEAVING: Final = {
    "resigned": "resigned",
    "time": "ran out of time",
    "removed": "left the club",
    "substituted": "was substituted",
}


def chat_line(message: ChatMessage) -> str:
    return f"{message.by}: {message.text}"


def announcement_line(announcement: Announcement) -> str:
    """For the log. A line of chat starts with a name, and no name starts with a star."""
    return f"* {announcement.text}"


def describe_player(game: SharedGame, side: Side, member: str) -> str:
    """As in "you", "bo (Allied)" or "the marshal (Allied)"."""
    player = game.participants.players.get(side)
    if player == member:
        return "you"
    if player is None:
        level = game.match.seats[side]
        player = "the empty seat" if level == HUMAN else f"the {level}"
    return f"{player} ({game.match.game.scenario.side(side).name})"


def ending_clause(game: SharedGame, member: str) -> str | None:
    """Says who won and how. It is None until the game is over."""
    outcome = game.outcome
    if outcome is None:
        return None
    if outcome.cause == "called off":
        return "the game was called off, and counts for nobody"
    if outcome.cause == "agreed":
        return "the players agreed a draw"
    if not outcome.winners:
        return "the game was played out to a draw"
    winners = series(describe_player(game, side, member) for side in outcome.winners)
    if outcome.cause == "played":
        return f"the game was played out, and goes to {winners}"
    losers = series(
        describe_player(game, side, member) for side in game.match.game.sides if side not in outcome.winners
    )
    return f"{losers} {WAYS_OF_LEAVING[outcome.cause]}, and the game goes to {winners}"


def seat_lines(game: SharedGame, now: int) -> list[str]:
    """Who has each seat, with their time, and then the kind of clock."""
    participants = game.participants
    clock = participants.clock
    timed_sides = sides_with_time(game)
    lines = []
    for side in game.match.game.scenario.sides:
        line = f"{side.name}: {_occupant(game, side.id)}"
        if clock and side.id in timed_sides:
            line += f", {clock_text.reading(clock, side.id, now)} left"
        earlier = [replacement.member for replacement in participants.replaced if replacement.side == side.id]
        if earlier:
            line += f" (after {series(earlier)})"
        lines.append(line)
    if clock and (game.is_timed or participants.vacant_sides(game.match.seats)):
        lines.append(f"{clock_text.control_name(clock.control)}. {why_clock_waits(game, now)}".strip())
    return lines


def _occupant(game: SharedGame, side: Side) -> str:
    if side in game.participants.players:
        return game.participants.players[side]
    if side in game.participants.invited:
        return f"{game.participants.invited[side]} is invited"
    level = game.match.seats[side]
    return "open" if level == HUMAN else level


def sides_with_time(game: SharedGame) -> list[Side]:
    """Returns the sides whose time is worth showing: with days a move, only the one that is using it."""
    clock = game.participants.clock
    if clock is None or not game.is_timed:
        return []
    if clock.control.is_live:
        return [side for side in game.match.game.sides if side in game.participants.players]
    return [clock.running] if clock.running else []


def why_clock_waits(game: SharedGame, now: int) -> str:
    """It is empty unless the game has a clock that has yet to start counting."""
    clock = game.participants.clock
    if clock is None or game.finished:
        return ""
    if game.participants.vacant_sides(game.match.seats):
        return "The clock starts when every seat is taken."
    if clock.running is None or clock.since <= now:
        return ""
    if clock.running in clock.absent:
        player = game.participants.players[clock.running]
        return f"The clock waits for {player} to open the game, for up to a day."
    return "The server has been down, so the clock waits a little before it goes on."


def clock_owner(game: SharedGame, side: Side, member: str) -> str:
    player = game.participants.players[side]
    return "you" if player == member else player

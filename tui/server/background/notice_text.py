"""The words of a notice. They name games and players, and never a position, a move or what anyone has said."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, get_args

from maproom.core.engine.english import series
from maproom.core.engine.match import HUMAN
from maproom.core.engine.user_text import printable
from maproom.saves.club.game_file import GameSummary
from maproom.saves.club.notices.occasions import Kind
from maproom.tui.server.background.delivery import Message
from maproom.tui.server.session.clock_text import clock_name, time_left
from maproom.tui.server.session.game_text import CAUSE_WORDS

_MOST_GAMES_NAMED = 10
_KINDS: tuple[Kind, ...] = get_args(Kind)
_HEADLINES: dict[Kind, str] = {
    "time short": "your time is nearly out",
    "move": "your move",
    "time out": "your opponent's time is out",
    "removed": "your opponent has been removed from the club",
    "draw": "a draw is offered",
    "invitation": "you are invited",
    "declined": "your invitation is declined",
    "ended": "the game has ended",
    "replaced": "your seat has been given to another player",
    "remark": "there is a new remark",
    "event": "an event waits for you",
}


class GameNews(NamedTuple):
    game: GameSummary
    kinds: Collection[Kind]

    @property
    def urgency(self) -> int:
        """The lower, the more pressing."""
        return min(_KINDS.index(kind) for kind in self.kinds)


class EventWait(NamedTuple):
    """A game in an event, which waits for a member."""

    member: str
    event: str
    opponent: str


def message_about(
    member: str, games: Sequence[GameNews], connect_line: str | None, now: int, waits: Sequence[EventWait] = ()
) -> Message:
    """Returns one message, with a line for each game."""
    in_order = sorted(games, key=lambda news: news.urgency)
    all_lines = [_line(member, news, now) for news in in_order]
    all_lines += [printable(f"{wait.event}: your game with {wait.opponent} waits for you.") for wait in waits]
    lines = all_lines[:_MOST_GAMES_NAMED]
    if len(all_lines) > _MOST_GAMES_NAMED:
        lines.append(f"And {len(all_lines) - _MOST_GAMES_NAMED} more.")
    most_pressing: Kind = _KINDS[in_order[0].urgency] if in_order else "event"
    title = f"Maproom: {_HEADLINES[most_pressing]}"
    if len(all_lines) > 1:
        title += ", and more"
    return Message(title, "\n".join([*lines, "", *_footer(connect_line)]))


def trial_message(member: str, connect_line: str | None) -> Message:
    lines = [f"This is a test, asked for by {member}. Notices can reach you here.", "", *_footer(connect_line)]
    return Message("Maproom: a test", "\n".join(lines))


def _footer(connect_line: str | None) -> list[str]:
    how_to_stop = "To stop these, press m and then n in the lobby."
    return [f"Connect with: {connect_line}", how_to_stop] if connect_line else [how_to_stop]


def _line(member: str, news: GameNews, now: int) -> str:
    game = news.game
    headlines = [_headline(kind, game) for kind in _KINDS if kind in news.kinds]
    if "ended" in news.kinds:
        headlines = [_verdict(member, game)]
    opponents = _opponents(member, game)
    preposition = "with" if "replaced" in news.kinds else "against"
    against = f", {preposition} {series(opponents)}" if opponents else ""
    line = f"{printable(game.scenario.name)}{against}: {'; '.join(headlines)}"
    clock = ""
    if game.awaited == member:
        clock = time_left(game.company, now)
    elif "invitation" in news.kinds:
        clock = clock_name(game.company)
    return f"{line} ({clock})." if clock else f"{line}."


def _headline(kind: Kind, game: GameSummary) -> str:
    if kind == "invitation" and game.company.rematch_of:
        return f"{_HEADLINES[kind]} to a rematch"
    return _HEADLINES[kind]


def _opponents(member: str, game: GameSummary) -> list[str]:
    members = [name for name in game.company.players.values() if name != member]
    has_computer = any(player != HUMAN for player in game.seats.values())
    return [*members, "the computer"] if has_computer else members


def _verdict(member: str, game: GameSummary) -> str:
    outcome = game.outcome
    if outcome is None:
        return _HEADLINES["ended"]
    if not outcome.counts:
        return "the game was called off"
    if not outcome.winners:
        return "the game is drawn"
    verdict = "you won" if game.company.side_of(member) in outcome.winners else "you lost"
    return verdict if outcome.cause == "played" else f"{verdict} {CAUSE_WORDS[outcome.cause]}"

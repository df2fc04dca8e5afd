"""What a shared game adds to its screen: a corner for the clocks and what is waiting, and a row for news."""

from collections.abc import Sequence

from maproom.core.club.shared_game import SharedGame
from maproom.core.engine.game import Side
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, Span, clipped, width_of
from maproom.tui.server.session import clock_text, game_text
from maproom.tui.server.session.game_news import GameNews
from maproom.tui.server.session.shared_session import SharedSession

_NAME_WIDTH = 8
_ROOM_FOR_KEYS = 46  # for those that play a move
_LEAST_ROOM_FOR_KEYS = len(" ? help  q menu ")

_NEWS_STYLE = palette.TONES["warning"].on(palette.BAR)
_READING_SECONDS = 3
_MOST_TEXTS = 2
_BETWEEN_TEXTS = " | "


def status_line(game: SharedGame, member: str, news: GameNews, now: int, width: int) -> Line:
    """Where room is short it has only the most pressing mark, and then only the clock that is running."""
    marks = _marks(game, member, news)
    clocks = {side: _clock(game, side, member, now) for side in game_text.sides_with_time(game)}
    running = [part for side, part in clocks.items() if side == game.to_move]
    choices = [
        ([*marks, *clocks.values()], _ROOM_FOR_KEYS),
        ([*marks[:1], *clocks.values()], _LEAST_ROOM_FOR_KEYS),
        ([*marks[:1], *running], _LEAST_ROOM_FOR_KEYS),
    ]
    for parts, room_for_keys in choices:
        line = _joined(parts)
        if width_of(line) + room_for_keys <= width:
            return line
    return _joined(running)


def _joined(parts: Sequence[Line]) -> Line:
    return [span for part in parts for span in part]


def _marks(game: SharedGame, member: str, news: GameNews) -> list[Line]:
    marks = []
    participants = game.participants
    if news.has_remedy:
        marks.append(_mark("q", "decide"))
    if participants.agreed_to_draw and participants.side_of(member) and member not in participants.agreed_to_draw:
        marks.append(_mark("q", "draw?"))
    if news.unread:
        marks.append(_mark("c", f"{len(news.unread)} unread"))
    if news.waiting:
        marks.append(_mark("q", f"{len(news.waiting)} waiting"))
    return marks


def _mark(key: str, text: str) -> Line:
    return [(f" {key}", palette.KEY), (f" {text} ", palette.TONES["warning"])]


def _clock(game: SharedGame, side: Side, member: str, now: int) -> Line:
    """The one that is running has brackets, and an exclamation mark when it is low, so that it needs no colour."""
    clock = game.participants.clock
    assert clock is not None
    owner = clipped(game_text.clock_owner(game, side, member), _NAME_WIDTH)
    text = f"{owner} {clock_text.reading(clock, side, now)}"
    if side != clock.running:
        return [(f" {text} ", palette.TEXT)]
    if clock_text.is_low(clock, side, now):
        return [(f"[{text}!]", palette.ALARM)]
    return [(f"[{text}]", palette.CURSOR)]


class Headline:
    """The row of news above the prompt. News stays until a key is pressed, once there has been time to read it."""

    def __init__(self, news: GameNews, session: SharedSession) -> None:
        self._news = news
        self._session = session
        self._texts: list[str] = []
        self._told_at = 0
        self._standing: Span | None = None

    def tell(self, texts: Sequence[str], now: int) -> None:
        """Adds any news, and looks again at what the member has to decide."""
        self._standing = self._standing_matter(now)
        standing_text = self._standing[0] if self._standing else ""
        new_texts = [text for text in texts if not standing_text.startswith(text)]
        if texts:
            still_unread = self._texts if now - self._told_at < _READING_SECONDS else []
            self._texts = [*still_unread, *new_texts][-_MOST_TEXTS:]
            self._told_at = now

    def note_key(self, now: int) -> None:
        if now - self._told_at >= _READING_SECONDS:
            self.clear()

    def clear(self) -> None:
        self._texts = []

    @property
    def span(self) -> Span | None:
        standing_texts = [self._standing[0]] if self._standing else []
        texts = [*standing_texts, *self._texts]
        if not texts:
            return None
        return _BETWEEN_TEXTS.join(texts), self._standing[1] if self._standing else _NEWS_STYLE

    def _standing_matter(self, now: int) -> Span | None:
        """What stays in the row for as long as it holds. The row covers part of the map, so nothing does in a move."""
        if self._session.is_members_move:
            return None
        call = self._news.call_to_act(now)
        if call:
            return f"{call}. Press q for your choices.", palette.CURSOR
        game = self._session.shared
        why_clock_waits = game_text.why_clock_waits(game, now) if game.is_timed else ""
        return (why_clock_waits, _NEWS_STYLE) if why_clock_waits else None

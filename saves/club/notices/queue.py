"""The notices that are still to be sent. They are queued with the move that gives rise to them."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from maproom.saves.club.database import Database
from maproom.saves.club.game_file import GameSummary
from maproom.saves.club.game_index import GameEntry, GameIndex
from maproom.saves.club.notices.occasions import LAST_KINDS, Kind, Notice, news, removal, standing_notices
from maproom.saves.club.notices.subscriptions import Subscriptions
from maproom.saves.club.presence import is_on


class QueuedNotice(NamedTuple):
    game: str
    kind: Kind
    occasion: int
    queued_at: int
    is_news: bool


class NoticeQueue:
    """A notice that has been sent keeps its row, marked as done, for as long as it might be queued again."""

    def __init__(self, database: Database, index: GameIndex, online: Path) -> None:
        self.subscriptions = Subscriptions(database)
        self._database = database
        self._index = index
        self._online = online

    # Members

    def subscribe(self, member: str, service: str, address: str) -> None:
        """Also queues whatever is waiting for the member already."""
        with self._database.transaction():
            self.subscriptions.add(member, service, address)
            for game in self._index.unfinished_of(member):
                self._queue_standing(member, game)

    def unsubscribe(self, member: str) -> None:
        with self._database.transaction():
            self.subscriptions.remove(member)
            self._database.run("DELETE FROM notices WHERE member = ?", member)

    def tell_of_removal(self, removed: str) -> None:
        """Queues a notice for each of a removed member's opponents, as no game's file changes."""
        with self._database.transaction():
            for game in self._index.unfinished_of(removed):
                players = set(game.summary.company.players.values())
                if removed in players:
                    for member in filter(self.subscriptions.of, players - {removed}):
                        self._insert(member, game, removal(game.summary))

    # Following the games

    def follow(self, game: GameEntry, before: GameSummary | None) -> None:
        """A `Follower` of the index."""
        company = game.summary.company
        former_players = (replacement.member for replacement in company.replaced)
        members = {*company.players.values(), *company.invited.values(), *former_players} - set(company.gone)
        for (member,) in self._database.rows("SELECT DISTINCT member FROM notices WHERE game = ?", game.id):
            if member not in members:
                self._database.run("DELETE FROM notices WHERE game = ? AND member = ?", game.id, member)
        for member in filter(self.subscriptions.of, members):
            self._queue_standing(member, game)
            notice = news(member, game.summary, before) if before else None
            if notice and not is_on(self._online, member):
                self._insert(member, game, notice)

    def _queue_standing(self, member: str, game: GameEntry) -> None:
        standing = list(standing_notices(member, game.summary))
        true_now = {(notice.kind, notice.occasion) for notice in standing}
        query = "SELECT kind, occasion, done FROM notices WHERE game = ? AND member = ?"
        for kind, occasion, done in self._database.rows(query, game.id, member):
            if (kind, occasion) not in true_now and not _is_still_news(kind, occasion, done, game.summary):
                self._database.run(
                    "DELETE FROM notices WHERE game = ? AND member = ? AND kind = ?", game.id, member, kind
                )
        for notice in standing:
            self._insert(member, game, notice)

    def _insert(self, member: str, game: GameEntry, notice: Notice) -> None:
        queued_at = int(game.summary.saved.timestamp())
        is_needless = notice.is_news and is_on(self._online, member)
        row = (game.id, member, notice.kind, notice.occasion, notice.due, queued_at, notice.is_news, is_needless)
        # A clock may be given time back. Its notice is then sent again only if it has ceased to be true meanwhile.
        self._database.run(
            "INSERT INTO notices VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game, member, kind) "
            "DO UPDATE SET due = excluded.due, done = done AND excluded.due <= excluded.queued_at",
            *row,
        )

    # Following the events

    def follow_events(self, awaited: Collection[tuple[str, str]], now: int) -> None:
        """Keeps a notice for each wait in the club's events, given as its id and its member, and for no other."""
        subscribers = {subscription.member for subscription in self.subscriptions.all()}
        wanted = {(wait_id, member) for wait_id, member in awaited if member in subscribers}
        rows = self._database.rows("SELECT game, member FROM notices WHERE kind = 'event'")
        queued = {(wait_id, member) for wait_id, member in rows}
        if wanted == queued:
            return
        with self._database.transaction():
            for wait_id, member in queued - wanted:
                self._database.run("DELETE FROM notices WHERE game = ? AND member = ?", wait_id, member)
            for wait_id, member in wanted - queued:
                self._database.run("INSERT INTO notices VALUES (?, ?, 'event', 0, 0, ?, 0, 0)", wait_id, member, now)

    # Sending

    def due_for(self, member: str, now: int) -> list[QueuedNotice]:
        query = f"SELECT {', '.join(QueuedNotice._fields)} FROM notices WHERE member = ? AND NOT done AND due <= ?"
        return [QueuedNotice(*row) for row in self._database.rows(query, member, now)]

    def finish(self, member: str, notices: Iterable[QueuedNotice]) -> None:
        """Marks notices as sent, or as needless."""
        this_one = "WHERE game = ? AND member = ? AND kind = ? AND occasion = ?"
        for notice in notices:
            change = "DELETE FROM notices" if notice.kind in LAST_KINDS else "UPDATE notices SET done = 1"
            self._database.run(f"{change} {this_one}", notice.game, member, notice.kind, notice.occasion)


def _is_still_news(kind: Kind, occasion: int, done: bool, game: GameSummary) -> bool:
    if kind in LAST_KINDS:
        return True
    if game.finished:
        return False
    if kind == "removed":
        return not done and occasion == removal(game).occasion
    if kind == "declined":
        return not done and bool(game.company.vacant_sides(game.seats))
    # A remark that has been told stands for any others, until the move changes hands.
    return kind == "remark" and (not done or occasion >= game.waiting_since)

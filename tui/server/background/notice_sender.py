"""Sends the notices that are due. Each message goes in a thread, one at a time for each service."""

import logging
import threading
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import NamedTuple

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.notices.occasions import Kind, has_lapsed
from maproom.saves.club.notices.queue import QueuedNotice
from maproom.saves.club.notices.services import Service
from maproom.saves.club.notices.subscriptions import Subscription
from maproom.saves.club.presence import who_is_on
from maproom.saves.storage.listing import KeptListing
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.server.background.delivery import Message, deliver
from maproom.tui.server.background.notice_text import EventWait, GameNews, message_about, trial_message

log = logging.getLogger(__name__)


class _Sending(NamedTuple):
    subscription: Subscription
    notices: list[QueuedNotice]
    failure: Future[str | None]
    """Why the message didn't go; None if it did."""


class NoticeSender:
    """A notice is marked only once it has gone. So a kill loses none, and at worst has one sent twice."""

    def __init__(self, club_folder: ClubFolder) -> None:
        self._club_folder = club_folder
        self._queue = club_folder.notices
        self._sending: dict[str, _Sending] = {}
        """By the service's name."""
        self._last_seen: dict[str, int] = {}
        """When each member who has a notice waiting was last on."""
        self._events = KeptListing(TournamentFile, club_folder.folder / "events")
        self._waits: dict[str, EventWait] = {}
        """What the club's events wait for, by the id that its notice has in place of a game's."""

    def send_due(self, now: int) -> bool:
        """Records the answers that have come, and starts what can be started. Returns whether any is under way."""
        self._record_answers(now)
        self._follow_events(now)
        subscriptions = self._queue.subscriptions.with_something_due(now)
        if subscriptions:
            self._start_messages(subscriptions, now)
        return bool(self._sending)

    def wait_for_an_answer(self, seconds: float | None = None) -> None:
        wait([sending.failure for sending in self._sending.values()], seconds, FIRST_COMPLETED)

    def _follow_events(self, now: int) -> None:
        """Events are not in the club's index, as the console and the site change them without it."""
        self._waits = {}
        for entry in self._events.entries():
            if entry.summary is None:
                continue
            for awaited in entry.summary.awaited_members:
                wait_id = f"{entry.path.name}/{awaited.occasion}/{awaited.login}"
                self._waits[wait_id] = EventWait(awaited.login, entry.summary.name or "", awaited.opponent)
        self._queue.follow_events([(wait_id, event.member) for wait_id, event in self._waits.items()], now)

    def _record_answers(self, now: int) -> None:
        for service, (subscription, notices, answer) in list(self._sending.items()):
            if not answer.done():
                continue
            failure = answer.result()
            with self._club_folder.database.transaction():
                self._queue.subscriptions.record_attempt(subscription, now, succeeded=failure is None)
                if failure is None:
                    self._queue.finish(subscription.member, notices)
            del self._sending[service]  # only now, or a database that can't be written would have it sent again
            if failure:
                log.warning("a notice for %s didn't go through %s: %s", subscription.member, service, failure)

    def _start_messages(self, subscriptions: list[Subscription], now: int) -> None:
        setup = self._club_folder.notice_services.read()
        services = setup.services()
        members = self._club_folder.members.current()
        online = who_is_on(self._club_folder.online)
        for subscription in subscriptions:
            member = subscription.member
            if member in members and not members[member].may_log_in:
                self._queue.unsubscribe(member)
                continue
            if member in online:
                self._last_seen[member] = now
                self._queue.finish(member, [notice for notice in self._queue.due_for(member, now) if notice.is_news])
            service = services.get(subscription.service)
            if service is None or service.name in self._sending:
                continue
            if subscription.wants_test:
                self._start(
                    service, subscription, [], trial_message(member, self._club_folder.address.line_for(member))
                )
            elif member not in online:
                self._start_if_ripe(service, subscription, now, setup.wait_seconds)

    def _start_if_ripe(self, service: Service, subscription: Subscription, now: int, wait_seconds: int) -> None:
        """Once a member's oldest notice has waited long enough, all of theirs go together."""
        member = subscription.member
        if now < subscription.retry_at or self._queue.subscriptions.has_had_days_share(member, now):
            return
        notices = self._queue.due_for(member, now)
        oldest = min((notice.queued_at for notice in notices), default=now)
        if now < max(oldest, self._last_seen.get(member, 0)) + wait_seconds:
            return
        games = self._news_by_game(notices, now)
        waits = [self._waits[notice.game] for notice in notices if notice.game in self._waits]
        if games or waits:
            message = message_about(member, games, self._club_folder.address.line_for(member), now, waits)
            self._start(service, subscription, notices, message)
        else:
            self._queue.finish(member, notices)

    def _news_by_game(self, notices: list[QueuedNotice], now: int) -> list[GameNews]:
        """Leaves out the notices that have lapsed, and those of games that have been deleted."""
        kinds_by_game: dict[str, set[Kind]] = {}
        for notice in notices:
            if notice.kind != "event":
                kinds_by_game.setdefault(notice.game, set()).add(notice.kind)
        games = []
        for game_id, kinds in kinds_by_game.items():
            entry = self._club_folder.games.index.entry(game_id)
            if entry is None:
                continue
            true_kinds = {kind for kind in kinds if not has_lapsed(kind, entry.summary, now)}
            if true_kinds:
                games.append(GameNews(entry.summary, true_kinds))
        return games

    def _start(
        self, service: Service, subscription: Subscription, notices: list[QueuedNotice], message: Message
    ) -> None:
        failure: Future[str | None] = Future()

        def send() -> None:
            failure.set_result(_try_to_deliver(service, subscription.address, message))

        threading.Thread(target=send, daemon=True).start()
        self._sending[service.name] = _Sending(subscription, notices, failure)


def _try_to_deliver(service: Service, address: str, message: Message) -> str | None:
    """Returns the cause of any failure."""
    try:
        deliver(service, address, message)
    except MaproomError as error:
        return str(error)
    except Exception as error:
        return f"Apprise raised {type(error).__name__}"  # its text might quote the URL
    return None

"""What a member can see and change of their notices. No service's URL passes through here."""

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.notices.addresses import AddressKind
from maproom.saves.club.notices.services import Service
from maproom.saves.club.notices.subscriptions import MESSAGES_A_DAY, Subscription
from maproom.saves.storage.errors import SaveError
from maproom.tui.server.session.clock_text import waited

_WHAT_THEY_ARE = (
    "While you are away, a notice can tell you that it is your move, that you are invited, that time is short or that "
    "a game has ended. It gives no secret away."
)
_NO_SERVICES = (
    "This server's owner has set up no way to send notices. The command for that is: maproom club notices add"
)


class NoticeSettings:
    """Every method raises MaproomError, with a message for the member, if it is refused."""

    def __init__(self, club_folder: ClubFolder, member: str) -> None:
        self._club_folder = club_folder
        self._queue = club_folder.notices
        self._member = member

    @property
    def subscription(self) -> Subscription | None:
        """None while their notices are off."""
        return self._queue.subscriptions.of(self._member)

    def services(self) -> dict[str, AddressKind]:
        """Returns the kind of address that each service takes, by its name."""
        try:
            services = self._club_folder.notice_services.read().services()
        except SaveError:  # whose cause may quote the file
            raise MaproomError("the server's list of services can't be read: tell its owner") from None
        return {name: _with_owners_note(service) for name, service in services.items()}

    def status(self, now: int) -> str:
        subscription = self.subscription
        services = self.services()
        if subscription is None:
            return f"Notices are off. {_WHAT_THEY_ARE}" if services else _NO_SERVICES
        if not self._can_be_reached(subscription):
            return f"No notice can reach you, as the owner has changed or removed {subscription.service}."
        where = f"While you are away, notices go by {subscription.service} to {subscription.address}"
        return f"{where}\n\n{self._last_message(subscription, now)}"

    def _can_be_reached(self, subscription: Subscription) -> bool:
        kind = self.services().get(subscription.service)
        return kind is not None and kind.accepts(subscription.address)

    def _last_message(self, subscription: Subscription, now: int) -> str:
        if subscription.wants_test:
            return "A test is waiting to be sent."
        if subscription.tried_at is None:
            return "None has been sent yet."
        when = f"{waited(subscription.tried_at, now)} ago"
        if subscription.failures:
            return f"The last one failed, {when}. If your address is right, tell the server's owner."
        if self._queue.subscriptions.has_had_days_share(self._member, now):
            return f"You have had {MESSAGES_A_DAY} in a day, which is the limit. The rest will wait."
        return f"The last one was sent {when}."

    def turn_on(self, service: str, address: str) -> None:
        kind = self.services().get(service)
        if kind is None:
            raise MaproomError(f"there is no service {quoted(service)}")
        self._queue.subscribe(self._member, service, kind.checked(address))

    def turn_off(self) -> None:
        """Also forgets their address."""
        self._queue.unsubscribe(self._member)

    def send_test(self, now: int) -> None:
        """Only queues it: `status` says how it fares."""
        subscription = self.subscription
        if subscription is None or not self._can_be_reached(subscription):
            raise MaproomError("first choose where your notices go")
        self._queue.subscriptions.ask_for_test(self._member, now)


def _with_owners_note(service: Service) -> AddressKind:
    kind = service.address_kind
    return kind._replace(advice=f"{kind.advice} {service.note}".strip())

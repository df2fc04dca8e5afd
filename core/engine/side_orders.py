"""What a match keeps of one side's standing orders. core/display/standing_orders.py carries them out."""

from msgspec import Struct


class SideOrders(Struct, frozen=True, omit_defaults=True):
    """It is stored in a save as it is, and is never shown to another side."""

    given: dict[str, str] = {}
    """The id of an order, by the id of its question. Any other question has its default."""
    seen: dict[str, int] = {}
    """For each occasion that the player has been shown, how many moves had been made by then."""
    breaks_in: bool = False
    """Whether the next question that an order would answer is to be asked."""
    awaits: tuple[str, str] | None = None
    """A question, and the part of the side for which the player wants it asked."""

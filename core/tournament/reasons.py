"""The reason that an organiser gives for overruling the event."""

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import clean_line
from maproom.core.tournament.tournament import Tournament


def clean_reason(text: str) -> str:
    """Returns the reason, tidied. Raises MaproomError if there is none, or it isn't one short line."""
    reason = clean_line(text, "a reason").rstrip(". ")
    if not reason:
        raise MaproomError("give a reason, for the log")
    return reason


def logged(tournament: Tournament, what: str, reason: str) -> Tournament:
    """Logs what the organiser did, and why. Raises as `clean_reason` does."""
    return tournament.with_log(f"{what}. Reason: {clean_reason(reason)}.")

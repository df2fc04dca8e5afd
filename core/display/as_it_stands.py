"""The panel that every game shows first: who would win, were it to end now."""

from maproom.core.display.scene import Card, Note
from maproom.core.engine.game import Side


def as_it_stands(outcome: str, winner: Side | None) -> Card:
    """`outcome` should fit the narrowest sidebar in one line, as "German operational win" does."""
    return Card("As it stands", (Note(outcome, side=winner),))

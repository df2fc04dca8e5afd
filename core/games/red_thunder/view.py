"""What a player sees."""

from msgspec import Struct

from maproom.core.engine.game import Side
from maproom.core.games.red_thunder.state import Battle, Step


class View(Struct, frozen=True):
    """There are no secrets. Outside programs read this, so its fields are kept even when State changes."""

    side: Side | None
    step: Step
    to_move: Side | None
    score: dict[Side, int]
    control: dict[str, Side]
    pins: tuple[Side | None, ...]
    open: tuple[Battle, ...]
    current: Battle | None
    attack_die: int | None

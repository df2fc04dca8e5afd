"""A battle in brief, for a list of several: its place, odds, dice and outcome."""

from typing import NamedTuple

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Dice, Story, Throw
from maproom.core.engine.game import Side
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.hex_map import HexMap

UPSET = 0.3
"""An outcome that had no more than this chance is an upset."""


class Roll(NamedTuple):
    faces: tuple[int, ...]
    added: int


class BattleSummary(NamedTuple):
    space: str
    """Empty for a battle that is fought nowhere on the map."""
    names: tuple[str, ...]
    """What its place is called, the longest first. A hex may have no name."""
    is_known_by_id: bool
    """Whether the map labels its place by id."""
    attacker: Side | None
    chance: float | None
    """The attacker's; None where there is nothing to win or lose, as in a nuclear strike."""
    is_won: bool
    rolls: tuple[Roll, ...]
    outcome: str
    prize: int

    @property
    def place(self) -> str:
        """Its shortest name that is not an abbreviation."""
        return next((name for name in reversed(self.names) if not name.endswith(".")), self.space)

    @property
    def chance_of_outcome(self) -> float:
        if self.chance is None:
            return 1
        return self.chance if self.is_won else 1 - self.chance

    @property
    def is_upset(self) -> bool:
        return self.chance_of_outcome <= UPSET


def summary_of(story: Story, presenter: AnyPresenter) -> BattleSummary:
    """Of a story that has a card. A contest names its attacker first."""
    assert story.card is not None
    rolls = []
    for block in story.card.blocks:
        if isinstance(block, Throw):
            rolls.append(Roll((block.die,), block.total - block.die))
        elif isinstance(block, Dice):
            rolls.append(Roll(block.faces, 0))

    attacker, chance, is_won = story.side, None, True
    if story.contest:
        attacker, chance = next(iter(story.contest.chances.items()))
        is_won = story.contest.winner == attacker
    outcome = story.outcome or ("won" if is_won else "failed")
    space = next(iter(story.spaces), "")
    names = _names(space, presenter.map) if space else (story.card.title,)
    by_id = bool(space) and not (isinstance(presenter.map, AreaMap) and presenter.map.named)
    return BattleSummary(space, names, by_id, attacker, chance, is_won, tuple(rolls), outcome, story.prize)


def _names(space: str, game_map: AreaMap | HexMap) -> tuple[str, ...]:
    if isinstance(game_map, AreaMap):
        area = next(area for area in game_map.areas if area.id == space)
        return (area.name, area.short) if area.short else (area.name,)
    named = game_map.named_hexes()
    if space in named:
        return (named[space],)
    nearest = game_map.nearest_name(space)
    return () if nearest is None else (f"near {nearest}", nearest)

"""The scenario and its options, indexed for play."""

from maproom.core.games.red_thunder.scenario import Block, RedThunderScenario, Stance
from maproom.core.games.red_thunder.state import Battle


class Index:
    """Look-ups that never change during a campaign."""

    def __init__(self, scenario: RedThunderScenario, boards: int, *, tables: bool, ground: bool) -> None:
        self.scenario = scenario
        self.at_tables = tables
        """Whether battles are fought with miniatures, and not settled by dice."""
        self.ground_counts = ground and not tables
        """Whether the option `ground` is in play. It changes only the dice."""
        self.areas = {area.id: area for area in scenario.map.areas}
        self.borders = scenario.map.borders()
        self.stances = {stance.id: stance for stance in scenario.stances}
        self.legal_stances = [stance.id for stance in scenario.stances if stance.missions or tables]
        """The ids of the stances that a defender may choose."""
        self.blocks = _blocks_by_pin(scenario, boards)
        """The block that each pin belongs to. Pins are numbered from 1."""

    def stance_of(self, battle: Battle) -> Stance:
        """The defender's stance. Raises KeyError if it has not been chosen yet."""
        return self.stances[battle.stance or ""]


def _blocks_by_pin(scenario: RedThunderScenario, boards: int) -> dict[int, Block]:
    blocks: list[Block] = []
    for block in scenario.blocks:
        blocks += [block] * (block.pins * boards)
    return dict(enumerate(blocks, start=1))

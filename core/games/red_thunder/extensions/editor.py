"""Setting up Red Thunder by hand: who holds each area, and the pins won so far."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.extensions.editor import Editor, Setting, numbers
from maproom.core.games.red_thunder.display.names import side_name
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.rules import arrows, control, pins, sequence
from maproom.core.games.red_thunder.scenario import SIDES, Block
from maproom.core.games.red_thunder.state import State


class RedThunderEditor(Editor[State]):
    """A draft has no battle under way. Its settings are how many pins of each block each side has won."""

    def __init__(self, game: RedThunder) -> None:
        self._index = game.index

    def draft(self, state: State) -> State:
        return sequence.resume(self._index, state)

    def flip(self, draft: State, space: str) -> State:
        return self.draft(control.flip(draft, space))

    def settings(self, draft: State) -> list[Setting]:
        settings = []
        for block in self._index.scenario.blocks:
            holders = pins.holders(self._index, draft, block)
            for side in SIDES:
                label = f"{block.name}: {side_name(self._index, side)} pins"
                choices = numbers(0, len(holders))
                settings.append(Setting(_setting_id(block, side), label, choices, str(holders.count(side))))
        return settings

    def settle(self, draft: State, values: Mapping[str, str]) -> State:
        """The draft with these numbers of pins won. Raises MaproomError if a block hasn't that many."""
        holders: list[Side | None] = []
        for block in self._index.scenario.blocks:
            size = len(pins.holders(self._index, draft, block))
            winners: list[Side] = []
            for side in SIDES:
                winners += [side] * int(values[_setting_id(block, side)])
            if len(winners) > size:
                raise MaproomError(f"{block.name} has {size} pins, and that makes {len(winners)}")
            holders += winners
            holders += [None] * (size - len(winners))
        return self.draft(replace(draft, pins=tuple(holders)))

    def faults(self, draft: State) -> Iterator[str]:
        if not pins.is_any_free(draft):
            yield "every pin is won, so nothing is left to play for"
        elif not arrows.can_start_battle(self._index, draft):
            yield "neither side has an area to attack from"


def _setting_id(block: Block, side: Side) -> str:
    return f"pins/{block.name}/{side}"

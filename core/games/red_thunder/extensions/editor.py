"""Setting up Red Thunder by hand: who holds each area, and the pins won so far."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.extensions.editor import Editor, Setting, numbers
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.index import free_pin
from maproom.core.games.red_thunder.scenario import ENEMY, Block
from maproom.core.games.red_thunder.state import State


def _pins_setting(block: Block, side: Side) -> str:
    return f"pins/{block.name}/{side}"


class RedThunderEditor(Editor[State]):
    def __init__(self, game: RedThunder) -> None:
        self._game, self._index = game, game.index

    def draft(self, state: State) -> State:
        return self._game.resume(state)

    def flip(self, draft: State, space: str) -> State:
        return self.draft(replace(draft, pact_areas=draft.pact_areas ^ {space}))

    def settings(self, draft: State) -> list[Setting]:
        return [
            Setting(
                _pins_setting(block, side), self._label(block, side), numbers(0, len(holders)), str(holders.count(side))
            )
            for block, holders in self._holders(draft)
            for side in ENEMY
        ]

    def settle(self, draft: State, values: Mapping[str, str]) -> State:
        pins: list[Side | None] = []
        for block, holders in self._holders(draft):
            won = [side for side in ENEMY for _ in range(int(values[_pins_setting(block, side)]))]
            if len(won) > len(holders):
                raise MaproomError(f"{block.name} has {len(holders)} pins, and that makes {len(won)}")
            pins += [*won, *[None] * (len(holders) - len(won))]
        return self.draft(replace(draft, pins=tuple(pins)))

    def faults(self, draft: State) -> Iterator[str]:
        if free_pin(draft) is None:
            yield "every pin is won, so nothing is left to play for"
        elif not self._index.can_start(draft):
            yield "neither side has an area to attack from"

    def _holders(self, draft: State) -> Iterator[tuple[Block, list[Side | None]]]:
        for block in self._index.scenario.blocks:
            yield block, [holder for pin, holder in enumerate(draft.pins, 1) if self._index.blocks[pin] is block]

    def _label(self, block: Block, side: Side) -> str:
        return f"{block.name}: {self._index.scenario.side(side).name} pins"

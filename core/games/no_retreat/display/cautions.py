"""Warnings: those that stand beside the map, and those that ask again before a move."""

from collections.abc import Iterator

from maproom.core.display.scene import Note
from maproom.core.engine.english import counted
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.no_retreat.display import battle_previews, combat_plan, consequences, names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import supply, units
from maproom.core.games.no_retreat.state import Position

_VERBS_OF_CHOICE = ("move", "advance", "place")
"""Those that put a unit in a hex when it could have stayed. A retreat has to be made, so it is only previewed."""


def caution(index: Index, position: Position, move: Move) -> str | None:
    """A reason to ask again, if a move has a cost that the player may not have meant."""
    verb = move.partition(" ")[0]
    if move == FINISH:
        sentences = list(_against_finishing(index, position))
    elif verb in _VERBS_OF_CHOICE:
        sentences = list(consequences.costs(index, position, consequences.of_arrival(index, position, move)))
    elif verb == "assault":
        sentences = list(_lapses_caused(index, position, move))
    else:
        return None
    return sentences[0] if sentences else None


def _against_finishing(index: Index, position: Position) -> Iterator[str]:
    step = position.agenda[0]
    if step.name == "movement":
        yield from _overstacked(index, position)
        if not position.acted:
            yield "No unit has moved."
    if step.name == "targets" and not position.targets:
        yield "You have placed no Target."
    if step.name == "battles":
        waiting = combat_plan.plan_for(index, position, step.side).attacks
        if waiting:
            yield f"{counted(len(waiting), 'Target')} would lapse unfought."


def _lapses_caused(index: Index, position: Position, move: Move) -> Iterator[str]:
    expected = battle_previews.expected_after(index, position, move)
    if expected and expected.plan:
        before = combat_plan.plan_for(index, position, position.agenda[0].side)
        for place in expected.plan.lapsing:
            if place not in before.lapsing:
                yield f"Nobody would be left to attack {names.hexes(index, place)}."


def _overstacked(index: Index, position: Position) -> Iterator[str]:
    for place in units.overstacked(index, position, position.agenda[0].side):
        yield f"{names.hexes(index, place)} is overstacked."


def standing_warnings(index: Index, position: Position) -> Iterator[Note]:
    """What the side that is moving can still put right before it finishes."""
    if not position.agenda or position.agenda[0].name != "movement":
        return
    for sentence in _overstacked(index, position):
        yield Note(f"{sentence} Move a unit out, or one must retreat.", "warning")
    unsupplied = supply.find_shortages(index, position).unsupplied
    own = [unit for unit in index.army[position.agenda[0].side] if unit in unsupplied]
    if own:
        yield Note(f"No supply as things stand: {names.short_unit_names(index, own)}.", "warning")

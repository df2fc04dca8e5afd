"""Plays a campaign out on the sand table, with both sides going by instinct."""

from collections.abc import Iterator
from random import Random

from maproom.core.ai.advisor import Trial
from maproom.core.games.blitzkrieg.ai import heuristics
from maproom.core.games.blitzkrieg.ai.fast_model import Arrows, FastModel, Position
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.rules import forecast, victory
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN
from maproom.core.games.blitzkrieg.state import State


def trial(table: FastModel, state: State, random: Random, *, as_planned: bool) -> Trial:
    position, arrows = table.position(state)
    facts: frozenset[tuple[str, str]] = frozenset()
    if state.step in ("retreat", "march"):
        position = table.after_retreats(position) if state.step == "retreat" else position
    elif state.step != "over":
        before, arrows = _planned(table, state, position, arrows, as_planned)
        known = (
            {table.ground.index[o.area]: o.chance for o in forecast.battles(table.index, state)}
            if state.schwerpunkt
            else {}
        )
        position = fought(table, before, arrows, random, known)
        facts = frozenset(_facts(table, before, position))
    settled = [table.germans] * ((state.step, state.mover) == ("march", ALLIED))
    settled += [table.germans if state.mover == GERMAN else table.allies] * (as_planned and state.step == "march")
    while state.step != "over":
        for army in (table.germans, table.allies):
            position = position if army in settled else heuristics.march(table, position, army)
        position, settled = table.next_turn(position), []
        if position.turn > table.rules.turns:
            break
        position = fought(table, *replied(table, *heuristics.german_arrows(table, position, {})), random, {})
    return Trial(victory.standing(table.index, table.standing(position)), facts)


def replied(table: FastModel, position: Position, arrows: Arrows) -> tuple[Position, Arrows]:
    return heuristics.allied_arrows(table, heuristics.arrival_places(table, position)[0], arrows)[0]


def fought(table: FastModel, position: Position, arrows: Arrows, random: Random, known: dict[int, float]) -> Position:
    """`known` has the chance of each battle, once the Schwerpunkt is placed."""
    battles = table.battles(position)
    schwerpunkt = heuristics.schwerpunkts(table, position, battles)[0]
    won = sum(1 << b.area for b in battles if random.random() < known.get(b.area, table.chance(b, schwerpunkt)))
    return table.after_battles(position, arrows, sum(battle.committed for battle in battles), won)


def _planned(
    table: FastModel, state: State, position: Position, arrows: Arrows, as_planned: bool
) -> tuple[Position, Arrows]:
    if (state.step, state.mover) == ("arrows", GERMAN):
        return replied(
            table, *((position, arrows) if as_planned else heuristics.german_arrows(table, position, arrows))
        )
    if state.step == "arrival":
        return replied(table, position, arrows)
    if state.step == "arrows" and not as_planned:
        return heuristics.allied_arrows(table, position, arrows)[0]
    return position, arrows


def _facts(table: FastModel, before: Position, after: Position) -> Iterator[tuple[str, str]]:
    ground, index = table.ground, table.index
    changes = {
        "The Germans take": after.german & ~before.german,
        "The Allies take": before.german & ~after.german,
        "Breached": after.breached & ~before.breached,
    }
    for heading, areas in changes.items():
        yield from ((heading, names.short_place(index, ground.names[area])) for area in ground.members(areas))
    for heading, troops in (("Captured", after.captured & ~before.captured), ("Cut off", after.dry)):
        yield from ((heading, name) for troop, name in enumerate(table.troops) if troops >> troop & 1)

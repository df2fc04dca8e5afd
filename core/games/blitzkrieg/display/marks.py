"""The signs that are drawn on areas and counters."""

from collections.abc import Iterator

from maproom.core.display.scene import Mark
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import battle, planning
from maproom.core.games.blitzkrieg.scenario import GERMAN
from maproom.core.games.blitzkrieg.state import State

SCHWERPUNKT = Mark("★", "*", "the Schwerpunkt", "a bonus to the German die")
FORTIFIED = Mark("#", "M", "Maginot Line intact", "a German win only breaches it")
BREACHED = Mark("≠", "/", "Maginot Line breached", "the next German win takes it")
OUT_OF_SUPPLY = Mark("!", "!", "troop out of supply", "a penalty in battle")
BARRED = Mark("ø", "o", "barred by the Manstein Plan", "the Germans can't attack it yet")
LEGEND = (SCHWERPUNKT, FORTIFIED, BREACHED, BARRED, OUT_OF_SUPPLY)


def area_marks(index: Index, state: State, area: str) -> Iterator[Mark]:
    if area == state.schwerpunkt:
        yield SCHWERPUNKT
    if battle.has_fortification(state, area):
        yield BREACHED if area in state.breached else FORTIFIED
    if area in planning.barred_areas(index, state, GERMAN) and area not in state.german_areas:
        yield BARRED

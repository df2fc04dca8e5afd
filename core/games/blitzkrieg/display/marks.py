"""The signs that are drawn on areas and counters."""

from collections.abc import Iterator

from maproom.core.display.scene import Mark
from maproom.core.engine.english import with_article
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import battle, planning
from maproom.core.games.blitzkrieg.scenario import GERMAN, Words
from maproom.core.games.blitzkrieg.state import State

SCHWERPUNKT_SYMBOL = "★"
OUT_OF_SUPPLY = Mark("!", "!", "troop out of supply", "a penalty in battle")


def legend(index: Index) -> tuple[Mark, ...]:
    """The marks of the rules that this campaign has."""
    scenario = index.scenario
    words = index.words
    marks = []
    if scenario.battle.has_schwerpunkt:
        marks.append(_schwerpunkt(words))
    if scenario.maginot:
        marks += [_fortified(words), _breached(words)]
    if scenario.manstein:
        marks.append(_barred(words))
    return (*marks, OUT_OF_SUPPLY)


def area_marks(index: Index, state: State, area: str) -> Iterator[Mark]:
    words = index.words
    if area == state.schwerpunkt:
        yield _schwerpunkt(words)
    if battle.has_fortification(state, area):
        yield _breached(words) if area in state.breached else _fortified(words)
    if area in planning.barred_areas(index, state, GERMAN) and area not in state.german_areas:
        yield _barred(words)


def _schwerpunkt(words: Words) -> Mark:
    return Mark(SCHWERPUNKT_SYMBOL, "*", f"the {words.schwerpunkt}", f"a bonus to the {words.german} die")


def _fortified(words: Words) -> Mark:
    return Mark("#", "M", f"{words.maginot} intact", f"{with_article(words.german)} win only breaches it")


def _breached(words: Words) -> Mark:
    return Mark("≠", "/", f"{words.maginot} breached", f"the next {words.german} win takes it")


def _barred(words: Words) -> Mark:
    return Mark("ø", "o", f"barred by the {words.manstein}", f"the {words.germans} can't attack it yet")

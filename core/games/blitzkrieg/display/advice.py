"""A suggested plan, and the reasons for it in the game's own figures."""

from collections.abc import Iterator, Sequence

from maproom.core.display.scene import Block, Figure, Note
from maproom.core.engine.english import first_that_holds, percent, series
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.blitzkrieg.display import previews
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, sequence, strategic
from maproom.core.games.blitzkrieg.scenario import ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

_WORTH_MENTIONING = 0.1


def reasons(index: Index, state: State, plan: Sequence[Move]) -> list[Block]:
    steps = [move.split()[1:] for move in plan if move != FINISH]
    if state.step == "march":
        return list(_marches(index, state, steps))
    if (state.step, state.mover) == ("arrows", GERMAN):
        return list(_arrows(index, state, steps))
    why = "It leaves the best position." if state.step == "retreat" else "It does most for the whole campaign."
    return [Note(why, "strong"), *previews.preview(index, state, plan[0]).blocks]


def _arrows(index: Index, state: State, steps: list[list[str]]) -> Iterator[Block]:
    for troop, area in steps:
        state = sequence.apply(index, state, f"attack {troop} {area}", None)
    battles = {odds.area: odds for odds in forecast.battles(index, state)}
    yield from (Figure(f"{troop} attacks {area}", (percent(battles[area].chance),)) for troop, area in steps)
    gain = sum(
        odds.chance * index.areas[area].vp * (1 if odds.attack.side == GERMAN else -1)
        for area, odds in battles.items()
        if not odds.breach_only
    )
    yield Note(f"{'' if steps else 'No more arrows. '}It should net {gain:+.0f} VP.", "strong")
    perils = {t: peril for t, peril in forecast.perils(index, state).items() if index.side_of[t] != GERMAN}
    for verb, chances in (
        ("capture", {t: p.captured for t, p in perils.items()}),
        ("cut off", {t: p.cut_off for t, p in perils.items() if t not in state.out_of_supply}),
    ):
        if troops := [troop for troop, chance in chances.items() if chance >= _WORTH_MENTIONING]:
            yield Note(f"It may {verb} {series(troops)}.")
    guards = [t for t in index.army[GERMAN] if t not in state.came_from and state.at.get(t) in battles]
    yield from (Note(f"{troop} stays to hold {state.at[troop]}.") for troop in guards)
    keys = [area for area in index.scenario.manstein.until if area not in state.german_areas]
    if not state.manstein_lifted and state.turn < index.scenario.turns and not battles.keys().isdisjoint(keys):
        yield Note(f"The Manstein Plan still needs {series(keys)}.")


def _marches(index: Index, state: State, steps: list[list[str]]) -> Iterator[Block]:
    if not steps:
        yield Note("No march improves on where the troops stand.")
    before, dunkirk = state, index.scenario.dunkirk
    for troop, area in steps:
        state = strategic.march(state, troop, area, None)
    for troop, area in steps:
        side = index.side_of[troop]
        targets = [odds.area for odds in forecast.threats(index, state, side) if odds.attack.troop == troop]
        whys = {
            "so as not to be evacuated": (troop, before.at[troop]) == (dunkirk.troop, dunkirk.area),
            "back into supply": troop in strategic.cut_off(index, before) - strategic.cut_off(index, state),
            f"to threaten {series(targets, 'or')}": side == GERMAN and bool(targets),
            "to defend it": any(odds.area == area for odds in forecast.threats(index, state, ENEMY[side])),
            "out of harm's way": any(o.area == before.at[troop] for o in forecast.threats(index, state, ENEMY[side])),
        }
        yield Note(f"{troop} to {area}, {first_that_holds(whys) or 'for the turns to come'}.")

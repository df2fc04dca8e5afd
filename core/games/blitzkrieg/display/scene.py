"""The scene: the map's spaces and counters, the side's hand, and its warnings."""

from collections.abc import Iterator

from maproom.core.display.scene import Arrow, Card, Counter, Figure, Gauge, Mark, Note, Progress, Scene, Space
from maproom.core.engine.english import first_that_holds, percent, series
from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.display import names, verdict
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import battle, forecast, planning, victory
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State
from maproom.core.games.blitzkrieg.view import status

SCHWERPUNKT = Mark("★", "*", "the Schwerpunkt", "a bonus to the German die")
FORTIFIED = Mark("#", "M", "Maginot Line intact", "a German win only breaches it")
BREACHED = Mark("≠", "/", "Maginot Line breached", "the next German win takes it")
OUT_OF_SUPPLY = Mark("!", "!", "troop out of supply", "a penalty in battle")
BARRED = Mark("ø", "o", "barred by the Manstein Plan", "the Germans can't attack it yet")
MARKS = (SCHWERPUNKT, FORTIFIED, BREACHED, BARRED, OUT_OF_SUPPLY)

_PHASES = {
    "arrows": "Planning",
    "arrival": "Planning",
    "schwerpunkt": "Planning",
    "commit": "Battle",
    "roll": "Battle",
    "retreat": "Strategic",
    "march": "Strategic",
    "over": "Game over",
}


def progress(index: Index, state: State) -> Progress:
    turns = tuple(map(str, range(1, index.scenario.turns + 1)))
    return Progress(turns=turns, turn=state.turn - 1, score=victory.score(index, state))


def scene(index: Index, state: State, viewer: Side | None) -> Scene:
    contested = () if state.step == "retreat" else planning.battle_areas(index, state)
    return Scene(
        progress=progress(index, state),
        phase=_PHASES[state.step],
        spaces=tuple(
            Space(area, controller(state, area), area in contested, tuple(area_marks(index, state, area)))
            for area in index.areas
        ),
        counters=tuple(_counter(index, state, troop) for troop in index.troops),
        arrows=tuple(Arrow(origin, state.at[troop], "red") for troop, origin in state.came_from.items()),
        spotlight=battle.seat(state, len(state.rolls))[0] if state.step == "roll" else None,
        walls=index.scenario.maginot.boundary,
        hand=Card("In hand", tuple(_hand(index, state, viewer))),
        warnings=tuple(warnings(index, state, viewer)) if viewer else (),
        panels=tuple(_panels(index, state)),
    )


def area_marks(index: Index, state: State, area: str) -> Iterator[Mark]:
    if area == state.schwerpunkt:
        yield SCHWERPUNKT
    if any(state.at[troop] == area for troop in state.fortified):
        yield BREACHED if area in state.breached else FORTIFIED
    if area in planning.barred(index, state, GERMAN) and area not in state.german_areas:
        yield BARRED


def battle_gauges(index: Index, state: State) -> tuple[Gauge, ...]:
    return tuple(Gauge(names.short_place(index, o.area), o.chance) for o in forecast.battles(index, state))


def _panels(index: Index, state: State) -> Iterator[Card]:
    if state.step == "over":
        return
    if gauges := battle_gauges(index, state):
        yield Card("The attackers' chances", gauges)
    goals = [Figure("As it stands", (verdict.headline(index, state).removesuffix(" victory"),))]
    if not state.manstein_lifted:
        keys = [area for area in index.scenario.manstein.until if area not in state.german_areas]
        goals.append(Figure("Manstein Plan", (f"needs {' '.join(keys)}" if keys else "met",), side=GERMAN))
    losses = f"{len(victory.allied_losses(index, state))} of {index.scenario.victory.complete_losses}"
    yield Card("The campaign", (*goals, Figure("Allied troops lost", (losses,), side=ALLIED)))


def counterattack(index: Index, state: State) -> str | None:
    """While the Germans plan: the attack that this turn's arrival is bound to make."""
    match forecast.arrival_ahead(index, state):
        case troop, [area] if area in state.german_areas:
            return f"{troop} will attack {area}: {percent(forecast.odds(index, state, area).chance)}"
    return None


def warnings(index: Index, state: State, side: Side) -> Iterator[Note]:
    """What threatens a side's troops: this turn's battles or, once they are over, next turn's."""
    if state.step == "over":
        return
    if side == GERMAN and (threat := counterattack(index, state)):
        yield Note(threat, "warning")
    if state.step in ("retreat", "march"):
        settled = forecast.after_retreats(index, state)
        for area, troops in forecast.lifelines(index, settled, side).items():
            yield Note(f"If {area} falls, {series(troops)} {'is' if len(troops) == 1 else 'are'} cut off.", "warning")
        return
    risks: dict[str, list[str]] = {}
    perils = forecast.perils(index, state)
    for troop, peril in sorted(perils.items(), key=lambda item: -item[1].captured - item[1].cut_off):
        fates = {"captured": peril.captured, "cut off": peril.cut_off * (state.turn < index.scenario.turns)}
        if index.side_of[troop] == side and any(fates.values()):
            text = ", ".join(f"{percent(chance)} {fate}" for fate, chance in fates.items() if chance)
            risks.setdefault(text, []).append(troop)
    yield from (Note(f"{', '.join(troops)}: {text}", "warning") for text, troops in risks.items())


def _counter(index: Index, state: State, troop: str) -> Counter:
    info = index.troops[troop]
    where = status(index, state, troop)
    if where == "on-map":
        notes = {
            "no supply": troop in state.out_of_supply,
            "retreats": state.step == "retreat" and controller(state, state.at[troop]) != index.side_of[troop],
            "committed": troop in state.committed,
            "spent": state.step == "march" and troop in state.spent,
        }
        note = first_that_holds(notes) or ""
    else:
        note = f"turn {index.arrival_turn[troop]}" if where == "to-come" else where
    return Counter(
        id=troop,
        name=info.name,
        side=index.side_of[troop],
        colour=index.nations[info.nation].colour,
        kind="infantry" if info.kind == "fortification" and troop not in state.fortified else info.kind,
        value=index.cv(state, troop),
        space=state.at.get(troop),
        status=note,
        came_from=state.came_from.get(troop),
        marks=(OUT_OF_SUPPLY,) if troop in state.out_of_supply else (),
    )


def _hand(index: Index, state: State, viewer: Side | None) -> Iterator[Figure]:
    if state.step == "over":
        return
    for side in [viewer] if viewer else ENEMY:
        yield _arrows(index, state, side)
    stukas = Figure("Schwerpunkt", (_schwerpunkt(index, state),), side=GERMAN)
    due = [
        Figure(f"{troop} arrives", (f"turn {turn}",), side=ALLIED)
        for troop, turn in index.arrival_turn.items()
        if status(index, state, troop) == "to-come"
    ]
    yield from [*due, stukas] if viewer == ALLIED else [stukas, *due]


def _arrows(index: Index, state: State, side: Side) -> Figure:
    if state.step == "arrows" and state.mover == side:
        able = len({move.split()[1] for move in planning.attacks(index, state, side)})
        return Figure("Arrows left", (str(able if side == GERMAN else min(able, 1)),), side=side)
    still_to_place = side == ALLIED and state.step in ("arrows", "arrival")
    turns = range(state.turn + (not still_to_place), index.scenario.turns + 1)
    turn = next((turn for turn in turns if planning.has_arrows(index, side, turn)), None)
    label = "German arrows" if side == GERMAN else "Allied arrow"
    return Figure(label, (f"turn {turn}" if turn else "none left",), side=side)


def _schwerpunkt(index: Index, state: State) -> str:
    if state.schwerpunkt:
        return f"on {state.schwerpunkt}"
    if state.step in ("arrows", "arrival", "schwerpunkt"):
        return "to place"
    return f"turn {state.turn + 1}" if state.turn < index.scenario.turns else "used"

"""What a move would do, shown before the player commits to it."""

from collections.abc import Iterator

from msgspec.structs import replace

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import percent, series
from maproom.core.engine.game import Move, Side
from maproom.core.games.blitzkrieg.display import scene
from maproom.core.games.blitzkrieg.display.cards import odds_blocks
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import forecast, planning, strategic
from maproom.core.games.blitzkrieg.scenario import ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

_WORTH_MENTIONING = 0.02


def badge(index: Index, state: State, move: Move) -> str:
    if staged := forecast.staged(state, move):
        after, area = staged
        if move.startswith("attack") and _adds_nothing(index, state, after, area):
            return "same"
        if area in planning.battle_areas(index, after):
            return percent(forecast.odds(index, after, area).chance)
    return ""


def preview(index: Index, state: State, move: Move) -> Card:
    verb, *nouns = move.split()
    if staged := forecast.staged(state, move):
        after, area = staged
        title = {
            "attack": f"{nouns[0]} attacks {area}",
            "place": f"{nouns[0]} arrives in {area}",
            "schwerpunkt": f"Schwerpunkt on {area}",
            "commit": f"Commit {nouns[0]} in {area}",
            "roll": f"The die shows {nouns[0]}",
        }[verb]
        return Card(title, (_where(index, area), *_battle(index, state, after, area, verb)))
    if nouns:
        troop, area = nouns
        title = f"{troop} {'marches' if verb == 'march' else 'retreats'} to {area}"
        return Card(title, (_where(index, area), *_movement(index, state, troop, area)))
    if state.step == "march":
        return Card("Finish marching", (Note("Troops that haven't moved stay where they are."),))
    return Card("Finish planning", scene.battle_gauges(index, state) or (Note("No attack is planned."),))


def _adds_nothing(index: Index, state: State, after: State, area: str) -> bool:
    """Whether an arrow joins one that is as strong already."""
    joins = area in planning.battle_areas(index, state)
    return joins and forecast.odds(index, after, area).wins == forecast.odds(index, state, area).wins


def _where(index: Index, area: str) -> Figure:
    return Figure(index.areas[area].name, (f"{index.areas[area].vp} VP",))


def _battle(index: Index, state: State, after: State, area: str, verb: str) -> Iterator[Block]:
    if area not in planning.battle_areas(index, after):
        yield Note("No battle here this turn.")
        return
    odds = forecast.odds(index, after, area)
    yield from odds_blocks(odds)
    if verb == "attack" and state.mover == GERMAN:
        stukas = forecast.odds(index, replace(after, schwerpunkt=area), area)
        yield Figure("With Schwerpunkt", (percent(stukas.chance),), "quiet")
    elif verb == "schwerpunkt":
        yield Figure("Without it", (percent(forecast.odds(index, state, area).chance),), "quiet")
    if verb == "attack" and _adds_nothing(index, state, after, area):
        yield Note("No gain: only one troop fights.", "warning")
    match forecast.arrival_ahead(index, after):
        case troop, [_, _, *_] as places if area in places:
            yield Note(f"{troop} may yet defend it.", "warning")
    if verb == "commit":
        yield Note("It then can't march.", "quiet")
    if state.mover in ENEMY:
        yield from _new_perils(index, state, after, state.mover)


def _new_perils(index: Index, before: State, after: State, side: Side) -> Iterator[Figure]:
    """The risks that a move adds: to the mover's troops as warnings, then to the enemy's."""
    old, new = forecast.perils(index, before), forecast.perils(index, after)
    last_turn = before.turn == index.scenario.turns
    for owner in (side, ENEMY[side]):
        risks: dict[tuple[str, str], list[str]] = {}
        for troop in filter(new.__contains__, index.army[owner]):
            was, now = old.get(troop, forecast.Peril(0, 0)), new[troop]
            if now.captured - was.captured > _WORTH_MENTIONING:
                risks.setdefault(("Captures", percent(now.captured)), []).append(troop)
            elif now.cut_off - was.cut_off > _WORTH_MENTIONING and not last_turn:
                risks.setdefault(("Cuts off", percent(now.cut_off)), []).append(troop)
        for (fate, chance), troops in risks.items():
            if owner == side:
                label = f"{' '.join(troops)} {'captured' if fate == 'Captures' else 'cut off'}"
                yield Figure(label, (chance,), "warning")
            else:
                yield Figure(f"{fate} {' '.join(troops)}", (chance,))


def _movement(index: Index, state: State, troop: str, area: str) -> Iterator[Block]:
    rules, side = index.scenario, index.side_of[troop]
    after = forecast.after_retreats(index, strategic.march(state, troop, area, None))
    if lost := [t for t in index.army[side] if t in after.captured - state.captured]:
        yield Note(f"Leaves no way out for {series(lost)}.", "warning")
    if troop in state.fortified:
        yield Note(f"Leaves the Maginot Line for good: CV {rules.maginot.field_cv}.", "warning")
    leaves = state.turn + rules.dunkirk.turns - 1
    if (troop, area) == (rules.dunkirk.troop, rules.dunkirk.area) and leaves <= rules.turns:
        yield Note(f"Evacuated after turn {leaves}, and counts as lost.")
    if state.turn == rules.turns:
        yield Note("No battles remain.", "quiet")
        return
    if troop in strategic.cut_off(index, after):
        yield Note("No supply line there.", "warning")
    if lines := [key for key, troops in forecast.lifelines(index, after, side).items() if troop in troops]:
        yield Note(f"Cut off if {series(lines, 'or')} falls.", "warning")
    threats = [odds for odds in forecast.threats(index, after, ENEMY[side]) if odds.area == area]
    if threats:
        worst = max(threats, key=lambda odds: odds.wins)
        yield Figure(f"{worst.attack.troop} could attack", (percent(worst.chance),), side=ENEMY[side])
    targets = [odds for odds in forecast.threats(index, after, side) if odds.attack.troop == troop]
    if targets:
        yield Note("Can attack " + ", ".join(f"{o.area} {percent(o.chance)}" for o in targets))
    if not any(controller(after, near) != side for near in index.borders[area]):
        yield Note("Behind the front.", "quiet")

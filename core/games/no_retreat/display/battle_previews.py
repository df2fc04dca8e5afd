"""The previews of the moves that mark, open or change a battle, and the panel of the whole combat plan."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from maproom.core.display.scene import Block, Card, Figure, Gauge, Note
from maproom.core.engine.english import percent
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.display import combat_plan, names
from maproom.core.games.no_retreat.display.combat_plan import Attack, CombatPlan
from maproom.core.games.no_retreat.display.narration import odds_blocks
from maproom.core.games.no_retreat.display.outcomes import Outcome, outcomes_of
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import forecast, units
from maproom.core.games.no_retreat.rules.odds import COLUMNS, SUCCESSES
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Position

PLANNING_STEPS = ("targets", "counterblows", "battles")
"""Those at which no battle is open, and the plan is of them all."""
LAPSES = "lapses"

_OUTCOME_LABELS: dict[Outcome, tuple[str, str]] = {
    "surrender": ("Enemy surrenders", "You surrender"),
    "eliminated": ("Enemy eliminated", "You're eliminated"),
    "step": ("Enemy loses a step", "You lose a step"),
    "DS": ("Enemy retreats 3*", "You retreat 3*"),
    "DR": ("Enemy retreats 2*", "You retreat 2*"),
    "D": ("Enemy retreats 2", "You retreat 2"),
    "exchange": ("Both lose a step", "Both lose a step"),
    "must-counter": ("Enemy must counter", "You must counter"),
    "counterblow": ("Counterblow marker", "Counterblow marker"),
    "nothing": ("No effect", "No effect"),
    "may-counter": ("Enemy may counter", "You may counter"),
    "repulse": ("You lose a step", "Enemy loses a step"),
}
"""As the attacker reads each, and as the defender does."""


class Expected(NamedTuple):
    """The battle that a move has to do with, as it would be fought."""

    position: Position
    place: str
    attack: Attack | None
    """None if it would have no attackers, or no table."""
    plan: CombatPlan | None = None
    """The plan that the move leaves, in an ordinary attack that is not yet committed."""


def expected_after(index: Index, position: Position, move: Move) -> Expected | None:
    """None for a move that has to do with no battle."""
    found = forecast.battle_after(index, position, move)
    if found is None:
        return None
    after, battle = found
    place = battle.hexes[0]
    step = position.agenda[0].name
    if step in PLANNING_STEPS:
        plan = combat_plan.plan_for(index, after, battle.side)
        return Expected(after, place, plan.attack_on(place), plan)
    attack = combat_plan.attack_with(index, after, battle)
    if step == "assemble" and battle.kind == "attack":
        return Expected(after, place, attack, combat_plan.plan_beside(index, after, battle))
    return Expected(after, place, attack)


def column_of(attack: Attack | None) -> str:
    return COLUMNS[attack.odds.column] if attack else LAPSES


def battle_blocks(index: Index, position: Position, expected: Expected) -> Iterator[Block]:
    """For the side that is to move: what the rest of the plan loses, who fights, the odds, and what may come of it."""
    yield from _changes_to_plan(index, position, expected)
    if expected.attack:
        yield from _attack_blocks(index, expected.position, expected.attack, position.agenda[0].side)
    elif position.agenda[0].name in PLANNING_STEPS:
        yield Note("Every unit beside it is needed in another battle, so the marker would lapse.", "warning")
    else:
        yield Note("These units can't attack together. Leave some out.", "warning")


def _changes_to_plan(index: Index, position: Position, expected: Expected) -> Iterator[Block]:
    if expected.plan is None or position.active is None:
        return
    own_hexes = expected.attack.battle.hexes if expected.attack else (expected.place,)
    for before in combat_plan.plan_for(index, position, position.active).attacks:
        place = before.battle.hexes[0]
        after = expected.plan.attack_on(place)
        if place in own_hexes or column_of(after) == column_of(before):
            continue
        change = f"goes from {column_of(before)} to {column_of(after)}" if after else "would lapse"
        is_worse = after is None or after.odds.column < before.odds.column
        is_own = position.active == position.agenda[0].side
        yield Note(f"{names.hexes(index, place)} {change}.", "warning" if is_worse and is_own else "strong")


def _attack_blocks(index: Index, position: Position, attack: Attack, reader: Side) -> Iterator[Block]:
    battle, odds = attack
    is_defending = reader != battle.side
    attackers = names.short_unit_names(index, battle.units)
    defenders = names.short_unit_names(index, units.units_in(position, *battle.hexes))
    if is_defending:
        kind = "counterattack" if battle.kind == "counterattack" else "attack"
        yield Note(f"You defend with {defenders}, against the {kind} of {attackers}.", "warning")
    else:
        yield Note(f"{attackers} against {defenders}.", "quiet")
    yield from odds_blocks(index, odds)
    yield Gauge("Enemy wins" if is_defending else "Success", odds.chance(*SUCCESSES))
    outcomes = outcomes_of(index, position, attack)
    for outcome in get_args(Outcome):
        if outcome in outcomes:
            label = _OUTCOME_LABELS[outcome][is_defending]
            yield Figure(label, (percent(outcomes.count(outcome) / len(outcomes)),))
    if "DR" in outcomes or "DS" in outcomes:
        yield Note("*And gets No Actions.", "quiet")
    markers = [position.targets.get(place) for place in battle.hexes] if battle.kind == "attack" else []
    if "shock" in markers:
        yield Note("Shock costs the attacker a step unless the hex is cleared.", "quiet")
    if "shock-counterblow" in markers:
        yield Note("Shock costs the defender a step if it retreats.", "quiet")


def plan_blocks(index: Index, position: Position, plan: CombatPlan) -> Iterator[Block]:
    """Each battle with its odds and its attackers, and then each marker that would lapse."""
    for battle, odds in plan.attacks:
        values = (f"{COLUMNS[odds.column]} {percent(odds.chance(*SUCCESSES))}",)
        yield Figure(names.brief_hexes(index, *battle.hexes), values, side=battle.side)
        is_forced = any(position.targets[place] in COUNTERBLOWS for place in battle.hexes)
        attackers = names.short_unit_names(index, battle.units)
        yield Note(f"Counterblow: {attackers}" if is_forced else attackers, "quiet")
    for place in plan.lapsing:
        yield Figure(names.brief_hexes(index, place), (LAPSES,), "warning")


def plan_panel(index: Index, position: Position) -> Card | None:
    """The active side's plan, between battles; None at any other time, or if no hex is marked."""
    if not position.agenda or position.active is None or position.battle or not position.targets:
        return None
    blocks = tuple(plan_blocks(index, position, combat_plan.plan_for(index, position, position.active)))
    return Card("Combat plan", blocks) if blocks else None

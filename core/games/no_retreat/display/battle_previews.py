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
from maproom.core.games.no_retreat.rules import battles, forecast, units
from maproom.core.games.no_retreat.rules.odds import COLUMNS, SUCCESSES
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle, Position

_PLANNING_STEPS = ("targets", "counterblows", "battles")
"""Those at which no battle is open, and the plan is of them all."""
_PLAN_TITLE = "Combat plan"
_VERB_AND_NOUN = 2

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
    if step in _PLANNING_STEPS:
        plan = combat_plan.plan_for(index, after, battle.side)
        return Expected(after, place, plan.attack_on(place), plan)
    attack = combat_plan.attack_with(index, after, battle)
    if step == "assemble" and battle.kind == "attack":
        return Expected(after, place, attack, combat_plan.plan_beside(index, after, battle))
    return Expected(after, place, attack)


def _column_of(attack: Attack | None) -> str:
    """Such as "3:1"; or "lapse", for a marked hex that has no attack."""
    return COLUMNS[attack.odds.column] if attack else "lapse"


def badge(index: Index, position: Position, move: Move) -> str:
    """The odds column that a move would lead to, or "" if it leads to no battle."""
    expected = expected_after(index, position, move) if len(move.split()) <= _VERB_AND_NOUN else None
    if expected is None or (expected.attack is None and position.agenda[0].name not in _PLANNING_STEPS):
        return ""
    return _column_of(expected.attack)


def battle_blocks(index: Index, position: Position, expected: Expected) -> Iterator[Block]:
    """For the side that is to move: what the rest of the plan loses, who fights, the odds, and what may come of it."""
    if expected.attack is None and position.agenda[0].name == "battles":
        yield Note("The plan lets it lapse. If you attack it anyway:", "warning")
        battle = battles.full_attack(index, position, position.agenda[0].side, expected.place)
        attack = combat_plan.attack_with(index, position, battle)
        expected = Expected(position, expected.place, attack, combat_plan.plan_beside(index, position, battle))
    if position.agenda[0].name == "counterblows":
        yield Note("As the enemy is likely to attack:", "quiet")
    yield from _changes_to_plan(index, position, expected)
    if expected.attack:
        yield from _attack_blocks(index, expected.position, expected.attack, position.agenda[0].side)
    elif position.agenda[0].name in ("targets", "counterblows"):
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
        if place in own_hexes or _column_of(after) == _column_of(before):
            continue
        change = f"goes from {_column_of(before)} to {_column_of(after)}" if after else "would lapse"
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


def _odds_row(index: Index, attack: Attack) -> Figure:
    values = (f"{_column_of(attack)} {percent(attack.odds.chance(*SUCCESSES)):>4}",)
    return Figure(names.brief_hexes(index, *attack.battle.hexes), values, side=attack.battle.side)


def _attackers_text(index: Index, position: Position, battle: Battle) -> str:
    attackers = names.short_unit_names(index, battle.units)
    is_forced = any(position.targets[place] in COUNTERBLOWS for place in battle.hexes)
    return f"{attackers}, by a Counterblow" if is_forced else attackers


def _lapsing_rows(index: Index, plan: CombatPlan) -> list[Block]:
    return [Figure(names.brief_hexes(index, place), ("lapses",), "warning") for place in plan.lapsing]


def plan_card(index: Index, position: Position, side: Side) -> Card:
    """Each battle with its odds and its attackers, and then each marker that would lapse."""
    plan = combat_plan.plan_for(index, position, side)
    blocks: list[Block] = []
    for attack in plan.attacks:
        blocks += [_odds_row(index, attack), Note(_attackers_text(index, position, attack.battle), "quiet")]
    blocks += _lapsing_rows(index, plan)
    return Card(_PLAN_TITLE, tuple(blocks) or (Note("No attacks."),))


def plan_panels(index: Index, position: Position, viewer: Side | None) -> tuple[Card, ...]:
    """The plan between battles, in two panels, so that its odds fit beside a preview on a small screen."""
    plan = combat_plan.between_battles(index, position)
    if plan is None:
        return ()
    odds = [*(_odds_row(index, attack) for attack in plan.attacks), *_lapsing_rows(index, plan)]
    attackers = [
        Note(f"{names.brief_hexes(index, *battle.hexes)}: {_attackers_text(index, position, battle)}.", "quiet")
        for battle, _ in plan.attacks
    ]
    title = _PLAN_TITLE if viewer == position.active else "Likely attacks"
    panels = Card(title, tuple(odds)), Card("Attackers", tuple(attackers))
    return tuple(panel for panel in panels if panel.blocks)

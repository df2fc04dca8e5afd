"""Each player's force at a table: its points, what the committed troop adds, its supply, and the Stukas."""

from collections.abc import Iterator

from maproom.core.engine.dice import FACES
from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import DIE_OPTIONS, Question, d6_entry, describe_d6_table
from maproom.core.games.blitzkrieg.extensions.miniatures.table import Table
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.miniatures_scenario import Miniatures, Platoon, Shortage, Stukas
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN
from maproom.core.games.blitzkrieg.state import State

# The topics of the questions, and the answers to the first. Tournaments store them.
_ADDITION_TOPIC = "adds"
_PLATOON_DIE_TOPIC = "platoon die"
_SUPPLY_DIE_TOPIC = "supply die"
_ADDS_PLATOON = "platoon"
_ADDS_POINTS = "points"

_FULL_STRENGTH = 100  # percent


def questions(table: Table, side: Side) -> Iterator[Question]:
    """What a side's player must choose or roll to settle their force."""
    platoon = _platoon(table, side)
    if platoon:
        yield Question(table.label(side, _ADDITION_TOPIC), (_ADDS_PLATOON, _ADDS_POINTS))
        # The choice comes before any roll.
        if platoon.by_die and table.answer(side, _ADDITION_TOPIC) == _ADDS_PLATOON:
            yield Question(table.label(side, _PLATOON_DIE_TOPIC), DIE_OPTIONS)
    if table.forces[side].supply:
        yield Question(table.label(side, _SUPPLY_DIE_TOPIC), DIE_OPTIONS)


def paragraphs(table: Table, side: Side) -> Iterator[str]:
    """Describes a side's force, with the possibilities for whatever is still to be chosen or rolled."""
    points = table.terms.points
    if table.fortifications and table.defends_maginot and side == ALLIED:
        points //= table.fortifications.defender_share
    supply_die = table.answer(side, _SUPPLY_DIE_TOPIC)
    if not table.forces[side].supply:
        yield _describe_strength(table, side, points)
    elif supply_die and supply_die in DIE_OPTIONS:
        shortage = _shortage(table, int(supply_die))
        yield _describe_strength(table, side, _points_left(shortage, points))
        yield f"Out of supply: {_describe_shortage(shortage, points)}."
    else:
        effects = [_describe_shortage(_shortage(table, face), points) for face in FACES]
        yield _describe_strength(table, side, points)
        yield f"Out of supply: roll a die. {describe_d6_table(effects)}."
    if side == GERMAN and table.rules.stukas:
        yield _describe_stukas(table, table.rules.stukas)


def equipped_as(index: Index, rules: Miniatures, state: State, troop: str) -> str:
    """The troop whose platoon and points this one has: itself, unless it is a fortification that has moved."""
    if rules.fortifications and index.has_left_fortification(state, troop):
        return rules.fortifications.in_the_field
    return troop


def _platoon(table: Table, side: Side) -> Platoon | None:
    troop = table.forces[side].troop
    if troop is None:
        return None
    equipment = equipped_as(table.index, table.rules, table.state, troop)
    return next((platoon for platoon in table.rules.platoons if equipment in platoon.troops), None)


def _describe_strength(table: Table, side: Side, points: int) -> str:
    troop = table.forces[side].troop
    if troop is None:
        return f"{points} points. No troop is committed."
    name = table.index.troops[troop].name
    extra_points = table.index.troops[equipped_as(table.index, table.rules, table.state, troop)].points
    platoon = _platoon(table, side)
    choice = table.answer(side, _ADDITION_TOPIC)
    if platoon is None or choice == _ADDS_POINTS:
        return f"{points + extra_points} points, with {extra_points} for {name}."
    unit = _describe_platoon(platoon, die=table.answer(side, _PLATOON_DIE_TOPIC) if choice else None)
    if choice == _ADDS_PLATOON:
        return f"{points} points, and from {name}: {unit}."
    return f"{points} points. {name} adds {extra_points} more or, if you choose it before rolling, {unit}."


def _describe_platoon(platoon: Platoon, die: str | None) -> str:
    if not platoon.by_die:
        return platoon.unit
    rolled = d6_entry(platoon.by_die, die) or f"roll a die ({describe_d6_table(platoon.by_die)})"
    return f"{platoon.unit}: {rolled}" if platoon.unit else rolled


def _shortage(table: Table, face: int) -> Shortage:
    return next(shortage for shortage in table.rules.shortages if face in shortage.faces)


def _points_left(shortage: Shortage, points: int) -> int:
    return points * shortage.strength // _FULL_STRENGTH


def _describe_shortage(shortage: Shortage, points: int) -> str:
    effects = []
    if shortage.strength < _FULL_STRENGTH:
        effects.append(f"{_points_left(shortage, points)} points for {points}")
    if shortage.effect:
        effects.append(shortage.effect)
    return f"{shortage.name} ({', '.join(effects)})" if effects else shortage.name


def _describe_stukas(table: Table, stukas: Stukas) -> str:
    words = table.index.words
    if table.area == table.state.schwerpunkt:
        roll_needed = f"{stukas.with_schwerpunkt}+, under the {words.schwerpunkt}"
    else:
        roll_needed = f"{stukas.arrive}+"
    return f"{words.stukas}: {stukas.flight}, arriving on {roll_needed}. No more may be bought."

"""What a political action would do, and the check that it needs."""

from collections.abc import Iterator, Sequence

from maproom.core.display.scene import Block, Card, Note
from maproom.core.engine.english import counted
from maproom.core.games.cataclysm.display import dice_pools, labels, names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice_checks, politics, powers, specials, territory
from maproom.core.games.cataclysm.rules.dice import DicePool
from maproom.core.games.cataclysm.state import Position

VERBS = (*names.CHECKS, "special", "posture", specials.RENOUNCE)
"""The first words of the moves that are previewed here."""
_MARKER_OF_SPECIAL = {"embargo": "trade", specials.RENOUNCE: "naval-treaty"}
"""Any other special action has the same name as its marker."""


def check_pool(index: Index, position: Position, action: str, target: str = "") -> DicePool | None:
    """What the current power would roll for a political action, or None if it needs no check."""
    step = position.agenda[0]
    is_paid_by_a_flag = step.name in ("drawn", "played") and action != specials.RENOUNCE
    if not is_paid_by_a_flag or politics.is_automatic(position, step.side, action):
        return None
    return dice_checks.pool_for(index, position, step.side, action, target, flag=step.subject[0])


def preview(index: Index, position: Position, words: Sequence[str]) -> Card:
    """The chance of a political action, and what follows if it succeeds."""
    power = position.agenda[0].side
    match words:
        case ["diplomacy", country]:
            title = f"Diplomacy: {index.names[country]}"
        case _:
            title = labels.label(index, position, words)
    pool = check_pool(index, position, *words)
    blocks: list[Block] = dice_pools.check_blocks(pool) if pool else [Note("No check is needed.")]
    blocks += _effects(index, position, power, *words)
    blocks += provocation_warning(index, _provoked(index, position, power, *words))
    return Card(title, tuple(blocks))


def provocation_warning(index: Index, provoked: Sequence[str]) -> list[Note]:
    """A note that a move provokes these powers, if there are any."""
    if not provoked:
        return []
    return [Note(f"It provokes {names.short_names(index, provoked)}.", "warning")]


def _effects(index: Index, position: Position, power: str, action: str, target: str = "") -> Iterator[Note]:
    match action:
        case "escalate":
            level = powers.LEVELS[powers.next_commitment(position, power)]
            extras = ", offensives, and the right to declare war" if level.is_mobilized else ""
            yield Note(f"{level.name}: a larger force pool, a rate of {level.rate}{extras}.")
            yield Note(f"A Home Front test each turn, at {level.home_front:+d}.", "quiet")
        case "ally":
            yield Note("Allies share their wars, their ground and their support.")
        case "declare":
            foes = names.short_names(index, territory.friends(position, target))
            yield Note(f"War with {foes}. Each gains a flag, and you take a military action.")
            allies = territory.allies(position, power)
            if allies:
                yield Note(f"It brings in {names.short_names(index, allies)} too.", "warning")
        case "diplomacy":
            yield Note(_diplomacy_effect(index, position, target))
        case "special" | "renounce":
            special = target or action
            yield Note(names.marker_rule(_MARKER_OF_SPECIAL.get(special, special)).text, "quiet")
        case "posture":
            yield Note(names.posture_rule(target).text)
        case "propaganda":
            yield Note("Stability rises a level.")
        case "maneuvers":
            yield Note("One military action.")
        case "pressure":
            yield Note(f"{index.names[target]} gains a flag.")


def _diplomacy_effect(index: Index, position: Position, country: str) -> str:
    if country in position.control:
        return f"It leaves {index.names[position.control[country]]}."
    cubes = "Two cubes" if index.lands[country].capital else "A cube"
    resources = territory.resources(index, position, country)
    if resources:
        return f"{cubes} and {counted(resources, 'resource')}."
    return f"{cubes}."


def _provoked(index: Index, position: Position, power: str, action: str, target: str = "") -> list[str]:
    match action:
        case "escalate":
            return powers.provocation_list(index, position, power)
        case "ally":
            return powers.provocation_list(index, position, power, target)
        case "diplomacy":
            return politics.interested_rivals(index, position, power, target)
        case "special" | "renounce":
            return specials.provoked_by(position, target or action)
    return []

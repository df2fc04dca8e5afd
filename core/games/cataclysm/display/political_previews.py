"""What a political action would do, and the check that it needs."""

from collections.abc import Iterator, Sequence

from maproom.core.display.scene import Block, Card, Note
from maproom.core.engine.agenda import Happened
from maproom.core.engine.english import counted
from maproom.core.engine.game import Event
from maproom.core.games.cataclysm.display import dice_pools, labels, names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice_checks, politics, powers, specials, territory
from maproom.core.games.cataclysm.rules.dice import DicePool
from maproom.core.games.cataclysm.rules.steps import PROCEDURE, Play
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
    blocks += _consequences(index, position, power, *words)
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
            is_gain = target not in position.control and territory.resources(index, position, target)
            if is_gain and powers.is_idle_democracy(index, position, power):
                yield Note("Under Status Quo, you collect only at home.", "quiet")
        case "special" | "renounce":
            yield Note(names.marker_rule(_marker_of(target or action)).text, "quiet")
        case "posture":
            yield Note(names.posture_rule(target).text)
        case "propaganda":
            yield Note("Propaganda: stability rises a level.")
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


def _consequences(index: Index, position: Position, power: str, action: str, target: str = "") -> Iterator[Note]:
    """Whom an action provokes, and what else it sets off. It is tried out on a copy, so that none is missed."""
    events: list[Event] = []
    play = PROCEDURE.play(index, position, events.append)
    if action == specials.RENOUNCE:
        specials.enact(play, action)
    else:
        politics.carry_out(play, power, action, target)
    own_marker = _marker_of(target or action)
    for event in events:
        match event:
            case Happened(what="provoked"):
                yield from provocation_warning(index, event.subject.split())
            case Happened(what="ends") if event.subject != own_marker:
                yield Note(f"It ends {names.marker_rule(event.subject).name}.", "warning")
            case Happened(what="no-flag-left") if action == "pressure":
                yield Note(f"But {names.short_name(index, target)} has no flag left to gain.", "warning")
    if action == "ally":
        joining = [friend for friend in territory.friends(play.position, power) if _is_drawn_in(position, play, friend)]
        if joining:
            yield Note(f"It takes {names.short_names(index, joining)} into a war.", "warning")


def _is_drawn_in(before: Position, play: Play, power: str) -> bool:
    return play.position.cards[power].enemies != before.cards[power].enemies


def _marker_of(special: str) -> str:
    return _MARKER_OF_SPECIAL.get(special, special)

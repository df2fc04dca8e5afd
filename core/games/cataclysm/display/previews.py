"""What a move would do: the card that is shown before it is made, and the chance beside it in a list."""

from collections.abc import Iterator, Sequence

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import counted, percent
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.display import (
    descriptions,
    dice_pools,
    labels,
    names,
    operation_previews,
    political_previews,
    purchases,
    supply_warnings,
)
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import cup, deployment, dice_checks, fighters, powers, production, supply
from maproom.core.games.cataclysm.rules.dice import DicePool
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.state import Position, kind_of

_NOTES_BY_VERB = {
    "reject": "It goes back to stock, unplayed.",
    "interrupt": "Play the reserve now, before the next draw.",
    "hold": "It goes in reserve, to play between two draws. The rest go in the cup.",
    "deploy": "One action moves as many units as you like.",
    "lend": "It gets one of America's resources this turn.",
    "repair": "One build restores a resource.",
    "intercept": "These fleets fight the escorts. If any is left and doesn't retreat, the invasion is off.",
    "stay": "It stays in the target. The others go back.",
    "all": "Every unit that has room stays in the target.",
    "upgrade": "It gains a second step. Tanks and carriers also cost the enemy a die; bombers fly further.",
    "lose": "An upgraded unit is flipped, and any other destroyed.",
    "done": "Nothing more in this step.",
    "roll": "Enter the die that you rolled.",
}
_REMOVAL_NOTE = "It goes back to stock."
_ENDS_OF_WAITS = {
    "last": "the next draw could end the turn",
    "trouble": "a war begins or its ground is attacked, or else next turn",
    "counter": "one of its counters is drawn, or else next turn",
    "turn": "next turn",
}
_BUILD_NOTES = {
    "army": "It takes and holds land.",
    "air": "It supports battles beside it. Air superiority is an extra die.",
    "fleet": "It arrives next turn. It covers invasions, and keeps seas open.",
    "refit": "A fleet for one build less, once. It arrives next turn.",
    "upgrade": "It flips an army to tanks, an air force to bombers or a fleet to carriers.",
    "fortress": "It arrives next turn. It adds a step and +1 to a defence.",
    "logistics": "It lifts the limits of a restricted area.",
    "bomb": names.TRAITS["bomb"].text,
}


def preview(index: Index, position: Position, move: Move) -> Card:
    """What a legal move would do."""
    card = _effect(index, position, move)
    unsupplied = supply_warnings.warning(index, position, move)
    if unsupplied:
        return Card(card.title, (Note(unsupplied, "warning"), *card.blocks))
    return card


def _effect(index: Index, position: Position, move: Move) -> Card:
    forecast = operation_previews.forecast_after(index, position, move)
    if forecast:
        return operation_previews.preview(index, position, forecast)
    words = move.split()
    if words[0] in political_previews.VERBS:
        return political_previews.preview(index, position, words)
    match words:
        case ["build", kind]:
            cost = Figure("Builds", (str(production.COSTS[kind]),))
            return Card(f"Build {names.with_article(kind)}", (cost, Note(_BUILD_NOTES[kind])))
        case ["move", _, kind, end]:
            title = f"{names.KINDS[kind].capitalize()} to {index.names[end]}"
            return Card(title, tuple(_arrival_blocks(index, position, move)))
        case ["place" | "withdraw" as verb, place]:
            return Card(
                f"{verb.capitalize()}: {index.names[place]}", descriptions.area_card(index, position, place).blocks
            )
    return Card(labels.label(index, position, words), tuple(_explanation(index, position, words)))


def badge(index: Index, position: Position, move: Move) -> str:
    """The chance that a legal move succeeds (in defence, that the enemy does); or "" if it needs no dice."""
    forecast = operation_previews.forecast_after(index, position, move)
    if forecast:
        chance = percent(forecast.clear_chance if forecast.operation.takes_ground else forecast.win_chance)
        is_defending = "defender" in position.agenda[0].subject
        return f"enemy {chance}" if is_defending else chance
    words = move.split()
    pool = None
    if words == ["risk"]:
        pool = _risk_pool(index, position)
    elif words[0] in political_previews.VERBS:
        pool = political_previews.check_pool(index, position, *words)
    return percent(pool.pass_chance()) if pool else ""


def _risk_pool(index: Index, position: Position) -> DicePool:
    return dice_checks.pool_for(index, position, position.agenda[0].side, "stability")


def _explanation(index: Index, position: Position, words: Sequence[str]) -> Iterator[Block]:
    """The body of the card for a move whose title is just its label."""
    step = position.agenda[0]
    match words:
        case ["risk"]:
            yield from dice_pools.check_blocks(_risk_pool(index, position))
            yield Note("You gain a flag either way. A failure costs a level of stability.")
        case ["launch"]:
            actions = cup.actions_from_offensive(position, step.side)
            if actions:
                yield Note(f"{counted(actions, 'military action')}.")
            else:
                yield Note("It is banked: a Civilian power needs two for an action.")
        case ["reserve"]:
            yield Note("Keep it, to play between two later draws.")
            displaced = position.cards[step.side].reserve
            if displaced:
                yield Note(f"The {names.KINDS[kind_of(displaced)]} in reserve goes back in the cup.", "warning")
        case ["retreat" | "stand" as verb]:
            yield from _loss_blocks(position, is_retreat=verb == "retreat")
        case ["offensives", number]:
            waste = purchases.waste_warning(index, position, int(number))
            if waste:
                yield Note(waste, "warning")
            if int(number) and not cup.counter_moves(index, position, step.side, "offensive"):
                yield Note("Collective Security bars offensives.", "warning")
            rate = powers.level(position, step.side).rate
            if rate.spent == 1:
                yield Note(f"Each offensive will give {counted(rate.gained, 'military action')}.")
            else:
                yield Note("Two offensives give one action.")
            yield Note("Builds buy units. Nothing can be saved for next turn.", "quiet")
        case ["wait", occasion]:
            yield Note(f"{index.names[step.side]} isn't asked again until {_ENDS_OF_WAITS[occasion]}.")
        case ["done"] if step.name == "interrupt":
            yield Note("Keep the reserve, for a later moment.")
        case _:
            yield Note(_NOTES_BY_VERB.get(words[0], _REMOVAL_NOTE))


def _loss_blocks(position: Position, *, is_retreat: bool) -> Iterator[Block]:
    step = position.agenda[0]
    steps = fighters.total_steps(fighters.current_operation(position), fighters.role_in(step), fighters.domain_in(step))
    losses = step.count - 1 if is_retreat else step.count
    yield Figure("Steps lost", (f"{losses} of {steps}",), "strong")
    if is_retreat:
        yield Note("The rest leave the battle.")
    elif losses < steps:
        yield Note("The rest stay in the battle.")
    else:
        yield Note("Nothing will be left.", "warning")


def _arrival_blocks(index: Index, position: Position, move: Move) -> Iterator[Block]:
    """What a deploying unit will find at the end of its move."""
    power = position.agenda[0].side
    _, start, _, end = move.split()
    yield from descriptions.area_blocks(index, position, end)
    if deployment.Routes(index, position, power).is_delayed(start, end):
        yield Note("It arrives next turn, over the Urals.", "warning")
    if Supply(index, supply_warnings.position_after(index, position, move)).penalty(power, end) == supply.LIMITED:
        yield Note("Limited supply there.", "warning")

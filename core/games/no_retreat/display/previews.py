"""What a move would do, shown before the player commits to it."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import counted, percent
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.no_retreat.display import battle_previews, consequences, names, prompts
from maproom.core.games.no_retreat.display.descriptions import hex_card, unit_card
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import evacuation, setup, units, victory
from maproom.core.games.no_retreat.rules.steps import Roll
from maproom.core.games.no_retreat.state import Position

_VERB_NOTES = {
    "withdraw": "It goes to the Reserve, and can return in or beside a friendly city.",
    "rebuild": "It goes to the Reserve, reduced.",
    "improve": "It regains its step, and 1 strength.",
    "counterblow": "You must attack this hex in your next Combat Phase, if you can. It loses its terrain shifts.",
    "blitz": "For a Blitzkrieg! marker, its panzers advance a hex, or assault at +1 on the Blitzkrieg table.",
    "stop": "Its units may move one hex at most, and can't attack.",
    "clear": "Its units may act again.",
    "declare": "Germany may then enter the country, and its army joins the Allies.",
    "roll": "Press Enter to confirm: a roll can't be undone.",
}
_FINISH_NOTES = {
    "keep-plan": "You keep the plan that you drew.",
    "placement": "Your units start where they stand.",
    "strategy": "You play no card now. You are asked again only if the enemy plays one.",
    "staff": "You draw {markers}, and score nothing.",
    "swap-card": "You keep your cards.",
    "swap-marker": "You keep your markers.",
    "withdraw": "No more units leave the map this turn.",
    "movement": "The units that haven't moved stay where they are.",
    "targets": "You place no more Targets. The enemy may add Counterblows, and then you fight.",
    "counterblows": "You force no more attacks.",
    "battles": "You attack no more, and any Target that is left lapses.",
    "intercept": "The air card takes effect.",
    "may-counterattack": "You don't counterattack.",
    "advance": "The other attackers stay where they are.",
    "blitzkrieg": "You keep your Blitzkrieg! markers.",
    "thrust": "The other panzers stay where they are. The marker is spent.",
    "deploy": "The other units stay in the Reserve.",
}
_CARD_VERBS = ("play", "discard", "swap")
_MARKER_VERBS = ("use", "pay", "take", "return")


def preview(index: Index, position: Position, move: Move) -> Card:
    """A card that says what a legal move would do."""
    verb, *nouns = move.split()
    if len(nouns) == 2:
        unit, place = nouns
        title = f"{names.short_unit_name(index, unit)} to {names.hexes(index, place)}"
        return Card(title, tuple(_arrival_blocks(index, position, move)))

    title = _title(index, position, move)
    expected = battle_previews.expected_after(index, position, move)
    if expected:
        blocks = battle_previews.battle_blocks(index, position, expected)
        return Card(title, (*_cost_blocks(index, position, move), *blocks))
    if move == FINISH:
        return Card(title, (*_air_card_blocks(index, position), *_finish_blocks(index, position)))
    effect = _effect_blocks(index, position, verb, nouns[0])
    return Card(title, (*_air_card_blocks(index, position), *_cost_blocks(index, position, move), *effect))


def _air_card_blocks(index: Index, position: Position) -> Iterator[Block]:
    """The card that could be intercepted now, if there is one. Its effect is the step that waits next."""
    if position.agenda[0].name == "intercept":
        effect = position.agenda[1]
        half = index.halves[effect.side][effect.subject[0]]
        yield Note(f"The enemy plays {half.name}. {names.card_text(index, effect.side, half)}", "warning")


def _title(index: Index, position: Position, move: Move) -> str:
    verb, *nouns = move.split()
    step = position.agenda[0].name
    if move == FINISH:
        return "Add nothing" if step == "commit" else "Finish"
    label = prompts.label(index, position, [verb, *nouns])
    if verb in (*_CARD_VERBS, *_MARKER_VERBS, "keep", "reveal", "declare", "roll"):
        return f"{prompts.verb_label(position, verb)} {label}"
    return label


def _finish_blocks(index: Index, position: Position) -> Iterator[Block]:
    step = position.agenda[0]
    note = _FINISH_NOTES.get(step.name, "You do nothing more in this step.")
    yield Note(note.format(markers=counted(step.count, "marker")))
    if step.name == "keep-plan":
        yield from _plan_blocks(index, position, "keep", position.plans[step.side][0])


def _cost_blocks(index: Index, position: Position, move: Move) -> Iterator[Block]:
    """The cards or markers that a move would then ask for, as the rules charge them."""
    if move == FINISH or position.agenda[0].name in ("pay", "discard") or move.startswith("roll"):
        return
    after = consequences.after_move(index, position, move)
    for step in after.agenda[: len(after.agenda) - len(position.agenda) + 1]:
        if step.name == "pay" and step.count > 0:
            yield Figure("Costs", (counted(step.count, "marker"),), "quiet")
        if step.name == "discard" and step.count > 0:
            yield Figure("Costs", (counted(step.count, "card"),), "quiet")


def _arrival_blocks(index: Index, position: Position, move: Move) -> Iterator[Block]:
    found = consequences.of_arrival(index, position, move)
    unit = found.unit
    side = index.side_of[unit]
    if unit in found.frozen:
        turn = "this turn" if side == position.active else "in its next turn"
        yield Note(f"No Actions: it can't attack {turn}.", "warning")
    for sentence in consequences.costs(index, position, found):
        yield Note(sentence, "warning")
    if found.is_still_cut_off:
        yield Note("It would still have no supply.", "warning")
    if found.crowd:
        yield Note("Overstacked: another unit must leave before you finish.", "warning")
    enemies_cut_off = [other for other in found.cut_off if index.side_of[other] != side]
    if enemies_cut_off:
        yield Note(f"Cuts off {names.short_unit_names(index, enemies_cut_off)}.", "strong")
    relieved = consequences.friends_among(index, unit, found.relieved)
    if relieved:
        yield Note(f"Restores supply to {names.short_unit_names(index, relieved)}.", "strong")
    if found.points:
        yield Figure("Takes the city", (f"{found.points:+d} VP",), "strong")
    yield from hex_card(index, position, found.place).blocks
    enemy_hexes = units.enemy_hexes_beside(index, position, side, found.place)
    if enemy_hexes:
        yield Note(f"Beside {names.unit_names(index, units.units_in(position, *enemy_hexes))}.", "quiet")


def _effect_blocks(index: Index, position: Position, verb: str, noun: str) -> Iterator[Block]:
    """What a move of two words does, and then the unit or hex that it names."""
    if verb in _CARD_VERBS:
        yield from _card_blocks(index, position, verb, noun)
        return
    if verb in ("keep", "reveal"):
        yield from _plan_blocks(index, position, verb, noun)
        return
    yield Note(_effect_text(index, position, verb, noun))
    if noun in index.units:
        yield from unit_card(index, position, noun).blocks
    elif noun in index.board.bit:
        yield from hex_card(index, position, noun).blocks


def _effect_text(index: Index, position: Position, verb: str, noun: str) -> str:
    if verb in _MARKER_VERBS:
        return next(marker.text for marker in index.scenario.markers if marker.id == noun)
    if verb == "lose":
        return _loss_text(index, position, noun)
    if verb == "evacuate":
        return _evacuation_text(index, position, noun)
    if verb == "surrender":
        until = "" if index.special.markers_stay else ", but not in the final score"
        return f"The city is worth 1 less to Germany{until}."
    return _VERB_NOTES[verb]


def _card_blocks(index: Index, position: Position, verb: str, card: str) -> Iterator[Block]:
    side = position.agenda[0].side
    half = index.halves[side][card]
    yield Note(names.card_text(index, side, half))
    if verb == "swap":
        yield Note("You discard it, and draw another.")
    if verb != "play":
        yield Figure("Cost to play", (names.card_cost(half),), "quiet")
    yield Figure("Source", (half.source,), "quiet")


def _plan_blocks(index: Index, position: Position, verb: str, plan: str) -> Iterator[Block]:
    if verb == "reveal":
        yield Note("You give up this plan for another.")
    else:
        yield Note(names.plan_text(index, plan))
    perks = {setup.perk_for_revealing(position)} if verb == "reveal" else setup.announced_perks(index, plan)
    for perk in perks:
        yield Note(f"Gives {names.PERK_TEXTS[perk]}.")


def _loss_text(index: Index, position: Position, unit: str) -> str:
    after = consequences.after_move(index, position, f"lose {unit}")
    if unit in after.at:
        return "It is reduced, and its next loss eliminates it."
    fate = "It surrenders." if after.boxes[unit] == "surrendered" else "It is eliminated, but can be rebuilt."
    points = victory.total(index, after) - victory.total(index, position)
    return f"{fate} {points:+d} VP." if points else fate


def _evacuation_text(index: Index, position: Position, unit: str) -> str:
    gain = f"It leaves the game, for {index.scenario.victory.evacuated:+d} VP."
    if position.agenda[0].name == "rescue" or evacuation.is_free(index, position, unit):
        return f"{gain} No roll is needed."
    needed = index.limits.evacuation
    chance = (Roll.faces - needed + 1) / Roll.faces
    return f"{gain} It needs a roll of {needed} or more: {percent(chance)}. If it fails, its hex gets No Actions."

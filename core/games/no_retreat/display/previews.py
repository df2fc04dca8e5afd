"""What a move would do, shown before the player commits to it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.display.scene import Block, Card, Figure, Gauge, Note
from maproom.core.engine.english import percent
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.games.no_retreat.display import names, prompts
from maproom.core.games.no_retreat.display.descriptions import hex_card, unit_card
from maproom.core.games.no_retreat.display.narration import odds_blocks
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import evacuation, forecast, setup, supply, units
from maproom.core.games.no_retreat.rules.mobility import Mobility
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS, SUCCESSES, Odds
from maproom.core.games.no_retreat.state import Position

_RESULT_LABELS = {
    "A1": "A1 lose a step",
    "CA": "CA may counter",
    "-": "No effect",
    "CB": "CB Counterblow",
    "CR": "CR must counter",
    "EX": "EX a step each",
    "D": "D retreat 2",
    "DR": "DR retreat 2",
    "D1": "D1 kill a step",
    "DS": "DS retreat 3",
    "DE": "DE eliminate",
}
_VERB_NOTES = {
    "withdraw": "It goes to the Reserve, and can return in or beside a friendly city.",
    "rebuild": "It goes to the Reserve, reduced. It costs a discard.",
    "improve": "It regains its step.",
    "lose": "A full two-step unit is reduced. Any other is eliminated.",
    "counterblow": "The enemy must attack this hex, which loses its terrain shifts.",
    "blitz": "Its panzers advance a hex, or assault at +1 on the Blitzkrieg table.",
    "surrender": "The city is worth 1 less to Germany.",
    "stop": "Its units may move one hex at most, and can't attack.",
    "clear": "Its units may act again.",
    "declare": "Germany may then enter the country, and its army joins the Allies.",
    "roll": "Press Enter to confirm: a roll can't be undone.",
}
_STEPS_ORDERED_BY_ODDS = ("targets", "battles", "assemble")
_ATTACKING_VERBS = ("target", "attack", "assault")


def badge(index: Index, position: Position, move: Move) -> str:
    """The odds column that a move of two words would lead to, or "" if there is none."""
    if len(move.split()) != 2:
        return ""
    odds = forecast.odds_after(index, position, move)
    return COLUMNS[odds.column] if odds else ""


def best_odds_first(index: Index, position: Position, moves: Sequence[Move]) -> Sequence[Move]:
    """The moves, with attacks first and by their chance of success, so that Enter alone fights a sensible battle."""
    if not position.agenda or position.agenda[0].name not in _STEPS_ORDERED_BY_ODDS:
        return moves

    def rank(move: Move) -> tuple[bool, float]:
        odds = None if move == FINISH else forecast.odds_after(index, position, move)
        chance = odds.chance(*SUCCESSES) if odds else 0
        return move.startswith(_ATTACKING_VERBS), chance

    return sorted(moves, key=rank, reverse=True)


def preview(index: Index, position: Position, move: Move) -> Card:
    """A card that says what a legal move would do."""
    verb, *nouns = move.split()
    title = " ".join([verb.capitalize(), *(_noun_in_words(index, noun) for noun in nouns)])
    odds = forecast.odds_after(index, position, move)
    if odds:
        if verb in ("assault", "use", "play"):
            title = prompts.label(index, position, [verb, *nouns])
        elif not nouns:
            title = "Roll as it stands"
        return Card(title, tuple(_battle_blocks(index, odds, is_enemys=_is_enemys_attack(index, position, move))))
    if not nouns:
        return Card(title, (Note("Nothing more in this step."),))
    if len(nouns) == 2:
        unit, place = nouns
        title = f"{names.short_unit_name(index, unit)} to {names.hexes(index, place)}"
        return Card(title, tuple(_arrival_blocks(index, position, unit, place)))

    noun = nouns[0]
    if verb in ("play", "discard", "swap"):
        return _card_preview(index, position.agenda[0].side, title, noun)
    if verb in ("keep", "reveal"):
        return Card(title, tuple(_plan_blocks(index, position, verb, noun)))
    if verb == "evacuate":
        return Card(title, (_evacuation_note(index, position, noun),))
    return _general_preview(index, position, title, verb, noun)


def _noun_in_words(index: Index, noun: str) -> str:
    if noun in index.units:
        return names.unit_name(index, noun)
    if noun in index.board.bit:
        return names.hexes(index, noun)
    return noun


def _is_enemys_attack(index: Index, position: Position, move: Move) -> bool:
    """Whether the mover defends in the battle that a move has to do with."""
    expected = forecast.battle_after(index, position, move)
    return expected is not None and expected.battle.side != position.agenda[0].side


def _battle_blocks(index: Index, odds: Odds, *, is_enemys: bool) -> Iterator[Block]:
    if is_enemys:
        yield Note("The enemy's attack:", "warning")
    yield from odds_blocks(index, odds)
    yield Gauge("Enemy wins" if is_enemys else "Success", odds.chance(*SUCCESSES))
    for result in reversed(RESULTS):
        if result in odds.results:
            yield Figure(_RESULT_LABELS[result], (percent(odds.chance(result)),))


def _arrival_blocks(index: Index, position: Position, unit: str, place: str) -> Iterator[Block]:
    side = index.side_of[unit]
    yield from hex_card(index, position, place).blocks
    if position.agenda[0].name == "movement" and Mobility(index, position, side).earns_no_actions(unit, place):
        yield Note("No Actions: it can't attack this turn.", "warning")
    after = replace(position, at=position.at | {unit: place})
    if not index.board.bit[place] & supply.supplied_hexes(index, after, index.nation_of[unit]).any:
        yield Note("No supply there, as things stand.", "warning")
    enemy_hexes = units.enemy_hexes_beside(index, position, side, place)
    if enemy_hexes:
        yield Note(f"Beside {names.unit_names(index, units.units_in(position, *enemy_hexes))}.", "quiet")


def _card_preview(index: Index, side: Side, title: str, card: str) -> Card:
    half = index.halves[side][card]
    text = Note(names.card_text(index, side, half))
    cost = Figure(names.card_cost(half), (half.source,), "quiet")
    return Card(f"{title} {half.name}", (text, cost))


def _plan_blocks(index: Index, position: Position, verb: str, plan: str) -> Iterator[Block]:
    yield Note(names.plan_text(index, plan))
    perks = {setup.perk_for_revealing(position)} if verb == "reveal" else setup.announced_perks(index, plan)
    for perk in perks:
        yield Note(f"Gives {names.PERK_TEXTS[perk]}.")


def _evacuation_note(index: Index, position: Position, unit: str) -> Note:
    if position.agenda[0].name == "rescue" or evacuation.is_free(index, position, unit):
        terms = "No roll is needed."
    else:
        terms = f"It costs a discard, and needs {index.limits.evacuation}+."
    return Note(f"{index.scenario.victory.evacuated:+d} VP. {terms}")


def _general_preview(index: Index, position: Position, title: str, verb: str, noun: str) -> Card:
    """What the move's marker or verb does, and then the unit or hex that it names."""
    marker_texts = {str(marker.id): marker.text for marker in index.scenario.markers}
    if noun in marker_texts:
        title = f"{verb.capitalize()} {prompts.label(index, position, [verb, noun])}"
    blocks: list[Block] = [Note(marker_texts.get(noun) or _VERB_NOTES.get(verb) or marker_texts.get(verb, ""))]
    if noun in index.units:
        blocks += unit_card(index, position, noun).blocks
    elif noun in index.board.bit:
        blocks += hex_card(index, position, noun).blocks
    return Card(title, tuple(blocks))

"""The line that says what to do now, the help behind it, and how each choice reads."""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.display.scene import Card, Note
from maproom.core.engine.english import counted, series
from maproom.core.games.no_retreat.display import names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import targets, victory
from maproom.core.games.no_retreat.state import Position


class _StepText(NamedTuple):
    """What a player is told at one kind of step."""

    prompt: str
    help: str


_STEP_TEXTS = {
    "keep-plan": _StepText(
        "keep a secret plan, or finish to keep the one that you drew.",
        "A plan names a city to hold on each of three turns. Each success moves the final total your way.",
    ),
    "put-back": _StepText(
        "put back the cards that you want least: {count} to go.", "You keep only some of your opening cards."
    ),
    "choose-marker": _StepText(
        "choose a starting marker: {count} to go.",
        "Initiative Markers pay for cards, or are spent for their own effect.",
    ),
    "alternate-events": _StepText(
        "play an Alternate Event, or finish.", "Played now, it changes how the campaign starts. You may also keep it."
    ),
    "unstack": _StepText(
        "a hex is overstacked: choose a unit to retreat.",
        "A unit that didn't move must make room. It retreats a hex with No Actions, or is eliminated if it can't.",
    ),
    "placement": _StepText(
        "move any unit a little, or finish setting up.",
        "The usual placement is ready, so you can be done at once.",
    ),
    "declare": _StepText(
        "declare war on a neutral, or finish.",
        "Germany must declare war before it enters or attacks a neutral country.",
    ),
    "shed": _StepText("you hold too many cards. Discard {count}.", "Your leader limits the cards that you may hold."),
    "return-marker": _StepText(
        "you hold too many markers. Give back {count}.",
        "Your leader limits the Initiative Markers that you may hold.",
    ),
    "strategy": _StepText(
        "play a card, or finish to pass.",
        "The sides take turns to play cards until both pass. A card costs Initiative Markers. Cards are also what "
        "you pay with to rebuild, evacuate and counterblow, so keep some.",
    ),
    "pay": _StepText(
        "pay with a marker: {count} to go.",
        "Any Initiative Marker pays for a card. Spend the one that you need least.",
    ),
    "discard": _StepText("pay with a card: {count} to go.", "Any card will do. Discard the one that you need least."),
    "stop": _StepText(
        "choose enemy hexes to get No Actions: {count} to go.",
        "Units under No Actions may move only one hex, and can't attack, until their turn is over.",
    ),
    "halt": _StepText(
        "use Halt! to stop one more hex, or finish.", "A Halt! Hitler marker works only with Haltbefehl."
    ),
    "clear": _StepText("choose a hex to clear of No Actions.", "Its units can then move and attack as usual."),
    "restore": _StepText(
        "choose a unit to regain a step.", "A reduced unit has 1 strength less, and is eliminated by its next loss."
    ),
    "staff": _StepText("score your Combat VP! marker, or finish to draw markers.", "The card does one or the other."),
    "surrender": _StepText(
        "lower a city's value with a Surrender! marker, or finish.", "The city is worth 1 VP less to Germany."
    ),
    "swap-card": _StepText("swap a card for a new draw, or finish.", "Your leader allows one swap."),
    "swap-marker": _StepText("swap a marker for a new draw, or finish.", "Your leader allows one swap."),
    "organize": _StepText(
        "pay cards to restore or rebuild a unit, or finish.",
        "Each costs a discard, and a panzer costs two to improve. A rebuilt unit goes to the Reserve, reduced.",
    ),
    "withdraw": _StepText(
        "pay a card to take a unit off the map, or finish.",
        "Each costs a discard. A unit in the Reserve returns near any friendly city. Each unit that the Allies "
        "evacuate takes a point off the total.",
    ),
    "embark": _StepText("roll to evacuate.", "A unit that fails gets No Actions."),
    "rescue": _StepText("choose a unit to evacuate: {count} to go.", "It leaves without a roll."),
    "movement": _StepText(
        "choose a unit to move, or finish.",
        "A unit must stop beside an enemy, in its zone of control. Infantry that comes there from "
        "more than a hex away can't attack this turn. Bring several units beside one enemy hex, and others behind "
        "it.",
    ),
    "aufrollen": _StepText(
        "choose a panzer to slip through.",
        "It steps from one enemy zone of control into an empty hex of another.",
    ),
    "after-movement": _StepText(
        "the Allies have moved. Answer with a card, or finish.", "Operational Feint is played at this moment."
    ),
    "feint": _StepText(
        "move a unit up to two hexes: {count} to go, or finish.", "It must start outside enemy zones of control."
    ),
    "targets": _StepText(
        "choose hexes to attack ({targets_left} left), or finish.",
        "Only marked hexes can be attacked. A unit attacks only once, so the combat plan shares your units among "
        "the Targets, and each hex shows the odds that it would get. 3:1 or better is a good attack.",
    ),
    "counterblows": _StepText(
        "force the enemy to attack a hex of yours too, or finish.",
        "For a discard, the enemy must attack this hex too, without its terrain shifts. That draws its units away "
        "from its Targets.",
    ),
    "battles": _StepText(
        "choose a battle to fight, or finish.",
        "Fight them in any order. Every Counterblow that can be attacked must be. To pick the attackers and the "
        "table yourself, change the standing order for them.",
    ),
    "assemble": _StepText(
        "choose the combat table, or first leave a unit out.",
        "Mobile gives more retreats, Prepared more losses. Mobile allows only one unit that isn't mobile. A unit "
        "that you leave out can join another battle.",
    ),
    "commit": _StepText(
        "{battle}. Add a card or a marker, or finish.",
        "The Allies commit first, then the Germans. Each shift moves the odds a column.",
    ),
    "intercept": _StepText("cancel the air card, or finish.", "RAF Fighters cancels a German air card."),
    "resolve": _StepText("roll for the battle.", "The die is read in the column shown."),
    "weather": _StepText("roll for the weather.", "A 1 brings bad weather, which grounds air cards."),
    "shaken": _StepText(
        "roll for No Actions ({count} to go).", "That many hexes of the side that failed get No Actions."
    ),
    "lose": _StepText(
        "choose the unit that loses a step.", "A full two-step unit is reduced; any other is eliminated."
    ),
    "flip": _StepText(
        "a Counterblow: choose the hex that you must attack next.",
        "A Counterblow marker stays on it, and lapses if nobody can attack it.",
    ),
    "counterattack": _StepText("you must counterattack: choose the hex.", "A counterattack has no terrain shifts."),
    "may-counterattack": _StepText(
        "counterattack a hex, or finish.",
        "A counterattack has no terrain shifts, and can win an advance.",
    ),
    "retreat": _StepText(
        "choose where {unit} retreats.",
        "It goes steadily away, towards supply, and through no enemy zone that a friend doesn't hold.",
    ),
    "advance": _StepText(
        "advance an attacker into the ground won, or finish.",
        "Attackers may enter the hex that they have won; mobile ones may go one further.",
    ),
    "blitzkrieg": _StepText(
        "spend Blitzkrieg! on a hex of panzers, or finish.",
        "They advance one hex, even between enemy zones, or assault at +1 on a bloody table.",
    ),
    "thrust": _StepText(
        "assault a hex, or advance each panzer, or finish.", "The Blitzkrieg table costs you steps below 4:1."
    ),
    "deploy": _StepText(
        "place a unit from the Reserve, or finish.",
        "It goes in or beside a friendly city, in supply and outside enemy zones of control.",
    ),
}
_VERB_LABELS = {
    "drop": "Leave out",
    "include": "Also attack",
    "lose": "Loss to",
    "stop": "No Actions on",
    "clear": "Free",
    "shock": "Shock Target",
    "blitz": "Blitzkrieg! from",
    "surrender": "Surrender! on",
    "declare": "Declare war on",
    "pay": "Pay with",
    "return": "Give back",
}
_USUALLY_PASSED = (
    "strategy",
    "commit",
    "withdraw",
    "counterblows",
    "swap-card",
    "swap-marker",
    "after-movement",
    "declare",
)
"""The steps at which any move spends something, so that a player mostly finishes at once."""


def prompt(index: Index, position: Position, chosen: Sequence[str]) -> str:
    """What to do next, given the words of a move that have been chosen so far."""
    if not position.agenda:
        return "the game is over."
    if len(chosen) > 1 and chosen[1] in index.units:
        return f"choose where {names.unit_name(index, chosen[1])} goes."
    step = position.agenda[0]
    if step.name not in _STEP_TEXTS:
        return "a draw is being made."
    return _STEP_TEXTS[step.name].prompt.format(
        count=step.count,
        battle=_part_in_battle(index, position),
        unit=names.unit_name(index, step.subject[0]) if step.name == "retreat" else "",
        targets_left=counted(max(0, targets.markers_left(index, position, step.side)), "Target"),
    )


def _part_in_battle(index: Index, position: Position) -> str:
    """Such as "you defend Reims 0915"; or "" if no battle is open."""
    if position.battle is None:
        return ""
    verb = "attack" if position.battle.side == position.agenda[0].side else "defend"
    return f"you {verb} {names.hexes(index, position.battle.hexes[0])}"


def guide(index: Index, position: Position) -> Card:
    """The help for the step that is waiting, then how to read a counter and how to win."""
    notes = []
    if position.agenda and position.agenda[0].name in _STEP_TEXTS:
        notes.append(Note(_STEP_TEXTS[position.agenda[0].name].help))
    ratings = (
        "A unit marked 4-6 has 4 strength points (SP) and 6 movement points. The smallest hexes show only their SP."
    )
    last_turn = index.scenario.calendar.last
    goal = (
        f"The goal: Germany wins with {victory.total_to_win(index)} VP or more after turn {last_turn}. "
        "Cities and Allied units that surrender raise the total. A unit surrenders if it must retreat and can't."
    )
    return Card(position.phase, (*notes, Note(ratings, "quiet"), Note(goal, "quiet")))


def label(index: Index, position: Position, words: Sequence[str]) -> str:
    """How the last of a move's first words reads in a list of choices."""
    verb = words[0]
    if len(words) == 1:
        return verb_label(position, verb)
    noun = words[-1]
    if verb in ("play", "discard", "swap"):
        return index.halves[position.agenda[0].side][noun].name
    if verb in ("keep", "reveal"):
        return f"{noun} {index.plans[noun].name}"
    if noun in index.units:
        unit = f"{names.short_unit_name(index, noun)} {names.rating(index, position, noun)}"
        return unit if verb == "place" else f"{verb_label(position, verb)} {unit}"
    if noun in index.board.bit and words[1] in index.units:
        return names.hexes(index, noun)
    if noun in index.board.bit:
        return f"{verb_label(position, verb)} {names.hexes(index, noun)}"
    if verb == "declare":
        return series(land.name for land in index.scenario.map.lands if land.id in index.nations[noun].lands)
    if verb == "assault":
        return f"{index.tables[noun].name} table"
    held = position.markers[position.agenda[0].side].count(noun)
    if verb in ("pay", "return") and held > 1:
        return f"{names.marker_name(index, noun)} ({held} held)"
    return names.marker_name(index, noun)


def verb_label(position: Position, verb: str) -> str:
    """A verb in words that say what it does at this step."""
    if position.agenda[0].name == "put-back":
        return "Put back"
    if verb == "shock" and position.agenda[0].name == "counterblows":
        return "Shock Counterblow"
    if verb == "attack" and position.agenda[0].name.endswith("counterattack"):
        return "Counterattack"
    return _VERB_LABELS.get(verb, verb.capitalize())


def is_usually_passed(position: Position) -> bool:
    return position.agenda[0].name in _USUALLY_PASSED

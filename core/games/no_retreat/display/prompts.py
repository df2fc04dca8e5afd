"""The line that says what to do now, the help behind it, and how each choice reads."""

from collections.abc import Sequence

from maproom.core.display.scene import Card, Note
from maproom.core.games.no_retreat.display import names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import declaring, victory
from maproom.core.games.no_retreat.state import Position

# For each step: its prompt, then its help.
_STEPS = {
    "keep-plan": (
        "keep a secret plan, or finish to keep the one that you drew.",
        "A plan names a city to hold on each of three turns. Each success moves the final total your way.",
    ),
    "put-back": ("put back a card: {n} to go.", "You keep only some of your opening cards."),
    "choose-marker": (
        "choose a starting marker: {n} to go.",
        "Initiative Markers (IMs) pay for cards, or are spent for their own effect.",
    ),
    "placement": (
        "move any unit a little, or finish setting up.",
        "The usual placement is ready, so you can be done at once.",
    ),
    "declare": (
        "declare war on a neutral, or finish.",
        "Germany must declare war before it enters or attacks a neutral country.",
    ),
    "shed": ("discard to your leader's limit: {n} to go.", "Your leader limits the cards that you may hold."),
    "return-marker": (
        "return markers to your leader's limit: {n} to go.",
        "Your leader limits the Initiative Markers that you may hold.",
    ),
    "strategy": (
        "play a card, or finish to pass.",
        "The sides take turns to play cards until both pass. A card costs Initiative Markers. Cards are also what "
        "you pay with to rebuild, evacuate and counterblow, so keep some.",
    ),
    "pay": (
        "pay with a marker: {n} to go.",
        "Any Initiative Marker pays for a card. Spend the one that you need least.",
    ),
    "discard": ("pay with a card: {n} to go.", "Any card will do. Discard the one that you need least."),
    "stop": (
        "put No Actions on an enemy hex: {n} to go.",
        "Units under No Actions may move only one hex, and can't attack, until their turn is over.",
    ),
    "halt": ("use Halt! to stop one more hex, or finish.", "A Halt! Hitler marker works only with Haltbefehl."),
    "clear": ("choose a hex to clear of No Actions.", "Its units can then move and attack as usual."),
    "restore": ("choose a unit to regain a step.", "A reduced unit has 1 SP less, and is eliminated by its next loss."),
    "staff": ("score a Combat VP!, or finish to draw markers.", "The card does one or the other."),
    "surrender": ("put Surrender! on a city, or finish.", "The city is worth 1 VP less to Germany."),
    "swap-card": ("swap a card for a new draw, or finish.", "Your leader allows one swap."),
    "swap-marker": ("swap a marker for a new draw, or finish.", "Your leader allows one swap."),
    "organize": (
        "improve or rebuild a unit, or finish.",
        "Each costs a discard, and a panzer costs two to improve. A rebuilt unit goes to the Reserve, reduced.",
    ),
    "withdraw": (
        "withdraw or evacuate a unit, or finish.",
        "Each costs a discard. A unit in the Reserve returns near any friendly city. Each unit that the Allies "
        "evacuate takes a point off the total.",
    ),
    "embark": ("roll to evacuate.", "A unit that fails gets No Actions."),
    "rescue": ("choose a unit to evacuate: {n} to go.", "It leaves without a roll."),
    "movement": (
        "choose a unit to move, or finish.",
        "A unit must stop beside an enemy, in its zone of control. Infantry that comes there from "
        "more than a hex away can't attack this turn. Bring several units beside one enemy hex, and others behind "
        "it.",
    ),
    "aufrollen": (
        "choose a panzer to slip through.",
        "It steps from one enemy zone of control into an empty hex of another.",
    ),
    "after-movement": ("play a card, or finish.", "Operational Feint is played after the Allies have moved."),
    "feint": ("move a unit up to two hexes: {n} to go, or finish.", "It must start outside enemy zones of control."),
    "targets": (
        "put a Target on a hex ({markers} left), or finish.",
        "Only marked hexes can be attacked. Each shows its odds with every unit beside it: 3:1 or better is a good "
        "attack. A unit attacks only once, so Targets that share attackers share their strength.",
    ),
    "counterblows": (
        "force an attack with a Counterblow, or finish.",
        "For a discard, the enemy must attack this hex too, without its terrain shifts. That draws his units away "
        "from his Targets.",
    ),
    "battles": (
        "choose a battle to fight, or finish.",
        "Fight them in any order. Every Counterblow that can be attacked must be.",
    ),
    "assemble": (
        "choose the table; or leave a unit out.",
        "Mobile gives more retreats, Prepared more losses. Mobile allows only one unit that isn't mobile. A unit "
        "that you leave out can join another battle.",
    ),
    "commit": (
        "add a card or a marker, or finish to roll.",
        "The Allies commit first, then the Germans. Each shift moves the odds a column.",
    ),
    "intercept": ("cancel the air card, or finish.", "RAF Fighters cancels a German air card."),
    "resolve": ("roll for the battle.", "The die is read in the column shown."),
    "weather": ("roll for the weather.", "A 1 brings bad weather, which grounds air cards."),
    "shaken": ("roll for No Actions ({n} to go).", "That many hexes of the side that failed get No Actions."),
    "lose": ("choose the unit that loses a step.", "A full two-step unit is reduced; any other is eliminated."),
    "flip": (
        "choose the hex that you must attack next turn.",
        "A Counterblow marker stays on it, and lapses if nobody can attack it.",
    ),
    "counterattack": ("you must counterattack: choose the hex.", "A counterattack has no terrain shifts."),
    "may-counterattack": (
        "counterattack a hex, or finish.",
        "A counterattack has no terrain shifts, and can win an advance.",
    ),
    "retreat": (
        "choose where {unit} retreats.",
        "It goes steadily away, towards supply, and through no enemy zone that a friend doesn't hold.",
    ),
    "advance": (
        "advance a unit, or finish.",
        "Attackers may enter the hex that they have won; mobile ones may go one further.",
    ),
    "blitzkrieg": (
        "spend Blitzkrieg! on a hex of panzers, or finish.",
        "They advance one hex, even between enemy zones, or assault at +1 on a bloody table.",
    ),
    "thrust": ("assault a hex, or advance each panzer, or finish.", "The Blitzkrieg table costs you steps below 4:1."),
    "deploy": (
        "place a unit from the Reserve, or finish.",
        "It goes in or beside a friendly city, in supply and outside enemy zones of control.",
    ),
}


def prompt(index: Index, position: Position, chosen: Sequence[str]) -> str:
    if not position.agenda:
        return "the game is over."
    step = position.agenda[0]
    if len(chosen) > 1 and chosen[1] in index.units:
        return f"choose where {chosen[1]} goes."
    text = _STEPS.get(step.name, ("a draw is being made.",))[0]
    markers = max(0, declaring.markers_left(index, position, step.side))
    return text.format(n=step.count, unit="".join(step.subject[:1]), markers=markers)


def guide(index: Index, position: Position) -> Card:
    step = _STEPS.get(position.agenda[0].name) if position.agenda else None
    goal = (
        f"The goal: Germany wins with {victory.needed(index)} VP or more after turn {index.scenario.calendar.last}. "
        "Cities "
        "and Allied units that surrender raise the total. A unit surrenders if it must retreat and can't."
    )
    ratings = (
        "A unit marked 4-6 has 4 strength points (SP) and 6 movement points. On the map, its kind replaces the dash."
    )
    return Card(position.phase, (*([Note(step[1])] if step else []), Note(ratings, "quiet"), Note(goal, "quiet")))


def label(index: Index, position: Position, words: Sequence[str]) -> str:
    verb, word, side = words[0], words[-1], position.agenda[0].side
    if len(words) == 1:
        return verb.capitalize()
    if verb in ("play", "discard", "swap"):
        return f"{word} {index.halves[side][word].name}"
    if verb in ("keep", "reveal"):
        return f"{word} {index.plans[word].name}"
    if word in index.units:
        return f"{word} {names.rating(index, position, word)}" + f": {verb}" * (verb != "place")
    scenario = index.scenario
    known = {str(each.id): each.name for each in scenario.markers}
    if verb == "assault":
        known = {str(table.id): f"{table.name} table" for table in scenario.tables}
    return index.nations[word].name if verb == "declare" else known.get(word, word.capitalize())

"""The line that says what to do now, the help behind it, and how the choices are listed."""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.display.scene import Card, Note
from maproom.core.engine.english import capitalised, counted
from maproom.core.engine.game import Move
from maproom.core.games.red_storm.display import forecast
from maproom.core.games.red_storm.display.names import area_name, face_name, side_name, unit_name
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import nuclear, units
from maproom.core.games.red_storm.state import Position


class _StepText(NamedTuple):
    prompt: str
    """A template, which may use the step's {count}, {unit} and {side}, and the {ndp} that the side has left."""
    help: str


_PLACING_HELP = "An area holds two units. One that finds no room waits."
_RETREAT_HELP = "It joins a friend, or falls back to an empty area; away from the enemy, if it can."
_D10_HELP = "Low is good. With a real die, press 0 for a 10."
_STEP_TEXTS = {
    "allot": _StepText(
        "choose how many air units fly as fighters. The rest strike.",
        "The enemy chooses too, in secret. Strikers attack ground units. Fighters shoot at each other, and the side "
        "that is left with fewer flies only half its strikers.",
    ),
    "enter": _StepText("place a reinforcement.", _PLACING_HELP),
    "land": _StepText("place a US division on the Rhine.", _PLACING_HELP),
    "convoy-loss": _StepText(
        "choose the US division that arrives with a hit.",
        "Soviet attacks at sea damage one division of each convoy. A hit takes 1 from its rating for good.",
    ),
    "choose-asset": _StepText("choose an asset: {count} to go.", "You can attach it as your next turn opens."),
    "orders": _StepText(
        "give out any assets, then attack or move first.",
        "Either all your units attack and then move, or all move and then attack. An asset is armour, a helicopter "
        "or an engineer that helps one unit for good. To attach one, pick the unit on the map.",
    ),
    "movement": _StepText(
        "choose a unit to move, or finish.",
        "A unit moves two areas, or one across a river, and stops beside an enemy. Far from the enemy it can go twice "
        "as far (»), but then can't attack. Send a rear unit to its own area to bring it to the front.",
    ),
    "strikes": _StepText(
        "choose where to strike ({count} left).",
        "Each striker may hit the front unit of an area beside yours, and may be shot down. Under house rule 3, "
        "nuclear war is declared before the first strike, from the list beside the map.",
    ),
    "attacks": _StepText(
        "choose a unit to attack with, or finish.",
        "Each front unit attacks once, at no risk. It wants a d10 at or below its attack rating. The figure on an "
        "area is the chance of some effect.",
    ),
    "commit": _StepText(
        "choose what to add to the attack. The dice come next.",
        "A support marker rolls two dice and keeps the better. A helicopter adds to the rating, and may be lost.",
    ),
    "second-attack": _StepText(
        "attack the unit behind, or finish.", "The front unit has gone, so you may attack the next."
    ),
    "breakthrough": _StepText(
        "advance the rear unit into the emptied area, or finish.",
        "This is a breakthrough. The unit can then attack from its new area, and keeps its move.",
    ),
    "retreat": _StepText("choose where {unit} retreats.", _RETREAT_HELP),
    "hit-or-retreat": _StepText(
        "retreat {unit}, or stay and take a hit.", f"{_RETREAT_HELP} To stay, pick its own area."
    ),
    "announce": _StepText(
        "aim a nuclear strike (launches left: {ndp}), or finish.",
        "Each Nuclear Delivery Point (NDP) is one launch. Announce them all, then finish to roll. Points that you "
        "keep can be used in any later attack step, yours or the enemy's.",
    ),
    "attack-roll": _StepText("roll a d10 for the attack.", _D10_HELP),
    "fighter-roll": _StepText("a d10 for a {side} fighter, {count} to go:", _D10_HELP),
    "strike-roll": _StepText("roll a d10 for the strike.", _D10_HELP),
    "striker-loss": _StepText("roll a d6 for the striker's loss.", "A high roll destroys it."),
    "helicopter-loss": _StepText("roll a d6 for the helicopter's loss.", "A high roll destroys it."),
    "nuclear-roll": _StepText("roll a d6 for the nuclear strike.", "A high roll gives two hits."),
    "grounding": _StepText("air units are being drawn.", "Nuclear war costs each side half of them."),
}

# By verb, for a move whose first noun has been chosen.
_SECOND_NOUN_PROMPTS = {
    "attack": "choose the area that {noun} attacks.",
    "attach": "choose an asset for {noun}.",
    "launch": "choose the strike on {noun}.",
    "bomb": "choose the bridge's other end.",
    "bridge": "choose the far bank.",
}
_DESTINATION_PROMPT = "choose where {noun} goes."

_LABELS = {
    "begin attack": "Attack, then move",
    "begin movement": "Move, then attack",
    "declare chemical": "Declare chemical war",
    "declare nuclear": "Declare nuclear war",
    "commit nothing": "Add nothing",
    "commit support": "Support: a second die",
    "commit helicopter": "Risk the helicopter",
    "commit both": "Support and helicopter",
}


def prompt(index: Index, position: Position, chosen: Sequence[str]) -> str:
    """What the mover should do next, given the words of a move that they have chosen so far."""
    if not position.agenda:
        return "the game is over."
    step = position.agenda[0]
    if len(chosen) > 1 and step.name != "hit-or-retreat":
        verb, noun, *_ = chosen
        return _SECOND_NOUN_PROMPTS.get(verb, _DESTINATION_PROMPT).format(noun=_noun_in_words(index, noun))
    if step.name == "orders" and not position.stock.get(step.side):
        return "attack first or move first?"
    if step.name == "strikes" and step.count == 0:
        return "you have no strikers. Finish, or declare nuclear war."
    return _STEP_TEXTS[step.name].prompt.format(
        count=step.count,
        unit=_noun_in_words(index, step.subject[0]) if step.subject else "",
        side=side_name(index, step.side),
        ndp=nuclear.points_left(position, step.side),
    )


def _noun_in_words(index: Index, noun: str) -> str:
    if noun in index.units:
        return unit_name(index, noun)
    if noun in index.areas:
        return area_name(index, noun)
    return noun


def guide(index: Index, position: Position) -> Card:
    """Help for the present step, and a reminder of how to win."""
    notes = []
    if position.agenda:
        notes.append(Note(_STEP_TEXTS[position.agenda[0].name].help))
    needed = index.scenario.victory
    goal = (
        f"The goal: each enemy city that you hold is 1 VP. After turn {index.scenario.turns}, the Pact wins if it "
        f"leads by {needed.pact} or more. NATO wins if the Pact's lead is {needed.nato} or less."
    )
    notes.append(Note(goal, "quiet"))
    return Card(position.phase, tuple(notes))


def label(index: Index, position: Position, words: Sequence[str]) -> str:
    """How the last of a move's first words reads in a list of choices."""
    match words:
        case ["fighters", number]:
            fighters = int(number)
            strikers = position.air[position.agenda[0].side] - fighters
            return f"{counted(fighters, 'fighter')}, {strikers} to strike"
        case ["place" | "hit", unit]:
            return f"{unit_name(index, unit)}, {face_name(position.faces[unit])}"
        case ["launch", _, warhead_yield]:
            return "Launch, +1 to the die" if warhead_yield == "boosted" else "Launch"
    move = " ".join(words)
    if move in _LABELS:
        return _LABELS[move]
    return capitalised(_noun_in_words(index, words[-1]))


def ordered(index: Index, position: Position, moves: Sequence[Move]) -> list[Move]:
    """The moves, sorted so that Enter alone does something sensible: the best attack, or half the air as fighters."""
    if not position.agenda:
        return []
    side = position.agenda[0].side
    beside_enemy = units.areas_beside_enemy(index, position, side)

    def rank(move: Move) -> float:
        match move.split():
            case ["attack", unit, area]:
                return -forecast.chance_of_effect(index, position, unit, area)
            case ["strike", area]:
                return -forecast.worth_of_strike(index, position, area)
            case ["attach", unit, _]:
                area = units.area_of(position, unit)
                is_fighting = area in beside_enemy and units.front_unit(position, area) == unit
                return 1 / units.current_rating(position, unit) if is_fighting else 1
            case ["fighters", number]:
                return 1 if int(number) < position.air[side] // 2 else 0
        return 0

    return sorted(moves, key=rank)

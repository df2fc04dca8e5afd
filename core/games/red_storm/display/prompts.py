"""The line that says what to do now, the help behind it, and how each choice reads."""

from collections.abc import Sequence

from maproom.core.display.scene import Card, Note
from maproom.core.engine.english import counted
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import nuclear
from maproom.core.games.red_storm.state import Position

_PLACING = "An area holds two units. One that finds no room waits."
_RETREATING = "It joins a friend, or falls back to an empty area; away from the enemy, if it can."
# For each step: its prompt, then its help.
_STEPS = {
    "allot": (
        "divide your air units, in secret.",
        "Strikers attack ground units. The side that is left with fewer fighters flies only half its strikers.",
    ),
    "enter": ("place a reinforcement.", _PLACING),
    "land": ("place a US division on the Rhine.", _PLACING),
    "convoy-loss": ("choose the US division that arrives with a hit.", "House rule 5 makes one of the two."),
    "choose-asset": ("choose an asset: {n} to go.", "You can attach it as your next turn opens."),
    "orders": (
        "attach any assets, then choose what comes first.",
        "Either all your units attack and then move, or all move and then attack. To attach an asset, pick a unit on "
        "the map. It stays until the unit is destroyed.",
    ),
    "movement": (
        "choose a unit to move, or finish.",
        "A unit moves two areas, or one across a river, and stops beside an enemy. Far from the enemy it can go twice "
        "as far (»), but then can't attack. Send a rear unit to its own area to bring it to the front.",
    ),
    "strikes": (
        "choose an area to strike ({n} left), or finish.",
        "Each striker may hit the front unit of an area beside yours, and may be shot down. Under house rule 3, "
        "nuclear war is declared before the first strike, from the list beside the map.",
    ),
    "attacks": (
        "choose a unit to attack with, or finish.",
        "Each front unit attacks once, at no risk. It wants a d10 at or below its attack rating. The figure on an "
        "area is the chance of some effect.",
    ),
    "commit": (
        "choose what to add to the attack.",
        "A support marker rolls two dice and keeps the better. A helicopter adds to the rating, and may be lost.",
    ),
    "second-attack": ("attack the unit behind, or finish.", "The front unit has gone, so you may attack the next."),
    "breakthrough": (
        "break through with the rear unit, or finish.",
        "It enters the emptied area, and can then attack from there.",
    ),
    "retreat": ("choose where {unit} retreats.", _RETREATING),
    "hit-or-retreat": ("retreat {unit}, or stay and take a hit.", f"{_RETREATING} To stay, pick its own area."),
    "announce": (
        "aim a nuclear strike ({ndp} NDP left), or finish.",
        "Each Nuclear Delivery Point (NDP) is one launch. Announce them all, then finish to roll. Points that you "
        "keep can be used in any later attack step, yours or the enemy's.",
    ),
    "attack-roll": ("roll a d10 for the attack.", "Low is good. With a real die, press 0 for a 10."),
    "fighter-roll": ("a d10 for a {side} fighter, {n} to go:", "Low is good. With a real die, press 0 for a 10."),
    "strike-roll": ("roll a d10 for the strike.", "Low is good. With a real die, press 0 for a 10."),
    "striker-loss": ("roll a d6 for the striker's loss.", "A high roll destroys it."),
    "helicopter-loss": ("roll a d6 for the helicopter's loss.", "A high roll destroys it."),
    "nuclear-roll": ("roll a d6 for the nuclear strike.", "A high roll gives two hits."),
    "grounding": ("air units are being drawn.", "Nuclear war costs each side half of them."),
}
_SECOND_WORDS = {
    "attack": "choose the area that {} attacks.",
    "attach": "choose an asset for {}.",
    "launch": "choose the strike on {}.",
    "bomb": "choose the bridge's other end.",
    "bridge": "choose the far bank.",
}
_LABELS = {
    "begin attack": "Attack, then move",
    "begin movement": "Move, then attack",
    "declare chemical": "Declare chemical war",
    "declare nuclear": "Declare nuclear war",
    "commit nothing": "Nothing",
    "commit support": "A support marker",
    "commit helicopter": "The helicopter",
    "commit both": "Support and helicopter",
}


def prompt(index: Index, position: Position, chosen: Sequence[str]) -> str:
    if not position.agenda:
        return "the game is over."
    step = position.agenda[0]
    if chosen[1:] and step.name != "hit-or-retreat":
        return _SECOND_WORDS.get(chosen[0], "choose where {} goes.").format(chosen[1])
    if step.name == "strikes" and not step.count:
        return "finish to go on to ground attacks; or declare nuclear war."
    return _STEPS[step.name][0].format(
        n=step.count,
        unit="".join(step.subject[:1]),
        side=index.scenario.side(step.side).name,
        ndp=nuclear.points_left(position, step.side),
    )


def guide(index: Index, position: Position) -> Card:
    needed = index.scenario.victory
    goal = (
        f"The goal: each enemy city that you hold is 1 VP. After turn {index.scenario.turns}, the Pact wins "
        "if it leads "
        f"by {needed.pact} or more. NATO wins if the Pact's lead is {needed.nato} or less."
    )
    return Card(position.phase, (*(Note(_STEPS[step.name][1]) for step in position.agenda[:1]), Note(goal, "quiet")))


def label(position: Position, words: Sequence[str]) -> str:
    match words:
        case ["fighters", number]:
            return f"{counted(int(number), 'fighter')}, {position.air[position.agenda[0].side] - int(number)} to strike"
        case ["place" | "hit", unit]:
            return f"{unit} {position.faces[unit]}"
        case ["launch", _, size]:
            return "One NDP" + ", at +1" * (size == "boosted")
    return _LABELS.get(" ".join(words), words[-1] if words[-1].isupper() else words[-1].capitalize())

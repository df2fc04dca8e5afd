"""The line that says what to do now, the help behind it, and how each choice reads."""

from collections.abc import Sequence

from maproom.core.display.scene import Card, Note
from maproom.core.engine.english import capitalised, counted
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import battle, cup, operations, powers, production, specials, stability, supply
from maproom.core.games.cataclysm.rules.combat import domain_in
from maproom.core.games.cataclysm.state import Position, kind_of, power_of

_COUNTER = (
    "A flag tries one political action: the list has most, and diplomacy is on the map. An offensive "
    "buys military actions. A unit is placed at home. Any of them can be kept in reserve instead."
)
_DICE = "In any roll, the highest die counts, and each six after the first adds 1."
_RETREAT = "A retreat cancels one loss, but gives up the battle."
# For each step: its prompt, then its help.
_STEPS = {
    "risk-flag": (
        "{p}: risk a stability test for a flag, or finish.",
        "Stability that is lost takes a flag to win back.",
    ),
    "lend": ("{p}: lend a resource, or finish.", "Each belligerent can have one a turn."),
    "convert": (
        "{p}: divide {resources} between offensives and builds.",
        "Offensives pay for attacks and moves; builds pay for units. All go in the cup, to be drawn at random.",
    ),
    "build": ("{p}: spend {builds}, or finish.", "Units can't outnumber the force pool, which grows with commitment."),
    "hold-back": (
        "{p}: put a counter in reserve, or finish.",
        "A counter in reserve can be played between any two draws.",
    ),
    "drawn": ("{p} draws {counter}{how}.", _COUNTER),
    "played": ("{p} plays {counter}{how}.", _COUNTER),
    "interrupt": (
        "{p}: interrupt with {reserve}, or pass.",
        "Between two draws, one power may play its reserve. Choose a wait, and you won't be asked until then.",
    ),
    "free-posture": ("{p}: change posture for free, or finish.", "The posture can change once a turn."),
    "deploy": (
        "{p}: choose where to move a unit from, or finish.",
        "A supplied unit goes any distance along friendly land and open seas. Put armies beside what you mean to "
        "attack or fear, with air forces in reach.",
    ),
    "actions": (
        "{p}: {actions} left. Choose an origin, or from the list.",
        "Pick where an operation starts, then its target. Neutral countries can be attacked without a war, but that "
        "provokes those with an interest there.",
    ),
    "muster": (
        "{p}: choose the units, and any extra actions.",
        "Each extra action is +1. An invasion costs an action an army.",
    ),
    "intercept": ("{p}: intercept the invasion of {target}, or not.", "One port's fleets may fight its escorts."),
    "support": (
        "{p}: support the {effort} {target}, or finish.",
        "Air forces beside the target may join, and fleets beside a sea battle. They share the risk.",
    ),
    "give-ground": ("{p} must take {losses}: retreat, or stand.", _RETREAT),
    "lose": ("{p}: choose a loss ({n} to go).", "The first must flip an upgraded unit, if there is one."),
    "fall-back": ("{p}: choose where {counter} retreats.", _RETREAT),
    "stay": ("{p}: choose who stays in {target}, or finish.", "The rest go back where they came from."),
    "disband": ("{p}: remove a unit.", "Exhaustion has a smaller force pool."),
    "check": ("{p} rolls die {die} of its check.", "A check needs 5."),
    "combat": ("roll for the {roller}.", "The higher score wins."),
    "collapse": ("{p} has collapsed: roll for surrender.", "It surrenders at or below its threshold."),
    "crisis": ("roll for a crisis.", "Its target is drawn at random."),
}
_NEXT_WORDS = {
    ("move", 2): "choose the unit that moves.",
    ("move", 3): "choose where it goes.",
    ("raid", 2): "choose the sea.",
    ("raid", 3): "choose the port whose fleets you seek.",
    ("commit", 2): "choose the extra actions. Each is +1.",
}
_TOWARDS = {"ally": "Ally with", "declare": "War on", "lend": "Lend to", "pressure": "Pressure"}
_ALONE = {
    "risk": "Risk it",
    "reserve": "Put it in reserve",
    "launch": "Launch the offensive",
    "renounce": "Renounce the treaty",
    "deploy": "Deploy units",
}
WHY = {
    "escalate": "The same resources will then buy more.",
    "propaganda": "Another failed test could be costly.",
    "diplomacy": "It is the best gain for the chance.",
    "declare": "Your side is strong enough, and there is ground to gain.",
    "ally": "Together you are harder to attack.",
    "maneuvers": "An action is worth more now than any politics.",
    "reserve": "It may be of more use later in the turn.",
    "reject": "It is of no use now.",
    "offensives": "It leaves enough builds for the force pool.",
    "build": "Your forces are shortest of this.",
    "deploy": "Some units would do more elsewhere.",
    **dict.fromkeys(("move", "place", "stay", "withdraw"), "It guards or threatens most from there."),
    **dict.fromkeys(names.MISSIONS, "It gains most for the risk."),
    "retreat": "These units would not hold on.",
    "stand": "Enough is left to hold on.",
}
"""What the cadet means by each kind of move, for a hint."""


def prompt(index: Index, position: Position, chosen: Sequence[str]) -> str:
    if not position.agenda:
        return "the game is over."
    step = position.agenda[0]
    if chosen[1:]:
        return _NEXT_WORDS.get(
            (chosen[0], len(chosen)), "choose the target." if step.name == "actions" else "choose the unit."
        )
    kind, reserve = "".join(step.subject[:1]).rpartition("-")[2], step.side and position.cards[step.side].reserve
    return _STEPS.get(step.name, ("a draw is being made.",))[0].format(
        p=index.names.get(step.side),
        n=step.count,
        resources=counted(step.count, "resource"),
        builds=counted(step.count, "build"),
        actions=counted(step.count, "action"),
        losses=counted(step.count, "loss", "losses"),
        counter=kind in names.KINDS and names.a(kind),
        reserve=reserve and names.a(kind_of(reserve)),
        how=". Diplomacy is on the map" * (kind in powers.FLAGS),
        target=position.operation and index.names[position.operation.target],
        effort="defence of" if "defender" in step.subject else "attack on",
        die=len(step.subject) - 2,
        roller=step.name == "combat" and _roller(index, position),
    )


def _roller(index: Index, position: Position) -> str:
    operation, domain = operations.under_way(position), domain_in(position.agenda[0])
    hand, _ = battle.hands(index, position, operation, domain, supply.Supply(index, position))
    thrown = len(operation.dice)
    who, die = ("attacker", thrown + 1) if thrown < hand.dice else ("defender", thrown - hand.dice + 1)
    return f"{who}, die {die} ({domain})"


def guide(index: Index, position: Position) -> Card:
    step = _STEPS.get(position.agenda[0].name) if position.agenda else None
    goal = (
        "The goal: the most cubes for your ideology, less foreign cubes in its own lands. The game ends when "
        f"{stability.LAST_SURRENDER} powers have surrendered, or between {index.years(index.scenario.peace_turn)} and "
        f"{index.years(index.scenario.turns)}. The Hand page has the seven power cards."
    )
    return Card(position.phase, (*([Note(step[1])] if step else []), Note(_DICE), Note(goal, "quiet")))


def label(index: Index, position: Position, words: Sequence[str]) -> str:
    step, word = position.agenda[0], words[-1]
    match words:
        case ["escalate"]:
            return f"Go to {powers.LEVELS[powers.next_commitment(position, step.side)].name}"
        case ["all"]:
            return "All support" if step.name == "support" else "All stay"
        case ["ally" | "pressure" | "declare" | "lend" as verb, power]:
            return f"{_TOWARDS[verb]} {index.names[power]}"
        case ["special", special]:
            return specials.SPECIALS[special]
        case ["posture", posture]:
            return names.posture(posture).name
        case ["wait", until]:
            return f"Wait for {cup.WAITS[until]}"
        case ["offensives", number]:
            builds = production.builds_from(position, step.side, step.count - int(number))
            return f"{counted(int(number), 'offensive')}, {counted(builds, 'build')}"
        case ["build", kind]:
            return f"Build {kind} ({production.COSTS[kind]})"
        case ["commit", force]:
            return " and ".join(force.split("+")).capitalize()
        case ["commit", _, extra]:
            return f"+{extra}, for {counted(int(extra), 'more action')}" if int(extra) else "No extra action"
        case [mission, _] if mission in names.MISSIONS:
            return names.MISSIONS[mission]
        case ["support" | "lose" | "stay", _, unit]:
            return f"{power_of(unit)} {names.KINDS[kind_of(unit)]}"
        case ["done"] if step.name == "interrupt":
            return "Pass"
        case [verb]:
            return _ALONE.get(verb, verb.capitalize())
    return word if word in index.names else capitalised(names.KINDS.get(word, word))

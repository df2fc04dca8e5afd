"""The line that says what to do now, the help behind it, and the reasons that hints give."""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.display.scene import Card, Note
from maproom.core.engine.agenda import Step
from maproom.core.engine.english import counted
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import battle, counters, dice_checks, stability
from maproom.core.games.cataclysm.rules.fighters import current_operation, domain_in
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.state import Position, kind_of


class _StepText(NamedTuple):
    """What is said at one kind of step. `_prompt_fields` fills in the prompt."""

    prompt: str
    help: str


_COUNTER_HELP = (
    "A flag tries one political action: the list has most, and diplomacy is on the map. An offensive "
    "buys military actions. A unit is placed at home. Any of them can be kept in reserve instead."
)
_DICE_HELP = "In any roll, the highest die counts, and each six after the first adds 1."
_RETREAT_HELP = "A retreat cancels one loss, but gives up the battle."
_STEPS = {
    "risk-flag": _StepText(
        "{power}: risk a stability test for a flag, or finish.",
        "Stability that is lost takes a flag to win back.",
    ),
    "lend": _StepText("{power}: lend a resource, or finish.", "Each belligerent can have one a turn."),
    "convert": _StepText(
        "{power}: divide {resources} between offensives and builds.",
        "Offensives pay for attacks and moves; builds pay for units. All go in the cup, to be drawn at random.",
    ),
    "build": _StepText(
        "{power}: spend {builds}, or finish.", "Units can't outnumber the force pool, which grows with commitment."
    ),
    "hold-back": _StepText(
        "{power}: put a counter in reserve, or finish.",
        "A counter in reserve can be played between any two draws.",
    ),
    "drawn": _StepText("{power} draws {counter}{advice}.", _COUNTER_HELP),
    "played": _StepText("{power} plays {counter}{advice}.", _COUNTER_HELP),
    "interrupt": _StepText(
        "interrupt with a reserve, or pass.",
        "Between two draws, one power may play its reserve. Your standing order says when you are asked, and you can "
        "break in at any other time.",
    ),
    "free-posture": _StepText("{power}: change posture for free, or finish.", "The posture can change once a turn."),
    "deploy": _StepText(
        "{power}: choose where to move a unit from, or finish.",
        "A supplied unit goes any distance along friendly land and open seas. Put armies beside what you mean to "
        "attack or fear, with air forces in reach.",
    ),
    "actions": _StepText(
        "{power}: {actions} left. Choose an origin, or from the list.",
        "Pick where an operation starts, then its target. Neutral countries can be attacked without a war, but that "
        "provokes those with an interest there.",
    ),
    "muster": _StepText(
        "{power}: choose the units, and any extra actions.",
        "Each extra action is +1. An invasion costs an action an army.",
    ),
    "intercept": _StepText(
        "{power}: intercept the invasion of {target}, or not.", "One port's fleets may fight its escorts."
    ),
    "support": _StepText(
        "{power}: support the {effort} {target}, or finish.",
        "Air forces beside the target may join, and fleets beside a sea battle. They share the risk.",
    ),
    "give-ground": _StepText("{power} must take {losses}: retreat, or stand.", _RETREAT_HELP),
    "lose": _StepText(
        "{power}: choose a loss ({count} to go).", "The first must flip an upgraded unit, if there is one."
    ),
    "fall-back": _StepText("{power}: choose where {counter} retreats.", _RETREAT_HELP),
    "choose-port": _StepText(
        "{power}: choose a port for {counter}, which is beaten.",
        "A beaten fleet goes back to its own port, or to any friendly one within 2 of the battle that has room.",
    ),
    "stay": _StepText("{power}: choose who stays in {target}, or finish.", "The rest go back where they came from."),
    "disband": _StepText("{power}: remove a unit.", "Exhaustion has a smaller force pool."),
    "check": _StepText("{power} rolls die {die} of its check.", "A check needs 5."),
    "combat": _StepText("roll for the {roller}.", "The higher score wins."),
    "collapse": _StepText("{power} has collapsed: roll for surrender.", "It surrenders at or below its threshold."),
    "crisis": _StepText("roll for a crisis.", "Its target is drawn at random."),
}
_NEXT_WORDS = {
    ("move", 2): "choose the unit that moves.",
    ("move", 3): "choose where it goes.",
    ("raid", 2): "choose the sea.",
    ("raid", 3): "choose the port whose fleets you seek.",
    ("commit", 2): "choose the extra actions. Each is +1.",
}
"""The prompts for a move that is partly chosen, by its verb and the number of words so far."""

HINT_REASONS = {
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
"""Why the cadet would make each kind of move, by its verb."""


def prompt(index: Index, position: Position, chosen: Sequence[str]) -> str:
    """What to do next, given the words of a move that have been chosen so far."""
    if not position.agenda:
        return "the game is over."
    step = position.agenda[0]
    if len(chosen) > 1:
        default = "choose the target." if step.name == "actions" else "choose the unit."
        return _NEXT_WORDS.get((chosen[0], len(chosen)), default)
    if step.name not in _STEPS:
        return "a draw is being made."
    return _STEPS[step.name].prompt.format(power=index.names.get(step.side), **_prompt_fields(index, position, step))


def _prompt_fields(index: Index, position: Position, step: Step) -> dict[str, object]:
    """The fields of a step's prompt, other than the power."""
    match step.name:
        case "convert":
            return {"resources": counted(step.count, "resource")}
        case "build":
            return {"builds": counted(step.count, "build")}
        case "actions":
            return {"actions": counted(step.count, "action")}
        case "drawn" | "played":
            kind = step.subject[0]
            advice = ". Diplomacy is on the map" if kind in counters.FLAGS else ""
            return {"counter": names.with_article(kind), "advice": advice}
        case "intercept" | "support" | "stay":
            effort = "defence of" if "defender" in step.subject else "attack on"
            return {"target": index.names[current_operation(position).target], "effort": effort}
        case "give-ground" | "lose":
            return {"losses": counted(step.count, "loss", "losses"), "count": step.count}
        case "fall-back" | "choose-port":
            return {"counter": names.with_article(kind_of(step.subject[0]))}
        case "check":
            return {"die": len(dice_checks.dice_so_far(step)) + 1}
        case "combat":
            return {"roller": _next_combat_die(index, position, step)}
    return {}


def _next_combat_die(index: Index, position: Position, step: Step) -> str:
    """Whose die is rolled next, as in "attacker, die 2 (land)"."""
    operation = current_operation(position)
    domain = domain_in(step)
    attacker_dice = battle.dice_pools(index, position, operation, domain, Supply(index, position)).attacker.dice
    die = len(operation.dice) + 1
    if die <= attacker_dice:
        return f"attacker, die {die} ({domain})"
    return f"defender, die {die - attacker_dice} ({domain})"


def guide(index: Index, position: Position) -> Card:
    """Help with the current step, the dice and the goal."""
    notes = []
    if position.agenda and position.agenda[0].name in _STEPS:
        notes.append(Note(_STEPS[position.agenda[0].name].help))
    goal = (
        "The goal: the most cubes for your ideology, less foreign cubes in its own lands. The game ends when "
        f"{stability.SURRENDERS_TO_END_THE_GAME} powers have surrendered, or between "
        f"{index.years(index.scenario.peace_turn)} and {index.years(index.scenario.turns)}. "
        "The Hand page has the seven power cards."
    )
    return Card(position.phase, (*notes, Note(_DICE_HELP), Note(goal, "quiet")))

"""Cataclysm's recurring questions, and the move that each standing order gives."""

from collections.abc import Sequence

from maproom.core.display.questions import Order, Question
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import aftermath, fighters, forces
from maproom.core.games.cataclysm.scenario import COMMUNISM, DEMOCRACY
from maproom.core.games.cataclysm.state import STEADY, Position, kind_of

_NEVER = "never"
"""The id of each order that declines."""

_INTERRUPTS = Question(
    "interrupts",
    "Interrupts",
    (
        Order("matters", "Ask when it matters", heeds_occasions=True),
        Order(_NEVER, "Never ask: I will break in"),
    ),
    default="matters",
)
_SUPPORT = Question(
    "support", "Support", (Order("all", "Bring all that can come"), Order(_NEVER, "Bring none")), default="all"
)
_LOSSES = Question("losses", "Losses", (Order("flip", "Flip first, fortress last"),), default="flip")
_RETREATS = Question(
    "retreats",
    "Retreats",
    (
        Order("doomed", "Retreat if all would be lost"),
        Order("hold", "Stand if any would be left"),
        Order("always", "Always retreat"),
    ),
    default="doomed",
)
_PORTS = Question(
    "ports",
    "Beaten fleets",
    (Order("back", "Go back to their own port"), Order("join", "Join the strongest fleet")),
    by_turns="back",
)
_INTERCEPTION = Question(
    "interception",
    "Interception",
    (Order("strongest", "Send the strongest fleets"), Order(_NEVER, "Never intercept")),
    by_turns="strongest",
)
_STAYING = Question(
    "staying",
    "After a battle",
    (
        Order("conquerors", "Conquerors move in, if safe"),
        Order("all", "All stay in the target"),
        Order(_NEVER, "All go back"),
    ),
    default="conquerors",
)
_RISKS = Question(
    "risks", "Risking a flag", (Order("steady", "Risk it only if Steady"), Order(_NEVER, "Never risk it"))
)
_LENDING = Question("lending", "Lend Lease", (Order("democracies", "Lend to Democracies"), Order(_NEVER, "Never lend")))
_POSTURE = Question("posture", "Free posture change", (Order(_NEVER, "Keep the posture"),))

QUESTION_BY_STEP = {
    "interrupt": _INTERRUPTS,
    "support": _SUPPORT,
    "lose": _LOSSES,
    "give-ground": _RETREATS,
    "choose-port": _PORTS,
    "intercept": _INTERCEPTION,
    "stay": _STAYING,
    "risk-flag": _RISKS,
    "lend": _LENDING,
    "free-posture": _POSTURE,
}
_SIDES_ASKED = {_RISKS: (DEMOCRACY, COMMUNISM), _LENDING: (DEMOCRACY,), _POSTURE: (COMMUNISM,)}
"""For each question that the power cards put to only some of the ideologies."""


def questions_for(index: Index, side: Side) -> list[Question]:
    """The recurring questions that a side can be asked in this scenario."""
    questions = [question for question in QUESTION_BY_STEP.values() if side in _SIDES_ASKED.get(question, (side,))]
    if not index.scenario.fleets_retreat_to_any_port:
        questions.remove(_PORTS)
    return questions


def answer(index: Index, position: Position, moves: Sequence[Move], order: str) -> Move | None:
    """The move that an order gives at the present step, or None if the order leaves it to the player."""
    step = position.agenda[0]
    if order == _NEVER:
        return FINISH
    match step.name:
        case "interrupt":
            return FINISH
        case "stay" if order == "conquerors":
            return _next_conqueror(index, position)
        case "support" | "stay":
            return "all"
        case "lose":
            return min(moves, key=_cost_of_loss)
        case "give-ground":
            return _retreat_or_stand(position, moves, order)
        case "choose-port" if order == "back":
            return f"withdraw {step.subject[1]}"
        case "choose-port":
            return max(moves, key=lambda move: _fleet_to_join(position, move))
        case "intercept":
            sorties = [move for move in moves if move != FINISH]
            return max(sorties, key=lambda move: forces.steps_in(position, move.split()[1], "naval"))
        case "risk-flag":
            return "risk" if position.cards[step.side].stability == STEADY else FINISH
        case "lend":
            loans = (move for move in moves if move != FINISH and index.ideology[move.split()[1]] == DEMOCRACY)
            return next(loans, FINISH)
    return None


def _next_conqueror(index: Index, position: Position) -> Move | None:
    """The attackers move into what they have taken, and all else goes back.

    The player is asked if that would leave no land unit in a capital at war, or in an area beside an enemy army.
    """
    step = position.agenda[0]
    operation = fighters.current_operation(position)
    if fighters.role_in(step) == "defender":
        return FINISH
    able = aftermath.able_to_stay(index, position, step)
    conquerors = [fighter for fighter in able if forces.arm_of(fighter.unit) == operation.domain]
    if not conquerors:
        return FINISH
    origin = operation.origin
    leaving = sum(forces.steps(fighter.unit) for fighter in conquerors)
    if operation.domain == "land" and leaving == forces.steps_in(position, origin, "land"):
        enemies = position.cards[step.side].enemies
        is_threatened = forces.armies_beside(index, position, origin, enemies)
        if is_threatened or (enemies and index.lands[origin].capital):
            return None
    return "all" if len(able) == 1 else f"stay {origin} {conquerors[0].unit}"


def _cost_of_loss(move: Move) -> tuple[int, bool]:
    """Lowest for a flip, which destroys nothing, and highest for a fortress."""
    unit = move.split()[-1]
    return -forces.steps(unit), kind_of(unit) == "fortress"


def _retreat_or_stand(position: Position, moves: Sequence[Move], order: str) -> Move | None:
    step = position.agenda[0]
    operation = fighters.current_operation(position)
    is_doomed = step.count >= fighters.total_steps(operation, fighters.role_in(step), fighters.domain_in(step))
    if is_doomed or order == "always" or "stand" not in moves:
        return "retreat"
    return "stand" if order == "hold" else None


def _fleet_to_join(position: Position, move: Move) -> int:
    """The steps of the other fleets in the port that a beaten fleet would go to."""
    unit, own_port, _ = position.agenda[0].subject
    port = move.split()[1]
    steps = forces.steps_in(position, port, "naval")
    return steps - forces.steps(unit) if port == own_port else steps

"""A general's choice at each step that no plan covers. Where it knows no better, it chooses as the cadet does."""

from collections.abc import Callable

from maproom.core.ai.strategy import Choice, Situation
from maproom.core.engine.game import verb_of
from maproom.core.games.no_retreat.ai import cadet
from maproom.core.games.no_retreat.ai.general import aims, combat, manoeuvres, resources
from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal
from maproom.core.games.no_retreat.game import NoRetreat
from maproom.core.games.no_retreat.view import View

Decider = Callable[[Appraisal, Situation[View]], Choice | None]


def _keep_plan(appraisal: Appraisal, situation: Situation[View]) -> Choice | None:
    """The secret plan that goes best with the aim. A plan that can be revealed for a perk is left to the cadet."""
    if any(verb_of(move) != "keep" for move in situation.moves):
        return None
    plans = [move.split()[1] for move in situation.moves]
    plan = min(plans, key=lambda plan: aims.distance_of_goals(appraisal.index, plan, situation.aim))
    return Choice(f"keep {plan}", "has the goals that lie nearest to the aim")


_BY_STEP: dict[str, tuple[Decider, ...]] = {
    "keep-plan": (_keep_plan,),
    "placement": (manoeuvres.set_up,),
    "organize": (resources.organize,),
    "withdraw": (resources.withdraw, resources.evacuate),
    "rescue": (resources.evacuate,),
    "targets": (resources.rescue_card, combat.next_target),
    "battles": (combat.next_battle,),
    "assemble": (combat.assemble,),
    "commit": (resources.commit,),
    "retreat": (manoeuvres.relocation,),
    "advance": (manoeuvres.relocation,),
    "blitzkrieg": (manoeuvres.blitzkrieg_hex,),
    "thrust": (manoeuvres.assault, manoeuvres.relocation),
    "deploy": (resources.rescue_card, manoeuvres.dynamo, manoeuvres.relocation),
}
"""The first that has a choice makes it."""

_CADETS_REASONS = {
    "stop": "halts the units that would do most harm",
    "clear": "frees the units that are most needed",
    "counterblow": "draws attackers away from a Target",
    "declare": "opens a road to that country's cities",
    "discard": "gives up the card that is least use",
    "swap": "trades a card that is little use",
    "pay": "spends the marker that is least use",
    "return": "gives up the marker that is least use",
    "lose": "takes the loss where it costs least",
    "surrender": "cheapens a city that may soon fall",
}
_STEPS_WITHOUT_REASONS = ("flip",)  # it shares a verb with Counterblows, but not their purpose


def choose(game: NoRetreat, situation: Situation[View]) -> Choice:
    moves = situation.moves
    if len(moves) == 1:
        return Choice(moves[0])
    position = situation.view.seen
    step = position.agenda[0]
    if step.name in _BY_STEP:
        appraisal = Appraisal(game.index, position, step.side, situation.aim)
        for decide in _BY_STEP[step.name]:
            choice = decide(appraisal, situation)
            if choice:
                return choice
    move = cadet.choose(game, situation.view, moves, situation.random, None)
    if step.name in _STEPS_WITHOUT_REASONS:
        return Choice(move)
    return Choice(move, _CADETS_REASONS.get(verb_of(move), ""))

"""A general's choice at each step that no plan covers. Where it knows no better, it chooses as the cadet does."""

from collections.abc import Callable

from maproom.core.ai.strategy import Choice, Situation
from maproom.core.engine.game import verb_of
from maproom.core.games.no_retreat.ai import cadet
from maproom.core.games.no_retreat.ai.general import aims, combat, counterblows, manoeuvres, resources, tactics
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
    "put-back": (tactics.give_up_card,),
    "discard": (tactics.give_up_card,),
    "shed": (tactics.give_up_card,),
    "swap-card": (tactics.give_up_card,),
    "strategy": (tactics.rundstedt,),
    "organize": (resources.organize,),
    "withdraw": (resources.withdraw, resources.evacuate),
    "rescue": (resources.evacuate,),
    "aufrollen": (manoeuvres.relocation,),
    "after-movement": (tactics.feint,),
    "feint": (manoeuvres.relocation,),
    "targets": (resources.rescue_card, combat.next_target),
    "counterblows": (counterblows.next_counterblow,),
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
    "declare": "opens a road to that country's cities",
    "discard": "every other card in hand is likely to do more",
    "swap": "a fresh card is likely to do more",
    "pay": "keeps the markers that do more in battle or for the score",
    "return": "keeps the markers that do more in battle or for the score",
    "lose": "spares the panzers, the strongest units, and those on their last step",
    "surrender": "cheapens a city that may soon fall",
}
_REASONS_TO_PLAY = {
    "stop": "keeps enemy units from attacking this turn",
    "stop-mobile": "keeps the enemy's fastest units from attacking this turn",
    "stop-rear": "holds up the enemy's reserves",
    "stop-land": "holds up every enemy unit in that country",
    "restore": "regains a step before the turn's battles",
    "clear": "lets halted units act this turn",
    "score": "a sure point is worth more than the card",
    "staff": "gains a point, or markers for the battles to come",
    "draw-markers": "markers pay for cards, and shift battles",
    "stance": "the stance counts in the final score",
    "initiative": "allows one more attack this turn",
    "mobilize": "brings units into the war sooner",
    "intercept": "the enemy's card would do more harm than this one could do good",
}
"""By the card's effect."""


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
    verb, _, noun = move.partition(" ")
    if verb == "play":
        return Choice(move, _REASONS_TO_PLAY.get(game.index.halves[step.side][noun].effect, ""))
    return Choice(move, _CADETS_REASONS.get(verb, ""))

"""Why a move is not legal, in the rules' terms."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.engine.notation import alternatives
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, forces, orders, powers, supply, territory, wars
from maproom.core.games.cataclysm.state import DOMAINS, Position


def refusal(index: Index, position: Position, move: Move, legal: Sequence[Move]) -> str:
    """The rule that an illegal move breaks or, if no one rule explains it, what could be played instead."""
    return _broken_rule(index, position, move, legal) or alternatives(legal, move)


def _broken_rule(index: Index, position: Position, move: Move, legal: Sequence[Move]) -> str | None:
    step = position.agenda[0]
    words = move.split()
    is_playing_a_flag = "maneuvers" in legal
    if is_playing_a_flag:
        return political_refusal(index, position, step.side, words)
    match words:
        case [mission, origin, *_, target] if step.name == "actions" and mission in DOMAINS:
            return _operation_refusal(index, position, step.side, origin, target)
        case ["move", start, kind, end] if step.name == "deploy":
            return _deployment_refusal(index, position, step.side, start, kind, end)
        case ["build", *kinds] if step.name in ("build", "actions"):
            return _build_refusal(index, position, step, is_upgrade=kinds == ["upgrade"])
        case ["launch"] if step.subject == ("offensive",):
            return "offensives can't be played under Collective Security"
    return None


def political_refusal(index: Index, position: Position, power: str, words: Sequence[str]) -> str | None:
    """The rule that bars a political action, which is known to be illegal; or None, if no one rule does."""
    match words:
        case ["escalate"]:
            return powers.escalation_refusal(index, position, power)
        case ["ally", other]:
            return wars.alliance_refusal(index, position, power, other)
        case ["declare", other]:
            return wars.war_refusal(index, position, power, other)
        case ["propaganda"]:
            return f"{index.names[power]} is Steady already"
        case ["diplomacy", area]:
            return _diplomacy_refusal(index, position, power, area)
    return None


def _diplomacy_refusal(index: Index, position: Position, power: str, area: str) -> str:
    name = index.names[area]
    if area not in territory.open_to_diplomacy(index, position, power):
        return f"{name} is neither a neutral country nor a rival's without units"
    if area in territory.barred_by_stresa(index, position, power):
        return f"the Stresa Front protects {name}"
    return f"{name} is outside its interest"


def _build_refusal(index: Index, position: Position, step: Step, *, is_upgrade: bool) -> str | None:
    card = position.cards[step.side]
    if step.name == "actions" and not card.enemies:
        return "only a belligerent builds with a military action"
    if is_upgrade and card.commitment == "civilian":
        return "a Civilian power builds no upgrades"
    if forces.room_in_force_pool(index, position, step.side) <= 0:
        return "its force pool is full"
    return None


def _operation_refusal(index: Index, position: Position, power: str, origin: str, target: str) -> str | None:
    name = index.names[target]
    if not counters.kinds_of(power, position.forces.get(origin, ())):
        return f"it has no units in {index.names[origin]}"
    if origin not in supply.supplied_places(index, position, power):
        return f"units in {index.names[origin]} are out of supply"
    if target in territory.closed_by_treaty(index, position):
        return f"the naval treaty protects {name}"
    if target in territory.barred_by_stresa(index, position, power):
        return f"the Stresa Front protects {name}"
    if target in index.places and target not in orders.targets(index, position, power):
        return f"{name} can't be attacked without a war"
    return None


def _deployment_refusal(index: Index, position: Position, power: str, start: str, kind: str, end: str) -> str | None:
    unit = f"{power}-{kind}"
    name = index.names[end]
    if unit not in position.forces.get(start, ()):
        return f"it has no {kind} in {index.names[start]}"
    if end not in territory.friendly_places(index, position, power):
        return f"{name} is not friendly"
    if kind == "fortress":
        return "a fortress doesn't move"
    if position.deployed.count((start, unit)) >= position.forces[start].count(unit):
        return "each unit moves once in a deployment"
    if end in territory.closed_by_treaty(index, position):
        return f"the naval treaty closes {name}"
    if not forces.has_room(index, position, end, unit):
        return f"{name} has no room for it"
    if start not in supply.supplied_places(index, position, power):
        return "a unit out of supply moves only one land area"
    return None

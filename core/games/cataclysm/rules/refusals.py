"""Why a move is not legal, in the rules' terms."""

from collections.abc import Sequence

from maproom.core.engine.english import Reasons, first_that_holds
from maproom.core.engine.game import Move
from maproom.core.engine.notation import alternatives
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, operations, politics, powers, supply, territory
from maproom.core.games.cataclysm.state import DOMAINS, Position

"""The first that holds is given."""


def refusal(index: Index, position: Position, move: Move, legal: Sequence[Move]) -> str:
    step, words, reasons = position.agenda[0], move.split(), Reasons()
    if "maneuvers" in legal:
        reasons = political(index, position, step.side, words)
    elif step.name == "actions" and words[0] in DOMAINS and words[2:]:
        reasons = _operation(index, position, step.side, words[1], words[-1])
    elif step.name == "deploy" and words[0] == "move" and words[3:]:
        reasons = _deployment(index, position, step.side, *words[1:])
    elif step.name in ("build", "actions") and words[0] == "build":
        full = forces.in_pool(position, step.side).total() >= forces.force_pool(index, position, step.side)
        reasons = {
            "only a belligerent builds with a military action": step.name == "actions"
            and not position.cards[step.side].enemies,
            "a Civilian power builds no upgrades": words[1:] == ["upgrade"]
            and position.cards[step.side].commitment == "civilian",
            "its force pool is full": full,
        }
    elif move == "launch" and step.subject == ("offensive",):
        reasons = {"offensives can't be played under Collective Security": True}
    return first_that_holds(reasons) or alternatives(legal, move)


def political(index: Index, position: Position, power: str, words: Sequence[str]) -> Reasons:
    match words:
        case ["escalate"]:
            return {powers.escalation_bar(index, position, power) or "": True}
        case ["ally", other]:
            return {powers.alliance_bar(index, position, power, other) or "": True}
        case ["declare", other]:
            return {powers.war_bar(index, position, power, other) or "": True}
        case ["propaganda"]:
            return {f"{index.names[power]} is Steady already": True}
        case ["diplomacy", area]:
            return {
                f"{index.names[area]} is neither a neutral country nor a rival's without units": not politics.is_open(
                    index, position, power, area
                ),
                f"the Stresa Front protects {index.names[area]}": area in territory.off_limits(index, position, power),
                f"{index.names[area]} is outside its interest": True,
            }
    return {}


def _operation(index: Index, position: Position, power: str, origin: str, target: str) -> Reasons:
    name = index.names[target]
    return {
        f"it has no units in {index.names[origin]}": not any(
            u.startswith(power) for u in position.forces.get(origin, ())
        ),
        f"units in {index.names[origin]} are out of supply": origin not in supply.lines(index, position, power),
        f"the naval treaty protects {name}": "naval-treaty" in position.markers
        and target in index.landmarks.treaty_zone,
        f"the Stresa Front protects {name}": target in territory.off_limits(index, position, power),
        f"{name} can't be attacked without a war": target in index.places
        and target not in operations.targets(index, position, power),
    }


def _deployment(index: Index, position: Position, power: str, start: str, kind: str, end: str) -> Reasons:
    unit, name = f"{power}-{kind}", index.names[end]
    if unit not in position.forces.get(start, ()):
        return {f"it has no {kind} in {index.names[start]}": True}
    if end not in territory.friendly_places(position, power):
        return {f"{name} is not friendly": True}
    return {
        "a fortress doesn't move": kind == "fortress",
        "each unit moves once in a deployment": position.deployed.count((start, unit))
        >= position.forces[start].count(unit),
        f"the naval treaty closes {name}": "naval-treaty" in position.markers and end in index.landmarks.treaty_zone,
        f"{name} has no room for it": not forces.has_room(index, position, end, unit),
        "a unit out of supply moves only one land area": start not in supply.lines(index, position, power),
    }

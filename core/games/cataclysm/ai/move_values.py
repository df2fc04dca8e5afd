"""What each move is worth, against finishing the step."""

from functools import cached_property

from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.ai import political_values
from maproom.core.games.cataclysm.ai.military_values import General
from maproom.core.games.cataclysm.ai.place_values import Survey
from maproom.core.games.cataclysm.ai.political_values import NEVER
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import aftermath, battle, cup, dice_checks, forces, operations, powers, specials
from maproom.core.games.cataclysm.rules.combat import domain_in
from maproom.core.games.cataclysm.scenario import DEMOCRACY, US
from maproom.core.games.cataclysm.state import DOMAINS, Position, kind_of

_AN_ACTION = 0.7
_WORTH_MOVING = 0.08
_UPGRADES = {"army": 3, "fleet": 2, "air": 1}
_HOLDING = {"offensive": 3, "duce": 2, "flag": 2}


class Scales:
    def __init__(self, index: Index, position: Position) -> None:
        self._index, self._position, self._step, self._power = (
            index,
            position,
            position.agenda[0],
            position.agenda[0].side,
        )
        self._survey = Survey(index, position, self._power)

    @cached_property
    def _general(self) -> General:
        actions = (
            self._step.count
            if self._step.name in ("actions", "muster")
            else cup.actions_from(self._position, self._power)
        )
        return General(self._survey, max(actions, 1))

    def worth(self, move: Move) -> float:
        words, name = move.split(), self._step.name
        if move == specials.RENOUNCE:
            return 20 if powers.level(self._position, self._power).warlike else NEVER
        if name in ("drawn", "played"):
            return self._counter(words)
        if name == "actions":
            return self._action(words)
        return self._in_battle(words) if self._position.operation else self._at_home(words)

    def _counter(self, words: list[str]) -> float:
        survey, kind = self._survey, self._step.subject[0]
        match words:
            case ["reserve" | "reject" as verb]:
                return (
                    0.2
                    if verb == "reserve" and self._position.cards[self._power].reserve is None
                    else 0.05 * (verb == "reject")
                )
            case ["launch"]:
                return 0.1 + self._general.best
            case ["place", place]:
                return 1 + survey.worth(place, kind)
            case ["upgrade", place, plain]:
                wants_bomber = plain == "air" and self._power == US and self._position.bomb_turn is not None
                return _UPGRADES[plain] + 3 * wants_bomber + survey.worth(place, plain, there=True) / 2
        return political_values.political(survey, kind, *words)

    def _action(self, words: list[str]) -> float:
        if words[0] in DOMAINS:
            return self._general.order(tuple(words)) - 0.1
        if words[0] == "build":
            return 0.25 + 0.3 * min(1, political_values.build(self._survey, words[1]))
        return self._general.deployment - 0.1 if words[0] == "deploy" else 5

    def _at_home(self, words: list[str]) -> float:
        index, position, power, survey = self._index, self._position, self._power, self._survey
        match words:
            case ["move", start, kind, end]:
                return survey.gain(start, kind, end) - _WORTH_MOVING
            case ["offensives", number]:
                return -abs(int(number) - political_values.offensives(survey, self._step.count))
            case ["build", kind]:
                return political_values.build(survey, kind)
            case ["hold", kind]:
                return _HOLDING.get(kind, 1)
            case ["risk"] if political_values.is_phoney(survey) and position.turn >= index.scenario.peace_turn:
                return 1 - position.cards[power].stability / 2
            case ["risk"]:
                return (
                    dice_checks.hand_for(index, position, power, "stability").passes()
                    - 0.5
                    - 0.4 * position.cards[power].stability
                )
            case ["posture", posture]:
                return 1 if posture == political_values.best_posture(survey) else NEVER
            case ["lend", other]:
                return 1 if index.ideology[other] == DEMOCRACY and not position.cards[US].enemies else NEVER
            case ["interrupt"]:
                held = kind_of(position.cards[power].reserve or "")
                return self._general.best - _AN_ACTION * (cup.compulsory(position) > 1) if held == "offensive" else 1
            case ["wait", until]:
                return {"counter": 0.1, "turn": 0.2 * (cup.compulsory(position) == 1)}.get(until, NEVER)
            case ["disband", place, kind]:
                return -survey.worth(place, kind, there=True) - forces.steps(f"{power}-{kind}")
        return 6  # a repair, or scrapping a unit that has yet to be placed

    def _staying(self, place: str, unit: str) -> float:
        return self._survey.gain(place, kind_of(unit), operations.under_way(self._position).target)

    def _in_battle(self, words: list[str]) -> float:
        index, position, survey, operation = (
            self._index,
            self._position,
            self._survey,
            operations.under_way(self._position),
        )
        match words:
            case ["commit", force, extra]:
                kinds = force.split("+")
                mustered = operations.mustered(index, position, operation, kinds, int(extra))
                return self._general.worth(mustered) - _AN_ACTION * (operations.cost(operation, kinds) + int(extra))
            case ["all"] if self._step.name == "stay":
                able = aftermath.stayers(index, position, self._step)
                return self._staying(able[0].place, able[0].unit) if len(able) == 1 else NEVER
            case ["stay", place, unit]:
                return self._staying(place, unit)
            case ["support", *_]:
                return 0.5
            case ["stand"]:
                domain = domain_in(self._step)
                survives = self._step.count < battle.steps_of(operation, operations.role_in(self._step), domain)
                holds_ground = domain == operation.domain != "air" or (operation.mission, domain) == ("invade", "naval")
                return 2 if survives and holds_ground and operation.mission != "raid" else 0
            case ["lose", _, unit]:
                return forces.steps(unit) - 0.5 * unit.endswith("fortress")
            case ["withdraw", place]:
                return survey.worth(place, kind_of(self._step.subject[0]))
            case ["intercept", port]:
                return 1 + sum(forces.steps(unit) for unit in position.forces[port] if forces.arm_of(unit) == "naval")
        return 1

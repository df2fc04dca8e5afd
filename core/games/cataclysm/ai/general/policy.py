"""A general's move at any step, without search."""

from collections.abc import Iterator
from functools import cached_property

from maproom.core.ai.strategy import Choice, Situation
from maproom.core.engine.game import FINISH
from maproom.core.games.cataclysm.ai import cadet
from maproom.core.games.cataclysm.ai.general import aims
from maproom.core.games.cataclysm.ai.general.attacks import Attacks
from maproom.core.games.cataclysm.ai.general.context import Emphasis
from maproom.core.games.cataclysm.ai.general.flags import Flags
from maproom.core.games.cataclysm.ai.general.front import Front, front_of
from maproom.core.games.cataclysm.ai.general.option import Option, best_of
from maproom.core.games.cataclysm.ai.general.postings import Postings
from maproom.core.games.cataclysm.ai.general.spending import Spending
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.rules import aftermath, counters, cup, fighters, forces, powers, specials
from maproom.core.games.cataclysm.scenario import SU
from maproom.core.games.cataclysm.view import View

_BUILDING_WITH_AN_ACTION = 0.65  # a multiplier, since the unit has still to be drawn and brought up
_DEPLOYING = 0.8  # likewise, since a Home Front gives a deployment for nothing
_TOO_GOOD_TO_DELAY = 1.5
_BARELY = 0.001  # beats only a move that is of no use
_REMILITARIZING = 3
_WORTH_AN_OFFENSIVE = 0.45
_WORTH_AN_OFFENSIVE_BEFORE_A_WAR = 1.3
_SPARE_OFFENSIVES = 2  # markers kept in stock, for the offensives that war and escalation bring
_KEEPING_A_FLAG = 0.08
_MANEUVERS_AT_MOST = 1.5  # a flag with a better use than this is not weighed against maneuvers
_UPGRADING = {"army": 1, "fleet": 0.5, "air": 0.4}
_HOLDING_BACK = {"flag": 3, "duce": 3, "offensive": 2}

_NO_USE_FOR_A_FLAG = "risks nothing, and no political action would gain anything now"
_POSTURE_REASONS = {
    "reforms": "frees the army to fight at full strength",
    "purges": "gives a free flag, and leaves escalation and propaganda unhampered",
}
_ROUTINE_REASONS = {
    "all": "puts the extra die for air superiority within reach, at no cost in actions",
    "stand": "denies the enemy the ground, as a unit will survive the losses",
    "retreat": "saves a step, where standing would hold no ground",
    "lose": "spares the units that are worth more in the battles to come",
    "intercept": "can call the invasion off, if one fleet stays afloat and stands",
    "withdraw": "keeps the fleet where it covers the seas that matter most",
    "lend": "puts a resource where it can be spent on the war at once",
    "disband": "gets within the force pool with the least harm to the front",
    "scrap": "gets within the force pool without weakening the front",
}
"""For the moves that a general leaves to the cadet."""


def choose(game: Cataclysm, situation: Situation[View], emphasis: Emphasis) -> Choice:
    option = Policy(game, situation, emphasis).best()
    return Choice(option.move, option.reason)


class Policy:
    """The options at one step, for the power whose step it is."""

    def __init__(self, game: Cataclysm, situation: Situation[View], emphasis: Emphasis) -> None:
        self._game = game
        self._index = game.index
        self._situation = situation
        self._emphasis = emphasis
        self._position = situation.view.seen
        self._step = self._position.agenda[0]
        self._power = self._step.side

    @cached_property
    def front(self) -> Front:
        timetable = aims.timetable(self._index, self._power, self._situation.aim)
        return front_of(self._index, self._position, self._power, timetable, self._emphasis)

    @cached_property
    def _postings(self) -> Postings:
        return Postings(self.front, self._position)

    def best(self) -> Option:
        if self._should_renounce():
            return Option(0, specials.RENOUNCE, "opens the South Seas to Japan's forces, and lets its fleet grow")
        match self._step.name:
            case "deploy":
                return self._postings.next_move()
            case "actions":
                return best_of(self.actions(self._step.count))
            case "muster":
                operation = fighters.current_operation(self._position)
                return Attacks(self.front, self._position, self._step.count).commitment(operation)
            case "drawn" | "played":
                return best_of(self._counter_options())
            case "interrupt":
                return self._interruption()
            case "support":
                return Option(0, "all", _ROUTINE_REASONS["all"])
            case "stay":
                return best_of(self._staying_options())
            case "fall-back":
                return best_of(self._arrivals(self._step.subject[0]))
            case "convert" | "build" | "hold-back" | "risk-flag" | "free-posture":
                return best_of(self._administration_options())
        move = cadet.choose(self._game, self._situation.view, self._situation.moves, self._situation.random, None)
        return Option(0, move, _ROUTINE_REASONS.get(move.split()[0], ""))

    def _should_renounce(self) -> bool:
        if self._step.name not in ("deploy", "actions", "drawn", "build"):
            return False
        is_legal = bool(specials.renounce_moves(self._position, self._power))
        return is_legal and powers.is_mobilized(self._position, self._power)

    def actions(self, count: int) -> Iterator[Option]:
        """The best uses for the next of so many military actions."""
        index = self._index
        position = self._position
        yield Option(0, FINISH, "saves the units, as no attack in reach is worth its likely losses")
        attacks = list(Attacks(self.front, position, count).options())
        yield from attacks
        if count > 1 and any(attack.value >= _TOO_GOOD_TO_DELAY for attack in attacks):
            return
        deployment = self._postings.deployment()
        yield deployment._replace(value=deployment.value * _DEPLOYING)
        if self.front.enemies:
            spending = Spending(self.front, position)
            for kind in forces.buildable(index, position, self._power):
                if kind != "fleet":
                    build = spending.build(kind)
                    yield build._replace(value=build.value * _BUILDING_WITH_AN_ACTION)
        if "rhineland" in specials.available(position, self._power):
            yield Option(_REMILITARIZING, "special rhineland", "opens the Ruhr's industry")

    def _counter_options(self) -> Iterator[Option]:
        kind = self._step.subject[0]
        moves = self._situation.moves
        has_empty_reserve = "reserve" in moves and self._position.cards[self._power].reserve is None
        if kind in counters.FLAGS:
            yield from self._flag_options(kind)
        elif kind == "upgrade":
            yield from self._upgrade_options()
        elif kind != "offensive":
            for arrival in self._arrivals(f"{self._power}-{kind}"):
                yield arrival._replace(value=1 + arrival.value)
        elif "launch" in moves:
            may_wait = has_empty_reserve or self._may_save_offensive()
            yield self._launch(may_wait=may_wait)
            if may_wait:
                yield Option(_KEEPING_A_FLAG, "reserve", self._reason_to_save())
        if has_empty_reserve:
            yield Option(_KEEPING_A_FLAG, "reserve", "would gain little now, and is ready there to answer a rival")
        elif "reject" in moves:
            yield Option(0, "reject", "would gain nothing now, and the reserve is taken")

    def _launch(self, *, may_wait: bool) -> Option:
        actions = cup.actions_from_offensive(self._position, self._power)
        if not actions:
            return Option(1, "launch", "pays half of an action, as a Civilian power needs two offensives for one")
        best = best_of(self.actions(actions))
        if not may_wait:
            return Option(1, "launch", best.reason if best.value > 0 else "costs nothing, and the reserve is taken")
        return Option(1 if best.value > self._worth_of_waiting() else 0, "launch", best.reason)

    def _may_save_offensive(self) -> bool:
        """One that is pushed out of the reserve goes back in the cup, so a power that faces war can save several."""
        faces_war = bool(self.front.foes or self.front.enemies)
        return faces_war and powers.in_stock(self._index, self._position, self._power, "offensive") >= _SPARE_OFFENSIVES

    def _worth_of_waiting(self) -> float:
        """What an offensive's first action must be worth, for it to be launched now."""
        front = self.front
        may_save = self._may_save_offensive()
        # The Soviets can buy all their offensives each turn, and so gain nothing by hoarding them.
        is_hoarding = bool(front.foes) and not front.enemies and self._power != SU
        if is_hoarding and (may_save or self._position.turn >= front.timetable.war):
            return _WORTH_AN_OFFENSIVE_BEFORE_A_WAR
        if self._is_turn_ending() and not may_save:
            return 0
        return _WORTH_AN_OFFENSIVE

    def _reason_to_save(self) -> str:
        if self.front.foes and not self.front.enemies:
            return f"saves the offensive for the first blows against {self._index.names[self.front.foes[0]]}"
        return "saves the offensive, as nothing in reach is worth it yet"

    def _is_turn_ending(self) -> bool:
        return cup.markers_to_draw(self._position) <= 1

    def _flag_options(self, kind: str) -> list[Option]:
        flags = Flags(self.front, self._position, kind)
        others = ("maneuvers", "reserve", "reject", specials.RENOUNCE)
        options = [flags.option(move) for move in self._situation.moves if move not in others]
        if all(option.value < _MANEUVERS_AT_MOST for option in options):
            action = best_of(self.actions(1))
            reason = f"tries for a military action that {action.reason}" if action.value > 0 else _NO_USE_FOR_A_FLAG
            options.append(Option(action.value * flags.chance("maneuvers") + _BARELY, "maneuvers", reason))
        return options

    def _upgrade_options(self) -> Iterator[Option]:
        for move in self._situation.moves:
            if move.startswith("upgrade"):
                _, place, kind = move.split()
                gain = self._postings.change(place, f"{self._power}-{kind}", f"{self._power}-{forces.UPGRADES[kind]}")
                purpose = self._postings.purpose_in_place(place, f"{self._power}-{kind}")
                yield Option(_UPGRADING[kind] + gain, move, f"adds a step to the unit that {purpose}")

    def _arrivals(self, unit: str) -> Iterator[Option]:
        for move in self._situation.moves:
            verb, _, place = move.partition(" ")
            if verb in ("place", "withdraw"):
                yield Option(self._postings.arrival(place, unit), move, self._postings.purpose(place, unit))

    def _interruption(self) -> Option:
        kind = counters.reserve_kind(self._position, self._power)
        if kind in counters.FLAGS:
            return Option(0, "interrupt", "frees the reserve, so that the next flag can be played at once")
        if kind != "offensive":
            return Option(0, "interrupt", "gets it on the map before a rival can strike")
        launch = self._launch(may_wait=True)
        if launch.value > _KEEPING_A_FLAG:
            return Option(0, "interrupt", launch.reason)
        if self._is_turn_ending():
            return Option(0, "wait turn", "saves the offensive for next turn, as no action is worth it now")
        return Option(0, "wait counter", self._reason_to_save())

    def _staying_options(self) -> Iterator[Option]:
        yield Option(0, FINISH, "keeps the rest in the places that they came from, which need them more")
        target = fighters.current_operation(self._position).target
        able = aftermath.able_to_stay(self._index, self._position, self._step)
        for fighter in able:
            gain = self._postings.arrival(target, fighter.unit) - self._postings.departure(fighter.place, fighter.unit)
            move = "all" if len(able) == 1 else f"stay {fighter.place} {fighter.unit}"
            yield Option(gain, move, self._postings.purpose(target, fighter.unit))

    def _administration_options(self) -> Iterator[Option]:
        spending = Spending(self.front, self._position)
        flags = Flags(self.front, self._position)
        for move in self._situation.moves:
            match move.split():
                case ["offensives", number]:
                    yield spending.division(self._step.count, int(number))
                case ["build", kind]:
                    yield spending.build(kind)
                case ["repair", area]:
                    yield Option(1, move, f"makes {self._index.names[area]} produce again, in every turn to come")
                case ["hold", kind]:
                    yield Option(_HOLDING_BACK.get(kind, 1), move, "keeps it out of the cup, to be sure of playing it")
                case ["risk"]:
                    yield Option(flags.risk_value(), move, "gains a flag, and a failed test would cost less than that")
                case ["posture", posture] if posture == flags.best_posture():
                    yield Option(1, move, _POSTURE_REASONS[posture])
                case ["done"]:
                    yield Option(_BARELY, move, "takes nothing more, as nothing on offer is worth its cost")

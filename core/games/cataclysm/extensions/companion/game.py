"""The companion as a game with one player, the table, whose moves record what has happened there."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Grammar, Move, Options, Result, Side
from maproom.core.engine.notation import alternatives
from maproom.core.games.cataclysm.extensions.companion import battles
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import (
    grammar,
    politics,
    powers,
    production,
    refusals,
    specials,
    stability,
    territory,
    turn,
)
from maproom.core.games.cataclysm.rules.steps import PROCEDURE, Decision, Play
from maproom.core.games.cataclysm.scenario import GE, JP, POWERS, CataclysmScenario
from maproom.core.games.cataclysm.state import Position

TABLE = "table"

_VERBS = {
    **dict.fromkeys(
        ("escalate", "propaganda", "falter", "surrender", "recover", "renounce", "outscore", "tokyo", "refit"),
        ("power",),
    ),
    **dict.fromkeys(("ally", "declare"), ("power", "power")),
    "special": ("power", "special"),
    "posture": ("power", "posture"),
    "turn": (),
    "battle": battles.WORD_KINDS,
}


class CompanionScenario(CataclysmScenario, frozen=True, kw_only=True):
    """Cataclysm's scenario, with the table as a fourth side."""

    EXTRA_SIDES: ClassVar[tuple[str, ...]] = (TABLE,)


class Record(Decision, id="record"):
    """The table records something that has happened, or asks for a combat's odds. The step then comes again."""

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        """It always has moves, and there are too many to list just to find that out."""
        return True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        moves: list[Move] = []
        for power in territory.powers_in_play(position):
            moves += _entries(index, position, power)
        if position.turn < index.scenario.turns:
            moves.append("turn")
        return [*moves, *battles.MOVES]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "turn":
            _begin_next_turn(play)
        elif verb == "battle":
            play.tell("odds", subject=" ".join(nouns))
        else:
            _record(play, verb, *nouns)
        # The counters are on the real table.
        play.position.cup = ()
        play.position.fresh = ()


def _entries(index: Index, position: Position, power: str) -> Iterator[Move]:
    """What could be recorded of a power. Unlike the game's own moves, each names the power after its verb."""
    for move in politics.moves_besides_diplomacy(index, position, power) + specials.renounce_moves(position, power):
        verb, *nouns = move.split()
        if verb in _VERBS:
            yield " ".join((verb, power, *nouns))
    yield f"falter {power}"
    yield f"surrender {power}"
    if power == GE and "status-quo" in position.markers:
        yield f"outscore {power}"
    if production.REFIT_MARKERS.get(power) in position.markers:
        yield f"refit {power}"
    if power == JP and "trade" in position.markers:
        yield f"tokyo {power}"


def _begin_next_turn(play: Play) -> None:
    position = play.position
    position.turn += 1
    turn.begin_turn(play)
    for power in powers.turn_order(play.index, position):
        powers.gain(play, power, "flag", turn.free_flags(play.index, position, power))
        if turn.may_risk_a_flag(play.index, position, power):
            play.tell("may-risk", power)


def _record(play: Play, verb: str, power: str, target: str = "") -> None:
    match verb:
        case "falter" if stability.is_unstable(play.position, power):
            play.then(Step("collapsed", power))
        case "falter":
            stability.lose_stability(play, power)
        case "surrender":
            stability.surrender(play, power)
        case "refit":
            powers.end_marker(play, production.REFIT_MARKERS[power])
        case "renounce":
            specials.enact(play, verb)
        case "outscore":
            powers.end_marker(play, "status-quo")
        case "tokyo":
            powers.end_marker(play, "trade")
        case _:
            politics.carry_out(play, power, verb, target)


class Collapsed(Decision, id="collapsed"):
    """The table says whether a power that has collapsed surrenders."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"recover {step.side}", f"surrender {step.side}"]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "recover":
            stability.survive_collapse(play, step.side)
        else:
            stability.surrender(play, step.side)


class Companion(Cataclysm):
    """Keeps the power cards of a game that is being played on a real table. It has no units, and no winner."""

    def __init__(self, scenario: CompanionScenario, options: Options) -> None:
        super().__init__(scenario, options)
        nouns = dict(self.grammar.nouns)
        for kind, words in battles.NOUNS.items():
            nouns[kind] = grammar.plain_nouns(words)
        self.grammar = Grammar(_VERBS, nouns)

    def start(self) -> Position:
        play = PROCEDURE.play(self.index, turn.set_up(self.index))
        play.position.forces = {}
        play.then(Step("record"))
        state: Position = play.settled()
        return state

    def chooser(self, step: Step) -> Side:
        return TABLE

    def result(self, state: Position) -> Result | None:
        return None if state.agenda else Result(None, "over", dict.fromkeys(self.sides, 0))

    def refusal(self, state: Position, move: Move) -> str:
        broken_rule = None
        match move.split():
            case [verb, power, *targets] if power in POWERS:
                broken_rule = refusals.political_refusal(self.index, state, power, (verb, *targets))
        return broken_rule or alternatives(self.moves(state), move)

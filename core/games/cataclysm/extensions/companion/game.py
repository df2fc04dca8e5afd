"""The companion as a game with one player, the table, whose moves record what has happened there."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import ClassVar

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Grammar, Move, Options, Result, Side
from maproom.core.engine.notation import alternatives
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice, politics, powers, refusals, specials, stability, territory, turn
from maproom.core.games.cataclysm.rules.steps import PROCEDURE, Decision, Play
from maproom.core.games.cataclysm.scenario import GE, IT, JP, POWERS, CataclysmScenario
from maproom.core.games.cataclysm.state import ROLES, Domain, Position, Role

TABLE = "table"
DOMAINS: tuple[Domain, ...] = ("land", "naval", "air")
EDGES: dict[str, Role | None] = {"neither": None, **{role: role for role in ROLES}}
GROUNDS = ("open", "adverse", "invasion")
DEFENCES = ("units", "fortress", "militia", "resistance")
MODIFIERS = tuple(f"{amount:+d}" for amount in (0, 1, 2, 3, 4, -1, -2, -3))
PENALTIES = tuple(f"{amount:+d}" for amount in (0, -1, -2, -3))

_VERBS = {
    **dict.fromkeys(
        ("escalate", "propaganda", "falter", "surrender", "recover", "renounce", "outscore", "tokyo", "refit"),
        ("power",),
    ),
    **dict.fromkeys(("ally", "declare"), ("power", "power")),
    "special": ("power", "special"),
    "posture": ("power", "posture"),
    "turn": (),
    "battle": ("combat", "edge", "edge", "ground", "defence", "modifier", "modifier"),
}
_BATTLES = tuple(
    " ".join(("battle", *words))
    for domain, edges, grounds, defences in (
        ("land", EDGES, GROUNDS, DEFENCES),
        ("naval", EDGES, GROUNDS[:1], DEFENCES[:3]),
        ("air", ("neither",), GROUNDS[:1], ("units", "militia")),
    )
    for words in product([domain], edges, edges, grounds, defences, MODIFIERS, PENALTIES)
)


class CompanionScenario(CataclysmScenario, frozen=True, kw_only=True):
    ONLOOKERS: ClassVar[tuple[str, ...]] = (TABLE,)


def battle_hands(words: Sequence[str]) -> tuple[dice.Hand, dice.Hand]:
    """From the words after `battle`, of which the last two are each side's other modifiers."""
    domain, air, heavier, ground, defence, *modifiers = words
    given = dice.Circumstances(
        next(each for each in DOMAINS if each == domain),
        superiority=EDGES[air],
        heavier=EDGES[heavier],
        adverse=ground == "adverse",
        invasion=ground == "invasion",
        fortress=defence == "fortress",
        militia_dice={"militia": 1, "resistance": 2}.get(defence, 0),
    )
    others = {role: (("Other modifiers", int(each)),) for role, each in zip(ROLES, modifiers, strict=True)}
    return dice.combat_hands(given, others)


class Record(Decision, id="record"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        entries = (entry for power in territory.in_play(position) for entry in self._entries(index, position, power))
        return [*entries, *["turn"] * (position.turn < index.scenario.turns), *_BATTLES]

    def _entries(self, index: Index, position: Position, power: str) -> Iterator[Move]:
        for verb, *rest in map(
            str.split, (*politics.actions(index, position, power), *specials.renunciation(position, power))
        ):
            if verb in _VERBS:
                yield " ".join((verb, power, *rest))
        yield from (f"falter {power}", f"surrender {power}")
        yield from [f"outscore {GE}"] * (power == GE and "status-quo" in position.markers)
        yield from [f"refit {power}"] * (f"{power}-refit" in position.markers)
        yield from [f"tokyo {JP}"] * (power == JP and "trade" in position.markers)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        play.again(step)
        match verb:
            case "turn":
                position.turn += 1
                turn.begin_turn(play)
                for power in powers.order(play.index, position):
                    powers.gain(play, power, "flag", turn.free_flags(play.index, position, power))
                    if turn.may_risk_a_flag(play.index, position, power):
                        play.tell("may-risk", power)
            case "battle":
                play.tell("odds", subject=" ".join(nouns))
            case "falter":
                play.then(*[Step("collapsed", nouns[0])] * (not stability.falter(play, nouns[0])))
            case "surrender":
                stability.surrender(play, nouns[0])
            case "refit":
                powers.end(play, "IT-refit" if nouns[0] == IT else "FR-refit")
            case "renounce":
                specials.enact(play, verb)
            case "outscore" | "tokyo":
                powers.end(play, "status-quo" if verb == "outscore" else "trade")
            case _:
                politics.succeed(play, nouns[0], verb, *nouns[1:])
        position.cup = position.fresh = ()  # the counters are on the real table


class Collapsed(Decision, id="collapsed"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"recover {step.side}", f"surrender {step.side}"]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "recover":
            stability.recover(play, step.side)
        else:
            stability.surrender(play, step.side)


class Companion(Cataclysm):
    def __init__(self, scenario: CompanionScenario, options: Options) -> None:
        super().__init__(scenario, options)
        words = {"combat": DOMAINS, "edge": EDGES, "ground": GROUNDS, "defence": DEFENCES, "modifier": MODIFIERS}
        self.grammar = Grammar(_VERBS, {**self.grammar.nouns, **{k: {w: w for w in each} for k, each in words.items()}})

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
        verb, *nouns = move.split()
        reasons = (
            refusals.political(self.index, state, nouns[0], (verb, *nouns[1:])) if nouns and nouns[0] in POWERS else {}
        )
        return next(filter(None, reasons), None) or alternatives(self.moves(state), move)

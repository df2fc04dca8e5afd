"""Red Storm Rising, fitted to the game contract."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from maproom.core.engine.agenda import AgendaGame
from maproom.core.engine.game import FINISH, Event, Grammar, Move, Options, Result, Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import (
    air,
    combat,
    invariants,
    movement,
    nuclear,
    refusals,
    reinforcements,
    retreats,
    turn,
    victory,
)
from maproom.core.games.red_storm.rules.odds import D10_FACES
from maproom.core.games.red_storm.rules.steps import PROCEDURE
from maproom.core.games.red_storm.scenario import ASSETS, RedStormScenario
from maproom.core.games.red_storm.state import Position, State
from maproom.core.games.red_storm.view import View, extremes, resample, view_of

# A module adds its steps to PROCEDURE when it is imported. So each of these must be imported, even if nothing here
# calls it, or the agenda would name a step that doesn't exist.
_MODULES_WITH_STEPS = (
    turn,  # the sequence of play, and a side's orders
    reinforcements,  # arrivals and the US convoys
    air,  # allotting fighters, their battle, and strikes
    nuclear,  # launches and their effects
    movement,  # the movement step
    combat,  # ground attacks and breakthroughs
    retreats,  # retreats from combat and from nuked areas
)

_VERBS = {
    "move": ("unit", "area"),
    "attack": ("unit", "area"),
    "advance": ("unit", "area"),
    "retreat": ("unit", "area"),
    "place": ("unit", "area"),
    "bridge": ("unit", "area"),
    "fighters": ("number",),
    "attach": ("unit", "asset"),
    "declare": ("warfare",),
    "begin": ("step",),
    "strike": ("area",),
    "bomb": ("area", "area"),
    "commit": ("aid",),
    "launch": ("area", "yield"),
    "hit": ("unit",),
    "take": ("asset",),
    "lose": ("aircraft",),
    "roll": ("die",),
    FINISH: (),
}


class RedStorm(AgendaGame[Index, Position, View]):
    """The rules of Red Storm Rising, under the house rules that its options turn on."""

    rules_version = 1
    has_secrets = True
    state_type = State
    procedure = PROCEDURE

    def __init__(self, scenario: RedStormScenario, options: Options) -> None:
        super().__init__(scenario, options)
        self.index = Index(scenario, self.options)
        self.grammar = _grammar(self.index)

    def start(self) -> State:
        return turn.start(self.index)

    def refusal(self, state: Position, move: Move) -> str:
        return refusals.refusal(self.index, state, move, self.moves(state))

    def result(self, state: Position) -> Result | None:
        return None if state.agenda else victory.result(self.index, state)

    def score_changes(self, before: Position, after: Position) -> Iterator[Event]:
        return victory.city_changes(self.index, before, after)

    def view(self, state: Position, viewer: Side | None) -> View:
        return view_of(self.index, state, viewer)

    def resample(self, view: View, random: Random) -> State:
        return resample(self.index, view, random)

    def extremes(self, view: View) -> Sequence[State]:
        return extremes(self.index, view)

    def faults(self, state: Position) -> Iterator[str]:
        return invariants.faults(self.index, state)


def _grammar(index: Index) -> Grammar:
    most_air_units = max(army.air + len(army.air_turns) for army in index.armies.values())
    nouns = {
        "unit": _self_named(index.units) | index.given_names,
        "asset": _self_named(ASSETS),
        "warfare": _self_named(["chemical", "nuclear"]),
        "step": _self_named(["attack", "movement"]),
        "aid": _self_named(combat.AIDS),
        "yield": _self_named(nuclear.BONUS_BY_YIELD),
        "aircraft": _self_named(["fighter", "striker"]),
        "number": _self_named(range(most_air_units + 1)),
        "die": _self_named(range(1, D10_FACES + 1)),
        "area": {area.id: area.name for area in index.areas.values()},
    }
    return Grammar(_VERBS, nouns)


def _self_named(words: Iterable[str | int]) -> dict[str, str]:
    """Nouns whose full names are the same as their ids."""
    return {str(word): str(word) for word in words}

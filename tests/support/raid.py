"""A tiny game with a strategy, for the shared search.

Blue has hidden a guard at one of two gates. In each of two turns Red makes three raids, each at either gate or at the
wall, and rolls for each. Red needs four successes.
"""

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.ai.strategy import Aim, Choice, Effort, Plan, Strategy
from maproom.core.engine.dice import ROLLS
from maproom.core.engine.game import CHANCE, Game, Grammar, Result
from maproom.core.engine.scenario import Scenario, SideInfo

SIDES = ("red", "blue")
GATES = ("east", "west")
PLACES = ("wall", *GATES)
RAIDS_A_TURN = 3
RAIDS = 6
NEEDED = 4
LEAST_ROLL_AT_WALL = 6
LEAST_ROLL_AT_OPEN_GATE = 2

SCENARIO = Scenario(
    id="raid",
    game="raid",
    name="Raid",
    sides=tuple(SideInfo(id=side, name=side, people=side, colour="red") for side in SIDES),
)


class State(Struct, frozen=True):
    """It is also the view, in which only Blue sees the guard."""

    guard: str | None = "east"
    raids: int = 0
    successes: int = 0
    raiding: str | None = None


class Raid(Game):
    rules_version = 1
    has_secrets = True
    state_type = State
    grammar = Grammar({"raid": ("place",)}, {"place": {place: place for place in PLACES}})

    def __init__(self):
        super().__init__(SCENARIO, {})
        self.applied = 0
        self.listed = 0
        """How often Red's moves have been."""

    def start(self):
        return State()

    def to_move(self, state):
        if state.raids == RAIDS:
            return None
        return CHANCE if state.raiding else "red"

    def moves(self, state):
        if state.raids == RAIDS:
            return []
        if state.raiding:
            return ROLLS
        self.listed += 1
        return [f"raid {place}" for place in PLACES]

    def apply(self, state, move, tell=None):
        self.applied += 1
        verb, noun = move.split()
        if verb == "raid":
            return replace(state, raiding=noun)
        least = LEAST_ROLL_AT_WALL if state.raiding == "wall" else LEAST_ROLL_AT_OPEN_GATE
        succeeds = state.raiding != state.guard and int(noun) >= least
        return State(state.guard, state.raids + 1, state.successes + succeeds)

    def refusal(self, state, move):
        return f"{move} is not allowed now"

    def result(self, state):
        if state.raids < RAIDS:
            return None
        return Result("red" if state.successes >= NEEDED else "blue", "win", {"red": state.successes, "blue": 0})

    def view(self, state, viewer):
        return state if viewer == "blue" else replace(state, guard=None)

    def resample(self, view, random):
        return replace(view, guard=view.guard or random.choice(GATES))

    def faults(self, state):
        return iter(())


def raid_at(place):
    return Plan(place, lambda situation: Choice(f"raid {place}", f"tries the {place}"))


class RaidStrategy(Strategy):
    """Its likeliest plan, the wall, is its worst."""

    efforts = {"colonel": Effort(1, 1), "marshal": Effort(3, 120)}
    weights = {"red": {"ahead": 1.5}}

    def features(self, state):
        return {"ahead": state.successes - state.raids * NEEDED / RAIDS}

    def aims(self, side):
        return [Aim("quick", "a quick win", 3), Aim("steady", "a steady siege"), Aim("honour", "honour", 0)]

    def works(self, view, aim):
        failures = view.raids - view.successes
        return failures <= {"quick": 0, "steady": RAIDS - NEEDED, "honour": RAIDS}[aim.id]

    def phase(self, state):
        return state.raids // RAIDS_A_TURN

    def plans(self, situation):
        return map(raid_at, PLACES)

    def quick(self, situation):
        return Choice(situation.moves[0])

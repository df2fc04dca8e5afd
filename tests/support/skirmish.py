"""A tiny game on a wide hex map, with three sides, a secret card each, and moves of every shape."""

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.definition import GameDefinition
from maproom.core.display.presenter import Presenter
from maproom.core.display.scene import Card, Counter, HandItem, Note, Overlay, Progress, Scene, Space, Story
from maproom.core.engine.game import Event, Game, Grammar
from maproom.core.engine.scenario import Scenario, SideInfo
from maproom.core.maps.hex_map import City, HexMap, Land, River, around, distance

SIDES = ("red", "blue", "green")
SECRETS = {"red": "Ambush", "blue": "Barrage", "green": "Camouflage"}
OPENING = {"R1": "0202", "R2": "2420", "R3": "0403", "R4": "0403", "R5": None, "B1": "0703", "G1": "1510"}

MAP = HexMap(
    grid="\n".join(["~ " + "A. " * 8 + "Af " + "B. " * 18] * 26),
    lands=(Land(id="A", name="Here", colour="sand"), Land(id="B", name="There", colour="grey")),
    cities=(City(id="near", name="Nearby", hexes=("0505",)), City(id="far", name="Faraway", hexes=("2602",))),
    rivers=(River(id="ooze", name="Ooze", major=True, sides="0506-0606"),),
)
HEXES = MAP.in_play()
SCENARIO = Scenario(
    id="skirmish",
    game="skirmish",
    name="Skirmish",
    sides=tuple(SideInfo(id=side, name=side, people=f"{side.capitalize()}s", colour=side) for side in SIDES),
)


def side_of(unit):
    return next(side for side in SIDES if side[0] == unit[0].lower())


class State(Struct, frozen=True):
    places: dict
    mover: str
    moved: tuple = ()
    viewer: str | None = None


class Did(Event, frozen=True):
    side: str
    move: str

    def seen_by(self, viewer):
        return viewer == self.side or not self.move.startswith("hide")


class Skirmish(Game):
    rules_version = 1
    has_secrets = True
    state_type = State
    grammar = Grammar(
        {"move": ("unit", "hex"), "shell": ("hex",), "smoke": ("hex",), "hide": ("card",), "rest": (), "done": ()},
        {"unit": {u: f"Unit {u}" for u in OPENING}, "hex": {h: h for h in HEXES}, "card": {"7": "7"}},
    )

    def start(self):
        return State(OPENING, SIDES[0])

    def to_move(self, state):
        return state.mover

    def moves(self, state):
        ready = [unit for unit in state.places if side_of(unit) == state.mover and unit not in state.moved]
        marches = [f"move {u} {h}" for u in ready for h in HEXES if 0 < distance(state.places[u] or "0101", h) < 4]
        return [*marches, "shell 0505", "smoke 0505", "hide 7", "rest", "done"]

    def apply(self, state, move, tell=None):
        if tell:
            tell(Did(state.mover, move))
        match move.split():
            case ["move", unit, place]:
                return replace(state, places={**state.places, unit: place}, moved=(*state.moved, unit))
            case ["done"]:
                return State(state.places, SIDES[SIDES.index(state.mover) - 2])
        return state

    def refusal(self, state, move):
        return f"{move} is not allowed now"

    def result(self, state):
        return None

    def view(self, state, viewer):
        return replace(state, viewer=viewer)

    def resample(self, view, random):
        return replace(view, viewer=None)

    def faults(self, state):
        yield from ()


class Shown(Presenter):
    map = MAP
    marks = ()

    def progress(self, view):
        return Progress(turns=("1",), turn=0, score=dict.fromkeys(SIDES, 0), tally="Level pegging")

    def scene(self, view):
        hand = [HandItem("7", SECRETS[side], "2", "It surprises.", True) for side in SIDES if side == view.viewer]
        return Scene(
            progress=self.progress(view),
            phase="Orders",
            spaces=(Space("0505", "red"),),
            counters=tuple(
                Counter(unit, f"Unit {unit}", side_of(unit), side_of(unit), "tank", int(unit[1]), place, speed=3)
                for unit, place in view.places.items()
            ),
            arrows=(),
            spotlight=None,
            hand=Card("Hand", tuple(hand)),
            panels=(),
        )

    def prompt(self, view, chosen):
        return f"go on from '{' '.join(chosen)}'."

    def guide(self, view):
        return Card("Guide", ())

    def describe(self, view, name):
        return Card(f"About {name}", ())

    def preview(self, view, move):
        return Card(f"Would {move}", ())

    def overlays(self, view):
        return [Overlay("Blue zones", frozenset(around(view.places["B1"])), "blue")]

    def narrate(self, event):
        return Story(Note(f"{event.side}: {event.move}"), event.move, "move", tuple(event.move.split()[2:]))

    def verdict(self, view):
        return Card("Nobody wins", ())

    def rulebook(self):
        return [Card("Rules", ())]


DEFINITION = GameDefinition(Scenario, Skirmish, lambda game: Shown(), {"idler": lambda *_: "done"}, lambda scenario: ())

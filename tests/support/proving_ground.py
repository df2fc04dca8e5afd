"""No Retreat! on a blank map with units made to order, so that no test rests on a figure that may be tuned."""

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.components import Edge, Unit
from maproom.core.games.no_retreat.rules.events import Fought
from maproom.core.games.no_retreat.rules.odds import COLUMNS
from maproom.core.games.no_retreat.rules.steps import PROCEDURE
from maproom.core.maps.hex_map import City, HexMap, River, around, hex_at
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.drill import Drill

SIZE = 14
MIDDLE = "0606"
E, SE, SW, W, NW, NE = around(MIDDLE)

_GERMAN_COLUMNS = 2
_MOBILE_MP = 6
_MP_BY_KIND = {"infantry": 3, "fort": 0}


def unit(name, nation, sp, start, kind="infantry", **more):
    more.setdefault("mp", _MP_BY_KIND.get(kind, _MOBILE_MP))
    return Unit(id=name, name=name, nation=nation, sp=sp, start=start, kind=kind, **more)


def city(place, size="minor", **more):
    return City(id=f"c{place}", name=f"City {place}", hexes=(place,), size=size, **more)


def _grid(allied_land, paint):
    plain = [f"{allied_land}."] * (SIZE - _GERMAN_COLUMNS) + ["G."] * _GERMAN_COLUMNS
    rows = []
    for row in range(SIZE):
        rows.append(" ".join(paint.get(hex_at(column, row), cell) for column, cell in enumerate(plain)))
    return "\n".join(rows)


def _step(given):
    fields = given.split() if isinstance(given, str) else given
    return Step(*fields)


class Ground(Drill):
    """Allied supply is the west edge, and Germany the two eastern columns. `paint` gives hexes other words."""

    def __init__(self, *units, setup="france", paint=None, cities=(), river=(), fortified=(), **tables):
        base = loader.load_builtin(f"no-retreat-{setup}")
        home = next(nation.lands for nation in base.nations if nation.side == "allied" and nation.role == "main")
        hex_map = HexMap(
            grid=_grid(home, paint or {}),
            lands=base.map.lands,
            cities=(city("0013", capital=True), *cities),
            rivers=(River(id="river", name="River", sides=" ".join(f"{MIDDLE}-{place}" for place in river)),),
            fortified=" ".join(f"{MIDDLE}-{place}" for place in fortified),
        )
        west = Edge(id="west", name="West", hexes=" ".join(hex_at(0, y) for y in range(SIZE)), exit=True)
        deal = replace(base.setup, omit="", german_cities=(), surrender=())
        scenario = replace(base, map=hex_map, units=units, edges=(west,), setup=deal)
        self.game = game_for(replace(scenario, **tables))
        self.index = self.game.index
        self.now = self.game.start()
        self.events = []

    def at(self, *steps, **changes):
        """Each step is its fields, or "name side". A Strategic Phase waits behind them, to keep the game going."""
        agenda = [_step(given) for given in steps]
        for held in ("hands", "markers", "plans"):
            given = {side: tuple(words.split()) for side, words in changes.get(held, {}).items()}
            changes[held] = getattr(self.now, held) | given
        changes = {name: frozenset(value) if isinstance(value, set) else value for name, value in changes.items()}
        start = {"agenda": (*agenda, Step("strategy", "allied")), "phase": "Combat", "active": agenda[0].side or None}
        self.now = PROCEDURE.play(self.index, replace(self.now, **start | changes), self.events.append).settled()
        return self

    def combat(self, side="german", **changes):
        enemy = "allied" if side == "german" else "german"
        return self.at(f"open-combat {side}", f"targets {side}", f"counterblows {enemy}", f"battles {side}", **changes)

    def make(self, move):
        """A step is finished if it doesn't offer the move."""
        while move not in self.moves and "done" in self.moves:
            super().make("done")
        super().make(move)

    def until(self, step):
        while self.step != step:
            self.play("done" if "done" in self.moves else self.moves[0])
        return self

    @property
    def battle(self):
        """The last battle: its strengths, first column, shifts from least to most, last column and result."""
        fought = [event for event in self.events if isinstance(event, Fought)][-1]
        odds = fought.odds
        shifts = sorted(amount for _, amount in odds.shifts)
        result = odds.result_of(fought.die)
        return f"{odds.attack}v{odds.defence}", COLUMNS[odds.base], shifts, COLUMNS[odds.column], result

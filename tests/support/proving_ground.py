"""No Retreat! on a blank map with units made to order, so that no test rests on a figure that may be tuned."""

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.rules.events import Fought
from maproom.core.games.no_retreat.rules.odds import COLUMNS
from maproom.core.games.no_retreat.rules.steps import PROCEDURE
from maproom.core.games.no_retreat.scenario import Edge, Unit
from maproom.core.maps.hex_map import City, HexMap, River, around, hex_at
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.drill import Drill

SIZE = 14
MIDDLE = "0606"
E, SE, SW, W, NW, NE = around(MIDDLE)


def unit(name, nation, sp, start, kind="infantry", **more):
    mp = {"infantry": 3, "fort": 0}.get(kind, 6)
    return Unit(**{"id": name, "name": name, "nation": nation, "sp": sp, "mp": mp, "start": start, "kind": kind} | more)


def city(place, size="minor", **more):
    return City(id=f"c{place}", name=f"City {place}", hexes=(place,), size=size, **more)


class Ground(Drill):
    """Allied supply is the west edge, and Germany the two eastern columns. `paint` gives hexes other words."""

    def __init__(self, *units, setup="france", paint=None, cities=(), river=(), fortified=(), **tables):
        base = loader.load_builtin(f"no-retreat-{setup}")
        home = next(each.lands for each in base.nations if (each.side, each.role) == ("allied", "main"))
        rows = (
            " ".join((paint or {}).get(hex_at(x, y), "G." if x >= SIZE - 2 else f"{home}.") for x in range(SIZE))
            for y in range(SIZE)
        )
        chart = HexMap(
            grid="\n".join(rows),
            lands=base.map.lands,
            cities=(city("0013", capital=True), *cities),
            rivers=(River(id="river", name="River", sides=" ".join(f"{MIDDLE}-{each}" for each in river)),),
            fortified=" ".join(f"{MIDDLE}-{each}" for each in fortified),
        )
        west = Edge(id="west", name="West", hexes=" ".join(hex_at(0, y) for y in range(SIZE)), exit=True)
        deal = replace(base.setup, omit="", german_cities=(), surrender=())
        self.game = game_for(replace(base, **{"map": chart, "units": units, "edges": (west,), "setup": deal} | tables))
        self.index, self.now, self.events = self.game.index, self.game.start(), []

    def at(self, *steps, **changes):
        """Each step is its fields, or "name side". A Strategic Phase waits behind them, to keep the game going."""
        agenda = [Step(*(each.split() if isinstance(each, str) else each)) for each in steps]
        for held in ("hands", "markers", "plans"):
            given = {side: tuple(words.split()) for side, words in changes.get(held, {}).items()}
            changes[held] = getattr(self.now, held) | given
        changes = {name: frozenset(each) if isinstance(each, set) else each for name, each in changes.items()}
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
        """The last: its strengths, first column, shifts from least to most, last column and result."""
        fought = [each for each in self.events if isinstance(each, Fought)][-1]
        odds = fought.odds
        shifts = sorted(amount for _, amount in odds.shifts)
        result = odds.results[fought.die - 1]
        return f"{odds.attack}v{odds.defence}", COLUMNS[odds.base], shifts, COLUMNS[odds.column], result

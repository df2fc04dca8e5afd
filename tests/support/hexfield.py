"""Positions of No Retreat! for tests, on a plain field or on a setup's own map."""

from msgspec import convert
from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.components import Edge, Unit
from maproom.core.games.no_retreat.rules import battles, victory
from maproom.core.games.no_retreat.rules.events import Fought
from maproom.core.games.no_retreat.rules.odds import COLUMNS
from maproom.core.games.no_retreat.rules.steps import PROCEDURE
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, SIDES
from maproom.core.maps.hex_map import HexMap, around, hex_at
from maproom.core.registry import game_for
from maproom.scenarios import loader

MID = "0505"
E, SE, SW, W, NW, NE = around(MID)

_SIZE = 12
_GERMAN_COLUMNS = 2
_MP_BY_KIND = {"infantry": 3, "motorised": 5, "cavalry": 5, "panzer": 6, "tank": 5, "light-tank": 5, "fort": 0}
_LAST_STEP = Step("declare", GERMAN)  # it always waits, so the rules stop here


def setup(name):
    """One of the built-in scenarios, such as "dunkirk"."""
    return loader.load_builtin(f"no-retreat-{name}")


class Board:
    """A position, played on one ply at a time: nothing is forced or rolled for it."""

    def __init__(self, scenario):
        self.game = game_for(scenario)
        self.index = self.game.index
        self.now = self.game.start()
        self.events = []

    def set(self, **changes):
        """Changes fields of the position. Hands, markers and plans are given for each side as words."""
        for name, value in changes.items():
            if name in ("hands", "markers", "plans"):
                value = {side: tuple(value.get(side, "").split()) for side in SIDES}
            elif isinstance(value, set):
                value = frozenset(value)
            self.now = replace(self.now, **{name: value})
        return self

    def run(self, *steps):
        """Makes these steps the agenda, and runs it until one waits for a move."""
        self.now = PROCEDURE.play(
            self.index, replace(self.now, agenda=(*steps, _LAST_STEP)), self.events.append
        ).settled()
        return self

    def step(self, name, side=GERMAN, count=1):
        return self.set(phase="Test").run(Step(name, side, count))

    def combat(self, side=GERMAN):
        """Starts a side's Combat Phase."""
        steps = Step("open-combat", side), Step("targets", side), Step("counterblows", ENEMY[side])
        return self.set(phase="Combat", active=side).run(*steps, Step("battles", side))

    def aim(self, *hexes, side=GERMAN):
        """Starts a Combat Phase with Targets on these hexes, and no Counterblow."""
        return self.combat(side).play(*(f"target {place}" for place in hexes), "done", "done")

    def attack(self, place, table, allied=(), german=()):
        """Declares a battle, with each side's moves to commit to it, and stops before the die."""
        return self.play(f"attack {place}", f"assault {table}", *allied, "done", *german, "done")

    def play(self, *moves):
        for move in moves:
            assert move in self.moves, f"{move} at {self.waiting}: {self.moves[:20]}"
            self.now = self.game.apply(self.now, move, self.events.append)
            assert not list(self.game.faults(self.now))
        return self

    def until(self, name, side=None):
        """Passes where it can, and otherwise takes the last move on offer."""
        while self.waiting != name or side not in (None, self.now.agenda[0].side):
            harmless = (move for move in self.moves if move.startswith("draw") and not self._draws_must_play(move))
            self.now = self.game.apply(self.now, next(harmless, self.moves[-1]), self.events.append)
        return self

    def _draws_must_play(self, move):
        _, card = move.split()
        return any(self.index.halves[side][card].must_play for side in SIDES)

    def hexes(self, start):
        """The last word of each legal move that starts with these words."""
        return {move.split()[-1] for move in self.moves if move.startswith(f"{start} ")}

    @property
    def moves(self):
        return self.game.moves(self.now)

    @property
    def waiting(self):
        """The name of the step that is waiting for a move."""
        return self.now.agenda[0].name

    @property
    def settled(self):
        """Whether all the steps that the test gave are done."""
        return self.now.agenda == (_LAST_STEP,)

    @property
    def vp(self):
        return victory.total(self.index, self.now)

    @property
    def odds(self):
        """As the playbook lists them: strengths, base column, shifts and final column."""
        odds = battles.odds_of(self.index, self.now, self.now.battle, self.now.battle.table)
        return f"{odds.attack}v{odds.defence}", COLUMNS[odds.base], dict(odds.shifts), COLUMNS[odds.column]

    def roll(self, die):
        """Rolls a battle's die, and returns the combat result."""
        self.play(f"roll {die}")
        fought = next(event for event in reversed(self.events) if isinstance(event, Fought))
        return fought.odds.result_of(die)


def field(german="", allied="", *, name="france", ground=None, cities=(), river="", fortified="", **changes):
    """A setup's rules on 12 by 12 clear hexes, with Germany in the two eastern columns and an exit to the west.

    Units are written "Pz1 0605 4 panzer, Inf 0606 3": an id, a hex, SP, then any kind, nation and traits.
    """
    scenario = setup(name)
    main = {nation.side: nation for nation in scenario.nations if nation.role == "main"}
    hex_map = _hex_map(main[ALLIED].lands[0], ground or {}, cities, river, fortified)
    nations = {nation.id for nation in scenario.nations}
    units = []
    for side, listed in ((GERMAN, german), (ALLIED, allied)):
        units += [_unit(text.split(), main[side].id, nations) for text in listed.split(",") if text]
    west = Edge(id="west", name="West", hexes=" ".join(hex_at(0, row) for row in range(_SIZE)), exit=True)
    return Board(replace(scenario, map=hex_map, units=tuple(units), edges=(west,))).set(**changes)


def city(*hexes, **more):
    return {"id": f"c{hexes[0]}", "name": "City", "hexes": hexes, **more}


def _hex_map(allied_land, ground, cities, river, fortified):
    rows = []
    lands = set()
    for row in range(_SIZE):
        plain = [f"{allied_land}."] * (_SIZE - _GERMAN_COLUMNS) + ["G."] * _GERMAN_COLUMNS
        cells = [ground.get(hex_at(column, row), cell) for column, cell in enumerate(plain)]
        rows.append(" ".join(cells))
        lands.update(cell[0] for cell in cells if cell != "~")
    table = {
        "grid": "\n".join(rows),
        "lands": [{"id": land, "name": land, "colour": "sand"} for land in lands],
        "cities": list(cities),
        "rivers": [{"id": "river", "name": "River", "sides": river}] if river else [],
        "fortified": fortified,
    }
    return convert(table, HexMap)


def _unit(words, default_nation, nations):
    name, place, sp, *rest = words
    kind = next((word for word in rest if word in _MP_BY_KIND), "infantry")
    return Unit(
        id=name,
        name=name,
        nation=next((word for word in rest if word in nations), default_nation),
        kind=kind,
        sp=int(sp),
        mp=_MP_BY_KIND[kind],
        steps=1 if "one-step" in rest else None,
        traits=tuple(word for word in rest if word not in (*_MP_BY_KIND, *nations, "one-step")),
        start=None if place == "-" else place,
    )

"""Positions of No Retreat! for tests, on a plain field or on a setup's own map."""

from msgspec import convert
from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.rules import battles, victory
from maproom.core.games.no_retreat.rules.odds import COLUMNS
from maproom.core.games.no_retreat.rules.steps import PROCEDURE
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, Edge, Unit
from maproom.core.maps.hex_map import HexMap
from maproom.core.registry import game_for
from maproom.scenarios import loader

# The six hexes round the middle of the field.
MID, E, SE, SW, W, NW, NE = "0505", "0605", "0606", "0506", "0405", "0504", "0604"

_KINDS = {"infantry": 3, "motorised": 5, "cavalry": 5, "panzer": 6, "tank": 5, "light-tank": 5, "fort": 0}
_REST = Step("declare", GERMAN)  # it always waits, so the rules stop here


def setup(name):
    return loader.load_builtin(f"no-retreat-{name}")


class Board:
    """A position, played on one ply at a time: nothing is forced or rolled for it."""

    def __init__(self, scenario):
        self.game = game_for(scenario)
        self.index, self.now, self.events = self.game.index, self.game.start(), []

    def set(self, **changes):
        for name, value in changes.items():
            if name in ("hands", "markers", "plans"):
                value = {side: tuple(value.get(side, "").split()) for side in ENEMY}
            self.now = replace(self.now, **{name: frozenset(value) if isinstance(value, set) else value})
        return self

    def run(self, *steps):
        self.now = PROCEDURE.play(self.index, replace(self.now, agenda=(*steps, _REST)), self.events.append).settled()
        return self

    def step(self, name, side=GERMAN, count=1):
        return self.set(phase="Test").run(Step(name, side, count))

    def combat(self, side=GERMAN):
        steps = Step("open-combat", side), Step("targets", side), Step("counterblows", ENEMY[side])
        return self.set(phase="Combat", active=side).run(*steps, Step("battles", side))

    def aim(self, *hexes, side=GERMAN):
        return self.combat(side).play(*(f"target {each}" for each in hexes), "done", "done")

    def attack(self, place, table, allied=(), german=()):
        """Up to the die."""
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
            harmless = (m for m in self.moves if m.startswith("draw") and not self._must_play(m.split()[1]))
            self.now = self.game.apply(self.now, next(harmless, self.moves[-1]), self.events.append)
        return self

    def _must_play(self, card):
        return any(self.index.halves[side][card].must_play for side in ENEMY)

    def hexes(self, start):
        return {move.split()[-1] for move in self.moves if move.startswith(f"{start} ")}

    @property
    def moves(self):
        return self.game.moves(self.now)

    @property
    def waiting(self):
        return self.now.agenda[0].name

    @property
    def settled(self):
        return self.now.agenda == (_REST,)

    @property
    def vp(self):
        return victory.total(self.index, self.now)

    @property
    def odds(self):
        """As the playbook lists them: strengths, base column, shifts and final column."""
        odds = battles.odds_of(self.index, self.now, self.now.battle, self.now.battle.table)
        return f"{odds.attack}v{odds.defence}", COLUMNS[odds.base], dict(odds.shifts), COLUMNS[odds.column]

    def roll(self, die):
        self.play(f"roll {die}")
        return next(each for each in reversed(self.events) if hasattr(each, "odds")).odds.results[die - 1]


def field(german="", allied="", *, name="france", ground=None, cities=(), river="", fortified="", **changes):
    """A setup's rules on 12 by 12 clear hexes, with Germany in the two eastern columns and an exit to the west.

    Units are written "Pz1 0605 4 panzer, Inf 0606 3": an id, a hex, SP, then any kind, nation and traits.
    """
    scenario = setup(name)
    main = {each.side: each for each in scenario.nations if each.role == "main"}
    words = {f"{x:02}{y:02}": "G." if x > 9 else f"{main[ALLIED].lands[0]}." for x in range(12) for y in range(12)}
    words |= ground or {}
    hex_map = {
        "grid": "\n".join(" ".join(words[f"{x:02}{y:02}"] for x in range(12)) for y in range(12)),
        "lands": [
            {"id": each, "name": each, "colour": "sand"} for each in {word[0] for word in words.values()} - {"~"}
        ],
        "cities": [{"id": f"c{each['hexes'][0]}", "name": "City", **each} for each in cities],
        "rivers": [{"id": "river", "name": "River", "sides": river}] * bool(river),
        "fortified": fortified,
    }
    nations = {each.id for each in scenario.nations}
    forces = (
        _unit(each.split(), main[side].id, nations)
        for side, listed in ((GERMAN, german), (ALLIED, allied))
        for each in listed.split(",")
        if each
    )
    west = Edge(id="west", name="West", hexes=" ".join(each for each in words if each < "01"), exit=True)
    scenario = replace(scenario, map=convert(hex_map, HexMap), units=tuple(forces), edges=(west,))
    return Board(scenario).set(**changes)


def city(*hexes, **more):
    return {"hexes": hexes, **more}


def _unit(words, nation, nations):
    name, place, sp, *rest = words
    kind = next((each for each in rest if each in _KINDS), "infantry")
    return Unit(
        id=name,
        name=name,
        nation=next((each for each in rest if each in nations), nation),
        kind=kind,
        sp=int(sp),
        mp=_KINDS[kind],
        steps=1 if "one-step" in rest else None,
        traits=tuple(each for each in rest if each not in (*_KINDS, *nations, "one-step")),
        start=None if place == "-" else place,
    )

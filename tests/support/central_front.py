"""Positions of Red Storm Rising for tests: the real map, with units made to order."""

from functools import cache

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.games.red_storm.rules import combat, victory
from maproom.core.games.red_storm.rules.steps import PROCEDURE
from maproom.core.games.red_storm.scenario import HOUSE_RULES
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.drill import Drill

_REST = Step("allot", "pact")  # it always waits, so the rules stop here


@cache
def game_with(*rules):
    return game_for(loader.load_builtin("red-storm"), {rule: rule in rules for rule in HOUSE_RULES})


class Front(Drill):
    """Units are written "MAG A5 I3:engineer, HAL A4", and numbered in that order: P1, P2, P3 or N1, N2, N3."""

    def __init__(self, rules="", pact="", nato="", held="", **changes):
        """`held` are further areas that the Pact controls. Nothing is forced or rolled."""
        self.game, self.events = game_with(*rules.split()), []
        self.index, start = self.game.index, self.game.start()
        stacks, faces, assets = {}, dict(start.faces), {}
        control = self.index.territory | dict.fromkeys(held.split(), "pact")
        for side, listed in (("pact", pact), ("nato", nato)):
            ids = (unit for unit in self.index.units if self.index.side[unit] == side)
            for area, *written in map(str.split, filter(None, listed.split(","))):
                control[area], stacks[area] = side, tuple(next(ids) for _ in written)
                for unit, (face, _, asset) in zip(stacks[area], (each.partition(":") for each in written), strict=True):
                    faces[unit] = face
                    assets |= {unit: asset} if asset else {}
        given = {"turn": 2, "support": {"pact": 0, "nato": 0}, "fighters": {"pact": 0, "nato": 0}} | changes
        given = {name: frozenset(each) if isinstance(each, set) else each for name, each in given.items()}
        self.now = replace(start, stacks=stacks, faces=faces, assets=assets, control=control, **given)

    def run(self, name, side="pact", phase="Attack"):
        waiting = replace(self.now, agenda=(Step(name, side), _REST), phase=phase, active=side or None)
        self.now = PROCEDURE.play(self.index, waiting, self.events.append).settled()
        return self

    def attack(self, unit, area, die):
        side = self.index.side[unit]
        return self.run("attacks", side).play(f"attack {unit} {area}, commit nothing, roll {die}")

    def rating(self, unit, area):
        return combat.odds_of(self.index, self.now, unit, area).rating

    def fate(self, unit):
        """Its area and its hits; or None, once it is destroyed."""
        areas = (area for area, stack in self.now.stacks.items() if unit in stack)
        return next(((area, self.now.hits.get(unit, 0)) for area in areas), None)

    @property
    def score(self):
        return tuple(victory.score(self.index, self.now).values())

"""Positions of Red Storm Rising for tests: the real map, with units made to order."""

from functools import cache

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.games.red_storm.rules import combat, units, victory
from maproom.core.games.red_storm.rules.steps import PROCEDURE
from maproom.core.games.red_storm.scenario import HOUSE_RULES
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.drill import Drill

_LAST_STEP = Step("allot", "pact")  # it always waits, so the rules stop here


@cache
def game_with(*rules):
    """The game with these house rules on, and the rest off."""
    return game_for(loader.load_builtin("red-storm"), {rule: rule in rules for rule in HOUSE_RULES})


class Front(Drill):
    """A position in turn 2 with only the units that a test lists. Nothing is forced or rolled for the test.

    `rules` are the house rules that are on, and `held` are further areas that the Pact controls, with spaces between.
    `pact` and `nato` list each side's units, as in "MAG A5 I3:engineer, HAL A4". They get their ids in that order:
    P1, P2, P3 or N1, N2, N3. Any other keyword sets a field of the state.
    """

    def __init__(self, rules="", pact="", nato="", held="", **changes):
        self.game = game_with(*rules.split())
        self.index = self.game.index
        self.events = []

        start = self.game.start()
        self.now = replace(
            start,
            turn=2,
            stacks={},
            faces=dict(start.faces),
            assets={},
            control=self.index.territory | dict.fromkeys(held.split(), "pact"),
            support={"pact": 0, "nato": 0},
            fighters={"pact": 0, "nato": 0},
        )
        self._deploy("pact", pact)
        self._deploy("nato", nato)
        changes = {name: frozenset(value) if isinstance(value, set) else value for name, value in changes.items()}
        self.now = replace(self.now, **changes)

    def _deploy(self, side, listing):
        """Puts a side's units on the map."""
        if not listing:
            return
        control, stacks = dict(self.now.control), dict(self.now.stacks)
        faces, assets = dict(self.now.faces), dict(self.now.assets)
        unused_ids = (unit for unit in self.index.units if self.index.side[unit] == side)
        for stack in listing.split(","):
            area, *counters = stack.split()
            control[area] = side
            stacks[area] = ()
            for counter in counters:
                unit = next(unused_ids)
                face, _, asset = counter.partition(":")
                stacks[area] += (unit,)
                faces[unit] = face
                if asset:
                    assets[unit] = asset
        self.now = replace(self.now, control=control, stacks=stacks, faces=faces, assets=assets)

    def run(self, step_id, side="pact", phase="Attack"):
        """Starts a step, and plays on until the rules wait for a move. Give "" as the side of a step that has none."""
        waiting = replace(self.now, agenda=(Step(step_id, side), _LAST_STEP), phase=phase, active=side or None)
        self.now = PROCEDURE.play(self.index, waiting, self.events.append).settled()
        return self

    def attack(self, unit, area, die):
        """Makes an attack with no aid, and rolls this die for it."""
        side = self.index.side[unit]
        return self.run("attacks", side).play(f"attack {unit} {area}, commit nothing, roll {die}")

    def rating(self, unit, area):
        """The rating with which a unit would attack an area."""
        return combat.attack_odds(self.index, self.now, unit, area).rating

    def fate(self, unit):
        """A unit's area and its hits, or None if it is not on the map."""
        if not units.is_on_map(self.now, unit):
            return None
        return units.area_of(self.now, unit), self.now.hits.get(unit, 0)

    @property
    def score(self):
        """The Pact's VP and NATO's."""
        return tuple(victory.score(self.index, self.now).values())

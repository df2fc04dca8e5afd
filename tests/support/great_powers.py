"""Positions of Cataclysm for tests: the real map and cards, with forces made to order."""

from functools import cache

from msgspec.structs import asdict, replace

from maproom.core.engine.agenda import Step
from maproom.core.games.cataclysm.rules import counters, dice_checks, territory, turn
from maproom.core.games.cataclysm.rules.events import Fought
from maproom.core.games.cataclysm.rules.steps import PROCEDURE
from maproom.core.games.cataclysm.state import State, power_of
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.drill import Drill

_STOP = Step("crisis")  # it always waits for a die, so the rules stop here


@cache
def cataclysm(**options):
    """The built-in game, with these options."""
    return game_for(loader.load_builtin("cataclysm"), options)


class World(Drill):
    """A position in the action phase, with only the forces given. Most methods return it, so that calls can be chained.

    Forces are written "BER GE-army GE-air, RUH US-tank", and each place passes to its first unit's power. `control`
    then gives places to other powers, or to None to make them neutral. `without` and `adding` name markers, and any
    other keyword sets a field of the position.
    """

    def __init__(self, placed="", *, game=None, control=None, without="", adding="", **changes):
        self.game = game or cataclysm()
        self.index = self.game.index
        self.events = []
        position = turn.set_up(self.index)
        position.phase = "Action"
        position.forces = {}
        stacks = placed.split(",") if placed else []
        for stack in stacks:
            place, *units = stack.split()
            position.forces = {**position.forces, place: tuple(sorted(units))}
            position.control = {**position.control, place: power_of(units[0])}
        position.control = {**position.control, **(control or {})}
        position.control = {place: power for place, power in position.control.items() if power}
        position.markers = position.markers.difference(without.split()).union(adding.split())
        self.now = State(**asdict(position) | changes)

    def card(self, powers_named, **changes):
        """Changes the cards of some powers, named as in "GE IT"."""
        cards = {power: replace(self.now.cards[power], **changes) for power in powers_named.split()}
        self.now = replace(self.now, cards=self.now.cards | cards)
        return self

    def war(self, ours, theirs, commitment="mobilization"):
        """Makes two alliances and puts them at war, without giving flags or ending markers."""
        for one, other in ((ours, theirs), (theirs, ours)):
            enemies = tuple(power for power in self.now.cards if power in other.split())
            self.card(one, enemies=enemies, bloc=min(one.split()), commitment=commitment)
        return self

    def run(self, name, power="", count=1, *subject):
        """Runs the step that these arguments describe."""
        return self.then(Step(name, power, count, subject))

    def then(self, step):
        """Replaces the agenda with a step, and runs it until a move is needed."""
        self.now = PROCEDURE.play(self.index, replace(self.now, agenda=(step, _STOP)), self.events.append).settled()
        return self

    def flag(self, power, kind="flag"):
        """Has a power draw a counter: a flag, unless another kind is given."""
        return self.run("drawn", power, 1, kind)

    def succeeds(self, power, move):
        """Plays a flag, and rolls sixes."""
        self.flag(power).play(move)
        while self.step == "check":
            self.play("roll 6")
        return self

    def fails_test(self, power):
        """Has a power take a stability test, and roll ones."""
        self.then(dice_checks.check_step(power, "stability"))
        while self.step == "check":
            self.play("roll 1")
        return self

    def holds(self, kind):
        """How many flags or offensives each power has out, if it has any."""
        kinds = counters.FLAGS if kind == "flag" else (kind,)
        held = {}
        for power in self.now.cards:
            number = sum(counter in kinds for counter in counters.off_map(self.now, power))
            if number:
                held[power] = number
        return held

    def at(self, place):
        """The units in a place, as in "GE-air GE-army"."""
        return " ".join(self.now.forces.get(place, ()))

    def dice_pool(self, power, purpose, target="", flag=""):
        """The number of dice and the modifier for a check."""
        pool = dice_checks.pool_for(self.index, self.now, power, purpose, target, flag)
        return pool.dice, pool.modifier

    @property
    def fought(self):
        """The dice and modifier of each side, in the last combat."""
        last = [event for event in self.events if isinstance(event, Fought)][-1]
        return [(pool.dice, pool.modifier) for pool in last.pools]

    @property
    def points(self):
        return territory.points(self.index, self.now)

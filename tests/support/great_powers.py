"""Positions of Cataclysm for tests: the real map and cards, with forces made to order."""

from functools import cache

from msgspec.structs import asdict, replace

from maproom.core.engine.agenda import Step
from maproom.core.games.cataclysm.rules import dice_checks, forces, powers, territory, turn
from maproom.core.games.cataclysm.rules.events import Fought
from maproom.core.games.cataclysm.rules.steps import PROCEDURE
from maproom.core.games.cataclysm.state import State
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.drill import Drill

_REST = Step("crisis")  # it always waits, so the rules stop here


@cache
def cataclysm(**options):
    return game_for(loader.load_builtin("cataclysm"), options)


class World(Drill):
    """Forces are written "BER GE-army GE-air, RUH US-tank", and each place passes to its first unit's power."""

    def __init__(self, placed="", *, game=None, control=None, without="", adding="", **changes):
        self.game, self.events = game or cataclysm(), []
        self.index = self.game.index
        now = turn.set_up(self.index)
        now.forces, now.phase = {}, "Action"
        for place, *units in map(str.split, filter(None, placed.split(","))):
            now.forces[place], now.control[place] = tuple(sorted(units)), units[0][:2]
        now.control = {place: power for place, power in (now.control | (control or {})).items() if power}
        now.markers = now.markers.difference(without.split()).union(adding.split())
        self.now = State(**asdict(now) | changes)

    def card(self, powers_named, **changes):
        cards = {power: replace(self.now.cards[power], **changes) for power in powers_named.split()}
        self.now = replace(self.now, cards=self.now.cards | cards)
        return self

    def war(self, ours, theirs, commitment="mobilization"):
        """Each side is an alliance. Nothing else follows from it."""
        for one, other in ((ours, theirs), (theirs, ours)):
            enemies = tuple(power for power in self.now.cards if power in other.split())
            self.card(one, enemies=enemies, bloc=min(one.split()), commitment=commitment)
        return self

    def run(self, name, power="", count=1, *subject):
        return self.then(Step(name, power, count, subject))

    def then(self, step):
        self.now = PROCEDURE.play(self.index, replace(self.now, agenda=(step, _REST)), self.events.append).settled()
        return self

    def flag(self, power, kind="flag"):
        return self.run("drawn", power, 1, kind)

    def succeeds(self, power, move):
        """Plays a flag, and rolls sixes."""
        self.flag(power).play(move)
        while self.step == "check":
            self.play("roll 6")
        return self

    def fails_test(self, power):
        self.then(dice_checks.check(power, "stability"))
        while self.step == "check":
            self.play("roll 1")
        return self

    def holds(self, kind):
        """How many flags or offensives each power has out, if it has any."""
        kinds = powers.FLAGS if kind == "flag" else (kind,)
        found = {power: sum(map(forces.waiting(self.now, power).count, kinds)) for power in self.now.cards}
        return {power: number for power, number in found.items() if number}

    def at(self, place):
        return " ".join(self.now.forces.get(place, ()))

    def hand(self, power, purpose, target="", flag=""):
        hand = dice_checks.hand_for(self.index, self.now, power, purpose, target, flag)
        return hand.dice, hand.modifier

    @property
    def fought(self):
        """The dice and modifier of each side, in the last combat."""
        last = [each for each in self.events if isinstance(each, Fought)][-1]
        return [(hand.dice, hand.modifier) for hand in last.hands]

    @property
    def points(self):
        return territory.points(self.index, self.now)

"""Follows one of No Retreat's examples of play in a shipped scenario, through an ordinary match."""

from maproom.core.engine.game import CHANCE
from maproom.core.engine.match import Match
from maproom.core.games.no_retreat.rules import battles, supply, units, victory
from maproom.core.games.no_retreat.rules.events import Fought
from maproom.core.games.no_retreat.rules.odds import COLUMNS
from maproom.core.registry import game_for
from maproom.scenarios import loader


class Example:
    """A match with typed dice, in which the test names each card and marker that is drawn.

    Forced moves are made by the match, as they are for a player. Nothing here can alter a position.
    """

    def __init__(self, name):
        game = game_for(loader.load_builtin(f"no-retreat-{name}"))
        self.index = game.index
        self.match = _before_first_draw(Match.begin(game, seed=0, dice="typed"), since=0)

    # Playing

    def play(self, *moves):
        for move in moves:
            self.match = _before_first_draw(self.match.play(move), since=self.match.length + 1)

    def draw(self, cards="", markers=""):
        """Deals the cards, and then the markers, that these words name."""
        self.play(*(f"draw {card}" for card in cards.split()))
        self.play(*(f"pull {kind}" for kind in markers.split()))

    def pass_until(self, step, side):
        """Declines every choice until a side is at a step."""
        while self.waiting != (step, side):
            self.play("done")

    def attack(self, place, table):
        """Declares a battle with every unit that can take part. Where there is no choice, the match has done so."""
        if self.waiting[0] in ("battles", "counterattack"):
            self.play(f"attack {place}")
        if self.waiting[0] == "assemble":
            self.play(f"assault {table}")
        assert (self.now.battle.hexes[0], self.now.battle.table) == (place, table)

    def roll(self, die):
        """Commits nothing more to the battle, rolls its die, and returns the combat result."""
        while self.waiting[0] == "commit":
            self.play("done")
        length = self.match.length
        self.play(f"roll {die}")
        (fought,) = [event for event in self.match.plies[length].events if isinstance(event, Fought)]
        return fought.odds.result_of(die)

    # Looking

    @property
    def now(self):
        return self.match.state

    @property
    def waiting(self):
        """The step that is waiting for a move, and its side."""
        step = self.now.agenda[0]
        return step.name, step.side

    @property
    def vp(self):
        return victory.total(self.index, self.now)

    @property
    def attackers(self):
        return set(self.now.battle.units)

    @property
    def odds(self):
        """As the playbook lists them: the strengths, the first column, the shifts and the final column."""
        odds = battles.odds_of(self.index, self.now, self.now.battle, self.now.battle.table)
        return f"{odds.attack} v {odds.defence}", COLUMNS[odds.base], dict(odds.shifts), COLUMNS[odds.column]

    @property
    def shortages(self):
        """The units that would lack full supply if it were traced now."""
        return supply.find_shortages(self.index, self.now)

    def choices(self, start):
        """The last word of each legal move that starts with these words."""
        return {move.split()[-1] for move in self.match.moves if move.startswith(f"{start} ")}

    def hand(self, side):
        return " ".join(self.now.hands[side])

    def markers(self, side):
        return " ".join(self.now.markers[side])

    def in_box(self, box):
        return {unit for unit, its_box in self.now.boxes.items() if its_box == box}

    def hex_of(self, city):
        return next(place for place, its_city in self.index.board.city_at.items() if its_city.id == city)

    def beside(self, place):
        return set(self.index.board.neighbours[place])

    def zoc(self, side):
        return set(self.index.board.hexes(units.zoc(self.index, self.now, side)))

    def rating(self, unit):
        """As on its counter: "4-6" for 4 SP and 6 MP."""
        return f"{units.strength(self.index, self.now, unit)}-{self.index.units[unit].mp}"


def _before_first_draw(match, since):
    """A match draws cards by its seed even when dice are typed. This takes those draws back, for the test to make."""
    for length, ply in enumerate(match.plies[since:], since):
        if ply.mover == CHANCE and not ply.forced:
            return match.back_to(length)
    return match

"""What a game shows, as plain data. The screen and line mode each draw it in their own way."""

from functools import partial
from typing import Literal

from msgspec import Struct

from maproom.core.engine.game import Side
from maproom.core.engine.scenario import Colour

Tone = Literal["plain", "strong", "quiet", "warning"]
CounterKind = Literal[
    "tank",
    "infantry",
    "fortification",
    "motorised",
    "cavalry",
    "air",
    "bomber",
    "fleet",
    "carrier",
    "logistics",
    "hidden",
]
Source = Literal["printed", "interpreted", "reconstructed"]


class Heading(Struct, frozen=True):
    text: str


class Note(Struct, frozen=True):
    """A sentence or a paragraph, wrapped to fit."""

    text: str
    tone: Tone = "plain"
    side: Side | None = None
    """The side that it tells of."""


class Figure(Struct, frozen=True):
    """A label, with its values in columns to the right."""

    label: str
    values: tuple[str, ...]
    tone: Tone = "plain"
    side: Side | None = None


class Gauge(Struct, frozen=True):
    label: str
    chance: float


class Throw(Struct, frozen=True):
    """One side's die, with what is added to it."""

    side: Side
    label: str
    die: int
    modifiers: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return self.die + sum(value for _, value in self.modifiers)


class Dice(Struct, frozen=True):
    """Dice of any kind, and what they count for."""

    side: Side | None
    label: str
    faces: tuple[int, ...]
    score: int


class Rule(Struct, frozen=True):
    source: Source
    text: str


class HandItem(Struct, frozen=True):
    """A card or a marker in a player's hand."""

    id: str
    """Its word in a move."""
    name: str
    cost: str
    text: str
    playable: bool
    """Whether it can be played for its effect now."""
    count: int = 1


printed = partial(Rule, "printed")
interpreted = partial(Rule, "interpreted")
reconstructed = partial(Rule, "reconstructed")

Block = Heading | Note | Figure | Gauge | Throw | Dice | Rule | HandItem


class Card(Struct, frozen=True):
    """A titled piece of reading: a panel, a report, a chapter of the rules."""

    title: str
    blocks: tuple[Block, ...]


class Mark(Struct, frozen=True):
    """A one-cell sign on a space or a counter."""

    symbol: str
    ascii: str
    name: str
    effect: str


class Nation(Struct, frozen=True):
    """One of the nations of a side that has several."""

    name: str
    colour: Colour
    sign: str
    """One cell of ASCII, which stands for its colour where there is none."""


class Space(Struct, frozen=True):
    id: str
    owner: Side | None
    contested: bool = False
    marks: tuple[Mark, ...] = ()
    colour: Colour | None = None
    """In place of its owner's, for a side of several nations."""
    lines: tuple[str, ...] = ()
    """Written under its title, where it has no counters."""
    short: str = ""
    """Its short name, for a signpost that may stand in another theatre."""


class Counter(Struct, frozen=True):
    id: str
    name: str
    side: Side
    colour: Colour
    kind: CounterKind
    value: int
    space: str | None
    """None when off the map."""
    status: str = ""
    """A word or two: "captured", "turn 4"."""
    came_from: str | None = None
    marks: tuple[Mark, ...] = ()
    speed: int | None = None
    """Its movement points, in a game that has them."""
    short: str = ""
    """Its name in a word or two, in a game whose ids are only codes."""
    shortest: str = ""
    """Its name where not even the first word of `short` fits."""
    summary: str = ""
    """What it is, in its game's own words, where its kind and value don't say it: "East German armour 3"."""
    space_name: str = ""
    """What its space is called, on a map whose ids are only codes."""
    nation_sign: str = ""
    """Its nation's sign, if only its colour would tell its nation."""
    is_withdrawn: bool = False
    """Whether it has left the map unharmed, and so is no loss."""

    @property
    def has_code_for_id(self) -> bool:
        """Whether its id is only for typing, and so is never drawn."""
        return bool(self.short)

    @property
    def label(self) -> str:
        """What to call it where there is little room."""
        return self.short or self.id


class Overlay(Struct, frozen=True):
    """Spaces to shade when the player asks: a zone of control, or where supply can be traced."""

    name: str
    spaces: frozenset[str]
    side: Side


class Arrow(Struct, frozen=True):
    origin: str
    target: str
    colour: Colour


class Trail(Struct, frozen=True):
    """Where a counter went or struck, to be drawn in its side's colour."""

    spaces: tuple[str, ...]
    """From first to last. Two that follow each other need not be neighbours."""
    colour: Colour
    kind: Literal["move", "retreat", "attack"] = "move"


class Progress(Struct, frozen=True, kw_only=True):
    """How far a game has got: its turn track and its score."""

    turn_word: str = "Turn"
    turns: tuple[str, ...]
    """The label of each turn on the track."""
    turn: int
    """An index into `turns`."""
    score: dict[Side, int]
    tally: str = ""
    """Shown in place of the score, in a game that has one total for both sides."""
    threshold_side: Side | None = None
    """A side that scores nothing: its entry in `score` is only the figure that the other must beat."""

    @property
    def turn_label(self) -> str:
        return self.turns[self.turn]

    @property
    def turn_count(self) -> int:
        """How many turns the game has. A turn 0 is not counted."""
        return len(self.turns) - self.turns.count("0")

    @property
    def turn_name(self) -> str:
        """Such as "Turn 3"."""
        return f"{self.turn_word} {self.turn_label}"


class Scene(Struct, frozen=True, kw_only=True):
    """The map and all that lies on it or beside it, as one viewer sees them."""

    progress: Progress
    phase: str
    spaces: tuple[Space, ...]
    """On a hex map, only those that have an owner, a colour, a battle or a mark."""
    counters: tuple[Counter, ...] = ()
    arrows: tuple[Arrow, ...]
    spotlight: str | None
    """The space that the present step is about, if it is about one."""
    home: str | None = None
    """Where a map that scrolls should look, when the step is about no space."""
    walls: tuple[tuple[str, str], ...] = ()
    """Fortified borders."""
    fronts: tuple[tuple[str, str], ...] | None = None
    """The borders between enemies. With None, all sides are at war."""
    bridges: tuple[tuple[str, str], ...] = ()
    hand: Card
    """What the viewer has left to use."""
    warnings: tuple[Note, ...] = ()
    panels: tuple[Card, ...]
    """More to know, shown where there is room; the most useful first."""
    cards: tuple[Card, ...] = ()
    """Too long for a panel, and so on a page of their own."""


class Contest(Struct, frozen=True):
    """A contest that the dice decided, to weigh each side's luck by."""

    chances: dict[Side, float]
    """Each side's, of winning it. The attacker's comes first."""
    winner: Side | None
    evened: int = 0
    """Its place, from 1, in a run of contests whose wins are kept within one of their expectation. 0 if it is alone."""


class Fate(Struct, frozen=True):
    """What befell some troops, for a headline that names all who shared it."""

    name: str
    """Such as "Cut off"."""
    troops: str
    side: Side
    """Whose they are."""


class Story(Struct, frozen=True):
    """An event, told."""

    line: Note | Heading
    brief: str = ""
    """The same in about twenty cells."""
    weight: Literal["minor", "move", "news"] = "news"
    """Play stops to show news, and a move that the reader didn't choose."""
    spaces: tuple[str, ...] = ()
    card: Card | None = None
    """A report with a page of its own."""
    is_told_by_line: bool = False
    """Whether its card has so little more to say that the screen needn't stop for it. The replay still has it."""
    contest: Contest | None = None
    concerns: tuple[Side, ...] = ()
    """If any are named, other players get only a line in place of its card; with no card, it doesn't stop them."""
    outcome: str = ""
    """A battle's, in a word, for a list of battles."""
    prize: int = 0
    """The VP that a battle wins for its attacker."""
    fate: Fate | None = None
    turn_of: Side | None = None
    """On a heading within a turn: the side whose part of the turn it opens."""

    @property
    def is_heading(self) -> bool:
        return isinstance(self.line, Heading)

    @property
    def side(self) -> Side | None:
        """The side that it tells of."""
        return self.line.side if isinstance(self.line, Note) else self.turn_of

"""What every scenario states, whichever game it is for."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct

from maproom.core.engine.english import series
from maproom.core.engine.validation import Fault, repeated_ids, unknown_ids

VERSION: Final = 1
ID_LIMIT = 32

# Ids are typed as words of a move, so they hold no spaces.
Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*\Z", max_length=ID_LIMIT)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Prose = Annotated[str, Meta(max_length=2000)]
Elo = Annotated[int, Meta(ge=-9999, le=9999)]
Colour = Literal["grey", "sand", "blue", "brown", "red", "green", "teal"]


class Data(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table of a scenario file. A misspelt key is an error, not a silent default."""


class SideInfo(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    """The adjective: "German"."""
    people: Name
    """The plural noun: "Germans"."""
    colour: Colour
    emblem: Annotated[str, Meta(pattern=r"^[!-~]?\Z", max_length=1)] = ""
    """Marks this side's ground where colour can't."""
    briefing: Prose = ""
    aliases: tuple[Name, ...] = ()
    """What else a sign-up sheet may call this side."""
    nations: dict[Name, tuple[Name, ...]] = {}
    """The nations whose armies players may bring to an event, each with what else a sign-up sheet may call it."""


class Option(Data, frozen=True, kw_only=True):
    """Something that the players settle before the game: a switch, a number among `choices`, or one up to `most`."""

    id: Id
    name: Name
    about: Prose = ""
    default: bool | int
    suggested: bool | int | None = None
    """What a person who sets up a new game is offered first, if not the default."""
    choices: tuple[Annotated[int, Meta(ge=0, le=99)], ...] = ()
    most: Annotated[int, Meta(ge=0, le=999)] = 0
    """In place of `choices`: any whole number from 0 to this."""
    in_events: bool = True
    """False if a miniatures event must do without it: off, or 0."""

    @property
    def first_offered(self) -> int:
        return self.default if self.suggested is None else self.suggested

    @property
    def is_switch(self) -> bool:
        return not self.choices and not self.most

    @property
    def is_number(self) -> bool:
        """Whether it takes any number up to `most`."""
        return bool(self.most) and not self.choices

    @property
    def values(self) -> Sequence[int]:
        if self.is_switch:
            return (True, False)
        return self.choices or range(self.most + 1)

    @property
    def allowed(self) -> str:
        """Its values, as a file or a script writes them: "true or false"."""
        if self.is_number:
            return f"a whole number from 0 to {self.most}"
        return series((str(value).lower() for value in self.values), "or")

    def allows(self, value: object) -> bool:
        value_type = bool if self.is_switch else int  # to Python, True is also 1
        return type(value) is value_type and value in self.values


class Lesson(Data, frozen=True, kw_only=True):
    """A page of teaching, shown when a player first has some choice."""

    turn: Annotated[int, Meta(ge=1, le=99)] | None = None
    """With a verb, the only turn that it is shown on. Without one, the earliest."""
    verb: Id | None = None
    """Of a move that the player must have."""
    step: Name | None = None
    """The id of the step that must be waiting, in a game that has an agenda."""
    after: Annotated[int, Meta(ge=0, le=99)] = 0
    """How many such moves they have just made."""
    title: Name
    text: Prose
    task: Annotated[str, Meta(max_length=70)] = ""
    """What to do, in place of the usual prompt."""
    spaces: Annotated[tuple[Id, ...], Meta(max_length=20)] = ()

    @property
    def is_shown_once(self) -> bool:
        """Whether it goes with only the first choice that it fits. If not, its task stays for all of that turn's."""
        return self.turn is None or self.verb is None

    def is_for_turn(self, turn: int) -> bool:
        if self.turn is None:
            return True
        return turn >= self.turn if self.verb is None else turn == self.turn


class Guide(Data, frozen=True, kw_only=True):
    """How one of Maproom's guided starts is set up."""

    side: Id
    opponent: Id
    seed: Annotated[int, Meta(ge=0, le=2**53)]


class Epilogue(Data, frozen=True, kw_only=True):
    """The story of one outcome, told when a game ends so."""

    winner: Id | None = None
    """None for a draw."""
    level: Name | None = None
    """None for a win of any level."""
    historical: bool = False
    """Whether it tells what really happened."""
    text: Prose


class Ratings(Data, frozen=True, kw_only=True):
    """How games of a scenario have gone in simulation, in Elo points. `core/analysis/ratings.py` reads them."""

    measured_on: Id
    """The scenario's id. One that includes it is another game, to which these figures don't apply."""
    levels: dict[Id, Elo]
    """The rating of each computer level."""
    advantage: Elo
    """What it is worth to have the first of the two sides, with every option off."""
    shifts: dict[Id, tuple[Elo, ...]] = {}
    """What an option adds to that, for each of its values from 1, or for on. One figure serves for every value."""
    stretches: dict[Id, Annotated[float, Meta(gt=0, le=10)]] = {}
    """What an option multiplies the whole difference between two players by, as it adds or removes luck."""


class Scenario(Data, frozen=True, kw_only=True):
    version: int = 1
    """Of the format. A file that names none is of the first."""
    id: Id
    game: Id
    name: Name
    about: Prose = ""
    sides: Annotated[tuple[SideInfo, ...], Meta(min_length=2, max_length=8)]
    options: tuple[Option, ...] = ()
    lessons: Annotated[tuple[Lesson, ...], Meta(max_length=99)] = ()
    epilogues: Annotated[tuple[Epilogue, ...], Meta(max_length=99)] = ()
    guide: Guide | None = None
    position: dict[str, Any] | None = None
    """A state of the game to start from, in place of its opening."""
    ratings: Ratings | None = None

    def side(self, side: str) -> SideInfo:
        return next(info for info in self.sides if info.id == side)

    def sides_with_nations(self) -> Sequence[SideInfo]:
        """The sides, whose `nations` also have any that the game's own data names."""
        return self.sides

    def explain(self, option: str, value: int) -> str:
        """A line on what one value of an option means, by the option's id. Empty if `Option.about` says it all."""
        return ""

    def victory_levels(self, side: str) -> Sequence[str]:
        """The levels at which a side can win, from the least to the greatest. Empty if every win is alike."""
        return ()

    def faults(self) -> Iterator[Fault]:
        """What would make any game's scenario unplayable. A game adds its own checks as its definition's `validate`."""
        yield from repeated_ids(self, "side", "sides.id")
        yield from repeated_ids(self, "option", "options.id")
        yield from unknown_ids(self, "side", [side.id for side in self.sides], "guide.side", "epilogues.winner")
        for index, option in enumerate(self.options):
            if not option.allows(option.default):
                advice = f"write {option.allowed}"
                yield Fault(("options", index, "default"), "the option doesn't allow its own default", advice)
            if option.suggested is not None and not option.allows(option.suggested):
                advice = f"write {option.allowed}"
                yield Fault(("options", index, "suggested"), "the option doesn't allow this value", advice)

    def warnings(self) -> Iterator[Fault]:
        """What can be played, but looks like a mistake. It is asked only if the map is sound."""
        yield from ()

    def side_faults(self, *ids: str) -> Iterator[Fault]:
        """A fault unless the sides have just these ids, which a game's rules rely on."""
        if tuple(side.id for side in self.sides) != ids:
            yield Fault(
                ("sides",), f"the sides must be {series(ids)}, in that order", "change their names, not their ids"
            )

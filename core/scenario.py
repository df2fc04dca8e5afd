"""What every scenario states, whichever game it is for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

# Ids are typed as words of a move, so they hold no spaces.
Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*\Z", max_length=32)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Prose = Annotated[str, Meta(max_length=2000)]
Colour = Literal["grey", "sand", "blue", "brown", "red", "green"]


class Data(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table of a scenario file. A misspelt key is an error, not a silent default."""


class SideInfo(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    """The adjective: "German"."""
    people: Name
    """The plural noun: "Germans"."""
    colour: Colour
    emblem: Annotated[str, Meta(pattern=r"^[!-~]?\Z")] = ""
    """Marks this side's ground where colour can't."""
    briefing: Prose = ""
    aliases: tuple[Name, ...] = ()
    """What else a sign-up sheet may call this side: its nations, and the usual synonyms."""


class Option(Data, frozen=True, kw_only=True):
    """Something that the players settle before the game: a switch, or a number among `choices`."""

    id: Id
    name: Name
    default: bool | int
    choices: tuple[Annotated[int, Meta(ge=0, le=99)], ...] = ()

    @property
    def values(self) -> tuple[int, ...]:
        return self.choices or (True, False)

    def allows(self, value: object) -> bool:
        return type(value) is (int if self.choices else bool) and value in self.values


class Scenario(Data, frozen=True, kw_only=True):
    id: Id
    game: Id
    name: Name
    about: Prose = ""
    sides: Annotated[tuple[SideInfo, ...], Meta(min_length=2, max_length=8)]
    options: tuple[Option, ...] = ()

    def side(self, side: str) -> SideInfo:
        return next(info for info in self.sides if info.id == side)

    def faults(self) -> Iterator[str]:
        """Everything that would make the scenario unplayable."""
        yield from repeated("side", (side.id for side in self.sides))
        yield from repeated("option", (option.id for option in self.options))
        yield from (
            f"option {o.id} has a default that it doesn't allow" for o in self.options if not o.allows(o.default)
        )


def repeated(kind: str, ids: Iterable[str]) -> Iterator[str]:
    """Ids are typed in any case, so they must differ by more than case."""
    counts = Counter(each.upper() for each in ids)
    yield from (f"{kind} {each} is listed {count} times" for each, count in counts.items() if count > 1)

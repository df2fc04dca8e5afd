"""The words that can be typed at one place in the club, and the questions that all its places ask."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.tui.linemode.commands import Command
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.render.plain_text import sentence

T = TypeVar("T")

Words = Mapping[str, Command]


def obey(words: Words, line: str, io: LineIO) -> None:
    """Runs the command that a line names. Raises MaproomError if there is none, or it can't be done."""
    first_word, _, rest = line.strip().partition(" ")
    name = first_word.lower()
    if name in words:
        words[name].run(rest.strip())
    elif name in ("help", "?"):
        io.say(*(f"  {word}: {command.help}" for word, command in words.items()))
    else:
        raise MaproomError(f"{quoted(first_word)} means nothing here. Type help for the words that do")


@contextmanager
def explaining_refusals(io: LineIO) -> Iterator[None]:
    """Says why the block came to nothing: it was refused, or the member went back from one of its questions."""
    try:
        yield
    except EOFError:
        io.say("Nothing was changed.")
    except MaproomError as error:
        io.say(sentence(str(error)))


def ask_for_text(io: LineIO, question: str) -> str:
    """Raises EOFError if the member goes back, or types nothing."""
    io.say(question)
    answer = io.ask().strip()
    if not answer or io.means_leave(answer):
        raise EOFError
    return answer


def numbered(things: Sequence[T], number: str, what: str) -> T:
    """Returns the thing that was read out with that number. Raises MaproomError if none was."""
    by_number = {str(place): thing for place, thing in enumerate(things, 1)}
    if not things:
        raise MaproomError(f"no {what} is listed")
    if number not in by_number:
        raise MaproomError(f"give the {what}'s number, from 1 to {len(things)}")
    return by_number[number]


def say_paragraphs(io: LineIO, text: str) -> None:
    """Leaves out the empty lines, for each of which a screen reader would say "blank"."""
    for line in text.splitlines():
        if line:
            io.say(line)

"""`maproom engine`: one JSON request a line, one JSON answer a line. docs/protocol.md describes it."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Annotated, Any, BinaryIO

import msgspec
from msgspec import Meta, Struct

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Dice
from maproom.core.engine.user_text import printable, quoted
from maproom.scenarios.textfile import NESTING_LIMIT, is_too_deep
from maproom.tui.api import Game

LINE_LIMIT = 2**16
"""The longest request, in bytes."""
_DETAIL_LIMIT = 200  # characters of the validator's message, which may quote the request


def add_arguments(parser: ArgumentParser) -> None:
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    answer_requests(sys.stdin.buffer, sys.stdout.buffer)


class Request(Struct, tag_field="op", tag=str.lower, forbid_unknown_fields=True):
    """A request's "op" is the name of its class, in lower case."""


class New(Request):
    scenario: str
    seed: int | None = None
    dice: Dice | None = None
    options: dict[str, Any] | None = None


class Play(Request):
    move: str


class Undo(Request):
    pass


class Save(Request):
    path: Annotated[str, Meta(min_length=1)]


class Load(Request):
    path: Annotated[str, Meta(min_length=1)]


class Suggest(Request):
    level: str | None = None
    seconds: Annotated[float, Meta(ge=0)] | None = None


class View(Request):
    side: str | None = None


_REQUEST_TYPES = {kind.__name__.lower(): kind for kind in (New, Play, Undo, Save, Load, Suggest, View)}


class Engine:
    """Holds one game, and answers requests about it."""

    def __init__(self) -> None:
        self._game: Game | None = None

    def answer(self, line: bytes) -> dict[str, Any]:
        """The answer to one line. A request that fails gets an error for its answer, and changes nothing."""
        try:
            return {"ok": True, **self._perform(_parse(line))}
        except MaproomError as error:
            return {"ok": False, "error": str(error)}

    def _perform(self, request: Request) -> dict[str, Any]:
        match request:
            case New(scenario, seed, dice, options):
                self._game = Game.new(scenario, seed=seed, dice=dice or "seeded", options=options)
            case Load(path):
                self._game = Game.load(path)
            case Play(move):
                self._game = self._current_game.play(move)
            case Undo():
                self._game = self._current_game.undo()
            case Save(path):
                self._current_game.save(path)
            case Suggest(level, seconds):
                return {"move": self._current_game.suggest(level, seconds=seconds)}
            case View(side):
                return {"view": self._current_game.view(side)}
        game = self._current_game
        return {"sides": game.sides, "to_move": game.to_move, "moves": game.moves, "result": game.result}

    @property
    def _current_game(self) -> Game:
        if self._game is None:
            raise MaproomError("there is no game yet: send 'new' or 'load' first")
        return self._game


def answer_requests(requests: BinaryIO, answers: BinaryIO) -> None:
    """Writes one line of answer for each line of request, until the requests end."""
    engine = Engine()
    while True:
        line = _read_line(requests)
        if not line:
            return
        answers.write(msgspec.json.encode(engine.answer(line)) + b"\n")
        answers.flush()


def _read_line(stream: BinaryIO) -> bytes:
    """Reads a line of any length, but keeps only enough of it to show that it is over the limit."""
    line = stream.readline(LINE_LIMIT + 1)
    last_read = line
    while len(last_read) > LINE_LIMIT and not last_read.endswith(b"\n"):
        last_read = stream.readline(LINE_LIMIT + 1)
    return line


def _parse(line: bytes) -> Request:
    data = _decode_json(line)
    op = data.get("op") if isinstance(data, dict) else None
    if not isinstance(op, str):
        raise MaproomError(f"a request is an object with an 'op': choose {series(_REQUEST_TYPES, 'or')}")
    if op not in _REQUEST_TYPES:
        raise MaproomError(f"there is no op {quoted(op)}: choose {series(_REQUEST_TYPES, 'or')}")
    try:
        return msgspec.convert(data, _REQUEST_TYPES[op])
    except msgspec.ValidationError as error:
        detail = printable(str(error)[:_DETAIL_LIMIT])
        raise MaproomError(f"bad '{op}' request: {detail}") from None


def _decode_json(line: bytes) -> object:
    if len(line) > LINE_LIMIT:
        raise MaproomError(f"a request is at most {LINE_LIMIT} bytes long")
    try:
        text = line.decode("utf-8-sig")
        if is_too_deep(text):
            raise MaproomError(f"a request is nested at most {NESTING_LIMIT} deep")
        return msgspec.json.decode(text)
    except (UnicodeDecodeError, msgspec.DecodeError) as error:
        raise MaproomError(f"the line is not valid JSON ({error})") from None

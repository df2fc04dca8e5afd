"""`maproom engine`: one JSON request a line, one JSON answer a line. docs/protocol.md describes it."""

from typing import Annotated, Any, BinaryIO

import msgspec
from msgspec import Meta, Struct

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Dice
from maproom.core.engine.user_text import printable, quoted
from maproom.scenarios.textfile import NESTING_LIMIT, too_deep
from maproom.tui.api import Game
from maproom.tui.session.thinking import collect_garbage_rarely

LINE_LIMIT = 2**16


class Request(Struct, tag_field="op", tag=str.lower, forbid_unknown_fields=True):
    pass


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


_REQUESTS = {kind.__name__.lower(): kind for kind in Request.__subclasses__()}


class Engine:
    def __init__(self) -> None:
        self._game: Game | None = None

    def answer(self, line: bytes) -> dict[str, Any]:
        try:
            return {"ok": True, **self._do(_parse(line))}
        except MaproomError as error:
            return {"ok": False, "error": str(error)}

    def _do(self, request: Request) -> dict[str, Any]:
        match request:
            case New(scenario, seed, dice, options):
                self._game = Game.new(scenario, seed=seed, dice=dice or "seeded", options=options)
            case Load(path):
                self._game = Game.load(path)
            case Play(move):
                self._game = self._current.play(move)
            case Undo():
                self._game = self._current.undo()
            case Save(path):
                self._current.save(path)
            case Suggest(level, seconds):
                return {"move": self._current.suggest(level, seconds=seconds)}
            case View(side):
                return {"view": self._current.view(side)}
        game = self._current
        return {"sides": game.sides, "to_move": game.to_move, "moves": game.moves, "result": game.result}

    @property
    def _current(self) -> Game:
        if self._game is None:
            raise MaproomError("there is no game yet: send 'new' or 'load' first")
        return self._game


def serve(requests: BinaryIO, answers: BinaryIO) -> None:
    collect_garbage_rarely()
    engine = Engine()
    while line := requests.readline(LINE_LIMIT + 1):
        rest = line
        while len(rest) > LINE_LIMIT and not rest.endswith(b"\n"):
            rest = requests.readline(LINE_LIMIT + 1)
        answers.write(msgspec.json.encode(engine.answer(line)) + b"\n")
        answers.flush()


def _parse(line: bytes) -> Request:
    if len(line) > LINE_LIMIT:
        raise MaproomError(f"a request is at most {LINE_LIMIT} bytes long")
    try:
        text = line.decode("utf-8-sig")
        if too_deep(text):
            raise MaproomError(f"a request is nested at most {NESTING_LIMIT} deep")
        data = msgspec.json.decode(text)
    except (UnicodeDecodeError, msgspec.DecodeError) as error:
        raise MaproomError(f"the line is not valid JSON ({error})") from None
    op = data.get("op") if isinstance(data, dict) else None
    if not isinstance(op, str) or op not in _REQUESTS:
        fault = f"there is no op {quoted(op)}" if isinstance(op, str) else "a request is an object with an 'op'"
        raise MaproomError(f"{fault}: choose {series(_REQUESTS, 'or')}")
    try:
        return msgspec.convert(data, _REQUESTS[op])
    except msgspec.ValidationError as error:
        raise MaproomError(f"bad '{op}' request: {printable(str(error)[:200])}") from None

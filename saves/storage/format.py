"""The save format: a match as JSON that needs no other file. docs/saves.md describes it."""

import dataclasses
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any, Final, TypeVar

import msgspec
from msgspec import Meta, Struct

from maproom.core import position_check
from maproom.core.computer import bot_for
from maproom.core.engine.english import series
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import AnyGame, Move, Options, Side
from maproom.core.engine.match import HUMAN, Dice, Match, Origin
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.scenarios.textfile import NESTING_LIMIT, UnreadableFile, check_version, too_deep

FORMAT: Final = "maproom-save"
TOURNAMENT_FORMAT: Final = "maproom-event"
SHARED_FORMAT: Final = "maproom-game"
MEMBERS_FORMAT: Final = "maproom-members"
VERSION: Final = 1
SIZE_LIMIT: Final = 8 * 2**20

T = TypeVar("T")
Count = Annotated[int, Meta(ge=0, le=2**53)]

_SIGNATURE = re.compile(r'"format"\s*:\s*"(maproom-\w{1,20})"')
_OPENED_BY = {
    FORMAT: "a saved game: open it with maproom play",
    TOURNAMENT_FORMAT: "an event: open it with maproom organise",
    SHARED_FORMAT: "a club server's game: open it from the lobby",
}


class Stamp(Struct):
    """What every version of the format has, so that a newer file is known for one."""

    format: str
    version: Count


class Named(Struct):
    name: str


class Summary(Stamp, kw_only=True, omit_defaults=True):
    """Enough to list a save without replaying it."""

    revision: Count
    saved: Annotated[datetime, Meta(tz=True)]
    name: str | None = None
    progress: str
    finished: bool
    seats: dict[Side, str]


class Listing(Summary, kw_only=True):
    scenario: Named


class StoredOrigin(Struct):
    moves: Count
    state: Any


class Save(Summary, kw_only=True):
    rules_version: Count
    options: dict[str, bool | int]
    seed: int
    dice: Dice
    moves: list[Move]
    origin: StoredOrigin | None = None
    state: Any
    scenario: dict[str, Any]


def encode(match: Match, revision: int, name: str | None = None) -> bytes:
    return to_json(store(match, revision, name))


def to_json(save: Save) -> bytes:
    return msgspec.json.format(msgspec.json.encode(save, order="deterministic"), indent=1) + b"\n"


def store(match: Match, revision: int, name: str | None) -> Save:
    game, origin = match.game, match.origin
    progress = presenter_for(game).progress(match.view(None))
    stage = "Finished" if match.result else progress.turn_name
    points = progress.score.values()
    score = progress.tally or ("/" if min(points) < 0 else "-").join(map(str, points))
    return Save(
        format=FORMAT,
        version=VERSION,
        revision=revision,
        saved=datetime.now(UTC).replace(microsecond=0),
        name=name,
        progress=f"{stage}, {score}",
        finished=match.result is not None,
        seats=dict(match.seats),
        rules_version=game.rules_version,
        options=game.options,
        seed=match.seed,
        dice=match.dice,
        moves=list(match.record),
        origin=None if origin == Origin(game.opening()) else StoredOrigin(len(origin.moves), origin.state),
        state=match.state,
        scenario=loader.to_data(game.scenario),
    )


def parse(text: str, kind: type[T], wanted: str = FORMAT) -> T:
    """Reads as much of a save, or of an event, as `kind` asks for."""
    foreign = UnreadableFile(
        f"it is not a Maproom {wanted.removeprefix('maproom-').replace('members', 'list of members')}"
    )
    signature = _SIGNATURE.search(text)
    if not text.strip():
        raise UnreadableFile("it is empty")
    if not signature:
        cut = f'{{"format":"{wanted}"'.startswith("".join(text[:99].split()))
        raise UnreadableFile("it is cut short") if cut else foreign
    if signature[1] != wanted:
        raise UnreadableFile(f"it is {_OPENED_BY[signature[1]]}") if signature[1] in _OPENED_BY else foreign
    if too_deep(text):
        raise UnreadableFile(f"it is nested more than {NESTING_LIMIT} deep")
    try:
        stamp = msgspec.json.decode(text, type=Stamp)
        if stamp.format != wanted or stamp.version < 1:
            raise foreign
        check_version(f"{wanted.removeprefix('maproom-')} format", stamp.version, VERSION)
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        cause = "it is cut short" if "truncated" in str(error) else f"it is damaged ({error})"
        raise UnreadableFile(cause) from None


def restore(save: Save, rules: Callable[[Scenario, Options], AnyGame] = game_for, known: Match | None = None) -> Match:
    """If the save only goes on from a `known` match, just the new moves are played."""
    try:
        if known and (match := _continued(save, known)):
            return match
        game = rules(loader.from_data(save.scenario, "the scenario in it"), save.options)
        if save.rules_version > game.rules_version:
            check_version("rules version", save.rules_version, game.rules_version)
        return _replay(save, game)
    except UnreadableFile:
        raise
    except (MaproomError, msgspec.ValidationError) as error:
        raise UnreadableFile(str(error)) from None


def _continued(save: Save, known: Match) -> Match | None:
    game, length = known.game, known.length
    alike = (game.rules_version, game.options, known.seats, known.dice, None, list(known.record))
    if alike != (save.rules_version, save.options, save.seats, save.dice, save.origin, save.moves[:length]):
        return None
    if msgspec.json.encode(game.scenario, order="sorted") != msgspec.json.encode(save.scenario, order="sorted"):
        return None
    with suppress(IllegalMove):
        match = dataclasses.replace(known, seed=save.seed).continued(save.moves[length:])
        return match if match.state == _state(game, save.state) and not known.origin.moves else None
    return None


def _replay(save: Save, game: AnyGame) -> Match:
    if set(save.seats) != set(game.sides):
        raise UnreadableFile(f"it is damaged (its seats must be {series(game.sides)})")
    for player in set(save.seats.values()) - {HUMAN}:
        bot_for(game.scenario.game, player)

    def begin(origin: Origin, moves: list[Move]) -> Match:
        return Match.begin(game, seed=save.seed, dice=save.dice, seats=save.seats, origin=origin, moves=moves)

    state = _state(game, save.state)
    origin = Origin(game.opening())
    if save.origin:
        origin = Origin(_rehearsed(game, _state(game, save.origin.state)), tuple(save.moves[: save.origin.moves]))
    try:
        match = begin(origin, save.moves[len(origin.moves) :])
        if match.state == state:
            return match
        fault = "its moves don't lead to its position"
    except IllegalMove as error:
        fault = str(error)
    if save.rules_version == game.rules_version:
        raise UnreadableFile(f"it is damaged ({fault})")
    # A rule has been corrected since, so the moves are history and play goes on from the position.
    return begin(Origin(_rehearsed(game, state), tuple(save.moves)), [])


def _state(game: AnyGame, data: Any) -> Any:
    try:
        state = msgspec.convert(data, game.state_type)
    except msgspec.ValidationError as error:
        raise UnreadableFile(f"its position is damaged ({error})") from None
    for fault in game.faults(state):
        raise UnreadableFile(f"its position is damaged ({fault})")
    return state


def _rehearsed(game: AnyGame, state: Any) -> Any:
    for fault in position_check.faults(game, state):
        raise UnreadableFile(f"its position is damaged ({fault})")
    return state

"""Turns a match into a save."""

from collections.abc import Mapping
from datetime import UTC, datetime

import msgspec

from maproom.core.engine.match import Match, Origin
from maproom.core.engine.plies import Manner
from maproom.core.registry import presenter_for
from maproom.saves.storage.format.checksum import checksum_of
from maproom.saves.storage.format.schema import FORMAT, VERSION, Save, StoredOrigin
from maproom.scenarios import loader


def encode(match: Match, revision: int, name: str | None = None) -> bytes:
    """Returns the bytes of a match's save file."""
    return to_json(to_save(match, revision, name))


def to_json(save: Save) -> bytes:
    """Returns a save as indented JSON, with its keys in the same order every time."""
    compact = msgspec.json.encode(save, order="deterministic")
    return msgspec.json.format(compact, indent=1) + b"\n"


def to_save(match: Match, revision: int, name: str | None) -> Save:
    """Returns the fields of a match's save, dated now."""
    game = match.game
    manners = match.manners
    return Save(
        format=FORMAT,
        version=VERSION,
        revision=revision,
        saved=datetime.now(UTC).replace(microsecond=0),
        name=name,
        progress=_progress_text(match),
        finished=match.result is not None,
        result=match.result,
        seats=dict(match.seats),
        checksum=checksum_of(match.record, match.state),
        rules_version=game.rules_version,
        options=game.options,
        seed=match.seed,
        lot=match.kept_lot,
        dice=match.dice,
        moves=list(match.record),
        answered=match.is_answered,
        by_order=_moves_by_order(manners),
        joined=[number for number, manner in manners.items() if manner.joined],
        orders=dict(match.orders),
        marks=tuple(sorted(match.marks)),
        origin=_stored_origin(match),
        state=match.state,
        scenario=loader.to_data(game.scenario),
    )


def _moves_by_order(manners: Mapping[int, Manner]) -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for number, manner in manners.items():
        if manner.question:
            numbers.setdefault(manner.question, []).append(number)
    return numbers


def _progress_text(match: Match) -> str:
    progress = presenter_for(match.game).progress(match.view(None))
    stage = "Finished" if match.result else progress.turn_name
    if progress.tally:
        return f"{stage}, {progress.tally}"
    points = progress.score.values()
    separator = "/" if min(points) < 0 else "-"  # a dash would run into a minus sign
    return f"{stage}, {separator.join(map(str, points))}"


def _stored_origin(match: Match) -> StoredOrigin | None:
    if match.origin == Origin(match.game.opening()):
        return None
    return StoredOrigin(len(match.origin.moves), match.origin.state)

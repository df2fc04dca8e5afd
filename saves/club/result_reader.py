"""Works out a finished game's result from its file, with no replay."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec

from maproom.core.analysis.ratings import side_advantage
from maproom.core.analysis.recorded_game import changed_options, game_id
from maproom.core.club.game_result import GameResult, Seat
from maproom.core.club.outcome import Outcome
from maproom.core.club.shared_game import Replacement
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Move, Side
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import definition_for, game_for, presenter_for
from maproom.saves.club.game_index import GameEntry
from maproom.saves.storage.format import SHARED_FORMAT, Header, parse, read_json_text
from maproom.saves.storage.record_keeper import measured, showable_time
from maproom.scenarios import loader
from maproom.scenarios.textfile import UnreadableFile

_SCENARIOS_KEPT = 16


class _Setup(Header):
    """The fields of a game's file that its summary lacks."""

    options: dict[str, bool | int]
    seed: int
    moves: list[Move]
    scenario: msgspec.Raw


def read_result(game: GameEntry, outcome: Outcome) -> GameResult | None:
    """Returns None if the game's file won't open."""
    try:
        setup = parse(read_json_text(game.path), _Setup, SHARED_FORMAT)
        scenario, threshold_side = _scenario_and_threshold_side(bytes(setup.scenario))
    except (MaproomError, UnreadableFile, msgspec.DecodeError):
        return None
    summary = game.summary
    on_the_map = summary.result if outcome.cause == "played" else None
    replaced = summary.company.replaced
    resigners = _resigners(replaced)
    sides_resigned = list(resigners)
    if len(scenario.sides) > 2 and summary.company.resigned:
        sides_resigned.append(summary.company.resigned)
    seats = []
    for side in scenario.sides:
        seat = Seat(
            side=side.id,
            people=side.people,
            player=summary.seats.get(side.id, ""),
            member=summary.company.players.get(side.id) or resigners.get(side.id),
            advantage=_advantage(scenario, setup.options, side.id),
            points=on_the_map.score.get(side.id) if on_the_map else None,
            is_threshold=side.id == threshold_side,
            has_won=side.id in outcome.winners,
            resigned_as=sides_resigned.index(side.id) + 1 if side.id in sides_resigned else 0,
        )
        seats.append(seat)

    level = ""
    level_rank = 0
    if on_the_map and on_the_map.winner:
        levels = scenario.victory_levels(on_the_map.winner)
        if on_the_map.level in levels:
            level = on_the_map.level
            level_rank = levels.index(level) + 1
    return GameResult(
        id=game.id,
        record_id=game_id(setup.seed, setup.moves),
        ended=showable_time(summary.waiting_since),
        game=scenario.game,
        game_name=definition_for(scenario.game).name or scenario.name,
        scenario_name=scenario.name,
        options=changed_options(scenario, setup.options),
        seats=tuple(seats),
        cause=outcome.cause,
        level=level,
        level_rank=level_rank,
        replaced=replaced,
        is_reseated="reseated" in summary.marks and not resigners,
        rematch_of=summary.company.rematch_of,
    )


def _resigners(replaced: Sequence[Replacement]) -> dict[Side, str]:
    """Returns the members who resigned their seats to the computer; none if a seat changed hands in any other way."""
    if any(replacement.cause != "resigned" for replacement in replaced):
        return {}
    return {replacement.side: replacement.member for replacement in replaced}


def _advantage(scenario: Scenario, options: dict[str, bool | int], side: Side) -> float:
    """The sides count as even where they are unmeasured. Only two can be measured."""
    if len(scenario.sides) > 2:
        return 0
    return side_advantage(scenario, options, side) or 0


@lru_cache(_SCENARIOS_KEPT)
def _scenario_and_threshold_side(text: bytes) -> tuple[Scenario, Side | None]:
    """Checking a scenario is most of the work, and a club's games share a few."""
    scenario = loader.from_data(msgspec.json.decode(text, type=dict[str, Any]), "the scenario in it")
    game = game_for(scenario)
    progress = presenter_for(game).progress(game.view(game.start(), None))
    return measured(scenario), progress.threshold_side

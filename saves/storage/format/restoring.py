"""Turns a save back into a match, by replaying its moves and checking that they lead to its position."""

import dataclasses
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from maproom.core import position_check
from maproom.core.computer import bot_for
from maproom.core.engine.english import series
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import AnyGame, Options, Result
from maproom.core.engine.match import HUMAN, Match, Origin
from maproom.core.engine.plies import Manner
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import game_for
from maproom.saves.storage.format.schema import Save
from maproom.scenarios import loader
from maproom.scenarios.textfile import UnreadableFile, check_version


def restore(
    save: Save, make_game: Callable[[Scenario, Options], AnyGame] = game_for, known: Match | None = None
) -> Match:
    """Returns the match that a save holds. Raises UnreadableFile if the save is damaged or its rules are too new.

    `known` is the match that the file held when it was last read. If the save only adds moves to it, just those are
    played, and `make_game` is not called.
    """
    try:
        if known is not None:
            match = _continue_known(save, known)
            if match is not None:
                return match
        scenario = loader.from_data(save.scenario, "the scenario in it")
        game = make_game(scenario, save.options)
        if save.rules_version > game.rules_version:
            check_version("rules version", save.rules_version, game.rules_version)
        return _replay(save, game)
    except UnreadableFile:
        raise
    except (MaproomError, msgspec.ValidationError) as error:
        raise UnreadableFile(str(error)) from None


def result_of(save: Save) -> Result | None:
    """Returns how a save's game ended, from its position and with no replay. None if it hasn't, or is damaged."""
    try:
        game = game_for(loader.from_data(save.scenario, "the scenario in it"), save.options)
        return game.result(_convert_state(game, save.state))
    except (MaproomError, UnreadableFile):
        return None


def _continue_known(save: Save, known: Match) -> Match | None:
    """Returns the known match with the save's further moves played, or None if the save must be replayed whole."""
    if not _is_continuation(save, known):
        return None
    manners = _manners_of(save)
    new_moves = save.moves[known.length :]
    known = dataclasses.replace(known, seed=save.seed, kept_lot=save.lot, orders=save.orders)
    try:
        match = known.continued(new_moves, manners)
    except IllegalMove:
        return None
    if match.state != _convert_state(known.game, save.state) or known.origin.moves or match.manners != manners:
        return None
    return match.answered() if save.answered else match


def _is_continuation(save: Save, known: Match) -> bool:
    """Whether the save is of the same game as the known match, and starts with all of its moves."""
    game = known.game
    return (
        save.rules_version == game.rules_version
        and save.options == game.options
        and save.seats == known.seats
        and save.dice == known.dice
        and set(save.marks) == known.marks
        and save.origin is None
        and save.moves[: known.length] == list(known.record)
        and msgspec.json.encode(save.scenario, order="sorted") == msgspec.json.encode(game.scenario, order="sorted")
    )


def _replay(save: Save, game: AnyGame) -> Match:
    _check_seats(save, game)
    state = _convert_state(game, save.state)
    origin = _origin_of(save, game)
    try:
        match = _play_from(origin, save, game)
        if match.state == state:
            return match
        fault = "its moves don't lead to its position"
    except IllegalMove as error:
        fault = str(error)
    if save.rules_version == game.rules_version:
        raise UnreadableFile(f"it is damaged ({fault})")
    # A rule has been corrected since, so the moves are history and play goes on from the position.
    _refuse_if_faulty(position_check.faults(game, state))
    return _play_from(Origin(state, tuple(save.moves)), save, game)


def _check_seats(save: Save, game: AnyGame) -> None:
    if set(save.seats) != set(game.sides):
        raise UnreadableFile(f"it is damaged (its seats must be {series(game.sides)})")
    for level in set(save.seats.values()) - {HUMAN}:
        bot_for(game.scenario.game, level)  # raises if the game has no such computer level


def _origin_of(save: Save, game: AnyGame) -> Origin:
    if save.origin is None:
        return Origin(game.opening())
    state = _convert_state(game, save.origin.state)
    # No replay leads to this position, so it needs the fuller check.
    _refuse_if_faulty(position_check.faults(game, state))
    earlier_moves = save.moves[: save.origin.moves]
    return Origin(state, tuple(earlier_moves))


def _play_from(origin: Origin, save: Save, game: AnyGame) -> Match:
    """Returns the match that starts at `origin` and plays the save's moves that come after it."""
    later_moves = save.moves[len(origin.moves) :]
    match = Match.begin(
        game,
        seed=save.seed,
        dice=save.dice,
        seats=save.seats,
        origin=origin,
        moves=later_moves,
        manners=_manners_of(save),
    )
    match = dataclasses.replace(match, marks=frozenset(save.marks), orders=save.orders, kept_lot=save.lot)
    return match.answered() if save.answered else match


def _manners_of(save: Save) -> dict[int, Manner]:
    manners = dict.fromkeys(save.joined, Manner(joined=True))
    for question, numbers in save.by_order.items():
        manners |= dict.fromkeys(numbers, Manner(question=question))
    return manners


def _convert_state(game: AnyGame, data: Any) -> Any:
    """Returns stored data as a state of the game. Raises UnreadableFile if it isn't one, or breaks an invariant."""
    try:
        state = msgspec.convert(data, game.state_type)
    except msgspec.ValidationError as error:
        raise UnreadableFile(f"its position is damaged ({error})") from None
    _refuse_if_faulty(game.faults(state))
    return state


def _refuse_if_faulty(position_faults: Iterable[str]) -> None:
    first_fault = next(iter(position_faults), None)
    if first_fault is not None:
        raise UnreadableFile(f"its position is damaged ({first_fault})")

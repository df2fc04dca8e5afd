"""What every game must do. A failure ends with the moves that reproduce it."""

from itertools import count
from random import Random

import msgspec

from maproom.core.engine.errors import IllegalMove
from maproom.core.engine.game import CHANCE, verb_of
from maproom.core.engine.match import Match
from maproom.core.maps.hex_map import HexMap
from maproom.core.registry import presenter_for
from maproom.saves.storage import format as saves
from support.undo_secrecy import undo_tells_nothing

LONGEST_GAME = 20_000
_STRIDE = 150
_MOST_MOVES = 6


def is_long(scenario_id):
    """Whether a game of it runs to a thousand plies, with hundreds of moves to choose from."""
    return scenario_id not in ("blitzkrieg-france", "red-thunder")


def some(things, long):
    return things[:: len(things) // _MOST_MOVES + 1] if long else things


def conform(game, seed, secrets_changed, extra_check=None, *, long=False):
    """Plays one random game. `secrets_changed(state, viewer)` alters what the rules hide from a viewer.

    A long game is checked at the first choice of each kind, at intervals, and at its end. Its undo is checked for
    secrets the first time that each kind of move has each kind of sequel.
    """
    random, kinds, sequels = Random(seed), set(), set()
    match = Match.begin(game, seed=seed, dice="typed" if seed % 2 else "seeded")
    try:
        for choices in count():
            kind = tuple(move.split()[0] for move in match.moves[:1])
            if not long or kind not in kinds or choices % _STRIDE == 0:
                kinds.add(kind)
                _position(match, random, secrets_changed, long)
                _undo(match)
                if extra_check:
                    extra_check(match)
            if match.to_move is None:
                break
            assert match.length < LONGEST_GAME, "the game does not end"
            move = random.choice(match.moves)
            before, match = match, match.play(move)
            sequel = tuple(verb_of(ply.move) for ply in match.plies[len(before.plies) :][:2]), match.to_move
            if not long or sequel not in sequels:
                sequels.add(sequel)
                undo_tells_nothing(before, move, Random(choices))
        _replay(match, long)
    except Exception as error:
        error.add_note(f"To reproduce, with seed {seed}: {list(match.record)}")
        raise
    return match


def survives_a_save_file(match):
    loaded = saves.restore(saves.parse(saves.encode(match, 1).decode(), saves.Save))
    assert (loaded.plies, loaded.seed, loaded.dice) == (match.plies, match.seed, match.dice)


def can_be_shown(match):
    presenter = presenter_for(match.game)
    view = match.view(match.to_move if match.to_move in match.game.sides else None)
    scene = presenter.scene(view)
    long, spaces = is_long(match.game.scenario.id), [space.id for space in scene.spaces]
    if isinstance(presenter.map, HexMap):
        assert set(spaces) <= set(presenter.map.in_play())
    else:
        assert spaces == [area.id for area in presenter.map.areas]
    assert presenter.prompt(view, ()) and presenter.guide(view).blocks
    for thing in some((*scene.spaces, *scene.counters), long):
        assert presenter.describe(view, thing.id).blocks
        assert set(thing.marks) <= set(presenter.marks)
    assert sorted(presenter.ordered(view, match.moves)) == sorted(match.moves)
    for move in some(match.moves, long):
        assert presenter.preview(view, move).blocks
    if match.result:
        assert presenter.verdict(view).blocks
        assert all(presenter.narrate(event).brief for event in logged_events(match))


def logged_events(match):
    """The events that anybody is shown."""
    for ply in match.plies:
        yield from (event for event in ply.events if any(map(event.seen_by, match.game.sides)))


def _position(match, random, secrets_changed, long):
    game, state = match.game, match.state
    assert not list(game.faults(state)), "an invariant is broken"
    assert bool(match.moves) == (match.to_move is not None), "the game is stuck"
    assert (match.result is None) == (match.to_move is not None), "the result and the end disagree"
    assert len(set(match.moves)) == len(match.moves), "a move is listed twice"
    for move in some(match.moves, long):
        assert match.check(f" {move.upper()} ") == move, "a move can't be typed"
    if match.to_move == CHANCE:
        assert len(game.weights(state)) == len(match.moves) and min(game.weights(state)) > 0, "bad weights"
    stored = msgspec.json.decode(msgspec.json.encode(state, order="deterministic"), type=game.state_type)
    assert stored == state and game.moves(stored) == match.moves, "the state does not survive a save"
    for viewer in (*game.sides, None):
        view = game.view(state, viewer)
        assert not isinstance(view, game.state_type), "a view is a state"
        assert game.view(secrets_changed(state, viewer), viewer) == view, "a secret leaks into a view"
        guess = game.resample(view, random)
        assert game.view(guess, viewer) == view and not list(game.faults(guess)), "a resampled state is wrong"
        if viewer == match.to_move:
            assert game.moves(guess) == match.moves, "the legal moves depend on a secret"


def _undo(match):
    earlier = match
    while True:
        try:
            earlier = earlier.undo()
        except IllegalMove:
            break
    undone = match.plies[len(earlier.plies) :]
    assert all(ply.mover != CHANCE for ply in undone), "undo crossed a roll"
    assert len({ply.mover for ply in undone if ply.decision}) <= 1, "undo crossed another player's move"
    for ply in undone:
        earlier = earlier.play(ply.move) if ply.decision else earlier
    assert earlier.state == match.state, "redoing what was undone gives another state"


def _replay(match, long):
    game = match.game
    steps = list(zip([game.opening(), *(ply.state for ply in match.plies)], match.plies, strict=False))
    for state, ply in steps[:: 20 if long else 1]:
        before = msgspec.json.encode(state)
        after = game.apply(state, ply.move)
        assert msgspec.json.encode(state) == before, "a move changed the state before it"
        assert after == ply.state, "replay without narration differs from live play"
        assert not list(game.faults(after)), "an invariant is broken"
    record = match.record[: _STRIDE if long else None]
    again = Match.begin(game, seed=match.seed, dice=match.dice, moves=record)
    assert again.plies == match.plies[: len(again.plies) if long else None], "replay differs from live play"

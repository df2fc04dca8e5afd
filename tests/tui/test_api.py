import inspect
import pickle
import re
from random import Random

import pytest

from maproom.tui import api
from maproom.tui.api import Game, MaproomError
from support.games import ROOT
from support.manual import examples


def test_the_example_bot_plays_a_whole_game_and_leaves_a_save(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(*examples("scripting.md", "python"), {})
    result = Game.load("my-bot.json").result
    assert capsys.readouterr().out == f"{result.winner} {result.score}\n"


def test_the_names_and_arguments_that_are_promised():
    """Add to this, but never change it."""

    def shape(name):
        member = getattr(Game, name)
        if isinstance(member, property):
            return name
        bare = [each.replace(annotation=each.empty) for each in inspect.signature(member).parameters.values()]
        return f"{name}{inspect.Signature([each for each in bare if each.name != 'self'])}"

    offered = [name for name in vars(Game) if not name.startswith("_")]
    assert api.__all__ == ["Game", "MaproomError", "Result", "scenarios"]
    assert api.Result.__struct_fields__ == ("winner", "level", "score")
    assert set(map(shape, offered)) == {
        "new(scenario, *, seed=None, dice='seeded', options=None)",
        *("load(path)", "save(path)", "sides", "to_move", "moves", "chances", "result", "play(move)", "undo()"),
        *("view(side=None)", "imagine(side, *, seed=None)", "suggest(level=None, *, seconds=None)"),
    }
    page = (ROOT / "docs" / "scripting.md").read_text()
    assert [name for name in (*offered, *api.__all__) if not re.search(rf"`(Game\.)?{name}\b", page)] == []


def test_a_game_never_changes_and_typed_dice_have_chances():
    game = Game.new("blitzkrieg-france", dice="typed")
    rolling = game.play("commit xix")
    assert game.moves == ["commit XIX", "commit XV"] and game.chances == {}
    assert rolling.to_move == "chance" and rolling.chances == {f"roll {face}": 1 / 6 for face in range(1, 7)}
    assert rolling.undo().view() == game.view()


def test_an_imagined_game_looks_the_same_but_has_other_secrets():
    game = Game.new("red-storm", seed=1)
    imagined = game.imagine("nato", seed=2)
    assert imagined.view("nato") == game.view("nato") and imagined.view("pact") != game.view("pact")


@pytest.mark.parametrize(
    ("cause", "call"),
    [
        ("no scenario", lambda game: Game.new("risk")),
        ("dice must be", lambda game: Game.new("red-thunder", dice="loaded")),
        ("no option", lambda game: Game.new("red-thunder", options={"rain": True})),
        ("seed", lambda game: Game.new("red-thunder", seed=2**70)),
        ("whole number", lambda game: Game.new("red-thunder", seed=1.5)),
        ("no such file", lambda game: Game.load("gone.json")),
        ("fly", lambda game: game.play("fly")),
        ("undo", lambda game: game.undo()),
        ("no side", lambda game: game.view("swiss")),
        ("no side", lambda game: game.imagine("swiss")),
        ("no computer level", lambda game: game.suggest("general")),
    ],
)
def test_every_refusal_is_a_maproom_error(cause, call):
    with pytest.raises(MaproomError, match=cause):
        call(Game.new("blitzkrieg-france", seed=1))


def test_saving_replaces_a_save_but_no_other_file(tmp_path):
    game, path = Game.new("blitzkrieg-france", seed=1), tmp_path / "game.json"
    game.save(path)
    game.play("commit XIX").save(path)
    assert Game.load(path).view() == game.play("commit XIX").view()
    path.write_text("my notes")
    with pytest.raises(MaproomError):
        game.save(path)
    assert path.read_text() == "my notes"


@pytest.mark.parametrize("scenario", ["blitzkrieg-france", "no-retreat-dunkirk"])
def test_every_position_can_be_imagined_by_either_side_and_pickled(scenario):
    game, random = Game.new(scenario, seed=1), Random(1)
    for number in range(100):
        for side in game.sides:
            imagined = game.imagine(side, seed=number)
            assert (imagined.view(side), imagined.to_move) == (game.view(side), game.to_move)
        if game.to_move:
            game = game.play(random.choice(game.moves))
    for each in (game, imagined):
        assert pickle.loads(pickle.dumps(each)).view(side) == each.view(side)

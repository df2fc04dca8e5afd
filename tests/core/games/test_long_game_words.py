"""The words of the three long games: names in place of codes, and a reason for every change of score."""

import re
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.engine.match import Match
from maproom.core.games.no_retreat.display import names
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.render.plain_text import block_text, card_text
from support.games import random_game

GAMES = [
    ("no-retreat-dunkirk", 1),
    ("no-retreat-france", 2),
    ("no-retreat-warsaw", 3),
    ("red-storm", 1),
    ("cataclysm", 3),
]
POINTS = re.compile(r"(?<!check at )([+-]|gain |lose )(\d+) VP")
POWER_CODES = ("GE", "IT", "JP", "FR", "UK", "US", "SU")
PLIES_BETWEEN_SAMPLES = 7


@cache
def game_of(scenario):
    return game_for(loader.load_builtin(scenario))


@cache
def played(scenario, seed):
    *_, finished = random_game(game_of(scenario), seed)
    return finished


def points_in(text):
    return sum(-int(number) if sign in ("-", "lose ") else int(number) for sign, number in POINTS.findall(text))


@pytest.mark.parametrize(("scenario", "seed"), GAMES)
def test_the_log_accounts_for_every_change_of_score(scenario, seed):
    match = played(scenario, seed)
    game, presenter = match.game, presenter_for(match.game)
    score = presenter.progress(game.view(match.state_at(0), None)).score
    changes = 0
    for ply in match.plies:
        told = dict.fromkeys(score, 0)
        for event in ply.events:
            if event.seen_by(None) and hasattr(event, "what"):
                line = presenter.narrate(event).line
                if POINTS.search(line.text):
                    # No Retreat! has one total, which is Germany's score.
                    told["german" if "german" in told else line.side] += points_in(line.text)
        new_score = presenter.progress(game.view(ply.state, None)).score
        assert told == {side: new_score[side] - score[side] for side in score}, ply.move
        changes += new_score != score
        score = new_score
    assert changes


def texts_of(match):
    """The whole log, and now and then the mover's prompt, panels and the preview of one move."""
    game, presenter = match.game, presenter_for(match.game)
    random = Random(1)
    for ply in match.log(None):
        for story in map(presenter.narrate, ply.events):
            yield from (block_text(story.line), story.brief)
            if story.card:
                yield card_text(story.card)
    for ply in match.plies[::PLIES_BETWEEN_SAMPLES]:
        mover = game.to_move(ply.state)
        if mover in game.sides:
            view = game.view(ply.state, mover)
            move = random.choice(game.moves(ply.state))
            yield presenter.prompt(view, ())
            yield presenter.prompt(view, move.split()[:-1])
            yield re.sub(r"Typed as.*", "", card_text(presenter.preview(view, move)))


def codes_of(game):
    """The ids that are not also words of a name."""
    if game.scenario.id == "cataclysm":
        return {*POWER_CODES, *game.index.borders} - {
            word for name in game.index.names.values() for word in name.split()
        }
    if game.scenario.id == "red-storm":
        return {*game.index.units, *game.index.areas, *(unit.face for unit in game.index.units.values())}
    return set(game.index.units) - {
        word for unit in game.index.units.values() for word in re.findall(r"\w+", unit.name)
    }


@pytest.mark.parametrize(("scenario", "seed"), GAMES)
def test_no_code_stands_for_a_name(scenario, seed):
    match = played(scenario, seed)
    codes = codes_of(match.game)
    for text in texts_of(match):
        assert codes.isdisjoint(re.findall(r"[\w-]+", text)), text


@pytest.mark.parametrize(("scenario", "seed"), GAMES[:3])
def test_a_hex_is_never_only_a_number(scenario, seed):
    match = played(scenario, seed)
    places = match.game.index.named_hexes.values()
    with_a_hex = [text for text in texts_of(match) if set(text.split()) & set(match.game.index.board.bit)]
    assert with_a_hex
    for text in with_a_hex:
        assert any(place in text for place in places), text


def test_a_hex_is_named_for_its_town_or_the_nearest():
    index = game_of("no-retreat-france").index
    assert names.hexes(index, "1113") == "Sedan 1113"
    assert names.hexes(index, "1213") == "1213 near Sedan"
    assert names.hexes(index, "0709", "0809") == "Lille 0709 and 0809"


def test_a_defender_is_told_that_the_chances_are_the_enemys():
    match = played("no-retreat-france", 2)
    game, presenter = match.game, presenter_for(match.game)
    roles = set()
    for state in (ply.state for ply in match.plies if ply.state.agenda and ply.state.agenda[0].name == "commit"):
        mover = game.to_move(state)
        text = card_text(presenter.preview(game.view(state, mover), "done"))
        is_defending = mover != state.battle.side
        assert ("Enemy wins" in text, "Success" in text) == (is_defending, not is_defending)
        roles.add(is_defending)
    assert roles == {True, False}


def test_a_red_storm_unit_is_typed_by_its_name_or_its_id():
    game = game_of("red-storm")
    assert set(game.index.given_names) == set(game.index.units)
    match = Match.begin(game, seed=1)
    while "begin movement" not in match.moves:
        match = match.play(match.moves[0])
    assert match.check("mo") == "begin movement"  # though a division is called Mozyr
    match = match.play("begin movement")
    assert match.check("move neva halle") == "move P8 HAL"
    assert match.check("move P8 HAL") == "move P8 HAL"


def test_a_red_storm_scenario_without_names_numbers_its_divisions():
    scenario = loader.load_builtin("red-storm")
    game = game_for(replace(scenario, pact=replace(scenario.pact, names=())))
    view = game.view(game.start(), "nato")
    assert presenter_for(game).describe(view, "P5").title == "Pact Division 5"


def test_a_defender_in_cataclysm_is_told_that_the_chance_is_the_enemys():
    match = played("cataclysm", 7)
    game, presenter = match.game, presenter_for(match.game)
    roles = set()
    for state in (ply.state for ply in match.plies if ply.state.agenda and ply.state.agenda[0].name == "support"):
        is_defending = "defender" in state.agenda[0].subject
        assert presenter.badge(game.view(state, game.to_move(state)), "done").startswith("enemy") == is_defending
        roles.add(is_defending)
    assert roles == {True, False}

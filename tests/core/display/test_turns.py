"""What a turn leaves on the map and on its page, in every game."""

import re
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise
from random import Random

import msgspec
import pytest

from maproom.core.display.journal import without_empty_headings, write_journal
from maproom.core.display.last_turn import Tracer
from maproom.core.display.scene import Trail
from maproom.core.engine.match import Match, Origin
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.render.plain_text import card_text
from maproom.tui.session.unsaved import UnsavedSession
from support.games import TO_TURN_2, france, one_of_each_game, played, random_game


@cache
def game(scenario):
    return game_for(loader.load_builtin(scenario))


@cache
def some_way_into(scenario, seed=1, decisions=100):
    *_, match = islice(random_game(game(scenario), seed), decisions)
    return match


def session_of(match, side):
    return UnsavedSession(replace(match, seats={each: "human" if each == side else "random" for each in match.seats}))


def test_the_others_turn_stays_marked_until_the_player_moves_and_again_after_an_undo():
    session = session_of(played([*TO_TURN_2[:-1], "march 2A F7", "done"]), "german")
    session.skip_reports()
    marked = session.trace()
    assert set(marked.trails) == {
        Trail(("F4", "F3"), "blue", "retreat"),
        Trail(("B3", "F2"), "blue", "retreat"),
        Trail(("B2", "F2"), "brown", "retreat"),
        Trail(("F11", "F7"), "blue", "move"),
    }
    assert marked.changed == {"B2", "B3", "F4"}
    session.play("attack XIX F3")
    assert not session.trace().trails and not session.trace().changed
    assert any("2A marches" in card_text(step.card) for step in session.replay_steps())
    session.undo()
    assert session.trace() == marked


def test_nothing_gives_the_battles_away_while_the_computer_has_yet_to_retreat():
    session = session_of(Match.begin(france(), seed=1).play("commit XIX"), "allied")
    session.skip_reports()
    assert session.computer_to_move and session.report is None
    assert session.presenter.progress(session.view()).score["german"] == 90
    assert not any(entry.story.card for entry in session.log())
    while session.computer_to_move:
        session.play_for_computer(session.match.moves[-1])
    assert len(session.report.battles) == 5
    assert session.presenter.progress(session.view()).score["german"] == 170


def test_a_snapshot_for_the_replay_stays_as_it_is_while_the_computer_plays_on():
    session = UnsavedSession(Match.begin(france(), seed=1, seats={"german": "random"}))
    session.skip_reports()
    snapshot = session.snapshot()
    shown = (snapshot.view(), snapshot.log(), snapshot.trace())
    while session.computer_to_move:
        session.play_for_computer(session.match.moves[0])
        assert (snapshot.view(), snapshot.log(), snapshot.trace()) == shown
    assert session.report.battles


def test_at_a_shared_keyboard_the_turn_is_shown_only_once_the_next_player_has_sat_down():
    session = UnsavedSession(Match.begin(game("red-storm"), seed=1))
    random = Random(1)
    while not (session.next_player == "nato" and any(move.startswith("move") for move in session.match.record)):
        session.take_keyboard()
        session.skip_reports()
        session.play(random.choice(session.match.moves))
    assert not session.trace().trails and not session.replay_steps()
    session.take_keyboard()
    assert session.report and session.trace().trails and session.replay_steps()


def test_an_attack_is_drawn_once_in_its_sides_colour():
    match = played([*TO_TURN_2, "attack XIX F3"])
    last_ply = range(len(match.plies) - 1, len(match.plies))
    assert Tracer(presenter_for(france()), match, "allied").trace(last_ply).trails == (
        Trail(("F4", "F3"), "grey", "attack"),
    )


@pytest.mark.parametrize("scenario", ["no-retreat-dunkirk", "red-storm"])
def test_play_stops_for_every_move_of_the_other_side_and_shows_its_trail(scenario):
    rules = game(scenario)
    enemy, reader = rules.sides
    session = UnsavedSession(Match.begin(rules, seed=1, seats={enemy: "random"}))
    session.skip_reports()
    random = Random(1)
    unseen, seen = set(), 0
    while seen < 15:
        if session.report:
            on_trails = {space for trail in session.trace().trails for space in trail.spaces}
            seen += len(unseen & on_trails)
            unseen -= on_trails
            session.finish_report()
        elif session.computer_to_move:
            move = random.choice(session.match.moves)
            places = {counter.id: counter.space for counter in session.presenter.scene(session.view()).counters}
            session.play_for_computer(move)
            match move.split():
                case ["move", unit, space] if space in session.places and places[unit] not in (space, None):
                    unseen.add(space)
        else:
            assert not unseen
            session.play(session.match.moves[-1])
    assert session.viewer == reader


def with_other_secrets(match, viewer):
    """The same match as far as the viewer knows, with all that is hidden drawn afresh in every position."""

    def redrawn(state):
        return match.game.resample(match.game.view(state, viewer), Random(7))

    plies = tuple(msgspec.structs.replace(ply, state=redrawn(ply.state)) for ply in match.plies)
    return replace(match, origin=Origin(redrawn(match.origin.state)), plies=plies)


@pytest.mark.parametrize("scenario", ["no-retreat-dunkirk", "red-storm"])
def test_no_trail_page_or_replay_depends_on_a_secret(scenario):
    match = some_way_into(scenario)
    for viewer in match.game.sides:
        twin = with_other_secrets(match, viewer)
        assert twin.state != match.state
        for plies in range(20, len(match.plies), 25):
            one, other = (session_of(each.back_to(plies), viewer) for each in (match, twin))
            assert (one.trace(), one.report, one.replay_steps()) == (other.trace(), other.report, other.replay_steps())


def test_a_hidden_units_trail_does_not_give_away_its_nation():
    match = some_way_into("red-storm")
    presenter = presenter_for(match.game)

    def colours(viewer):
        trace = Tracer(presenter, match, viewer).trace(range(len(match.plies)))
        faces = {counter.id: counter.colour for counter in presenter.scene(match.view("nato")).counters}
        return {stroke.trail.colour for stroke in trace.strokes if faces.get(stroke.counter) == "red"}

    assert colours("pact") == {"red", "brown"}
    assert colours("nato") == {"red"}


def test_counters_without_lasting_ids_leave_trails_only_where_they_go():
    match = some_way_into("cataclysm", decisions=250)
    tracer = Tracer(presenter_for(match.game), match, None)
    checked = 0
    for number, ply in enumerate(match.plies):
        verb, *nouns = ply.move.split()
        if verb in ("deploy", "move"):
            for trail in tracer.trace(range(number, number + 1)).trails:
                assert trail.spaces[-1] in nouns, ply.move
                checked += 1
    assert checked


@pytest.mark.parametrize("scenario", ["blitzkrieg-france", "red-thunder"])
@pytest.mark.parametrize("seed", range(8))
def test_every_change_of_score_is_told_with_its_points(scenario, seed):
    match = some_way_into(scenario, seed, decisions=None)
    presenter = presenter_for(match.game)
    scores = [presenter.progress(match.view(None, plies)).score for plies in range(len(match.plies) + 1)]
    journal = write_journal(match, presenter, None)
    for number, (before, after) in enumerate(pairwise(scores)):
        stories = [entry.story for entry in journal if entry.ply == number]
        told = dict.fromkeys(before, 0)
        for story in stories:
            points = sum(map(int, re.findall(r"(\d+) VP", story.line.text)))
            if story.fate and points:  # the troop's captors score
                told = {side: sum_ + (0 if side == story.fate.side else points) for side, sum_ in told.items()}
            else:
                told = {side: sum_ + (points if side == story.side else -points) for side, sum_ in told.items()}
        assert told == {side: after[side] - before[side] for side in before}, stories


@pytest.mark.parametrize("scenario", one_of_each_game())
def test_no_heading_in_the_log_stands_empty(scenario):
    match = some_way_into(scenario)
    journal = write_journal(match, presenter_for(match.game), None)
    for end in range(len(journal)):
        log = [entry.story for entry in without_empty_headings(journal[:end])]
        assert not log or not log[-1].is_heading
    assert len([story for story in log if not story.is_heading]) == sum(not each.is_heading for each in journal[:-1])


def test_a_side_that_does_nothing_in_its_turn_gets_no_heading():
    match = Match.begin(game("no-retreat-dunkirk"), seed=1)
    for _ in range(60):
        match = match.play(match.moves[-1])
    journal = write_journal(match, presenter_for(match.game), None)

    def empty_player_turns(entries):
        return [one.story.brief for one, other in pairwise(entries) if one.story.turn_of and other.is_heading]

    assert empty_player_turns(journal)
    assert not empty_player_turns(without_empty_headings(journal))


def test_the_enemys_chances_are_called_theirs():
    match = played([*TO_TURN_2, "attack XIX F3", "done"])
    presenter = presenter_for(france())
    german = match.view("german")
    assert match.moves == ["schwerpunkt F3", "schwerpunkt F4"]  # the Allies attack F4
    assert "Allied win" in card_text(presenter.preview(german, "schwerpunkt F4"))
    assert presenter.badge(german, "schwerpunkt F4").startswith("foe ")
    assert presenter.badge(german, "schwerpunkt F3")[0].isdigit()

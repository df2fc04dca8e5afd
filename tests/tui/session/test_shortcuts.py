"""Standing orders and the staff in real games: in a save, in a hot seat, on the server, and in line mode."""

import json
from random import Random

import pytest

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.display.traces import trace_between
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match, Origin
from maproom.core.registry import game_for, presenter_for
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader
from maproom.tui.server.session.shared_session import SharedSession
from maproom.tui.session import staff
from maproom.tui.session.new_match import new_match
from maproom.tui.session.orders import PlayerOrders
from maproom.tui.session.saved import SavedSession
from maproom.tui.session.unsaved import UnsavedSession
from support.frames import FIVE_GAMES
from support.great_powers import World
from support.hexfield import Board, setup


def both_may_interrupt():
    """Germany is asked, and then France."""
    world = World(cup=("crisis",) * 4).card("GE", reserve="GE-flag").card("FR", reserve="FR-flag").run("between-draws")
    return Match.begin(world.game, seed=1, origin=Origin(world.now, ("done",)))


def dunkirk():
    return new_match(setup("dunkirk"), seed=1)


def test_an_order_is_saved_with_the_moves_that_it_made(library):
    session = SavedSession.start(library, both_may_interrupt())
    PlayerOrders(session).give({"interrupts": "never"})
    assert session.match.to_move == "democracy"
    reopened = SaveFile(session.file.path).read()
    assert reopened.orders_of("fascism").given == {"interrupts": "never"}
    assert reopened.plies[0].by_order
    assert json.loads(session.file.path.read_text())["version"] == 1


def test_an_absent_members_order_is_carried_out_by_the_movers_process_and_stays_secret():
    club = ClubFolder()
    club.prepare()
    players = Participants(host="ann", players={"fascism": "ann", "democracy": "bo"})
    path = club.games.begin(SharedGame(both_may_interrupt(), players)).path
    ann, bo = (SharedSession(SharedGameFile(path), member) for member in ("ann", "bo"))
    PlayerOrders(bo).give({"interrupts": "never"})
    assert not ann.follow()
    ann.play("done")
    assert [ply.mover for ply in ann.match.plies[:2]] == ["fascism", "democracy"]
    bo.follow()
    assert [entry.story.line.text for entry in bo.journal if entry.ply == 1] == [
        "Interrupts: passed by standing order."
    ]
    assert not [entry for entry in ann.journal if entry.ply == 1]


def test_the_staff_does_only_routine_chores_between_people():
    club = ClubFolder()
    club.prepare()

    def seated(match):
        players = Participants(host="ann", players={match.to_move: "ann"})
        session = SharedSession(club.games.begin(SharedGame(match, players)), "ann")
        session.skip_reports()
        return session

    assert staff.proposal(seated(new_match(setup("dunkirk"), opponent="human", seed=1))).draft.moves
    with pytest.raises(MaproomError, match="no hints"):
        staff.proposal(seated(both_may_interrupt()))


def test_line_mode_makes_a_list_of_moves_whole_or_not_at_all(maproom, library):
    path = library.start(dunkirk()).path
    first, second, *_ = dunkirk().moves
    card = second.split()[1]
    _, out, _ = maproom("play", path, lines=[f"{first}, nonsense", f"{first}, {card}", "undo", "accept"])
    assert out.count("Played:") == 2
    assert f"Undone: {first}, and 1 more move." in out
    assert SaveFile(path).read().plies[-1].manner.joined


def test_piped_input_meets_only_the_orders_that_it_gives(maproom, library):
    path = library.start(both_may_interrupt()).path
    _, out, _ = maproom("play", path, lines=["orders", "orders interrupts nonsense", "always done"])
    assert "Interrupts: Ask me every time." in out
    assert "There is no order 'nonsense'" in out
    assert "interrupts" in SaveFile(path).read().orders_of("fascism").given


@pytest.mark.parametrize("scenario", FIVE_GAMES)
def test_at_a_shared_keyboard_nobody_is_asked_what_an_order_answers_and_undo_returns_to_their_choice(scenario):
    session = UnsavedSession(Match.begin(game_for(loader.load_builtin(scenario)), seed=1))
    session.finish_needless_steps()
    random = Random(1)
    for _ in range(40):
        session.take_keyboard()
        while session.report:
            session.finish_report()
        before = session.match
        if before.result:
            break
        move = session.play(random.choice(before.moves))
        pending = session.standing_orders.pending(session.match)
        assert pending is None or pending.move is None or pending.reasons
        if session.can_undo:
            assert session.match.undo(session.undoing_side).record == before.record, move


@pytest.mark.parametrize(("box", "is_marked"), [("reserve", False), ("evacuated", False), ("destroyed", True)])
def test_only_a_lost_unit_marks_its_hex(box, is_marked):
    board = Board(setup("dunkirk")).step("movement")
    presenter = presenter_for(board.game)
    before = presenter.scene(board.game.view(board.now, None))
    unit, *others = board.now.at
    place = board.now.at[unit]
    board.set(at={other: board.now.at[other] for other in others}, boxes={**board.now.boxes, unit: box})
    after = presenter.scene(board.game.view(board.now, None))
    assert (place in trace_between(before, after, presenter).changed) == is_marked


@pytest.mark.parametrize("answer", ["done", "interrupt"])
def test_a_power_chosen_at_anothers_question_acts_unasked_unless_someone_acts_first(answer):
    world = World(cup=("crisis",) * 4).card("GE", reserve="GE-flag").card("IT", reserve="IT-flag")
    world.card("UK", reserve="UK-flag").run("between-draws")
    session = UnsavedSession(Match.begin(world.game, seed=1, origin=Origin(world.now, ("done",))))
    orders = session.standing_orders
    match = orders.pass_to(session.match, "IT")
    assert match.to_move == "democracy"
    match = orders.play(match, answer)
    has_interrupted = any(ply.mover == "fascism" and ply.move == "interrupt" for ply in match.plies)
    assert has_interrupted == (answer == "done")


def test_line_mode_hints_a_whole_run_and_accept_plays_it(maproom, library):
    library.save_as(dunkirk(), "here")
    said = maproom("play", "here", "--plain", lines=["hint", "accept", "quit"])[1]
    assert "The whole plan, in" in said
    assert "," in said.partition("Played: ")[2].splitlines()[0]

"""Picks, the staff and the standing orders, by keys."""

from maproom.tui.session.new_match import new_match
from support.driver import running
from support.hexfield import setup


def test_picks_the_staff_and_orders_in_the_set_up_of_dunkirk(library):
    start = new_match(setup("dunkirk"), seed=1)
    with running(library, start) as player:
        player.press("s")
        player.sees("2 of 2 suggested", "d accept")
        player.press("enter", "d")
        player.sees("Pick another card first")
        assert player.match.record == start.record

        player.press("enter", "d")
        assert player.match.length == start.length + 2
        player.press("u", "a")
        player.sees("Staff plan", "for good")
        assert player.match.record == start.record

        player.press("escape", "n", "right", "enter", "f", "a", "a")
        orders = player.match.orders_of("german")
        assert len(orders.given) == 1 and orders.breaks_in
        assert player.match.state.phase != "Setup"
        assert "hinted" not in player.match.marks

import pytest

from maproom.core.engine.match import Match, Origin
from support.central_front import Front
from support.driver import running


def seated(library, front, dice="seeded"):
    player = Match.begin(front.game, seed=1, dice=dice, seats={"nato": "cadet"}, origin=Origin(front.now, ("done",)))
    return running(library, player)


def test_declaring_nuclear_war_shows_its_cost_and_is_never_the_default(library):
    front = Front("nuclear", "DRE A4", "COL I3").run("attack-step")
    with seated(library, front) as player:
        player.press("enter", "enter", "enter")
        assert player.match.state.declarer is None
    with seated(library, front) as player:
        player.press("down", "enter")
        player.sees("costs you 2 VP and half your air units", "The enemy's launches")
        assert player.match.state.declarer is None
        player.press("enter")
        assert player.match.state.declarer == "pact"


def test_an_attack_shows_its_rating_and_chances_and_takes_a_real_d10(library):
    with seated(library, Front("armour", "ERF A4", "FUL I3").run("attacks"), "typed") as player:
        player.press("enter")
        player.sees("Armour in the clear", "Attack rating", "Hit and retreat", "40%", "??")
        player.press("enter", "0", "enter")
        player.sees("die 10: nothing.", "(infantry 3)")


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
def test_the_new_game_form_explains_each_house_rule_and_the_save_keeps_it(library, size):
    with running(library, size=size) as player:
        player.press("n", "right", "right", "up", "up")
        player.sees("12 Fast movement", "stops on entering an enemy city")
        player.press("right", "enter")
        saved, _ = library.open(player.app.user.session.file.path)
        assert [rule for rule, on in saved.game.options.items() if not on] == ["fast-movement"]


def test_support_is_not_asked_for_in_open_country_unless_the_player_breaks_in(library):
    front = Front(pact="ERF A4", nato="FUL I3", support={"pact": 2, "nato": 0}).run("attacks")
    with seated(library, front, "typed") as player:
        player.press("enter", "enter")
        assert player.match.state.agenda[0].name == "attack-roll"
    with seated(library, front, "typed") as player:
        player.press("f", "enter", "enter", "down", "enter")
        assert player.match.state.support["pact"] == 1


def test_the_briefing_shows_the_pact_army_and_play_shows_its_standing_orders(library):
    match = Match.begin(Front().game, seed=1, seats={"nato": "cadet"})
    with running(library, match, size=(80, 24)) as player:
        player.sees("Briefing", "+Berlin", "+Dresden", "+Pilsen")
        player.press("enter")
        player.sees("Standing orders")

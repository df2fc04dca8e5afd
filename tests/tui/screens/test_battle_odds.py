from support.driver import running


def test_the_home_screen_has_the_calculator(library):
    with running(library) as player:
        player.press("b", "n", "enter")
        player.sees("The attack must be a whole number.")
        player.press("6", "down", "2", "enter")
        player.sees("6 v 2", "Prepared table", "3:1", "the defender must counterattack")
        player.press("enter", "enter")
        player.sees("6 v 2")

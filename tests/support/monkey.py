"""Random keys and resizes, for any screen."""

from rich.cells import cell_len

from maproom.core.games import game_for
from maproom.core.match import Match
from maproom.saves.club.house import Clubhouse
from maproom.scenarios import loader
from maproom.tui.server.app import ClubApp
from maproom.tui.server.nursery import Guest
from maproom.tui.starting import new_companion, new_guided_game
from support.driver import driving, running
from support.games import one_of_each_game

SIZES = [(80, 24), (80, 24), (120, 40), (160, 50), (200, 30), (90, 60), (40, 12), (3, 2)]
WAYS = ["up", "down", "left", "right", "tab", "backspace", "pagedown", *["enter"] * 14, *["escape"] * 4]
# Not q, which would leave, nor those that start long calculations.
ANY_KEY = [*"abcdfgijklmnoprstuwxz126:?+- 日", *WAYS]


def pester(player, random, presses, keys=ANY_KEY):
    for _ in range(presses):
        if random.random() < 0.05:
            player.resize(*random.choice(SIZES))
        player.press(random.choice(keys))
        assert player.app.failure is None
        if player.app._exit:
            return
        assert {cell_len(line) for line in player.lines} == {player.app.size.width}


def opened(place, library, seed):
    """The app at one of the PLACES."""
    if place == "lobby":
        house = Clubhouse(library.home / "server")
        house.prepare()
        return driving(ClubApp(house, Guest("ann", house.folder, 60)))
    if place in ("home", "settings"):
        return running(library, opening=_settings if place == "settings" else None)
    if place in ("guided", "companion"):
        return running(library, new_guided_game() if place == "guided" else new_companion())
    game = game_for(loader.load_builtin(place))
    return running(library, Match.begin(game, seed=seed, seats=dict.fromkeys(game.sides[1 - seed % 2 :: 2], "random")))


async def _settings(app):
    await app.go_home()
    await app.action_settings()


PLACES = ["home", "settings", "lobby", "guided", "companion", *one_of_each_game()]

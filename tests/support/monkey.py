"""Random keys and resizes, for any screen."""

from itertools import islice
from random import Random

from rich.cells import cell_len

from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.core.tournament import seating
from maproom.scenarios import loader
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.wall import Wall
from maproom.tui.screens import navigation
from maproom.tui.screens.editor.screen import EDITOR_KEYS
from maproom.tui.screens.review.screen import REVIEW_KEYS
from maproom.tui.session.new_match import new_companion, new_guided_game
from support.driver import club_app, driving, organising, running
from support.events import club_night, entrants, started, tournament
from support.games import one_of_each_game, random_game

SIZES = [(80, 24), (80, 24), (120, 40), (160, 50), (200, 30), (90, 60), (40, 12), (3, 2)]
WAYS = ["up", "down", "left", "right", "tab", "backspace", "pagedown", *["enter"] * 14, *["escape"] * 4]
# Not q, which would leave, nor those that start long calculations.
ANY_KEY = [*"abcdfgijklmnoprstuwxz126:?+- 日", *WAYS]
CONSOLE_KEYS = [*"nnnnebdaisomc?/g1230xpt", *WAYS]


def pester(player, random, presses, keys=ANY_KEY):
    for _ in range(presses):
        if random.random() < 0.05:
            player.resize(*random.choice(SIZES))
        player.press(random.choice(keys))
        assert player.app.failure is None
        if player.app._exit:
            return
        assert {cell_len(line) for line in player.lines} == {player.app.size.width}


def shake(place, library, seed, presses):
    """Pesters the app at one of the PLACES."""
    random = Random(f"{place}/{seed}")
    if place in STUDIES:
        scenarios = ["blitzkrieg-france", "red-thunder"] if place == "editor" else one_of_each_game()
        return pester_study(library, scenarios[seed % len(scenarios)], place, random, presses)
    with _opened(place, library, seed) as player:
        return pester(player, random, presses, CONSOLE_KEYS if place in _EVENTS else ANY_KEY)


def pester_study(library, scenario, study, random, presses):
    """A screen that is opened from a game in progress, and opened again whenever a key leaves it."""
    opens, keys = STUDIES[study]
    with running(library, [*islice(random_game(game_for(loader.load_builtin(scenario)), 1), 31)][-1]) as player:
        for _ in range(presses):
            if len(player.app.screen_stack) == 2:
                player.press(opens)
            pester(player, random, 1, keys)


def _opened(place, library, seed):
    if place in _EVENTS:
        return organising(library, _EVENTS[place]())
    if place == "wall":
        file = library.start_tournament(_EVENTS["tournament"]())
        return running(library, opening=lambda app: app.push_screen(Wall(OpenTournament(app, file))))
    if place == "lobby":
        return driving(club_app(library.home))
    if place in ("home", "settings"):
        return running(library, opening=_settings if place == "settings" else None)
    if place in ("guided", "companion"):
        return running(library, new_guided_game() if place == "guided" else new_companion())
    game = game_for(loader.load_builtin(place))
    return running(library, Match.begin(game, seed=seed, seats=dict.fromkeys(game.sides[1 - seed % 2 :: 2], "random")))


async def _settings(app):
    await app.go(navigation.Home())
    await app.go(navigation.ChangeSettings())


def _keys_of(table):
    """But those that would fork the game."""
    return [name.split(",")[0] for key in table for name in key.actions if name not in ("p", "w")]


_EVENTS = {
    "tournament": lambda: seating.pair_round(tournament(entrants(3, 2))),
    "club night": lambda: started(club_night()),
}
STUDIES = {
    "review": ("v", _keys_of(REVIEW_KEYS)),
    "editor": ("p", _keys_of(EDITOR_KEYS)),
    "estimate": ("e", ["k", "h", "up", "down", "pagedown", "escape"]),
}
PLACES = ["home", "settings", "lobby", "guided", "companion", *one_of_each_game(), *_EVENTS, "wall", *STUDIES]

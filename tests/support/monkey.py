"""Random keys, resizes, clicks, pastes and stray bytes, for any screen."""

from contextlib import contextmanager
from itertools import islice
from random import Random
from unittest import mock

from rich.cells import cell_len

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.core.tournament import seating
from maproom.scenarios import loader
from maproom.tui.organiser import site
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.wall import Wall
from maproom.tui.screens import navigation
from maproom.tui.screens.dialogs.form import Form
from maproom.tui.screens.editor.screen import EDITOR_KEYS
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.screens.review.screen import REVIEW_KEYS
from maproom.tui.session.new_match import new_companion, new_guided_game
from maproom.tui.widgets.field import Field
from support import noise
from support.driver import club_app, driving, organising, running
from support.events import club_night, entrants, started, tournament
from support.games import one_of_each_game, random_game

SIZES = [(80, 24), (80, 24), (120, 40), (160, 50), (200, 30), (90, 60), (40, 12), (3, 2)]
WAYS = ["up", "down", "left", "right", "tab", "backspace", "pagedown", *["enter"] * 14, *["escape"] * 4]
# Not q, which would leave, nor those that start long calculations.
ANY_KEY = [*"abcdfgijklmnoprstuwxyz126:?+- 日", *WAYS]
CONSOLE_KEYS = [*"nnnnebdaisomc?/g1230xptw", *WAYS]
NOISE_SHARE = 0.35


@mock.patch.object(site, "SiteProcess", mock.Mock(side_effect=MaproomError("random keys may open no port")))
def pester(player, random, presses, keys=ANY_KEY):
    player.waits_for_work = False  # a stray byte may be the key that starts a long calculation
    for _ in range(presses):
        if random.random() < 0.05:
            player.resize(*random.choice(SIZES))
        if random.random() < NOISE_SHARE:
            _send_noise(player, random)
        else:
            player.press(random.choice(keys))
        assert player.app.failure is None
        if player.app._exit:
            return
        assert {cell_len(line) for line in player.lines} == {player.app.size.width}


def _send_noise(player, random):
    """Nothing but a key may take the focus from the widget that the screen gave it to."""
    screen = player.app.screen
    focused = screen.focused
    make_noise = random.choice(noise.KINDS)
    player.send(make_noise(random, *player.app.size))
    if player.app._exit or player.app.screen is not screen:
        return
    if isinstance(screen, Form):  # where a click may go to another row
        field = screen.query_one(Field)
        assert screen.focused is (field if field.display else None)
    elif make_noise in noise.WITHOUT_KEYS:
        assert screen.focused is focused


def shake(place, library, seed, presses):
    """Pesters the app at one of the PLACES."""
    random = Random(f"{place}/{seed}")
    if place in STUDIES:
        scenarios = ["blitzkrieg-france", "red-thunder"] if place == "editor" else one_of_each_game()
        return pester_study(library, scenarios[seed % len(scenarios)], place, random, presses)
    if place in DIALOGS:
        return pester_dialog(library, place, random, presses)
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


def pester_dialog(library, dialog, random, presses):
    """Random keys seldom stay in a dialog for long, so it is opened afresh whenever they leave it."""
    place, opening_keys = DIALOGS[dialog]
    with _opened(place, library, seed=1) as player:
        below = player.app.screen
        depth = len(player.app.screen_stack)
        for _ in range(presses):
            if player.app.screen is below:
                player.press(*opening_keys)
                assert len(player.app.screen_stack) > depth, player.text
            pester(player, random, 1)
            if player.app._exit:
                return


def _opened(place, library, seed):
    if place in _EVENTS:
        return organising(library, _EVENTS[place]())
    if place == "wall":
        file = library.start_tournament(_EVENTS["tournament"]())
        return running(library, opening=lambda app: app.push_screen(Wall(OpenTournament(app, file))))
    if place == "lobby":
        return driving(club_app(library.home))
    if place == "shared game":
        return _in_shared_game(library)
    if place in ("home", "settings"):
        return running(library, opening=_settings if place == "settings" else None)
    if place in ("guided", "companion"):
        return running(library, new_guided_game() if place == "guided" else new_companion())
    game = game_for(loader.load_builtin(place))
    return running(library, Match.begin(game, seed=seed, seats=dict.fromkeys(game.sides[1 - seed % 2 :: 2], "random")))


@contextmanager
def _in_shared_game(library):
    with driving(club_app(library.home)) as player:
        player.press("n", "enter")
        assert isinstance(player.app.screen_stack[1], GameScreen), player.text
        yield player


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
DIALOGS = {
    "new game": ("home", ["n"]),
    "add a player": ("tournament", ["escape", "a"]),
    "import": ("tournament", ["escape", "i"]),
    "orders": ("tournament", ["escape", "o"]),
    "new shared game": ("lobby", ["escape", "n"]),
}
"""Where each is opened, and by which keys."""
PLACES = [
    *["home", "settings", "lobby", "shared game", "guided", "companion", "wall"],
    *one_of_each_game(),
    *_EVENTS,
    *STUDIES,
    *DIALOGS,
]

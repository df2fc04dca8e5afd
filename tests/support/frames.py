"""The game screen's frames along a seeded game, drawn without an app."""

from random import Random

from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.unsaved import UnsavedSession

FIVE_GAMES = ["blitzkrieg-france", "red-thunder", "red-storm", "cataclysm", "no-retreat-france"]


def session_of(scenario, seed=1, side=0):
    """A player has one side, and random moves are the rest."""
    game = game_for(loader.load_builtin(scenario))
    seats = {other: "random" for other in game.sides if other != game.sides[side]}
    return UnsavedSession(Match.begin(game, seed=seed, dice="seeded", seats=seats))


def selections(session, most_moves, seed=1):
    """Each report and each choice that the player meets, a choice again after each word of its move."""
    random = Random(seed)
    for _ in range(most_moves):
        while session.report:
            yield Selection(session)
            session.finish_report()
        if not session.match.to_move:
            yield Selection(session)
            return
        if session.computer_to_move:
            session.play_for_computer(random.choice(session.match.moves))
            continue
        selection = Selection(session)
        picker = selection.picker
        move = None
        while move is None and picker.options:
            picker.cursor = random.choice(picker.options)
            yield selection
            move = picker.choose()
        session.play(random.choice(session.match.moves))


def text_of(lines):
    return ["".join(text for text, _ in line).replace("\xa0", " ") for line in lines]

"""The questions that set up a shared game. Each raises EOFError if the member goes back."""

from pathlib import Path

from maproom.core.club.clock import TimeControl
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import Scenario
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.linemode.menu import Choice, choose, choose_key
from maproom.tui.linemode.new_game import ask_for_option
from maproom.tui.server.linemode.words import ask_for_text
from maproom.tui.server.session import game_setup
from maproom.tui.server.session.clock_text import control_name
from maproom.tui.server.session.game_setup import INVITE
from maproom.tui.server.session.member import ClubUser
from maproom.tui.session.catalogue import Catalogue, titles
from maproom.tui.session.guided_starts import guided_titles
from maproom.tui.session.new_match import offered_options

_MOST_SEAT_OPTIONS = 14  # a club may have a thousand members


def ask_for_game(user: ClubUser, io: LineIO) -> Path:
    """Returns the new game's file. Raises MaproomError if it isn't allowed."""
    scenarios = Catalogue().scenarios
    scenario = scenarios[choose_key(io, "Which scenario?", titles(scenarios))]
    own_side = choose_key(io, "Which side?", {side.id: side.people for side in scenario.sides})
    others: dict[Side, str] = {}
    for side in scenario.sides:
        if side.id != own_side:
            others[side.id] = _ask_for_player(user, scenario, f"Who plays the {side.people}?", io)
    control = _ask_for_clock(io) if game_setup.is_between_people(others) else None
    options = offered_options(scenario)
    if scenario.options and not io.confirms("Keep the usual options?"):
        options = {option.id: ask_for_option(io, scenario, option) for option in scenario.options}
    return game_setup.create_game(user, scenario, options, others, control).path


def ask_for_guided_game(user: ClubUser, io: LineIO) -> Path:
    return game_setup.create_guided_game(user, choose_key(io, "Learn which game?", guided_titles())).path


def _ask_for_player(user: ClubUser, scenario: Scenario, question: str, io: LineIO) -> str:
    players = game_setup.seat_options(user, scenario)
    read_out = dict(list(players.items())[:_MOST_SEAT_OPTIONS])
    if len(players) > len(read_out):
        read_out[INVITE] = "Another member, by name"
    player = choose_key(io, question, read_out)
    while player not in players:
        player = INVITE + ask_for_text(io, "Type another member's name.").lower()
    return player


def _ask_for_clock(io: LineIO) -> TimeControl | None:
    choices = [Choice(control_name(control), control) for control in game_setup.TIME_CONTROLS.values()]
    control = choose(io, "Which clock?", choices)
    io.say(game_setup.explain_control(control))
    return control

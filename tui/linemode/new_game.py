"""The questions that set up a new game, in line mode."""

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Option, Scenario
from maproom.saves.storage.library import Library
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.linemode.menu import choose_key
from maproom.tui.render.plain_text import sentence
from maproom.tui.session.catalogue import Catalogue, titles
from maproom.tui.session.game_code import match_from
from maproom.tui.session.new_match import DICE, new_match, opponents, option_values, random_number
from maproom.tui.session.setup_text import CODE_ABOUT, Outlook

_BY_CODE = ""  # no scenario has this id
_OPTIONS_SINCE_FIRST_RELEASE = ("grade", "deployment", "low-luck", "turn-zero", "ground", "conservative")


def ask_for_match(io: LineIO, library: Library) -> Match:
    """Raises EOFError if the player quits, and MaproomError if they go back."""
    scenarios = Catalogue().scenarios
    chosen = choose_key(io, "Which scenario?", titles(scenarios) | {_BY_CODE: "Game code"})
    match = _ask_for_code(io) if chosen == _BY_CODE else _ask_for_setup(io, scenarios[chosen])
    expected = Outlook(library).of(match.game, match.seats, match.game.sides[0])
    if expected:
        io.say(expected)
    return match


def _ask_for_code(io: LineIO) -> Match:
    io.say(f"{CODE_ABOUT} Type it, or nothing to go back.")
    while True:
        code = _answer(io)
        if not code:
            raise MaproomError("no game was started")
        try:
            return match_from(code)
        except MaproomError as error:
            io.say(sentence(str(error)))


def _ask_for_setup(io: LineIO, scenario: Scenario) -> Match:
    side = choose_key(io, "Which side?", {side.id: side.people for side in scenario.sides})
    opponent = choose_key(io, "Which opponent?", opponents(scenario))
    while True:
        dice = choose_key(io, "Which dice?", DICE)
        options = {option.id: ask_for_option(io, scenario, option) for option in _options_to_ask(io, scenario)}
        try:
            return new_match(scenario, side=side, opponent=opponent, dice=dice, options=options)
        except MaproomError as error:
            if not options:
                raise
            io.say(sentence(str(error)))


def _options_to_ask(io: LineIO, scenario: Scenario) -> list[Option]:
    """A script's answers go by their order, so one more question would swallow its first move."""
    if io.is_terminal:
        return list(scenario.options)
    return [option for option in scenario.options if option.id not in _OPTIONS_SINCE_FIRST_RELEASE]


def ask_for_option(io: LineIO, scenario: Scenario, option: Option) -> int:
    question = f"{option.name}? {option.about}".strip()
    if option.is_number:
        value = _ask_for_number(io, question, option)
    else:
        value = choose_key(io, question, {value: word for word, value in option_values(option).items()})
    explanation = scenario.explain(option.id, value)
    if explanation:
        io.say(f"{option.name} {value}. {explanation}")
    return value


def _ask_for_number(io: LineIO, question: str, option: Option) -> int:
    values = option_values(option)
    io.say(question)
    while True:
        io.say(f"Type a number from 0 to {option.most}, or random. Enter alone is {option.first_offered}.")
        answer = _answer(io).lower()
        if not answer:
            return option.first_offered
        if "random".startswith(answer):
            return random_number(option.most)
        word = answer.lstrip("0") or "0"
        if word in values:
            return values[word]


def _answer(io: LineIO) -> str:
    answer = io.ask().strip()
    if io.means_leave(answer):
        raise EOFError
    return answer

"""The dialogs in which a member arranges their own games, in a campaign that runs itself."""

import time
from collections.abc import Callable
from datetime import date
from functools import partial

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import prompts
from maproom.core.tournament.prompts import Prompt
from maproom.core.tournament.tournament import Change, Tournament
from maproom.tui.organiser.choice_map import ChoiceMapScreen
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.screens.dialogs.finder import Finder
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.listing import Item
from maproom.tui.widgets.menu import Choice

_DAY_ROW = Row("day", "Day", limit=len("2031-03-14"))


def own_prompts(opened: OpenTournament) -> list[Prompt]:
    player = opened.tournament.player_with_login(opened.user.login)
    return prompts.prompts_for(opened.tournament, player.id, int(time.time())) if player else []


async def show_own_games(opened: OpenTournament) -> None:
    """Lists all that is before the member, if anything is."""
    choices = [
        Choice("", prompt.title, partial(_show_actions, opened, prompt), prompt.question)
        for prompt in own_prompts(opened)
    ]
    if choices:
        await opened.show(Dialog("Your games", choices, classes="wide"))


async def show_prompt(opened: OpenTournament, prompt: Prompt) -> None:
    """Goes straight to the prompt's question."""
    if prompt.position:

        def send(move: str) -> None:
            opened.apply(_answer(opened, prompt, move))

        await opened.show(ChoiceMapScreen(prompt.position, send, opened.user.display_options))
    elif prompt.choices:
        await _show_list(opened, prompt)
    else:
        await _show_dialog(opened, prompt)


async def _show_actions(opened: OpenTournament, prompt: Prompt) -> None:
    if prompt.actions or prompt.game:
        await _show_dialog(opened, prompt)
    else:
        await show_prompt(opened, prompt)


async def _show_list(opened: OpenTournament, prompt: Prompt) -> None:
    async def pick(number: int) -> None:
        action = opened.action_for(_answer(opened, prompt, prompt.choices[number].word))
        await action()

    items = [Item((option.label, option.detail), number) for number, option in enumerate(prompt.choices)]
    await opened.show(Finder(prompt.request, ("", ""), items, pick))


async def _show_dialog(opened: OpenTournament, prompt: Prompt) -> None:
    choices = [Choice("", "Back")]
    if prompt.choices:
        choices.append(Choice("", prompt.request, partial(show_prompt, opened, prompt)))
    for option in prompt.actions:
        choices.append(Choice("", option.label, opened.action_for(_answer(opened, prompt, option.word))))
    if prompt.game:

        def fix_day(tournament: Tournament, text: str) -> Tournament:
            return prompts.fix_day(tournament, _own_id(opened, tournament), prompt.key, text, int(time.time()))

        choices.append(Choice("", "Fix a day", partial(ask_for_day, opened, prompt.game.day, fix_day)))
    text = " ".join([*prompt.lines, prompt.question]).strip()
    await opened.show(Dialog(prompt.title, choices, text, classes="wide"))


async def ask_for_day(opened: OpenTournament, day: str | None, fix: Callable[[Tournament, str], Tournament]) -> None:
    """Asks when a game is to be played. `fix` is given the answer as it was typed."""

    def submit(values: Values) -> None:
        opened.apply(lambda tournament: fix(tournament, values[_DAY_ROW.id]))

    note = f"Year-month-day: today is {date.today().isoformat()}. Leave it blank for none."
    values = {_DAY_ROW.id: day or ""}
    await opened.show(Form("Fix a day", [_DAY_ROW], submit, values=values, note=note))


def _answer(opened: OpenTournament, prompt: Prompt, word: str) -> Change:
    return lambda latest: prompts.answer(latest, _own_id(opened, latest), prompt.key, word, int(time.time()))


def _own_id(opened: OpenTournament, tournament: Tournament) -> int:
    player = tournament.player_with_login(opened.user.login)
    if player is None:
        raise MaproomError("you are no longer on this event's roster")
    return player.id

"""The organiser's list of the games under way in open play: who is awaited, and the day fixed for each."""

from functools import partial

from maproom.core.tournament import challenges, dates, open_play, waiting
from maproom.core.tournament.book import Challenge, Table
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser import own_games
from maproom.tui.organiser.map import open_map_if_waiting
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.screens.dialogs.finder import Finder
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.listing import Item
from maproom.tui.widgets.menu import Choice


def games_choices(opened: OpenTournament) -> list[Choice]:
    """Returns the main menu's entries: the list, if it has a game, and the organiser's own games, if they play."""
    choices = []
    if waiting.games_under_way(opened.tournament):
        choices.append(Choice("g", "Games under way, and their days", partial(_show_games, opened)))
    if own_games.own_prompts(opened):
        choices.append(Choice("y", "Your own games", partial(own_games.show_own_games, opened)))
    return choices


async def _show_games(opened: OpenTournament) -> None:
    games = waiting.games_under_way(opened.tournament)

    async def pick(number: int) -> None:
        await _show_game(opened, games[number])

    items = [Item((game.players, game.state, game.when), number) for number, game in enumerate(games)]
    await opened.show(Finder("Games under way", ("Players", "Now", "Date"), items, pick))


async def _show_game(opened: OpenTournament, listed: waiting.GameUnderWay) -> None:
    game = listed.game

    def fix_day(tournament: Tournament, text: str) -> Tournament:
        return challenges.fix_day(tournament, _latest(tournament, game), dates.parse_day(text))

    choices = [Choice("b", "Back"), Choice("d", "Fix a day", partial(own_games.ask_for_day, opened, game.day, fix_day))]
    if isinstance(game, Challenge):
        call_off = opened.action_for(lambda now: challenges.call_off(now, challenges.with_id(now, game.id)))
        choices.append(Choice("x", "Call it off", call_off))
    elif open_play.awaits_winner(opened.tournament, game):
        take_over = opened.action_for(
            lambda now: open_play.hand_to_organiser(now, game.id), then=partial(open_map_if_waiting, opened)
        )
        choices.append(Choice("m", "Make the winner's choice on the map", take_over))
    await opened.show(Dialog(listed.players, choices, f"{listed.state}.", classes="wide"))


def _latest(tournament: Tournament, game: Table | Challenge) -> Table | Challenge:
    return tournament.table(game.id) if isinstance(game, Table) else challenges.with_id(tournament, game.id)

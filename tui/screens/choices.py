"""Menu choices that several screens offer."""

from functools import partial
from typing import TYPE_CHECKING

from maproom.core.registry import definition_for
from maproom.tui.screens import navigation
from maproom.tui.screens.navigation import Destination, Navigator
from maproom.tui.widgets.menu import Choice

if TYPE_CHECKING:
    from maproom.core.analysis.review import Review


def link(navigator: Navigator, key: str, label: str, destination: Destination, detail: str = "") -> Choice:
    """A choice that goes to a destination."""
    return Choice(key, label, partial(navigator.go, destination), detail)


def home_and_quit(navigator: Navigator) -> list[Choice]:
    home = "Lobby" if navigator.user.login else "Home"
    return [link(navigator, "h", home, navigation.Home()), link(navigator, "q", "Quit", navigation.Quit())]


def ways_out(navigator: Navigator) -> list[Choice]:
    """The ways to leave a game. On a club server, a new one is begun from the lobby."""
    if navigator.user.login:
        return home_and_quit(navigator)
    return [link(navigator, "n", "New game", navigation.NewGame()), *home_and_quit(navigator)]


def review_choice(navigator: Navigator, review: "Review") -> Choice:
    return link(navigator, "v", "Review the game", navigation.ReviewGame(review))


def ways_to_study(navigator: Navigator, review: "Review") -> list[Choice]:
    """The ways to look back over a game, or to branch off from it."""
    choices = [review_choice(navigator, review), link(navigator, "w", "What if", navigation.WhatIf(review))]
    if definition_for(review.match.game.scenario.game).editor is not None:
        choices.append(link(navigator, "p", "Edit the position", navigation.EditPosition(review)))
    return choices

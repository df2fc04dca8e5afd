"""How a screen asks for the next one, without knowing the app or importing that screen.

It names a destination: `await self.navigator.go(LoadGame())`. tui/router.py finds the screen for each.
"""

from collections.abc import Awaitable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from textual.screen import Screen

from maproom.core.analysis.review import Review
from maproom.core.engine.game import AnyGame
from maproom.core.engine.match import Match
from maproom.tui.screens.user import User
from maproom.tui.session.saved import SavedSession
from maproom.tui.widgets.menu import Action


@dataclass(frozen=True)
class Destination:
    """A place in the app that a screen can ask to go to."""


class Navigator(Protocol):
    """All that a screen knows of the app."""

    @property
    def user(self) -> User: ...

    @property
    def screen_stack(self) -> list[Screen[Any]]: ...

    async def go(self, destination: Destination) -> None:
        """Opens the screen for a destination or, if that is refused, a dialog that says why."""

    def show(self, screen: Screen[None]) -> Awaitable[None]:
        """Opens a screen over the present one."""

    async def show_only(self, screen: Screen[None]) -> None:
        """Opens a screen in place of all that are open."""


class Home(Destination):
    """The home screen or, on a club server, the lobby."""


class NewGame(Destination):
    """The form for a new game."""


class LoadGame(Destination):
    """The list of saved games."""


class SetUpPosition(Destination):
    """The position editor, by way of a choice of scenario."""


class BoxedGames(Destination):
    """The aids for games that are on a real table."""


class Organise(Destination):
    """The organiser's console, by way of a choice of event."""


class Quit(Destination):
    """Out of the app."""


@dataclass(frozen=True)
class StartGame(Destination):
    """The game screen, for a new match that has yet to be saved."""

    match: Match


@dataclass(frozen=True)
class OpenSave(Destination):
    path: Path


@dataclass(frozen=True)
class Play(Destination):
    session: SavedSession


@dataclass(frozen=True)
class Rules(Destination):
    game: AnyGame


@dataclass(frozen=True)
class ReviewGame(Destination):
    review: Review


@dataclass(frozen=True)
class ReviewSave(Destination):
    path: Path


@dataclass(frozen=True)
class WhatIf(Destination):
    """A sandbox that plays on from a match, after that many plies or, with None, after all."""

    review: Review
    plies: int | None = None


@dataclass(frozen=True)
class EditPosition(Destination):
    """The position editor, on a match after that many plies or, with None, after all."""

    review: Review
    plies: int | None = None


@dataclass(frozen=True)
class ChangeSettings(Destination):
    then: Action | None = None
    """Opens the present screen afresh, in the new look. By default that is the saved game, or home."""

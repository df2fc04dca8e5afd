"""How a screen asks for the next one, without knowing the app or importing that screen.

It names a destination: `await self.navigator.go(LoadGame())`. tui/router.py finds the screen for each.
"""

from collections.abc import Awaitable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct
from textual.screen import Screen

from maproom.core.engine.game import AnyGame
from maproom.core.engine.match import Match
from maproom.tui.screens.user import User
from maproom.tui.session.saved import SavedSession

if TYPE_CHECKING:
    from maproom.core.analysis.review import Review
    from maproom.tui.session.puzzles.session import PuzzleSession
    from maproom.tui.widgets.menu import Action


class Destination(Struct, frozen=True):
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


class Home(Destination, frozen=True):
    """The home screen or, on a club server, the lobby."""


class NewGame(Destination, frozen=True):
    """The form for a new game."""


class LoadGame(Destination, frozen=True):
    """The list of saved games."""


class ShowRecord(Destination, frozen=True):
    """The player's ratings and finished games."""


class StartQuickGame(Destination, frozen=True):
    """The game screen, for a new match that is fitted to the player's record."""


class ChoosePuzzle(Destination, frozen=True):
    """The menu of puzzles."""


class SetUpPosition(Destination, frozen=True):
    """The position editor, by way of a choice of scenario."""


class BoxedGames(Destination, frozen=True):
    """The aids for games that are on a real table."""


class Organise(Destination, frozen=True):
    """The organiser's console, by way of a choice of event."""


class Quit(Destination, frozen=True):
    """Out of the app."""


class StartGame(Destination, frozen=True):
    """The game screen, for a new match that has yet to be saved."""

    match: Match


class OpenSave(Destination, frozen=True):
    path: Path


class Play(Destination, frozen=True):
    session: SavedSession


class SolvePuzzle(Destination, frozen=True):
    session: "PuzzleSession"


class Rules(Destination, frozen=True):
    game: AnyGame


class ReviewGame(Destination, frozen=True):
    review: "Review"


class ReviewSave(Destination, frozen=True):
    path: Path


class WhatIf(Destination, frozen=True):
    """A sandbox that plays on from a match, after that many plies or, with None, after all."""

    review: "Review"
    plies: int | None = None


class EditPosition(Destination, frozen=True):
    """The position editor, on a match after that many plies or, with None, after all."""

    review: "Review"
    plies: int | None = None


class ChangeSettings(Destination, frozen=True):
    then: "Action | None" = None
    """Opens the present screen afresh, in the new look. By default that is the saved game, or home."""

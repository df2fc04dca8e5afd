"""What a game offers to the rest of Maproom."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from maproom.core.ai.advisor import Advisor, Bot
from maproom.core.display.presenter import AnyPresenter
from maproom.core.engine.game import AnyGame, Options
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.validation import Fault
from maproom.core.extensions.calculator import Calculator
from maproom.core.extensions.campaign import Campaign
from maproom.core.extensions.editor import AnyEditor


class GameDefinition(Struct, frozen=True):
    """Each game's package offers one, as its `DEFINITION`."""

    scenario_type: type[Scenario]
    game: Callable[[Any, Options], AnyGame]
    presenter: Callable[[Any], AnyPresenter]
    bots: Mapping[str, Bot]
    """By level, the weakest first."""
    validate: Callable[[Any], Iterable[Fault]]
    """What would make a scenario unplayable, beyond the checks that every scenario has."""
    advisor: Callable[[Any, Bot, Bot], Advisor] = Advisor
    campaign: Callable[[Any, Options], Campaign] | None = None
    """For a game whose battles can be fought with miniatures."""
    editor: Callable[[Any], AnyEditor] | None = None
    calculator: Calculator | None = None
    """The odds of a battle by a scenario's tables, with no game in progress."""
    name: str = ""
    """What the game is called, for the menus that offer its guided start or its calculator."""
    is_contest: bool = True
    """False for a companion to a boxed game, which keeps its records and has no winner."""

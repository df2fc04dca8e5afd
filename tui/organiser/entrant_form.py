"""The rows of a form that asks for a player's details."""

from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import printable
from maproom.core.tournament.book import Player
from maproom.core.tournament.entrant import LIST_LIMIT, Entrant
from maproom.tui.screens.dialogs.form import Row, Values

_NAME_ROW_LIMIT = 200  # room for a side and a club after the name


def entrant_rows(scenario: Scenario, nation: str | None = None) -> list[Row]:
    """The nation is one of the scenario's, or the player's own `nation`. If the scenario has none, it is typed."""
    nations = {name: name for side in scenario.sides_with_nations() for name in side.nations}
    if nations and nation:
        nations[nation] = nation
    return [
        Row("name", "Name", limit=_NAME_ROW_LIMIT),
        Row("side", "Side", side_options(scenario, "Either")),
        Row("club", "Club"),
        Row("nation", "Nation", {"": "Not given"} | nations) if nations else Row("nation", "Nation"),
        Row("list", "List", limit=LIST_LIMIT),
    ]


def side_options(scenario: Scenario, label_for_none: str) -> dict[str, str]:
    return {"": label_for_none} | {side.id: side.name for side in scenario.sides}


def values_of(player: Entrant | Player) -> Values:
    return {
        "name": printable(player.name),
        "side": player.side or "",
        "club": printable(player.club or ""),
        "nation": player.nation or "",
        "list": player.army_list or "",
    }


def entrant_from(values: Values) -> Entrant:
    side, club, nation, army_list = (values[row] or None for row in ("side", "club", "nation", "list"))
    return Entrant(values["name"], side, club, nation, army_list)

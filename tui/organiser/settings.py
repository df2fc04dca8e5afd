"""A tournament's settings as the rows of a form."""

from maproom.core.engine.match import Dice
from maproom.core.extensions.campaign import MissionMethod
from maproom.core.tournament import controls
from maproom.core.tournament.book import Settings
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.game_rows import DICE_ROW

_MISSION_LABELS: dict[MissionMethod, str] = {"rolled": "Rolled", "plans": "Battle Plans", "chosen": "Chosen or agreed"}
_MOST_DIGITS = 4

NAME_ROW = Row("name", "Name")
_POINTS_ROW = Row("points", "Points a side", limit=_MOST_DIGITS)
_MISSIONS_ROW = Row("missions", "Missions", {str(missions): label for missions, label in _MISSION_LABELS.items()})
_MINUTES_ROW = Row("minutes", "Round, minutes", limit=_MOST_DIGITS)
_AGREED_ROW = Row("agreed", "Agreed results", {"confirm": "I confirm them", "count": "Count at once"})
_RUN_BY_ROW = Row(
    "run by",
    "Run by",
    {"players": "The players", "organiser": "The organiser"},
    note="Players who run it challenge each other from their links or the lobby, and agreed results count at once.",
)


def rule_rows(values: Values, *, in_rounds: bool) -> list[Row]:
    """Returns a row for each setting but the name."""
    if in_rounds:
        return [_POINTS_ROW, _MISSIONS_ROW, _MINUTES_ROW, DICE_ROW, _AGREED_ROW]
    rows = [_POINTS_ROW, _MINUTES_ROW, DICE_ROW, _RUN_BY_ROW]
    # When the players run it, agreed results always count.
    return rows if values[_RUN_BY_ROW.id] == "players" else [*rows, _AGREED_ROW]


def to_values(settings: Settings) -> Values:
    return {
        NAME_ROW.id: settings.name,
        _POINTS_ROW.id: str(settings.points),
        _MISSIONS_ROW.id: settings.missions,
        _MINUTES_ROW.id: str(settings.minutes),
        DICE_ROW.id: settings.dice,
        _RUN_BY_ROW.id: "players" if settings.runs_itself else "organiser",
        _AGREED_ROW.id: "count" if settings.agreed_results_count else "confirm",
    }


def from_values(values: Values) -> Settings:
    """Returns the settings that a form holds. Raises MaproomError if one is not allowed."""
    dice: Dice = "typed" if values[DICE_ROW.id] == "typed" else "seeded"
    settings = Settings(
        name=values[NAME_ROW.id],
        points=_number_or_zero(values[_POINTS_ROW.id]),
        missions=_chosen_missions(values),
        minutes=_number_or_zero(values[_MINUTES_ROW.id]),
        dice=dice,
        runs_itself=values.get(_RUN_BY_ROW.id) == "players",
        agreed_results_count=values.get(_AGREED_ROW.id) == "count",
    )
    return controls.validate_settings(settings)


def _number_or_zero(text: str) -> int:
    """Zero is out of range, so text that is no number gets the message that gives the range."""
    text = text.strip()
    return int(text) if text.isdecimal() else 0


def _chosen_missions(values: Values) -> MissionMethod:
    for missions in _MISSION_LABELS:
        if missions == values.get(_MISSIONS_ROW.id):
            return missions
    return "rolled"


async def edit_settings(opened: OpenTournament) -> None:
    def submit(values: Values) -> None:
        opened.apply(lambda tournament: controls.change_settings(tournament, from_values(values)))

    def rows(values: Values) -> list[Row]:
        return [NAME_ROW, *rule_rows(values, in_rounds=opened.tournament.in_rounds)]

    note = "A change applies to the games still being played too."
    if not opened.user.login:  # a server's paths are not shown to its members
        note += f"\nSaved in {opened.file.path}"
    await opened.show(Form("Settings", rows, submit, values=to_values(opened.tournament.book.settings), note=note))

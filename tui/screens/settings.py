"""The form for the player's settings."""

from collections.abc import Callable

from msgspec import convert
from msgspec.structs import asdict

from maproom.saves.storage.settings import SIDE_FROM_RECORD, SIDES_IN_TURN, Settings
from maproom.scenarios import loader
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.widgets.menu import Action

_THEME_ROW = Row(
    "theme",
    "Theme",
    {"standard": "Standard", "colour-blind": "For colour blindness", "monochrome": "Monochrome"},
    note="In every theme, a side's ground is marked by a sign as well as by its colour.",
)
_CHARACTERS_ROW = Row(
    "characters",
    "Characters",
    {"any": "Lines and symbols", "ascii": "ASCII only"},
    note="Choose ASCII if the map's borders show as boxes, or don't line up.",
)
_PACE_ROW = Row(
    "pace",
    "Pace",
    {"steady": "Steady: every report", "brisk": "Brisk: battles only", "fast": "Fast: no stops"},
    note="Which reports wait for Enter. The log has them all.",
)
_TUTOR_ROW = Row(
    "tutor",
    "Tutor",
    {"off": "Off", "on": "Warn me before a blunder"},
    note="In the Firestorm games. A game in which it speaks is marked as hinted.",
)
_QUICK_SIDE_NOTE = "Learn: the sides take turns, until you choose the same one for two games running."
_KEY_NOTE = "One letter or sign, for the game screen. The arrow keys always work."


def settings_form(settings: Settings, keep: Callable[[Settings], Action]) -> Form:
    """`keep` stores the new settings, and returns what to do once the form has closed."""
    keys = asdict(settings.keys)
    rows = [_THEME_ROW, _CHARACTERS_ROW, _PACE_ROW, _TUTOR_ROW, _quick_side_row()]
    values = {"theme": settings.theme, "characters": "ascii" if settings.ascii else "any", "pace": settings.pace}
    values["tutor"] = "on" if settings.tutor else "off"
    values["quick_side"] = settings.quick_side
    for job, key in keys.items():
        rows.append(Row(f"key/{job}", f"Key for {job.replace('_', ' ')}", limit=1, note=_KEY_NOTE))
        values[f"key/{job}"] = key

    def save(values: Values) -> Action:
        chosen = {
            "theme": values["theme"],
            "ascii": values["characters"] == "ascii",
            "pace": values["pace"],
            "tutor": values["tutor"] == "on",
            "quick_side": values["quick_side"],
            "keys": {job: values[f"key/{job}"] for job in keys},
        }
        return keep(convert(chosen, Settings))

    return Form("Settings", rows, save, values=values)


def _quick_side_row() -> Row:
    choices = {SIDE_FROM_RECORD: "Learn from my choices", SIDES_IN_TURN: "Take turns"}
    for side in loader.load_builtin(loader.DEFAULT).sides:
        choices[side.id] = f"Always the {side.people}"
    return Row("quick_side", "Quick game side", choices, note=_QUICK_SIDE_NOTE)

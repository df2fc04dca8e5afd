"""The form for the player's settings."""

from collections.abc import Callable

from msgspec import convert
from msgspec.structs import asdict

from maproom.saves.storage.settings import Settings
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.widgets.menu import Action

_THEMES = {"standard": "Standard", "colour-blind": "For colour blindness", "monochrome": "Monochrome"}
_CHARACTERS = {"any": "Lines and symbols", "ascii": "ASCII only"}
_PACES = {"steady": "Steady: every report", "brisk": "Brisk: battles only", "fast": "Fast: no stops"}
_KEY_NOTE = "One letter or sign, for the game screen. The arrow keys always work."


def settings_form(settings: Settings, keep: Callable[[Settings], Action]) -> Form:
    keys = asdict(settings.keys)
    labels = {job: f"Key for {job.replace('_', ' ')}" for job in keys}
    rows = [
        Row("Theme", _THEMES, note="In every theme, a side's ground is marked by a sign as well as by its colour."),
        Row("Characters", _CHARACTERS, note="Choose ASCII if the map's borders show as boxes, or don't line up."),
        Row("Pace", _PACES, note="Which reports wait for Enter. The log has them all."),
        *(Row(label, limit=1, note=_KEY_NOTE) for label in labels.values()),
    ]

    def save(values: Values) -> Action:
        chosen = {
            "theme": values["Theme"],
            "ascii": values["Characters"] == "ascii",
            "pace": values["Pace"],
            "keys": {job: values[label] for job, label in labels.items()},
        }
        return keep(convert(chosen, Settings))

    values = {"Theme": settings.theme, "Characters": "ascii" if settings.ascii else "any", "Pace": settings.pace}
    return Form("Settings", rows, save, values=values | {labels[job]: key for job, key in keys.items()})

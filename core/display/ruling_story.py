"""An organiser's ruling in words, alike for every game."""

from maproom.core.display.scene import Note, Story
from maproom.core.engine.english import series
from maproom.core.engine.rulings import CAPTURED, MARKER_SEPARATOR, RESERVE, Overruled, Placings
from maproom.core.engine.scenario import Scenario


def describe_placings(scenario: Scenario, placings: Placings) -> str:
    """Returns a clause such as "F4 goes to the Allied side and XIX goes to B5"."""
    return series(_describe_placing(scenario, name, place) for name, place in placings.items())


def _describe_placing(scenario: Scenario, name: str, place: str) -> str:
    area, _, marker = name.partition(MARKER_SEPARATOR)
    if marker:
        return f"the {marker} in {area} is {place}"
    if place == CAPTURED:
        return f"{name} is captured"
    destinations = {side.id: f"the {side.name} side" for side in scenario.sides} | {RESERVE: "the reserve"}
    return f"{name} goes to {destinations.get(place, place)}"


def ruling_story(scenario: Scenario, event: Overruled) -> Story:
    if not event.placings:
        return Story(Note("The organiser ends the campaign, with the map as it stands.", "strong"), "Ended early")
    text = f"The organiser overrules the map: {describe_placings(scenario, event.placings)}."
    return Story(Note(text, "strong"), f"Overruled: {' '.join(event.placings)}")

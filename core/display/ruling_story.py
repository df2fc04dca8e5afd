"""An organiser's ruling in words, alike for every game."""

from maproom.core.display.scene import Note, Story
from maproom.core.engine.english import series
from maproom.core.engine.rulings import CAPTURED, RESERVE, Overruled, Placings
from maproom.core.engine.scenario import Scenario


def describe_placings(scenario: Scenario, placings: Placings) -> str:
    """Returns a clause such as "F4 goes to the Allied side and XIX goes to B5"."""
    places = {side.id: f"goes to the {side.name} side" for side in scenario.sides}
    places |= {RESERVE: "goes to the reserve", CAPTURED: "is captured"}
    return series(f"{name} {places.get(place, f'goes to {place}')}" for name, place in placings.items())


def ruling_story(scenario: Scenario, event: Overruled) -> Story:
    if not event.placings:
        return Story(Note("The organiser ends the campaign, with the map as it stands.", "strong"), "Ended early")
    text = f"The organiser overrules the map: {describe_placings(scenario, event.placings)}."
    return Story(Note(text, "strong"), f"Overruled: {' '.join(event.placings)}")

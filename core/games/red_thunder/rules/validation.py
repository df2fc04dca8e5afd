"""What would make a Red Thunder scenario unplayable."""

from collections.abc import Iterator

from maproom.core.engine.scenario import Option
from maproom.core.engine.validation import Fault, nested_under, repeated_ids, unknown_ids
from maproom.core.games.red_thunder.scenario import SIDES, RedThunderScenario


def faults(scenario: RedThunderScenario) -> Iterator[Fault]:
    """The scenario's faults, beyond those that any game's scenario can have."""
    yield from scenario.side_faults(*SIDES)
    yield from nested_under("map", scenario.map.faults())
    yield from repeated_ids(scenario, "stance", "stances.id")
    yield from unknown_ids(scenario, "area", [area.id for area in scenario.map.areas], "pact_areas")
    yield from unknown_ids(scenario, "side", SIDES, "bands.side")
    if not any(stance.missions for stance in scenario.stances):
        yield Fault(("stances",), "at least one stance needs a table of missions", "give one six missions")
    if not any(_is_boards_option(option) for option in scenario.options):
        advice = 'add { id = "boards", name = "Boards", default = 1, choices = [1, 2] }'
        yield Fault(("options",), "there must be an option 'boards', with choices from 1 up", advice)


def _is_boards_option(option: Option) -> bool:
    return option.id == "boards" and min(option.choices, default=0) >= 1

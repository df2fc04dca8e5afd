"""The scenarios on offer: those that come with Maproom, then those in the player's own folder."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import quoted
from maproom.core.extensions.campaign import OpenCampaign
from maproom.core.registry import campaign_for
from maproom.saves.storage.library import default_home
from maproom.scenarios import guided, loader
from maproom.scenarios.loader import ScenarioError


class Catalogue:
    def __init__(self) -> None:
        self.folder = default_home() / "scenarios"
        self.own: dict[str, Scenario] = {}
        self.files: dict[str, Path] = {}
        """Of the player's own, by id."""
        self.skipped: dict[Path, ScenarioError] = {}
        for path in sorted(self.folder.glob("[!.]*")):
            try:
                if is_file(path.name):
                    self._add(path)
            except ScenarioError as error:
                self.skipped[path] = error

    @cached_property
    def scenarios(self) -> dict[str, Scenario]:
        """Read only when asked for, since it loads every game."""
        return loader.builtins() | self.own

    def _add(self, path: Path) -> None:
        scenario = loader.load_file(path)
        if scenario.id in self.own or scenario.id in loader.builtin_ids():
            holder = self.files[scenario.id].name if scenario.id in self.files else "a built-in scenario"
            raise ScenarioError(str(path), [f"its id, {scenario.id}, is taken by {holder}; give it one of its own"])
        self.own[scenario.id] = scenario
        self.files[scenario.id] = path


def is_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def find(name: str) -> Scenario | None:
    """The scenario with this id, or in this file; None if there is none. Raises if its file has faults."""
    if name in loader.builtin_ids():
        return loader.load_builtin(name)
    if is_file(name):
        return loader.load_file(Path(name))
    catalogue = Catalogue()
    for path, error in catalogue.skipped.items():
        if path.stem == name and name not in catalogue.own:
            raise error
    if name not in catalogue.own and guided.is_start(name):
        return loader.load_aid(name)
    return catalogue.own.get(name)


def load(name: str) -> Scenario:
    scenario = find(name)
    if scenario is not None:
        return scenario
    raise MaproomError(f"there is no scenario {quoted(name)}: choose {series(Catalogue().scenarios, 'or')}")


def tournament_refusal(scenario: Scenario) -> str | None:
    """Why it can't be run as an event; None if it can. A player's own may lack what one needs."""
    try:
        campaign = campaign_for(scenario)
        state = campaign.game.opening()
    except MaproomError as error:
        return str(error)
    if isinstance(campaign, OpenCampaign) and not campaign.waits_for_tables(state):
        return f"{scenario.name} starts in the middle of a game with dice, so it can't begin a club campaign"
    return None


def titles(scenarios: Mapping[str, Scenario]) -> dict[str, str]:
    """For a menu, by id. Namesakes are told apart."""
    names = Counter(scenario.name for scenario in scenarios.values())
    return {
        key: scenario.name if names[scenario.name] == 1 else f"{scenario.name} ({key})"
        for key, scenario in scenarios.items()
    }

"""The scenario, indexed for play. A place is a land area or a base."""

from maproom.core.engine.game import Options
from maproom.core.games.cataclysm.scenario import JP, CataclysmScenario
from maproom.core.maps.paths import distances


class Index:
    def __init__(self, scenario: CataclysmScenario, options: Options) -> None:
        self.scenario, self.landmarks = scenario, scenario.landmarks
        self.mobilizes_freely = {JP} if options.get("japan_mobilizes_freely") else set()
        self.powers = {power.id: power for power in scenario.powers}
        self.ideology = {power.id: power.side for power in scenario.powers}
        self.names = {each.id: each.name for each in scenario.map.areas} | {p.id: p.name for p in scenario.powers}
        self.lands = {land.id: land for land in scenario.lands}
        self.bases = {base.id: base for base in scenario.bases}
        self.seas = tuple(area.id for area in scenario.map.areas if area.sea)
        self.places = (*self.lands, *self.bases)
        self.borders = borders = scenario.map.borders()
        self.overland = {each: tuple(near for near in borders[each] if near in self.lands) for each in borders}
        """The land areas beside a place or a sea."""
        self.waters = {each: tuple(near for near in borders[each] if near in self.seas) for each in borders}
        """The seas that a place touches or lies in, or that a sea touches."""
        self.homes = {p: tuple(a.id for a in scenario.lands if a.owner == p and a.home) for p in self.powers}
        self.capitals = {land.owner: land.id for land in scenario.lands if land.capital and land.home}
        self.urals_crossing = {self.landmarks.urals, self.landmarks.irkutsk}

        site = {each: self.waters[each][0] if each in self.bases else each for each in borders}
        self.by_air = {railroad: self._flights(site, railroad) for railroad in (False, True)}
        """With and without the Trans-Siberian Railroad: the range from each place to each place or sea."""
        self.by_sea: dict[str, dict[str, int]] = {}
        """The range from each port to each sea or base."""
        for place in self.places:
            steps = distances(self.waters, self.waters[place])
            self.by_sea[place] = {
                each: steps[site[each]] + (place in self.lands) for each in borders if site[each] in steps
            }
        self.within_support = {
            each: tuple(place for place in self.places if self.by_air[True][place].get(each, 2) <= 1)
            for each in borders
        }

    def _flights(self, site: dict[str, str], railroad: bool) -> dict[str, dict[str, int]]:
        ways = {
            each: tuple(n for n in near if n not in self.bases and (railroad or {each, n} != self.urals_crossing))
            for each, near in self.borders.items()
        }
        reached = {place: distances(ways, [site[place]]) for place in self.places}
        return {p: {each: steps[site[each]] for each in site if site[each] in steps} for p, steps in reached.items()}

    def years(self, turn: int) -> str:
        first = self.scenario.first_year + 2 * (turn - 1)
        return f"{first}-{(first + 1) % 100:02}"

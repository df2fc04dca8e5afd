"""The types of the files in `plans/`, which say how each picture is to be drawn.

A point is written "latitude,longitude", or "@x,y" for a place on the picture in the plan's units. A path is points
with spaces between them, and several paths are parted by semicolons. Widths are in pixels.
"""

from pathlib import Path

import msgspec

PLANS = Path(__file__).parent / "plans"
FIRM = 400
"""A `hold` that no area grows across: it must have a seed on the other side."""


class Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Sheet(Table):
    """A piece of the world, and where it goes on the picture."""

    window: tuple[float, float, float, float]
    """South, west, north and east."""
    pins: tuple[tuple[float, float, float, float], ...] = ()
    """A latitude and longitude, and the x and y that they are pulled to."""
    parallels: tuple[tuple[float, float], ...] = ()
    """A latitude, and its y. There is a pin wherever one crosses a meridian."""
    meridians: tuple[tuple[float, float], ...] = ()
    """A longitude, and its x."""
    stiffness: float = 0
    """At 0 every pin is met. More keeps shapes truer, and meets the pins less well."""


class Course(Table):
    """Where a river or a frontier of the past runs."""

    near: str = ""
    """A point beside each of Natural Earth's rivers that is a part of it."""
    path: str = ""
    """What Natural Earth doesn't have."""


class River(Table):
    name: str
    course: str = ""
    """Its key in `courses.toml`, if that is not its name."""
    major: bool = False
    hold: float = 10
    """How many pixels of growth it costs an area to cross, which draws borders to it."""


class Stroke(Table):
    path: str
    width: float


class Island(Table):
    """An island that is drawn far larger than life, to hold its counters."""

    area: str
    box: tuple[float, float, float, float]
    """Its left, top, width and height, in the plan's units."""
    like: str = ""
    """A point on the real island whose shape it takes. Without one it is a rough oval."""


class Place(Table, array_like=True):
    name: str
    at: str
    area: str = ""
    """The area that a city is a seed of."""


class Corner(Table, array_like=True):
    """Where four areas meet, and neither diagonal pair are neighbours."""

    at: str
    north_west: str
    north_east: str
    south_west: str
    south_east: str


class Plan(Table, kw_only=True):
    title: str
    scenario: str
    theatre: str = ""
    size: tuple[int, int]
    unit: float = 1
    """In pixels."""
    sheets: tuple[Sheet, ...]
    evening: float = 0
    """From 0 to 1: how far the land areas are swollen and shrunk towards one size."""
    noise_seed: int = 0
    """Another number gives borders other bends, which may mend one that is too short."""
    least_island: int = 10
    """In pixels. Smaller islands and lakes are left out."""
    lakes: bool = True
    neutral_islands: bool = False
    """Whether an island with no seed is neutral. Otherwise it goes to the nearest area."""
    land: tuple[Stroke, ...] = ()
    """Added, so that neighbours touch or an area has room."""
    water: tuple[Stroke, ...] = ()
    """Added, so that a strait stays open."""
    islands: tuple[Island, ...] = ()
    nations: dict[str, tuple[str, ...]] = {}
    """Today's countries that were one nation."""
    frontiers: tuple[str, ...] = ()
    """Those of the past, from `courses.toml`."""
    show_frontiers: bool = True
    rivers: tuple[River, ...] = ()
    seeds: dict[str, str]
    """The paths that each area grows from. So do "." and "~". A nation with no seed is neutral."""
    countries: dict[str, tuple[str, ...]] = {}
    """The whole countries that an area has."""
    corners: tuple[Corner, ...] = ()
    cities: tuple[Place, ...] = ()
    towns: tuple[Place, ...] = ()
    captions: tuple[Place, ...] = ()


def plan_names():
    return sorted(path.stem for path in PLANS.glob("*.toml"))


def read_plan(name):
    return msgspec.toml.decode((PLANS / f"{name}.toml").read_bytes(), type=Plan)


def read_courses():
    return msgspec.toml.decode(PLANS.with_name("courses.toml").read_bytes(), type=dict[str, Course])

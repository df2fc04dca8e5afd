"""What a battle report is made of, whichever format it is written in. All their text is plain."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.analysis.game_analysis import ValueAnalysis
from maproom.core.display.scene import Arrow, Mark, Scene
from maproom.core.display.sketch import Sketch
from maproom.tui.screens.review.findings import Table

_PLANNED = Mark("@", "@", "planned", "in the plan")

PLAN_LEGEND = "Arrows show a plan's attacks and moves, and @ marks the areas that it is about."


class Title(NamedTuple):
    level: int
    text: str


class Bullets(NamedTuple):
    items: Sequence[str]


class MapFigure(NamedTuple):
    caption: str
    scene: Scene
    sketch: Sketch = Sketch()

    @property
    def marked_scene(self) -> Scene:
        """With the sketch as part of the scene, since a report has no cursor or highlights."""
        scene = self.scene
        spaces = []
        for space in scene.spaces:
            is_target = space.id in self.sketch.targets
            spaces.append(replace(space, marks=(_PLANNED, *space.marks)) if is_target else space)
        arrows = [Arrow(origin, target, "green") for origin, target in self.sketch.arrows]
        return replace(scene, spaces=tuple(spaces), arrows=(*scene.arrows, *arrows))


class Maps(NamedTuple):
    """To be compared: side by side, where there is room."""

    figures: Sequence[MapFigure]


class Chart(NamedTuple):
    """Of a long game's winning chances."""

    analysis: ValueAnalysis


Part = Title | str | Bullets | Table | Maps | Chart
"""A string is a paragraph."""

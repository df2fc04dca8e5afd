"""`make pictures [ARGS="PLAN ..."]` redraws the pictures, and leaves a PNG of each in build/pictures/."""

import sys
from pathlib import Path

from geography.drawing import draw
from geography.modules import write_index, write_picture
from geography.natural_earth import NaturalEarth
from geography.plan import plan_names, read_courses, read_plan
from geography.proof import write_proof
from maproom.core.maps import picture_check
from maproom.scenarios.loader import load_builtin

NATURAL_EARTH = Path(".venv/natural-earth/node_modules")
PROOFS = Path("build/pictures")


def map_of(plan):
    return load_builtin(plan.scenario).map.parts()[plan.theatre]


def redraw(name, earth):
    """Returns whether the picture agrees with its grid. One that doesn't is left as it was."""
    plan = read_plan(name)
    area_map = map_of(plan)
    picture = draw(plan, area_map, earth, read_courses())
    write_proof(picture, area_map, PROOFS / f"{name}.png")
    faults = list(picture_check.faults_against(picture, area_map))
    for fault in faults:
        print(f"{name}: {fault.problem}")
    if not faults:
        write_picture(name, plan.title, picture)
    return not faults


def main(names):
    if not set(names) <= set(plan_names()):
        return f"{__doc__} The plans are {', '.join(plan_names())}."
    PROOFS.mkdir(parents=True, exist_ok=True)
    earth = NaturalEarth(NATURAL_EARTH)
    agreed = [redraw(name, earth) for name in names or plan_names()]
    if not all(agreed):
        return "A picture doesn't have its grid's borders. Move the seeds in its plan."
    write_index({name: map_of(read_plan(name)).digest() for name in plan_names()})
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""The plans that Blitzkrieg France's deployments are drawn from: for each troop, the areas where it might start."""

from typing import NamedTuple


class Pattern(NamedTuple):
    name: str
    about: str
    choices: str
    """For each of the army's troops, its areas with bars between."""
    holds: tuple[str, ...] = ()


GERMAN_TROOPS = ("XXVI", "XVI", "XXXXI", "XV", "XIX", "XII", "XXX")
GERMAN_PATTERNS = (
    Pattern(
        "Sickle cut", "the panzers mass in the Ardennes", "N2|G1|B4 B4|B5|G1 B4|B5|G2 B4|B5|G2 B4|B5 G3|G2|N2 G3|G1"
    ),
    Pattern(
        "Schlieffen again", "the weight is on the right, in Holland", "N2 N2|G1 G1|B4|N1 G1|B4|N1 N2|G1 B5|B4|G3 G3|B5"
    ),
    Pattern(
        "Two fists", "half the panzers face Brussels, and half Sedan", "N2 N2|B4|B5 N2|G1 B4|B5 B4|B5 G1|G3|B4 G3|G2"
    ),
    Pattern("Broad front", "every sector has its panzers", "N2|G1 G1|B4|N2 B4|G3|N2 B5|G3|G1 B5|B4 N2|B5|G3 G3|B4|G1"),
    Pattern(
        "Operation Tiger", "panzers stand before the Maginot Line", "N2|B4 B5|G3|B4 G3|B5 G3|B4 B5|G3 N2|G1 G1|B4|N2"
    ),
    Pattern("Second wave", "some panzers wait on the Rhine", "N2|G2 G2|B4|N2 G2|G1|B5 G2|B4|N2 B4|B5 B4|B5|N2 G3|B5"),
    Pattern(
        "Coup de main",
        "glider troops have won Limburg already",
        "G1|N2|G2 G1|B3|G2 G2|B4|N1 G2|B5|G1 G2|B4|B5 B3|B5 G3|B3",
        ("B3",),
    ),
)

# Seventh Army is left to the grade, and the fortifications stay on the Maginot Line.
ALLIED_TROOPS = ("1A", "9A", "2A", "BEF")
ALLIED_PATTERNS = (
    Pattern("Dyle plan", "the best Allied armies are deep in Belgium", "B3|B2 F4|B3|F2 F4|F11|F5 B2|B3|B1"),
    Pattern("Escaut plan", "the Allies go no further than the Scheldt", "F2|B1 F4|F2|F3 F4|F11|F5 B1|F2"),
    Pattern("Frontier stand", "the Allies wait on the French border", "F2|F3 F4|F2|F5 F4|F11|F12 F2|F1|F3"),
    Pattern("Watch on the Meuse", "First Army guards Sedan", "F4 B3|F2|F3|B2 F11|F5|B3|F2 B2|B1|F2|F3"),
    Pattern("Central reserve", "First Army is held back to strike", "F7|F11|F3 F4|B3 F4|B3|F2|F5 B2|F2|B3|B1"),
    Pattern(
        "Fortress Holland", "the Dutch still hold Amsterdam", "B3|B2|F2 F4|F3|F2 F11|F5|F12|F4 B1|B2|F2|F1", ("N1",)
    ),
    Pattern(
        "Ardennes blocked", "French cavalry still holds the forest", "B3|F2|B2 B4|F4 F11|F4|F5 B2|F2|B1|F3", ("B4",)
    ),
)

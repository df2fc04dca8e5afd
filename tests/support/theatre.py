"""The campaign that the scenario guide builds, and the words of France 1940 that it must never show."""

import re

from support.games import ROOT

_WORDS_OF_FRANCE = re.compile(
    r"\b(german\w*|allie[sd]|manstein|maginot|dunkirk|schwerpunkt|stukas?|france|french|british|blitzkrieg|bef|1940)\b",
    re.IGNORECASE,
)

_FORT = '{ id = "Gar", name = "Garrison", nation = "italy", kind = "fortification", cv = 2, points = 3, start = "BAR" }'
_SPECIAL_RULES = """
[manstein]
barred = ["MEC"]
until = ["JAR"]

[maginot]
boundary = [["MAT", "BAR"]]
field_cv = 1

[dunkirk]
troop = "Sir"
area = "TOB"
turns = 2
"""


def guides_file():
    guide = (ROOT / "docs/scenarios.md").read_text("utf-8")
    section = guide.split("## A campaign of your own")[1].split("\n## ")[0]
    return "\n".join(re.findall(r"```toml\n(.*?)```", section, re.DOTALL))


def with_every_special_rule():
    """The guide's campaign with all of France's rules, under names of its own."""
    text = guides_file().replace("names = {", 'names = { manstein = "Coast Order", maginot = "Perimeter",')
    text = text.replace("victory = {", 'victory = { complete_losses = 1, complete_areas = ["BAR", "GOB"],')
    return text.replace("troops = [", f"troops = [{_FORT},") + _SPECIAL_RULES


def with_no_special_rule():
    return guides_file().replace(", schwerpunkt = 1", "")


def words_of_france(text):
    """Each such word in a text, with the words around it."""
    return [text[max(found.start() - 30, 0) : found.end() + 30] for found in _WORDS_OF_FRANCE.finditer(text)]

"""The words from which moves are made."""

from maproom.core.engine.dice import FACES
from maproom.core.engine.game import FINISH, Grammar
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN

_VERBS = {
    **dict.fromkeys(("move", "place", "advance", "retreat"), ("unit", "hex")),
    **dict.fromkeys(("withdraw", "improve", "rebuild", "evacuate", "drop", "lose"), ("unit",)),
    **dict.fromkeys(("target", "shock", "counterblow", "attack", "include"), ("hex",)),
    **dict.fromkeys(("blitz", "surrender", "stop", "clear"), ("hex",)),
    **dict.fromkeys(("play", "discard", "swap", "draw"), ("card",)),
    **dict.fromkeys(("use", "pay", "take", "return", "pull"), ("marker",)),
    **dict.fromkeys(("keep", "reveal", "plan"), ("plan",)),
    "assault": ("table",),
    "declare": ("nation",),
    "roll": ("die",),
    FINISH: (),
}


def build_grammar(index: Index) -> Grammar:
    """Every move that can be written in a scenario."""
    scenario = index.scenario
    city_at = index.board.city_at
    marker_names = {str(marker.id): marker.name for marker in scenario.markers}
    nouns = {
        "unit": {unit.id: unit.name for unit in index.units.values()},
        "hex": {place: city_at[place].name if place in city_at else place for place in index.board.bit},
        "card": {card: f"{index.halves[GERMAN][card].name} / {index.halves[ALLIED][card].name}" for card in index.deck},
        "marker": marker_names | {"airborne": "Airborne"},
        "plan": {plan.id: plan.name for plan in scenario.plans},
        "table": {str(table.id): table.name for table in scenario.tables},
        "nation": {nation.id: nation.name for nation in scenario.nations},
        "die": {str(face): str(face) for face in FACES},
    }
    return Grammar(_VERBS, nouns)

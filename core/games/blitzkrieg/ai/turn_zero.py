"""Turn 0, which the fast model doesn't know. It is settled by the real rules, and the model takes over on turn 1."""

from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, sequence
from maproom.core.games.blitzkrieg.state import State


def endings(index: Index, state: State) -> list[tuple[float, State]]:
    """Each start of turn 1 that the battles can lead to, with its chance."""
    chances = {state.german_areas: 1.0}
    for odds in forecast.battles(index, state):
        held = {areas: chance * (1 - odds.chance) for areas, chance in chances.items()}
        taken = {areas | {odds.area}: chance * odds.chance for areas, chance in chances.items()}
        chances = held | taken
    return [(chance, sequence.turn_one(index, areas)) for areas, chance in chances.items() if chance]

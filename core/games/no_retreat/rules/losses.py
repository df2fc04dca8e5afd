"""Units losing steps, regaining them, and being eliminated."""

from maproom.core.games.no_retreat.rules import boxes, supply, units, victory
from maproom.core.games.no_retreat.rules.steps import Play
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.maps.hex_map import distance


def lose_step(play: Play, unit: str) -> None:
    """Reduces a unit, or eliminates it if that was its last step."""
    if units.steps_left(play.index, play.position, unit) > 1:
        play.position.reduced |= {unit}
        play.tell("reduced", play.index.side_of[unit], unit, play.position.at[unit])
    else:
        eliminate(play, unit, trapped=False)


def regain_step(play: Play, unit: str) -> None:
    play.position.reduced -= {unit}
    play.tell("improves", play.index.side_of[unit], unit, play.position.at[unit])


def eliminate(play: Play, unit: str, *, trapped: bool) -> None:
    """Takes a unit off the map. If it is trapped or out of supply it surrenders; otherwise it can be rebuilt."""
    if trapped or unit in play.position.unsupplied:
        _surrender(play, unit)
    else:
        _destroy(play, unit)


def _surrender(play: Play, unit: str) -> None:
    side = play.index.side_of[unit]
    play.tell("surrenders", side, unit, play.position.at[unit])
    boxes.take_off_map(play.position, unit, "surrendered")
    victory.award(play, ENEMY[side], play.index.scenario.victory.surrendered, "vp-surrender", unit)


def _destroy(play: Play, unit: str) -> None:
    index = play.index
    position = play.position
    side = index.side_of[unit]
    place = position.at[unit]
    if unit in position.limited:
        depots = [depot for depot in index.board.hexes(supply.depots(index)) if position.cities[depot] == side]
        if depots:
            position.lost_at = {**position.lost_at, unit: min(depots, key=lambda depot: distance(place, depot))}
    play.tell("destroyed", side, unit, place)
    boxes.take_off_map(position, unit, "destroyed")

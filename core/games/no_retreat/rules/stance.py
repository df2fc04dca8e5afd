"""The stance track: the attitude of Britain, or of the Soviet Union, as the campaign goes on."""

from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import boxes
from maproom.core.games.no_retreat.rules.steps import Play
from maproom.core.games.no_retreat.state import Position


def has_brought(index: Index, position: Position, what: str) -> bool:
    """Whether the marker is in or past the box that brings "british-control", "dynamo" or "soviets".

    Soviets that have invaded stay, even if the marker goes back.
    """
    reached = position.stance_reached if what == "soviets" else position.stance
    return reached >= index.box_that_brings(what)


def move_marker(play: Play, distance: int) -> None:
    """Moves the marker on or back, as far as the track allows, and brings on Dynamo if that is due."""
    index = play.index
    position = play.position
    last_box = len(index.scenario.stance.boxes) - 1
    position.stance = max(0, min(position.stance + distance, last_box))
    play.tell("stance", number=position.stance)
    if position.stance > position.stance_reached:
        position.stance_reached = position.stance
        if has_brought(index, position, "dynamo"):
            boxes.bring_on(play, sorted(index.with_trait("dynamo")))

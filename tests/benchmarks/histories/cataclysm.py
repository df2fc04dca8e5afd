"""The history table and the bad players of Cataclysm."""

from benchmarks.histories import Fact
from maproom.core.games.cataclysm.rules.events import Fought

TURN_OF_1943 = 6


def _is_world_war(match):
    first_battles = _first_battle_turns(match)
    theatres = match.game.scenario.map.parts().values()
    is_by_1943 = any(turn <= TURN_OF_1943 for turn in first_battles.values())
    return is_by_1943 and all(any(area.id in first_battles for area in theatre.areas) for theatre in theatres)


def _first_battle_turns(match):
    """For each area in which two powers fought, the turn in which they first did."""
    first_turns = {}
    for ply in match.plies:
        for event in ply.events:
            if isinstance(event, Fought) and all(event.powers):
                first_turns.setdefault(event.target, ply.state.turn)
    return first_turns


FACTS = (Fact("A war by 1943-44, fought in both theatres", _is_world_war, least=0.5),)
BAD_PLAYERS = {}
SECONDS_A_TURN = 1


def turns(match):
    """Thinking is counted from the play of one counter to that of the next."""
    counters_played = 0
    for length in range(len(match.plies)):
        if match.state_at(length).agenda[0].name in ("drawn", "played"):
            counters_played += 1
        yield counters_played

"""The history table and the bad players of Cataclysm."""

from itertools import pairwise

from benchmarks.histories import Fact
from maproom.core.ai.strategy import Situation
from maproom.core.games.cataclysm.ai import cadet
from maproom.core.games.cataclysm.ai.general import policy
from maproom.core.games.cataclysm.ai.general.context import Emphasis
from maproom.core.games.cataclysm.rules import territory
from maproom.core.games.cataclysm.rules.events import Fought

TURN_OF_1943 = 6
SOUTHERN_COLONIES = ("PHI", "INC", "MAL", "BUR", "NGU", "PAP", "AUL")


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


def _conquests(match, side):
    """The places that one ideology's powers conquered."""
    ideology = match.game.index.ideology
    return {event.place for event in _happenings(match, "conquers") if ideology[event.side] == side}


def _happenings(match, what):
    return [event for ply in match.plies for event in ply.events if getattr(event, "what", None) == what]


def _paris_falls(match):
    return "PAR" in _conquests(match, "fascism")


def _germany_surrenders(match):
    return match.state.cards["GE"].has_surrendered


def _japan_strikes_south(match):
    """Whether it took a colony from a Democracy. One that a surrender has left neutral doesn't count."""
    ideology = match.game.index.ideology
    for before, after in pairwise(ply.state.control for ply in match.plies):
        for colony in SOUTHERN_COLONIES:
            if after.get(colony) == "JP" and ideology.get(before.get(colony)) == "democracy":
                return True
    return False


def _first_enemy(match, power):
    """The ideology that a power first fought."""
    for ply in match.plies:
        enemies = ply.state.cards[power].enemies
        if enemies:
            return match.game.index.ideology[enemies[0]]
    return "nobody"


def _course(match):
    return f"Germany v {_first_enemy(match, 'GE')}, Japan v {_first_enemy(match, 'JP')}"


def _rush(game, view, moves, random, is_time_up):
    """Mobilizes at once, declares war on the first power in reach, and attacks like a colonel who guards nothing."""
    position = view.seen
    power = position.agenda[0].side
    if "escalate" in moves:
        return "escalate"
    if not position.cards[power].enemies:
        in_reach = {position.control.get(place) for place in territory.interest(game.index, position, power)}
        for move in moves:
            verb, _, target = move.partition(" ")
            if verb == "declare" and target in in_reach:
                return move
    return policy.choose(game, Situation(view, lambda: moves, None, random), Emphasis(caution=0)).move


def _escalate(game, view, moves, random, is_time_up):
    """The cadet, but that it escalates and declares war whenever it may."""
    eager = [move for move in moves if move.split()[0] in ("escalate", "declare")]
    return eager[0] if eager else cadet.choose(game, view, moves, random, is_time_up)


FACTS = (
    Fact("A war by 1943-44, fought in both theatres", _is_world_war, least=0.5),
    Fact("Paris falls to Fascism", _paris_falls, least=1 / 3, most=2 / 3),
    Fact("Japan takes a southern colony from a Democracy", _japan_strikes_south, least=1 / 3, most=2 / 3),
    Fact("Germany surrenders", _germany_surrenders),
    Fact("The first wars", _course, most=0.5),
)
BAD_PLAYERS = {"rush": _rush, "escalate": _escalate}
SECONDS_A_TURN = 1


def turns(match):
    """Thinking is counted from the play of one counter to that of the next."""
    counters_played = 0
    for length in range(len(match.plies)):
        if match.state_at(length).agenda[0].name in ("drawn", "played"):
            counters_played += 1
        yield counters_played

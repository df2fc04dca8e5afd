"""Red Storm Rising's standing orders, stacks and chores.

The fighters have no order: an enemy who saw them allotted at once would know by what rule, and so how many.
"""

from collections.abc import Sequence
from itertools import cycle, islice

from maproom.core.display.questions import Asking, Chore, Occasion, Order, Question, Questions, Several
from maproom.core.display.scene import Card
from maproom.core.engine.english import counted
from maproom.core.engine.game import FINISH, Move, Side, verb_of
from maproom.core.engine.notation import verbs_of
from maproom.core.games.red_storm.display import dangers, previews, prompts
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import retreats, units
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Position
from maproom.core.games.red_storm.view import View
from maproom.core.maps.paths import distances

_ADD_NOTHING = "commit nothing"
_ADD_SUPPORT = "commit support"

_AID = Question(
    "aid",
    "Adding to attacks",
    (
        Order("nothing", "Add nothing"),
        Order("support", "Add support while I can"),
        Order("matters", "Ask when it could matter", heeds_occasions=True),
    ),
    default="matters",
)
_SECOND_ATTACKS = Question("second", "Second attacks", (Order("attack", "Attack the unit behind"),), default="attack")
_BREAKTHROUGHS = Question(
    "breakthrough", "Breakthroughs", (Order("advance", "Advance, if in supply"), Order("stay", "Stay behind"))
)
_RETREATS = Question(
    "retreat",
    "Retreats",
    (Order("back", "To a city, or well back"), Order("doubt", "Ask if there is any doubt")),
    default="doubt",
    by_turns="back",
)
_ARRIVALS = Question("arrivals", "Reinforcements", (Order("front", "Nearest the enemy"),))
_NUCLEAR = Question("nuclear", "Nuclear weapons", (Order("hold", "Hold them back"),))

_QUESTION_BY_STEP = {
    "commit": _AID,
    "second-attack": _SECOND_ATTACKS,
    "breakthrough": _BREAKTHROUGHS,
    "retreat": _RETREATS,
    "hit-or-retreat": _RETREATS,
    "enter": _ARRIVALS,
    "land": _ARRIVALS,
    "announce": _NUCLEAR,
}

_CONVOY = Chore("convoy", "the convoy", is_routine=True)
_ATTACKS = Chore("attacks", "the attacks")
_CHORE_BY_STEP = {
    "enter": Chore("arrivals", "the reinforcements", is_routine=True),
    "convoy-loss": _CONVOY,
    "choose-asset": _CONVOY,
    "land": _CONVOY,
    "orders": Chore("orders", "the assets and orders"),
    "announce": Chore("launches", "the launches"),
    "strikes": Chore("strikes", "the air strikes"),
    "attacks": _ATTACKS,
    "commit": _ATTACKS,
    "second-attack": _ATTACKS,
    "breakthrough": _ATTACKS,
    "movement": Chore("movement", "the movement"),
}

_SUGGESTED_ASSETS = ("take helicopter", "take armour")

_EXPLANATIONS = {
    "aid": "What to add to an attack before its die, such as a support marker.",
    "second": "Whether to go on and attack the unit behind the one that has been beaten.",
    "breakthrough": "Whether an attacker advances into the area that it has cleared.",
    "retreat": "Where a beaten unit goes.",
    "arrivals": "Where each reinforcement enters the map.",
    "nuclear": "Whether to declare or launch nuclear weapons.",
}


class RedStormQuestions(Questions[View]):
    explanations = _EXPLANATIONS

    def __init__(self, index: Index) -> None:
        self._index = index

    def recurring(self, side: Side) -> Sequence[Question]:
        questions = [_AID, _SECOND_ATTACKS, _BREAKTHROUGHS, _RETREATS, _ARRIVALS]
        if "nuclear" in self._index.house_rules:
            questions.append(_NUCLEAR)
        return questions

    def asking(self, view: View, moves: Sequence[Move]) -> Asking | None:
        step = view.seen.agenda[0]
        if step.name == "strikes" and set(verbs_of(moves)) == {"declare", FINISH}:
            return Asking(_NUCLEAR.id)
        question = _QUESTION_BY_STEP.get(step.name)
        return Asking(question.id) if question else None

    def answer(self, view: View, moves: Sequence[Move], order: str) -> Move | None:
        index = self._index
        position = view.seen
        match order:
            case "nothing":
                return _ADD_NOTHING
            case "support":
                return _ADD_SUPPORT if _ADD_SUPPORT in moves else _ADD_NOTHING
            case "matters":
                return None if _could_empty_a_city(index, position) else _ADD_NOTHING
            case "attack":
                return moves[0]
            case "advance":
                _, unit, area = moves[0].split()
                return None if dangers.ends_unsupplied(index, position, unit, (area,)) else moves[0]
            case "back":
                return _safest_retreat(index, position, moves)
            case "doubt":
                return _only_sound_retreat(index, position, moves)
            case "front":
                distance = _distance_to_enemy(index, position)
                return min(moves, key=lambda move: distance[move.split()[-1]])
            case "stay" | "hold":
                return FINISH
        return None

    def occasions(self, view: View, moves: Sequence[Move]) -> Sequence[Occasion]:
        position = view.seen
        step = position.agenda[0]
        if step.name != "commit":
            return ()
        found = []
        if _ADD_SUPPORT in moves and _has_support_to_spare(self._index, position, step.side):
            # The key changes with each marker spent, so a player is asked until they once decline in the turn.
            markers = counted(position.support[step.side], "support marker")
            found.append(Occasion(f"support {position.turn} {position.support_spent}", f"You have {markers}."))
        if "commit helicopter" in moves:
            unit, _ = step.subject
            found.append(Occasion(f"helicopter {position.turn} {unit}", "This unit has a helicopter."))
        return found

    def several(self, view: View, moves: Sequence[Move]) -> Several | None:
        step = view.seen.agenda[0]
        if step.name == "choose-asset":
            return Several(_repeated(moves, step.count), "Asset", step.count, _SUGGESTED_ASSETS[: step.count])
        if step.name != "strikes":
            return None
        flights = [move for move in moves if verb_of(move) in ("strike", "bomb")]
        strikes = [move for move in prompts.ordered(self._index, view.seen, flights) if verb_of(move) == "strike"]
        suggested = tuple(islice(cycle(strikes), step.count))
        return Several(_repeated(flights, step.count), "Strike", step.count, suggested, has_dice_between=True)

    def preview_picks(self, view: View, picks: Sequence[Move]) -> Card | None:
        if view.seen.agenda[0].name != "strikes":
            return None
        return previews.strikes_card(self._index, picks)

    def stack(self, view: View, moves: Sequence[Move], move: Move) -> Sequence[Move]:
        position = view.seen
        match move.split():
            case ["move", unit, area] if area not in position.stacks:  # only an empty area has room for both
                stack = position.stacks[units.area_of(position, unit)]
                companions = [f"move {other} {area}" for other in stack if other != unit]
                return [companion for companion in companions if companion in moves]
        return ()

    def chore(self, view: View) -> Chore | None:
        return _CHORE_BY_STEP.get(view.seen.agenda[0].name)


def _repeated(moves: Sequence[Move], times: int) -> tuple[Move, ...]:
    """Each move as often as it may be picked."""
    repeated = []
    for move in moves:
        repeated += [move] * times
    return tuple(repeated)


def _could_empty_a_city(index: Index, position: Position) -> bool:
    """Whether the attack under way is on the only defender of a city."""
    _, target = position.agenda[0].subject
    return target in index.cities and len(position.stacks[target]) == 1


def _has_support_to_spare(index: Index, position: Position, side: Side) -> bool:
    """Whether a side has more markers than it may use in a turn, or no later turn to keep them for."""
    return position.support[side] > index.scenario.combat.support_limit or position.turn == index.scenario.turns


def _distance_to_enemy(index: Index, position: Position) -> dict[str, int]:
    """For every area, from the mover's nearest enemy. An area with no way to one is as far as can be."""
    enemy_areas = units.stacks_of(index, position, ENEMY[position.agenda[0].side])
    return dict.fromkeys(index.areas, len(index.areas)) | distances(index.borders, enemy_areas)


def _only_sound_retreat(index: Index, position: Position, moves: Sequence[Move]) -> Move | None:
    """The one choice that leaves the unit alive and in supply, if all the others don't."""
    (unit,) = position.agenda[0].subject
    if unit not in position.revealed:
        return None  # its choices depend on its asset, which an answer at once could give away
    sound = []
    for area, path in retreats.retreat_paths(index, position, unit).items():
        if not dangers.ends_unsupplied(index, position, unit, path):
            sound.append(f"retreat {unit} {area}")
    may_stay = f"retreat {unit} {units.area_of(position, unit)}" in moves
    could_survive_staying = may_stay and units.hits_left(position, unit) > 1
    return sound[0] if len(sound) == 1 and not could_survive_staying else None


def _safest_retreat(index: Index, position: Position, moves: Sequence[Move]) -> Move:
    """A retreat before a hit; then a city before open country; then the area furthest from the enemy."""
    (unit,) = position.agenda[0].subject
    start = units.area_of(position, unit)
    distance = _distance_to_enemy(index, position)

    def safety(move: Move) -> tuple[bool, bool, int]:
        area = move.split()[-1]
        return area != start, area in index.cities, distance[area]

    return max(moves, key=safety)

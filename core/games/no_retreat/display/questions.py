"""No Retreat!'s recurring questions and their standing orders, its choices of several, its stacks and its chores."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.display.questions import Asking, Chore, Occasion, Order, Question, Questions, Several
from maproom.core.display.scene import Card
from maproom.core.engine.english import series
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.games.no_retreat.display import battle_previews, combat_plan, consequences, suggestions
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, forecast, hands, stacking, units
from maproom.core.games.no_retreat.rules.odds import SUCCESSES
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY
from maproom.core.games.no_retreat.state import Position
from maproom.core.games.no_retreat.view import View

_NEVER = "never"
"""The id of every order that always finishes its step."""

_CARDS = Question(
    "cards",
    "Strategic cards",
    (Order("new", "Ask if my choices are new", heeds_occasions=True), Order(_NEVER, "Play none")),
    default="new",
)
_PAYING = Question(
    "paying",
    "Giving up markers",
    (Order("dummy", "Dummies, and then ask"), Order("least", "The least useful")),
    default="dummy",
)
_SWAPS = Question(
    "swaps", "Leader's swaps", (Order("dummy", "Swap only a Dummy"), Order(_NEVER, "Swap nothing")), default="dummy"
)
_WITHDRAWALS = Question("withdrawals", "Withdrawals", (Order(_NEVER, "Withdraw nobody"),), default=_NEVER)
_EVACUATIONS = Question(
    "withdrawals",
    "Withdrawals",
    (Order("exits", "Ask if a unit can evacuate"), Order(_NEVER, "Withdraw nobody")),
    default="exits",
)
_COUNTERBLOWS = Question(
    "counterblows",
    "Counterblows",
    (Order("weakens", "Ask if one weakens a Target"), Order(_NEVER, "Place none")),
    default="weakens",
)
_ATTACKERS = Question(
    "attackers",
    "Attackers and table",
    (Order("plan", "As the plan shows"), Order("table", "As planned; ask the table")),
    default="plan",
)
_SUPPORT = Question(
    "support",
    "Cards in battle",
    (Order("helps", "Ask if the chance can change"), Order(_NEVER, "Add nothing")),
    default="helps",
)
_LOSSES = Question("losses", "Losses", (Order("least", "The unit that suffers least"),), default="least")

_QUESTION_AT = {
    "strategy": _CARDS,
    "pay": _PAYING,
    "return-marker": _PAYING,
    "swap-card": _SWAPS,
    "swap-marker": _SWAPS,
    "withdraw": _WITHDRAWALS,
    "counterblows": _COUNTERBLOWS,
    "assemble": _ATTACKERS,
    "commit": _SUPPORT,
    "lose": _LOSSES,
}
_PICKED_AT = {
    "put-back": "card",
    "shed": "card",
    "choose-marker": "marker",
    "return-marker": "marker",
    "pay": "marker",
    "stop": "hex",
    "clear": "hex",
    "restore": "unit",
    "rescue": "unit",
}
"""What is picked, at each step that asks for as many things as its count."""

_PREPARATIONS = Chore("preparations", "the start of the turn")
_CHORE_OF_PHASE = {
    "Setup": Chore("setup", "the set-up", is_routine=True),
    "Movement": Chore("movement", "your movement"),
    "Combat": Chore("combat", "the Combat Phase"),
    "Blitzkrieg": Chore("blitzkrieg", "the Blitzkrieg Phase"),
    "Reserve": Chore("reserve", "the placing of reserves", is_routine=True),
}

_EXPLANATIONS = {
    "cards": "Whether to play a strategic card, each time that you may.",
    "paying": "Which marker to give up, when you must pay one or return one.",
    "swaps": "Whether to swap a card or a marker, when your leader allows it.",
    "withdrawals": "Whether to take any unit off the map.",
    "counterblows": "Whether to place Counterblows, which force the enemy to attack those hexes.",
    "attackers": "Which units join an attack, and on which table it is fought.",
    "support": "Whether to add a card or a marker to a battle.",
    "losses": "Which of your units takes a loss.",
}


class NoRetreatQuestions(Questions[View]):
    explanations = _EXPLANATIONS

    def __init__(self, index: Index) -> None:
        self._index = index

    def recurring(self, side: Side) -> Sequence[Question]:
        withdrawals = _EVACUATIONS if side == ALLIED else _WITHDRAWALS
        return _CARDS, _PAYING, _SWAPS, withdrawals, _COUNTERBLOWS, _ATTACKERS, _SUPPORT, _LOSSES

    def asking(self, view: View, moves: Sequence[Move]) -> Asking | None:
        question = _QUESTION_AT.get(view.seen.agenda[0].name)
        return Asking(question.id) if question else None

    def answer(self, view: View, moves: Sequence[Move], order: str) -> Move | None:
        index = self._index
        position = view.seen
        match order:
            case "least":
                return suggestions.likeliest_first(index, position, moves)[0]
            case "dummy":
                dummy = next((move for move in moves if move.endswith(" dummy")), None)
                return dummy or _finish_if(FINISH in moves)
            case "exits":
                return _finish_if(not any(move.startswith("evacuate") for move in moves))
            case "weakens":
                return _finish_if(not _can_weaken_a_target(index, position, moves))
            case "helps":
                return _finish_if(not _can_change_the_chance(index, position, moves))
            case "plan" | "table":
                planned = combat_plan.next_move(index, position, moves)
                tables = [move for move in moves if move.startswith("assault")]
                is_choice_of_table = planned in tables and len(tables) > 1
                return None if order == "table" and is_choice_of_table else planned
        return FINISH

    def occasions(self, view: View, moves: Sequence[Move]) -> Sequence[Occasion]:
        step = view.seen.agenda[0]
        if step.name != "strategy":
            return ()
        playable = [move.split()[1] for move in moves if move != FINISH]
        if not playable:
            return ()
        card_names = dict.fromkeys(self._index.halves[step.side][card].name for card in playable)
        return [Occasion(f"cards {view.seen.turn} {' '.join(playable)}", f"You can play {series(card_names, 'or')}.")]

    def several(self, view: View, moves: Sequence[Move]) -> Several | None:
        index = self._index
        position = view.seen
        step = position.agenda[0]
        if step.name == "targets":
            picks = tuple(move for move in moves if move.startswith(("target", "shock")))
            ordinary = [move for move in picks if move.startswith("target")]
            return Several(picks, "Target", suggested=suggestions.good_targets(index, position, ordinary))
        if step.name not in _PICKED_AT:
            return None
        picks = _with_repeats(index, position, moves)
        suggested = suggestions.first_picks(index, position, picks, step.count)
        return Several(picks, _PICKED_AT[step.name], step.count, suggested)

    def preview_picks(self, view: View, picks: Sequence[Move]) -> Card | None:
        position: Position = view.seen
        if position.agenda[0].name != "targets":
            return None
        for move in picks:
            position = consequences.after_move(self._index, position, move)
        return battle_previews.plan_card(self._index, position, position.agenda[0].side)

    def stack(self, view: View, moves: Sequence[Move], move: Move) -> Sequence[Move]:
        """A unit stays behind if it would overstack the hex, or bring No Actions to those that are there."""
        index = self._index
        position = view.seen
        verb, *nouns = move.split()
        if verb not in ("move", "advance", "place") or nouns[0] not in position.at:
            return ()
        leader, place = nouns
        after = consequences.after_move(index, position, move)
        followers = []
        for unit in units.units_in(position, position.at[leader]):
            its_move = f"{verb} {unit} {place}"
            if unit == leader or its_move not in moves or after.agenda[0].name != position.agenda[0].name:
                continue
            found = consequences.of_arrival(index, after, its_move)
            if not found.crowd and set(found.frozen) <= {unit} and _has_room(index, after, unit, place):
                followers.append(its_move)
                after = found.after
        return followers

    def chore(self, view: View) -> Chore | None:
        return _CHORE_OF_PHASE.get(view.seen.phase, _PREPARATIONS)


def _finish_if(is_settled: bool) -> Move | None:
    return FINISH if is_settled else None


def _has_room(index: Index, position: Position, unit: str, place: str) -> bool:
    return stacking.can_stack(index, unit, units.units_in(position, place))


def _with_repeats(index: Index, position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    """Each move as often as it could be made. Only a kind of marker can be picked twice."""
    step = position.agenda[0]
    if _PICKED_AT[step.name] != "marker":
        return tuple(moves)
    is_taking = step.name == "choose-marker"
    available = list(hands.cup(index, position, step.side).elements() if is_taking else position.markers[step.side])
    repeated: list[Move] = []
    for move in moves:
        times = min(available.count(move.split()[1]), step.count)
        repeated.extend(move for _ in range(times))
    return tuple(repeated)


def _can_weaken_a_target(index: Index, position: Position, moves: Sequence[Move]) -> bool:
    """Whether some Counterblow would lower the enemy's chance in a battle of its plan."""
    planned = combat_plan.plan_for(index, position, ENEMY[position.agenda[0].side]).attacks
    for move in moves:
        expected = battle_previews.expected_after(index, position, move)
        if expected is None or expected.plan is None:
            continue
        for battle, odds in planned:
            after = expected.plan.attack_on(battle.hexes[0])
            if after is None or after.odds.chance(*SUCCESSES) < odds.chance(*SUCCESSES):
                return True
    return False


def _can_change_the_chance(index: Index, position: Position, moves: Sequence[Move]) -> bool:
    """Whether all that a side could add to the battle would, together, change its chance of success."""
    before = combat_plan.attack_with(index, position, battles.current(position))
    supported = position
    for move in moves:
        found = forecast.battle_after(index, supported, move)
        if found:
            supported = replace(supported, battle=found.battle)
    after = combat_plan.attack_with(index, position, battles.current(supported))
    assert before is not None and after is not None
    return after.odds.chance(*SUCCESSES) != before.odds.chance(*SUCCESSES)

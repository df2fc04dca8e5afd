"""A tiny card game, with what Blitzkrieg France lacks: three sides, secrets, weights and an option.

Each side is dealt a secret card. In turn each may peek at the next side's, then stands or folds.
"""

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.game import CHANCE, Event, Game, Grammar, Result
from maproom.core.engine.scenario import Option, Scenario, SideInfo

SIDES = ("north", "east", "west")
CARDS = ("low", "high")

SCENARIO = Scenario(
    id="cards",
    game="cards",
    name="Cards",
    sides=tuple(SideInfo(id=side, name=side, people=side, colour="red") for side in SIDES),
    options=(Option(id="peeking", name="Peeking", default=True),),
)


class State(Struct, frozen=True):
    hands: tuple[str, ...] = ()
    peeked: frozenset[int] = frozenset()
    calls: tuple[str, ...] = ()


class View(Struct, frozen=True):
    hands: tuple[str | None, ...]
    peeked: frozenset[int]
    calls: tuple[str, ...]


class Saw(Event, frozen=True):
    reveals = True
    side: str
    card: str

    def seen_by(self, viewer):
        return viewer == self.side


class Cards(Game):
    rules_version = 1
    has_secrets = True
    state_type = State
    grammar = Grammar({"deal": ("card",), "peek": (), "stand": (), "fold": ()}, {"card": {c: c for c in CARDS}})

    def __init__(self, options=None):
        super().__init__(SCENARIO, options or {})

    def start(self):
        return State()

    def to_move(self, state):
        if len(state.hands) < len(SIDES):
            return CHANCE
        return SIDES[len(state.calls)] if len(state.calls) < len(SIDES) else None

    def moves(self, state):
        if self.to_move(state) in (CHANCE, None):
            return [f"deal {card}" for card in CARDS if self.to_move(state)]
        return ["stand", "fold", *["peek"] * (self.options["peeking"] and len(state.calls) not in state.peeked)]

    def weights(self, state):
        return [3, 1]

    def apply(self, state, move, tell=None):
        seat = len(state.calls)
        if move.startswith("deal"):
            card = move.split()[1]
            if tell:
                tell(Saw(SIDES[len(state.hands)], card))
            return replace(state, hands=(*state.hands, card))
        if move == "peek":
            if tell:
                tell(Saw(SIDES[seat], state.hands[(seat + 1) % 3]))
            return replace(state, peeked=state.peeked | {seat})
        return replace(state, calls=(*state.calls, move))

    def refusal(self, state, move):
        return f"{move} is not allowed now"

    def result(self, state):
        if self.to_move(state):
            return None
        score = {s: int(h == "high" and c == "stand") for s, h, c in zip(SIDES, state.hands, state.calls, strict=True)}
        return Result(max(score, key=score.get), "win", score)

    def view(self, state, viewer):
        seat = SIDES.index(viewer) if viewer else None
        known = {seat, (seat + 1) % 3} if seat in state.peeked else {seat}
        hands = tuple(card if index in known else None for index, card in enumerate(state.hands))
        return View(hands, state.peeked, state.calls)

    def shown(self, state, move, viewer):
        return "deal" if move.startswith("deal") and SIDES[len(state.hands)] != viewer else move

    def resample(self, view, random):
        return State(tuple(card or random.choice(CARDS) for card in view.hands), view.peeked, view.calls)

    def extremes(self, view):
        return [State(tuple(held or card for held in view.hands), view.peeked, view.calls) for card in CARDS]

    def faults(self, state):
        if state.calls and len(state.hands) < len(SIDES):
            yield "a call was made before the deal"


def secrets_changed(state, viewer):
    """The state with every card turned that the rules hide from the viewer."""
    hands = [
        card
        if SIDES[seat] == viewer or (SIDES[seat - 1] == viewer and (seat - 1) % 3 in state.peeked)
        else CARDS[1 - CARDS.index(card)]
        for seat, card in enumerate(state.hands)
    ]
    return replace(state, hands=tuple(hands))

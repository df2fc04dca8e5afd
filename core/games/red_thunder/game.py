"""The course of one game after another, with dice or at real tables, fitted to the game contract."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from maproom.core.engine.dice import FACES, ROLLS
from maproom.core.engine.game import CHANCE, Game, Grammar, Move, Options, Result, Side, Tell
from maproom.core.games.red_thunder.index import Index, capture, controller, free_pin
from maproom.core.games.red_thunder.rules import events, invariants, refusals
from maproom.core.games.red_thunder.scenario import ENEMY, NATO, PACT, RedThunderScenario
from maproom.core.games.red_thunder.state import Battle, State
from maproom.core.games.red_thunder.view import View

_VERBS = {"attack": ("area", "area"), "stance": ("stance",), "take": ("area",), "roll": ("die",), "done": ()}
_TABLE_VERBS = {"start": (), "result": ("pin", "winner"), "end": ()}
_WINNERS = (PACT, NATO, "nobody")


class RedThunder(Game[State, View]):
    rules_version = 1
    state_type = State

    def __init__(self, scenario: RedThunderScenario, options: Options, *, tables: bool = False) -> None:
        """With `tables`, games stay open until their results are reported."""
        super().__init__(scenario, options)
        self.index = Index(scenario, self.options["boards"])
        self.tables = tables
        self.stances = [stance.id for stance in scenario.stances if stance.missions or tables]
        nouns = {
            "area": {area.id: area.name for area in scenario.map.areas},
            "stance": {stance: self.index.stances[stance].name for stance in self.stances},
            "die": {str(face): str(face) for face in FACES},
            "pin": {str(pin): str(pin) for pin in self.index.blocks},
            "winner": {winner: winner for winner in _WINNERS},
        }
        self.grammar = Grammar(_VERBS | _TABLE_VERBS if tables else _VERBS, nouns)

    def start(self) -> State:
        pact_areas, pins = frozenset(self.index.scenario.pact_areas), (None,) * len(self.index.blocks)
        return self._next_game(State(step="tables", mover=CHANCE, pact_areas=pact_areas, pins=pins), None)

    def resume(self, state: State) -> State:
        """With the same map and pins, and every game that is under way called off."""
        return self._next_game(replace(state, open=()), None)

    def to_move(self, state: State) -> Side | None:
        return state.mover

    def moves(self, state: State) -> Sequence[Move]:
        match state.step, state.current:
            case "over", _:
                return ()
            case "tables", _:
                results = [f"result {battle.pin} {winner}" for battle in state.open for winner in _WINNERS]
                return [*["start"] * self.index.can_start(state), *results, "end"]
            case "arrow", _:
                return [f"attack {a} {b}" for a, b in self.index.arrows(state, PACT if state.mover == PACT else NATO)]
            case "stance", _:
                return [f"stance {stance}" for stance in self.stances]
            case "bonus", Battle(target=target):
                return [*(f"take {area}" for area in self.index.neighbours(state, target, NATO)), "done"]
        return ROLLS

    def apply(self, state: State, move: Move, tell: Tell = None) -> State:
        match move.split(), state.current:
            case ["start"], _:
                return self._take_pin(state, tell)
            case ["roll", face], None:
                return self._initiative(state, int(face), tell)
            case ["attack", origin, target], _:
                battle = Battle(free_pin(state) or 0, controller(state, origin), origin, target)
                if tell:
                    tell(events.ArrowPlaced(battle))
                return replace(state, step="stance", mover=ENEMY[battle.attacker], current=battle)
            case ["stance", stance], Battle() as battle:
                battle = replace(battle, stance=stance)
                if tell:
                    tell(events.StanceChosen(battle))
                if self.tables:
                    return self._next_game(replace(state, open=(*state.open, battle)), tell)
                return replace(state, step="battle", mover=CHANCE, current=battle)
            case ["roll", face], Battle() as battle:
                roll = self._battle_die if state.step == "battle" else self._counterattack
                return roll(state, battle, int(face), tell)
            case ["result", pin, winner], _:
                battle = next(each for each in state.open if each.pin == int(pin))
                state = replace(state, open=tuple(each for each in state.open if each != battle))
                return self._result(state, battle, winner if winner in ENEMY else None, None, tell)
            case ["take", area], _:
                return self._next_game(capture(state, PACT, area, tell), tell)
            case ["end"], _:
                return replace(state, step="over", mover=None, open=())
        return self._next_game(state, tell)

    def refusal(self, state: State, move: Move) -> str:
        return refusals.refusal(self.index, state, move)

    def result(self, state: State) -> Result | None:
        return self.index.standing(state) if state.step == "over" else None

    def view(self, state: State, viewer: Side | None) -> View:
        control = {area: controller(state, area) for area in self.index.areas}
        score = self.index.score(state)
        return View(
            viewer, state.step, state.mover, score, control, state.pins, state.open, state.current, state.attack_die
        )

    def resample(self, view: View, random: Random) -> State:
        return state_of(view)

    def faults(self, state: State) -> Iterator[str]:
        return invariants.faults(self.index, state, tables=self.tables)

    def _next_game(self, state: State, tell: Tell) -> State:
        state = replace(state, current=None, attack_die=None)
        if not state.open and not self.index.can_start(state):
            return replace(state, step="over", mover=None)
        return replace(state, step="tables", mover=CHANCE) if self.tables else self._take_pin(state, tell)

    def _take_pin(self, state: State, tell: Tell) -> State:
        pin = free_pin(state) or 0
        if tell:
            tell(events.PinTaken(pin))
        if self.index.blocks[pin].pact_arrow == 1:
            return self._offer_arrow(state, PACT, tell)
        return replace(state, step="initiative", mover=CHANCE)

    def _initiative(self, state: State, die: int, tell: Tell) -> State:
        needed = self.index.blocks[free_pin(state) or 0].pact_arrow
        side = PACT if die >= needed else NATO
        if tell:
            tell(events.InitiativeRolled(die, needed, side))
        return self._offer_arrow(state, side, tell)

    def _offer_arrow(self, state: State, side: Side, tell: Tell) -> State:
        if not self.index.arrows(state, side):
            if tell:
                tell(events.ArrowPassed(side))
            side = ENEMY[side]
        return replace(state, step="arrow", mover=side)

    def _battle_die(self, state: State, battle: Battle, die: int, tell: Tell) -> State:
        if state.attack_die is None:
            return replace(state, attack_die=die)
        lead = state.attack_die - die - self.index.stances[battle.stance or ""].bonus
        winner = None if lead == 0 else battle.attacker if lead > 0 else ENEMY[battle.attacker]
        return self._result(replace(state, attack_die=None), battle, winner, (state.attack_die, die), tell)

    def _result(
        self, state: State, battle: Battle, winner: Side | None, dice: tuple[int, int] | None, tell: Tell
    ) -> State:
        if tell:
            tell(events.BattleEnded(battle, winner, dice))
        if winner is None:
            return self._next_game(state, tell)
        state = replace(state, pins=(*state.pins[: battle.pin - 1], winner, *state.pins[battle.pin :]))
        if winner != battle.attacker:
            return replace(state, step="counterattack", mover=CHANCE, current=battle)
        state = capture(state, winner, battle.target, tell)
        if winner == PACT:
            return replace(state, step="bonus", mover=PACT, current=battle)
        return self._next_game(state, tell)

    def _counterattack(self, state: State, battle: Battle, die: int, tell: Tell) -> State:
        needed = self.index.stances[battle.stance or ""].captures
        if tell:
            tell(events.CounterattackRolled(battle, die, needed))
        if die >= needed:
            state = capture(state, ENEMY[battle.attacker], battle.origin, tell)
        return self._next_game(state, tell)


def state_of(view: View) -> State:
    return State(
        step=view.step,
        mover=view.to_move,
        pact_areas=frozenset(area for area, side in view.control.items() if side == PACT),
        pins=view.pins,
        open=view.open,
        current=view.current,
        attack_die=view.attack_die,
    )

"""How Red Thunder is shown."""

from collections.abc import Iterator, Sequence

from maproom.core.display.presenter import Presenter
from maproom.core.display.scene import Arrow, Block, Card, Figure, Gauge, Mark, Note, Progress, Scene, Space, Story
from maproom.core.engine.english import percent
from maproom.core.engine.game import Event, Move
from maproom.core.games.red_thunder.display import narration, rulebook
from maproom.core.games.red_thunder.game import RedThunder, state_of
from maproom.core.games.red_thunder.index import controller, free_pin
from maproom.core.games.red_thunder.rules.odds import best_bonus, odds
from maproom.core.games.red_thunder.scenario import ENEMY, NATO, PACT
from maproom.core.games.red_thunder.state import Battle, State
from maproom.core.games.red_thunder.view import View

SURROUNDED = Mark("!", "!", "surrounded", "no arrow can start here until it is relieved")


class RedThunderPresenter(Presenter[View]):
    marks = (SURROUNDED,)

    def __init__(self, game: RedThunder) -> None:
        self.game, self.index = game, game.index
        self.map = game.index.scenario.map

    def progress(self, view: View) -> Progress:
        pins = tuple(map(str, self.index.blocks))
        return Progress(turn_word="Pin", turns=pins, turn=self._pin(state_of(view)) - 1, score=view.score)

    def scene(self, view: View) -> Scene:
        state, index = state_of(view), self.index
        fought = state.step in ("stance", "battle") and state.current
        battles = [*state.open, *([fought] if fought else [])]
        targets = {battle.target for battle in battles}
        pin = self._pin(state)
        return Scene(
            progress=self.progress(view),
            phase="Game over" if state.step == "over" else index.blocks[pin].name,
            spaces=tuple(
                Space(area, side, area in targets, (SURROUNDED,) * index.surrounded(state, area))
                for area, side in view.control.items()
            ),
            arrows=tuple(Arrow(b.origin, b.target, index.scenario.side(b.attacker).colour) for b in battles),
            spotlight=state.current.target if state.current else None,
            hand=Card("Victory pins", tuple(self._pins(state))),
            panels=(self._bands(state),),
        )

    def prompt(self, view: View, chosen: Sequence[str]) -> str:
        battle, index = view.current, self.index
        if view.step == "arrow":
            return f"choose the area that {chosen[1]} attacks." if chosen[1:] else "choose an area to attack from."
        if view.step == "initiative":
            needed = index.blocks[self._pin(state_of(view))].pact_arrow
            return f"roll for the arrow. It is the Pact's on {needed}+."
        if battle is None:
            return "the game is over." if view.step == "over" else "games are open at the tables."
        if view.step == "stance":
            return f"choose how to defend {battle.target} against {battle.origin}."
        if view.step == "bonus":
            return f"take one more area beside {battle.target}, or finish."
        if view.step == "counterattack":
            needed = index.stances[battle.stance or ""].captures
            return f"pin {battle.pin}: the defender rolls to take {battle.origin}, on {needed}+."
        side = ENEMY[battle.attacker] if view.attack_die else battle.attacker
        return f"roll a die for the {index.scenario.side(side).people}."

    def guide(self, view: View) -> Card:
        return rulebook.guide(self.index, view.step)

    def describe(self, view: View, name: str) -> Card:
        state = state_of(view)
        side = self.index.scenario.side(controller(state, name))
        blocks: list[Block] = [Figure(f"{side.name}-held", (f"{self.index.areas[name].vp} VP",), side=side.id)]
        blocks += [Note("Surrounded.", "warning")] * self.index.surrounded(state, name)
        blocks += (
            Note(f"Pin {b.pin}: {b.origin} attacks {b.target}.", side=b.attacker)
            for b in state.open
            if name in (b.origin, b.target)
        )
        blocks.append(Note(f"Borders {' '.join(self.index.borders[name])}", "quiet"))
        return Card(narration.place(self.index, name), tuple(blocks))

    def preview(self, view: View, move: Move) -> Card:
        state, index = state_of(view), self.index
        match move.split(), state.current:
            case ["attack", origin, target], _:
                return Card(f"{origin} attacks {target}", tuple(self._stakes(state, origin, target)))
            case ["stance", stance], Battle() as battle:
                return Card(index.stances[stance].name, tuple(self._stance(state, battle, stance)))
            case ["take", area], _:
                return Card(f"Take {area}", (Figure(index.areas[area].name, (f"{index.areas[area].vp} VP",)),))
            case ["done"], _:
                return Card("Take nothing more", (Note("The front stays as it is."),))
        return Card(move.capitalize(), (Note(self.prompt(view, ()).capitalize()),))

    def caution(self, view: View, move: Move) -> str | None:
        return "The extra area is free." if move == "done" else None

    def narrate(self, event: Event) -> Story:
        return narration.narrate(self.index, event)

    def verdict(self, view: View) -> Card:
        return narration.verdict(self.index, state_of(view))

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self.index)

    def _pin(self, state: State) -> int:
        return state.current.pin if state.current else free_pin(state) or len(state.pins)

    def _pins(self, state: State) -> Iterator[Figure]:
        """A letter for each pin: its holder's, or a dot."""
        for block in self.index.scenario.blocks:
            holders = [holder for pin, holder in enumerate(state.pins, 1) if self.index.blocks[pin] is block]
            row = "".join(holder[0].upper() if holder else "·" for holder in holders)
            tally = f"P{holders.count(PACT)} N{holders.count(NATO)}"
            yield Figure(block.name, (row if len(row) <= 2 * block.pins else tally,))

    def _bands(self, state: State) -> Card:
        standing, scenario = self.index.standing(state), self.index.scenario
        rows = (
            Figure(
                f"{scenario.side(band.side).name} {band.level}",
                (f"{'► ' * ((band.side, band.level) == (standing.winner, standing.level))}{band.vp}+",),
                side=band.side,
            )
            for band in scenario.bands
        )
        return Card("Victory", tuple(rows))

    def _stakes(self, state: State, origin: str, target: str) -> Iterator[Block]:
        areas = self.index.areas
        yield Figure(f"Wins {areas[target].name}", (f"{areas[target].vp} VP",))
        if bonus := best_bonus(self.index, state, Battle(0, controller(state, origin), origin, target)):
            yield Figure(f"Then up to {bonus}", (f"{areas[bonus].vp} VP",))
        yield Figure(f"Risks {areas[origin].name}", (f"{areas[origin].vp} VP",))
        for stance in () if self.game.tables else self.game.stances:
            wins = odds(self.index.stances[stance]).attacker
            yield Figure(f"v {self.index.stances[stance].name}", (percent(wins / 36),), "quiet")

    def _stance(self, state: State, battle: Battle, name: str) -> Iterator[Block]:
        stance, areas = self.index.stances[name], self.index.areas
        if self.game.tables:
            yield Note("The mission is rolled." if stance.missions else "The players agree on a mission.")
        else:
            chances = odds(stance)
            yield Gauge(f"Lose {battle.target} {areas[battle.target].vp}", chances.attacker / 36)
            if bonus := best_bonus(self.index, state, battle):
                yield Figure(f"and with it, up to {bonus}", (f"{areas[bonus].vp} VP",), "warning")
            yield Gauge(f"Take {battle.origin} {areas[battle.origin].vp}", chances.origin_falls / 36)
            yield Gauge("Win the pin", chances.defender / 36)
        yield Note(f"A win takes {battle.origin} on {stance.captures}+.", "quiet")

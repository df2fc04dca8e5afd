"""Events in words, the battle report and the verdict."""

from maproom.core.display.scene import Card, Contest, Figure, Heading, Note, Story, Throw
from maproom.core.engine.english import series
from maproom.core.engine.game import Event
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import events
from maproom.core.games.red_thunder.rules.odds import odds
from maproom.core.games.red_thunder.scenario import ENEMY, PACT
from maproom.core.games.red_thunder.state import State


def place(index: Index, area: str) -> str:
    return f"{area} {index.areas[area].name}"


def narrate(index: Index, event: Event) -> Story:
    def name(side: str) -> str:
        return index.scenario.side(side).name

    match event:
        case events.PinTaken(pin):
            return Story(Heading(f"Pin {pin}"), f"Pin {pin}", "move")
        case events.InitiativeRolled(die, needed, side):
            text = f"The roll for the arrow is {die} (the Pact needs {needed}+): {name(side)} attacks."
            return Story(Note(text, side=side), f"{name(side)}'s arrow, on a {die}")
        case events.ArrowPassed(side):
            text = f"{name(side)} has no legal arrow, so {name(ENEMY[side])} places it."
            return Story(Note(text, side=side), f"{name(side)} has no arrow")
        case events.ArrowPlaced(battle):
            text = f"{name(battle.attacker)} attacks {place(index, battle.target)} from {place(index, battle.origin)}."
            brief = f"{battle.origin} attacks {battle.target}"
            return Story(Note(text, side=battle.attacker), brief, "minor", (battle.target,))
        case events.StanceChosen(battle):
            stance, side = index.stances[battle.stance or ""].name, ENEMY[battle.attacker]
            return Story(Note(f"{name(side)} defends {battle.target}: {stance}.", side=side), stance, "minor")
        case events.BattleEnded():
            return _battle(index, event)
        case events.CounterattackRolled(battle, die, needed):
            side = ENEMY[battle.attacker]
            text = f"{name(side)} rolls {die} to take {battle.origin}, needing {needed}+."
            return Story(Note(text, side=side), f"Rolls {die} for {battle.origin}", spaces=(battle.origin,))
        case events.AreaCaptured(side, area):
            text = f"{name(side)} takes {place(index, area)}, {index.areas[area].vp} VP."
            return Story(Note(text, "strong", side), f"{name(side)} takes {area}", "move", (area,))
    raise TypeError(f"no story for {event!r}")


def _battle(index: Index, event: events.BattleEnded) -> Story:
    battle, winner = event.battle, event.winner
    attacker, defender = (index.scenario.side(side) for side in (battle.attacker, ENEMY[battle.attacker]))
    outcome = f"No winner: pin {battle.pin} goes back."
    if winner:
        held = "wins at" if winner == attacker.id else "holds"
        outcome = f"{index.scenario.side(winner).name} {held} {battle.target}, and keeps pin {battle.pin}."
    brief = f"{battle.target} {'drawn' if not winner else 'falls' if winner == attacker.id else 'holds'}"
    if event.dice is None:
        return Story(Note(outcome, side=winner), brief, spaces=(battle.target,))
    stance = index.stances[battle.stance or ""]
    attack = Throw(attacker.id, f"{attacker.name} from {battle.origin}", event.dice[0], ())
    defence = Throw(defender.id, f"{defender.name} defends", event.dice[1], ((stance.name, stance.bonus),))
    line = Note(f"{attack.total} v {defence.total}. {outcome}", "strong", winner)
    card = Card(f"Pin {battle.pin}", (Note(place(index, battle.target), "strong"), attack, defence, line))
    contest = Contest({attacker.id: odds(stance).attacker / 36, defender.id: odds(stance).defender / 36}, winner)
    return Story(
        line, f"{brief}, {attack.total} v {defence.total}", spaces=(battle.target,), card=card, contest=contest
    )


def verdict(index: Index, state: State) -> Card:
    result, scenario = index.standing(state), index.scenario
    title = f"{scenario.side(result.winner).name} {result.level} victory" if result.winner else "A stalemate"
    side = result.winner or PACT
    bands = series(f"{band.vp} is {band.level}" for band in reversed(scenario.bands) if band.side == side)
    reason = f"{scenario.side(side).name} ends with {result.score[side]} VP, where {bands}."
    if result.winner is None:
        reason = "Neither side has reached its lowest band of victory."
    return Card(
        title,
        (
            Figure("", tuple(scenario.side(each).name for each in ENEMY), "quiet"),
            Figure("Pins won", tuple(str(state.pins.count(each)) for each in ENEMY)),
            Figure("Score", tuple(str(result.score[each]) for each in ENEMY), "strong"),
            Note(f"{reason} The bands decide, not the larger total."),
        ),
    )

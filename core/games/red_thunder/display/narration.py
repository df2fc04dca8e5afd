"""Events in words, the battle report and the verdict."""

from maproom.core.display.ruling_story import ruling_story
from maproom.core.display.scene import Card, Contest, Figure, Heading, Note, Story, Throw
from maproom.core.engine.english import percent, series
from maproom.core.engine.game import Event
from maproom.core.engine.rulings import Overruled
from maproom.core.games.red_thunder.display.ground import throws_counted
from maproom.core.games.red_thunder.display.names import area_title, area_vp, side_name
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import events, victory
from maproom.core.games.red_thunder.rules.ground import defenders_edge
from maproom.core.games.red_thunder.rules.odds import THROWS, battle_odds
from maproom.core.games.red_thunder.scenario import ENEMY, SIDES
from maproom.core.games.red_thunder.state import State


def narrate(index: Index, event: Event) -> Story:
    """An event in words. Raises TypeError if it is not one of Red Thunder's."""
    match event:
        case Overruled():
            return ruling_story(index.scenario, event)
        case events.PinTaken(pin):
            return Story(Heading(f"Pin {pin}"), f"Pin {pin}", "move")
        case events.InitiativeRolled(die, needed, side):
            name = side_name(index, side)
            text = f"The roll for the arrow is {die} (the Pact needs {needed}+): {name} attacks."
            return Story(Note(text, side=side), f"{name}'s arrow, on a {die}", "minor")
        case events.ArrowPassed(side):
            name = side_name(index, side)
            text = f"{name} has no legal arrow, so {side_name(index, ENEMY[side])} places it."
            return Story(Note(text, side=side), f"{name} has no arrow")
        case events.ArrowPlaced(battle):
            name = side_name(index, battle.attacker)
            text = f"{name} attacks {area_title(index, battle.target)} from {area_title(index, battle.origin)}."
            brief = f"{battle.origin} attacks {battle.target}"
            return Story(Note(text, side=battle.attacker), brief, "minor", (battle.target,))
        case events.StanceChosen(battle):
            defender = ENEMY[battle.attacker]
            stance = index.stance_of(battle).name
            text = f"{side_name(index, defender)} defends {battle.target}: {stance}."
            return Story(Note(text, side=defender), stance, "minor")
        case events.BattleEnded():
            return _battle_story(index, event)
        case events.CounterattackRolled(battle, die, needed):
            defender = ENEMY[battle.attacker]
            attempt = f"{side_name(index, defender)} counterattacks {area_title(index, battle.origin)}"
            outcome = "succeeds" if die >= needed else "fails"
            text = f"{attempt}: it needs {needed}+, rolls {die}, and {outcome}."
            return Story(Note(text, side=defender), f"Counterattack {outcome}", spaces=(battle.origin,))
        case events.AreaCaptured(side, area):
            name = side_name(index, side)
            text = f"{name} takes {area_title(index, area)}, {area_vp(index, area)}."
            return Story(Note(text, "strong", side), f"{name} takes {area}, {area_vp(index, area)}", "move", (area,))
    raise TypeError(f"no story for {event!r}")


def _battle_story(index: Index, event: events.BattleEnded) -> Story:
    """A battle's outcome, with a report of its dice if it had any."""
    battle = event.battle
    winner = event.winner
    if winner is None:
        outcome = f"No winner: pin {battle.pin} goes back."
        brief = f"{battle.target} drawn"
    elif winner == battle.attacker:
        outcome = f"{side_name(index, winner)} wins at {battle.target}, and keeps pin {battle.pin}."
        brief = f"{battle.target} falls"
    else:
        outcome = f"{side_name(index, winner)} holds {battle.target}, and keeps pin {battle.pin}."
        brief = f"{battle.target} holds"
    if event.dice is None:
        return Story(Note(outcome, side=winner), brief, spaces=(battle.target,))

    attacker = battle.attacker
    defender = ENEMY[attacker]
    stance = index.stance_of(battle)
    attack_die, defence_die = event.dice
    attack = Throw(attacker, f"{side_name(index, attacker)} from {battle.origin}", attack_die, ())
    edge = defenders_edge(index, stance, event.ground)
    defence = Throw(defender, f"{side_name(index, defender)} defends", defence_die, ((stance.name, edge.bonus),))
    totals = f"{attack.total} v {defence.total}"
    if edge.wins_ties and attack.total == defence.total:
        outcome = f"{stance.name} wins a tie. {outcome}"
    line = Note(f"{totals}. {outcome}", "strong", winner)
    odds = battle_odds(index, stance, event.ground)
    chance = odds.attacker_wins / THROWS
    shown = percent(odds.attacker_wins / throws_counted(index, odds))
    stakes = Figure(area_vp(index, battle.target), (f"{side_name(index, attacker)} odds {shown}",), "quiet")
    place = Note(area_title(index, battle.target), "strong")
    return Story(
        line,
        f"{brief}, {totals}",
        spaces=(battle.target,),
        card=Card(f"Pin {battle.pin}", (place, stakes, attack, defence, line)),
        contest=Contest({attacker: chance, defender: odds.defender_wins / THROWS}, winner),
        outcome={attacker: "taken", defender: "held", None: "drawn"}[winner],
    )


def verdict(index: Index, state: State) -> Card:
    """Who has won the campaign, and why."""
    result = victory.standing(index, state)
    if result.winner is None:
        title = "A stalemate"
        reason = "Neither side has reached its lowest band of victory."
    else:
        name = side_name(index, result.winner)
        winners_bands = [band for band in index.scenario.bands if band.side == result.winner]
        levels = series(f"{band.vp} is {band.level}" for band in reversed(winners_bands))
        title = f"{name} {result.level} victory"
        reason = f"{name} ends with {result.score[result.winner]} VP, where {levels}."
    return Card(
        title,
        (
            Figure("", tuple(side_name(index, side) for side in SIDES), "quiet"),
            Figure("Pins won", tuple(str(state.pins.count(side)) for side in SIDES)),
            Figure("Score", tuple(str(result.score[side]) for side in SIDES), "strong"),
            Note(f"{reason} The bands decide, not the larger total."),
        ),
    )

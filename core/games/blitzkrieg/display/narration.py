"""Events in words, and the battle report."""

from typing import Literal

from maproom.core.display.ruling_story import ruling_story
from maproom.core.display.scene import Card, Contest, Fate, Figure, Heading, Note, Story, Throw
from maproom.core.engine.dice import wins_in_36
from maproom.core.engine.english import percent, series
from maproom.core.engine.game import Event
from maproom.core.engine.rulings import Overruled
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import events
from maproom.core.games.blitzkrieg.rules.battle import THROWS
from maproom.core.games.blitzkrieg.scenario import GERMAN


def narrate(index: Index, event: Event) -> Story:
    """The log's entry for an event. Raises TypeError for one that is not this game's."""
    story = _campaign_story(index, event) or _movement_story(index, event) or _troop_story(index, event)
    if story is None:
        raise TypeError(f"no story for {event!r}")
    return story


def _campaign_story(index: Index, event: Event) -> Story | None:
    """The story of an event that is about a battle, a side or the turn; otherwise None."""
    words = index.words
    match event:
        case Overruled():
            return ruling_story(index.scenario, event)
        case events.BattleFought():
            return _battle_story(index, event)
        case events.BattleReported(area, winner, outcome):
            line = Note(f"{names.short_area_name(index, area)} is {outcome}.", side=winner)
            return Story(line, f"{area} {outcome}", spaces=(area,))
        case events.TurnBegan(turn):
            return Story(Heading(f"Turn {turn}"), f"Turn {turn}")
        case events.TurnEnded(turn, score):
            totals = ", ".join(f"{names.people(index, side)} {points}" for side, points in score.items())
            brief = f"Score {' to '.join(map(str, score.values()))}"
            return Story(Note(f"Turn {turn} ends: {totals}.", "strong"), brief)
        case events.HeldBack(side):
            text = f"The {names.people(index, side)} make no attack."
            return Story(Note(text, side=side), f"No {index.scenario.side(side).name} attack", "move")
        case events.SchwerpunktPlaced(area):
            text = f"The {words.schwerpunkt} is on {names.short_area_name(index, area)}."
            return Story(Note(text, side=GERMAN), f"{words.schwerpunkt} on {area}", "move", (area,))
        case events.ControlChanged(side, areas):
            people = names.people(index, side)
            gains = [f"{names.short_area_name(index, area)} ({index.areas[area].vp} VP)" for area in areas]
            text = f"The {people} take {series(gains)}."
            return Story(Note(text, "strong", side), f"{people} take {' '.join(areas)}", spaces=areas)
        case events.MansteinLifted() if index.scenario.manstein:
            text = f"The {words.manstein} is met: {series(index.scenario.manstein.barred)} may now be attacked."
            return Story(Note(text, "strong"), f"{words.manstein.removesuffix(' Plan')} bar lifted")
    return None


def _movement_story(index: Index, event: Event) -> Story | None:
    """The story of a troop that moves or is committed; otherwise None."""

    def story(troop: str, verb: str, area: str, ending: str = "", weight: Literal["minor", "move"] = "move") -> Story:
        line = Note(f"{troop} {verb} {names.short_area_name(index, area)}{ending}.", side=index.side_of[troop])
        return Story(line, f"{troop} {verb} {area}", weight, (area,))

    match event:
        case events.Attacked(troop, origin, area):
            return story(troop, "attacks", area, f" from {origin}")
        case events.Arrived(troop, area, attacks):
            return story(troop, "arrives in", area, ", and attacks it" if attacks else "")
        case events.Retreated(troop, origin, area):
            return story(troop, "retreats to", area, f" from {origin}")
        case events.Marched(troop, origin, area):
            return story(troop, "marches to", area, f" from {origin}")
        case events.WentBack(troop, area):
            return story(troop, "goes back to", area)
        case events.Committed(troop, area):
            return story(troop, "fights in", area, weight="minor")
    return None


def _troop_story(index: Index, event: Event) -> Story | None:
    """The story of a troop that leaves play, or whose supply or kind changes; otherwise None."""
    scenario = index.scenario
    match event:
        case events.Captured(troop, area):
            vp = scenario.victory.capture_vp
            text = f"{troop} is captured in {area}, with no friendly area beside it that has room: {vp} VP."
            fate = Fate("Captured", troop, index.side_of[troop])
            return Story(Note(text, "warning"), f"{troop} is captured", spaces=(area,), fate=fate)
        case events.SupplyChanged(troop, area, supplied=False):
            text = f"{troop} is cut off in {area}: {scenario.battle.out_of_supply:+d} in battle."
            fate = Fate("Cut off", troop, index.side_of[troop])
            return Story(Note(text, "warning"), f"{troop} is cut off", spaces=(area,), fate=fate)
        case events.SupplyChanged(troop):
            text = f"{troop} is back in supply."
            return Story(Note(text, side=index.side_of[troop]), f"{troop} is in supply")
        case events.NeverArrived(troop):
            text = f"{troop} has no place to arrive, and stays out of the game."
            return Story(Note(text, side=index.side_of[troop]), f"{troop} can't arrive")
        case events.Withdrawn(troop):
            text = f"{troop} has had its turn, and withdraws."
            return Story(Note(text, side=index.side_of[troop]), f"{troop} withdraws")
        case events.LeftFortification(troop):
            cv = scenario.field_cv(index.troops[troop])
            text = f"{troop} has left the {index.words.maginot}: it is now infantry, CV {cv}."
            return Story(Note(text, side=index.side_of[troop]), f"{troop} leaves its forts", "move")
        case events.Evacuated(troop) if scenario.dunkirk:
            text = f"{troop} is evacuated from {index.areas[scenario.dunkirk.area].name}."
            return Story(Note(text, side=index.side_of[troop]), f"{troop} is evacuated")
    return None


def _battle_story(index: Index, battle: events.BattleFought) -> Story:
    area = battle.area
    attack_die, defence_die = battle.dice
    attack = _throw(index, battle.attack, "attack", attack_die)
    defence = _throw(index, battle.defence, "defend", defence_die)
    totals = f"{attack.total} v {defence.total}"
    winner = defence.side if battle.outcome == "held" else attack.side
    verdict = _battle_verdict(index, names.people(index, winner), battle, is_tie=attack.total == defence.total)
    chance = wins_in_36(battle.attack.total - battle.defence.total) / THROWS
    report = Card(
        f"Battle {battle.number} of {battle.total_battles}",
        (
            Note(names.area_name(index, area), "strong"),
            Figure(
                f"{index.areas[area].vp} VP",
                (f"{index.scenario.side(attack.side).name} odds {percent(chance)}",),
                "quiet",
            ),
            attack,
            defence,
            Note(f"{totals}. {verdict}", "strong", winner),
        ),
    )
    dice = names.dice_summary((battle.attack, battle.defence), battle.dice)
    line = Note(f"{names.short_area_name(index, area)} {battle.outcome}, {totals} ({dice}).", side=winner)
    evened = battle.number if index.is_low_luck else 0
    contest = Contest({attack.side: chance, defence.side: 1 - chance}, winner, evened)
    return Story(
        line,
        f"{area} {battle.outcome}, {totals}",
        spaces=(area,),
        card=report,
        contest=contest,
        outcome="breach" if battle.outcome == "breached" else battle.outcome,
        prize=index.areas[area].vp if battle.outcome == "taken" else 0,
    )


def _throw(index: Index, force: events.Force, verb: str, die: int) -> Throw:
    modifiers = [(force.troop or "No troop", force.cv)]
    if force.schwerpunkt:
        modifiers.append((index.words.schwerpunkt, force.schwerpunkt))
    if force.supply:
        modifiers.append(("No supply", force.supply))
    return Throw(force.side, f"{names.people(index, force.side)} {verb}", die, tuple(modifiers))


def _battle_verdict(index: Index, winners: str, battle: events.BattleFought, *, is_tie: bool) -> str:
    if battle.outcome == "taken":
        return f"The {winners} take {battle.area}."
    if battle.outcome == "breached":
        return (
            f"The {index.words.maginot} is breached, but {battle.area} holds until the next {index.words.german} win."
        )
    if is_tie:
        return f"The {winners} hold {battle.area}. A tie is a failed attack."
    return f"The {winners} hold {battle.area}."

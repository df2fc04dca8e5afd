"""Events in words, and the battle report."""

from maproom.core.display.scene import Card, Contest, Figure, Heading, Note, Story, Throw
from maproom.core.engine.dice import wins_in_36
from maproom.core.engine.english import percent, series
from maproom.core.engine.game import Event
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import events


def narrate(index: Index, event: Event) -> Story:
    match event:
        case events.BattleFought():
            return _battle(index, event)
        case events.BattleReported(area, winner, outcome):
            line = Note(f"{names.short_place(index, area)} is {outcome}.", side=winner)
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
            text = f"The Schwerpunkt is on {names.short_place(index, area)}."
            return Story(Note(text, side="german"), f"Schwerpunkt on {area}", "move", (area,))
        case events.ControlChanged(side, areas):
            people = names.people(index, side)
            text = f"The {people} take {series(names.short_place(index, area) for area in areas)}."
            return Story(Note(text, "strong", side), f"{people} take {' '.join(areas)}", spaces=areas)
        case events.MansteinLifted():
            text = f"The Manstein Plan is met: {series(index.scenario.manstein.barred)} may now be attacked."
            return Story(Note(text, "strong"), "Manstein bar lifted")
    return _movement(index, event) or _fate(index, event)


def _movement(index: Index, event: Event) -> Story | None:
    match event:
        case events.Attacked(troop, origin, area):
            verb, tail = "attacks", f" from {origin}"
        case events.Arrived(troop, area, attacks):
            verb, tail = "arrives in", ", and attacks it" if attacks else ""
        case events.Retreated(troop, origin, area):
            verb, tail = "retreats to", f" from {origin}"
        case events.Marched(troop, origin, area):
            verb, tail = "marches to", f" from {origin}"
        case events.WentBack(troop, area):
            verb, tail = "goes back to", ""
        case events.Committed(troop, area):
            verb, tail = "fights in", ""
        case _:
            return None
    line = Note(f"{troop} {verb} {names.short_place(index, area)}{tail}.", side=index.side_of[troop])
    return Story(line, f"{troop} {verb} {area}", "minor" if verb == "fights in" else "move", (area,))


def _fate(index: Index, event: Event) -> Story:
    rules = index.scenario
    match event:
        case events.Captured(troop, area):
            vp = rules.victory.capture_vp
            text = f"{troop} is captured in {area}, with no friendly area beside it that has room: {vp} VP."
            return Story(Note(text, "warning"), f"{troop} is captured", spaces=(area,))
        case events.SupplyChanged(troop, area, supplied=False):
            text = f"{troop} is cut off in {area}: {rules.battle.out_of_supply:+d} in battle."
            return Story(Note(text, "warning"), f"{troop} is cut off", spaces=(area,))
        case events.SupplyChanged(troop):
            text, brief = f"{troop} is back in supply.", "is in supply"
        case events.NeverArrived(troop):
            text, brief = f"{troop} has no place to arrive, and stays out of the game.", "can't arrive"
        case events.Withdrawn(troop):
            text, brief = f"{troop} has had its turn, and withdraws.", "withdraws"
        case events.LeftFortification(troop):
            text = f"{troop} has left the Maginot Line: it is now infantry, CV {rules.maginot.field_cv}."
            return Story(Note(text, side=index.side_of[troop]), f"{troop} leaves its forts", "move")
        case events.Evacuated(troop):
            text, brief = (
                f"{troop} is evacuated from {index.areas[rules.dunkirk.area].name}.",
                "is evacuated",
            )
        case _:
            raise TypeError(f"no story for {event!r}")
    return Story(Note(text, side=index.side_of[troop]), f"{troop} {brief}")


def _battle(index: Index, battle: events.BattleFought) -> Story:
    attack, defence = (
        Throw(force.side, f"{names.people(index, force.side)} {role}", die, names.modifiers(force))
        for force, role, die in zip((battle.attack, battle.defence), ("attack", "defend"), battle.dice, strict=True)
    )
    area, totals = battle.area, f"{attack.total} v {defence.total}"
    winner = defence.side if battle.outcome == "held" else attack.side
    verdict = {
        "taken": f"The {names.people(index, winner)} take {area}.",
        "breached": f"The Maginot Line is breached, but {area} holds until the next German win.",
        "held": f"The {names.people(index, winner)} hold {area}."
        + (" A tie is a failed attack." if attack.total == defence.total else ""),
    }[battle.outcome]
    odds = wins_in_36(battle.attack.total - battle.defence.total) / 36
    card = Card(
        f"Battle {battle.number} of {battle.of}",
        (
            Note(names.place(index, area), "strong"),
            Figure(f"{index.areas[area].vp} VP", (f"odds {percent(odds)}",), "quiet"),
            attack,
            defence,
            Note(f"{totals}. {verdict}", "strong", winner),
        ),
    )
    sums = names.sums((battle.attack, battle.defence), battle.dice)
    line = Note(f"{names.short_place(index, area)} {battle.outcome}, {totals} ({sums}).", side=winner)
    contest = Contest({attack.side: odds, defence.side: 1 - odds}, winner)
    return Story(line, f"{area} {battle.outcome}, {totals}", spaces=(area,), card=card, contest=contest)

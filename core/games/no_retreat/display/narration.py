"""Events in words, and the battle report."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from maproom.core.display.scene import Block, Card, Contest, Fate, Figure, Heading, Note, Story, Throw
from maproom.core.engine.agenda import Happened
from maproom.core.engine.english import capitalised, percent
from maproom.core.engine.game import Event, Side
from maproom.core.games.no_retreat.display import names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules.events import Drew, Fought
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS, SUCCESSES, Odds
from maproom.core.games.no_retreat.scenario import ENEMY


class _Sentence(NamedTuple):
    """How one kind of `Happened` is told."""

    weight: Literal["minor", "move", "news"]
    template: str


_SENTENCES = {
    "moves": _Sentence("minor", "{units} moves to {place}"),
    "deploys": _Sentence("minor", "{units} deploys in {place}"),
    "advances": _Sentence("move", "{units} advances to {place}"),
    "retreats": _Sentence("move", "{units} retreats to {place}"),
    "makes-room": _Sentence("news", "{units} was overstacked, and retreats to {place} with No Actions"),
    "stays-neutral": _Sentence("news", "The {nation} army stays neutral, and nobody else may enter its country"),
    "captures": _Sentence("move", "{units} takes {place}"),
    "withdraws": _Sentence("move", "{units} withdraws to the Reserve"),
    "arrives": _Sentence("news", "{units} arrives in the Reserve"),
    "improves": _Sentence("move", "{units} regains a step"),
    "rebuilds": _Sentence("move", "{units} is rebuilt in the Reserve"),
    "evacuates": _Sentence("move", "{units} is evacuated from {place}"),
    "stranded": _Sentence("news", "{units} rolls {number}, and fails to evacuate"),
    "reduced": _Sentence("move", "{units} loses a step"),
    "destroyed": _Sentence("move", "{units} is destroyed in {place}"),
    "surrenders": _Sentence("news", "{units} surrenders in {place}"),
    "cut-off": _Sentence("news", "Out of supply: {units}"),
    "resupplied": _Sentence("news", "Back in supply: {units}"),
    "target": _Sentence("minor", "{side} Target on {place}"),
    "shock": _Sentence("minor", "{side} Shock Target on {place}"),
    "counterblow": _Sentence("move", "{side} Counterblow on {place}: it must be attacked"),
    "shock-counterblow": _Sentence("move", "{side} Shock Counterblow on {place}: it must be attacked, at -1"),
    "flip": _Sentence("move", "Counterblow on {place}: the {people} must attack it next"),
    "lapses": _Sentence("move", "The marker on {place} lapses: nobody attacked it"),
    "attacks": _Sentence("minor", "{units} against {place}"),
    "blitzes": _Sentence("move", "Blitzkrieg! with {units}"),
    "stops": _Sentence("move", "No Actions on {place}"),
    "clears": _Sentence("move", "No Actions is cleared from {place}"),
    "surrender": _Sentence("move", "Surrender! marker on {place}"),
    "scores": _Sentence("move", "{points}: the {people} score a Combat VP"),
    "vp-surrender": _Sentence("move", "{points}: {units} has surrendered"),
    "vp-leader": _Sentence("move", "{points}: the command has passed to {subject}"),
    "vp-city": _Sentence("move", "{points}: the {people} hold {place}"),
    "vp-marker": _Sentence("move", "{points}: {place} has a Surrender! marker"),
    "vp-marker-lapses": _Sentence("move", "{points}: the Surrender! marker on {place} no longer counts"),
    "vp-evacuations": _Sentence("move", "{points} for the units evacuated"),
    "vp-panzers": _Sentence("move", "{points} for the panzers that stand destroyed"),
    "vp-stance": _Sentence("move", "{points} for the last box of the {track} stance"),
    "vp-plans": _Sentence("move", "{points} for the goals of both sides' secret plans"),
    "uses": _Sentence("minor", "The {people} use {marker}"),
    "plays": _Sentence("move", "The {people} play {card}"),
    "discards": _Sentence("minor", "The {people} discard {card}"),
    "swaps": _Sentence("minor", "The {people} swap {card}"),
    "reshuffle": _Sentence("minor", "The discards are shuffled"),
    "bad-weather": _Sentence("news", "Bad weather: no air cards or airborne this turn"),
    "declares": _Sentence("move", "Germany declares war: {nation}"),
    "stance": _Sentence("news", "{track} stance: {box}"),
    "stance-turns": _Sentence("news", "The {track} stance marker turns face up"),
    "fails": _Sentence(
        "news",
        "The {people} fail the sudden-death check at {number} VP: no markers this turn, and a new leader next",
    ),
    "shaken": _Sentence("news", "The {people} put No Actions on {number} enemy hexes"),
    "leader": _Sentence("news", "{leader} takes command"),
    "open-plan": _Sentence("news", "Germany openly draws the plan {plan}"),
    "perk": _Sentence("news", "The {people} have {perk}"),
    "automatic": _Sentence("news", "The {people} win an automatic victory"),
    "sudden-death": _Sentence("news", "The {people} win by sudden death"),
}
_FATES = {"destroyed": "Destroyed", "surrenders": "Surrendered", "cut-off": "Out of supply"}
_SHORT_RESULTS = {
    "A1": "repulse",
    "CA": "counter",
    "-": "held",
    "CB": "counter",
    "CR": "counter",
    "EX": "losses",
    "D": "retreat",
    "DR": "retreat",
    "D1": "hit",
    "DS": "rout",
    "DE": "killed",
}
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def narrate(index: Index, event: Event) -> Story:
    """An event in words. Raises TypeError for one that is not of this game."""
    match event:
        case Fought():
            return _battle_story(index, event)
        case Drew():
            return _draw_story(index, event)
        case Happened("turn", number=turn):
            return Story(Heading(f"Turn {turn}, {names.date(index, turn)}"), f"Turn {turn}", "minor")
        case Happened("player-turn", side) if side:
            heading = f"{names.adjective(index, side)} turn"
            return Story(Heading(heading), heading, "minor", turn_of=side)
        case Happened():
            return _sentence_story(index, event)
    raise TypeError(f"no story for {event!r}")


def _draw_story(index: Index, drew: Drew) -> Story:
    if drew.what == "card":
        name = _card_name(index, drew.side, drew.subject)
    elif drew.what == "plan":
        name = f"plan {drew.subject}, {index.plans[drew.subject].name}"
    else:
        name = _marker_name(index, drew.subject)
    text = f"You draw {name}" if drew.what == "card" else f"You get {name}"
    if not text.endswith("!"):
        text += "."
    return Story(Note(text, "quiet", drew.side), f"Draw {name}", "news" if drew.what == "plan" else "minor")


def _card_name(index: Index, side: Side, card: str) -> str:
    """With the number that is typed for it; but not in front, where it would read as a quantity."""
    return f"{index.halves[side][card].name} (card {card})"


def _marker_name(index: Index, kind: str) -> str:
    return next((marker.name for marker in index.scenario.markers if marker.id == kind), kind)


def _sentence_story(index: Index, event: Happened) -> Story:
    weight, template = _SENTENCES[event.what]
    text = _PLACEHOLDER.sub(lambda found: _fill_in(index, event, found[1]), template)
    brief = _PLACEHOLDER.sub(lambda found: _fill_in_briefly(index, event, found[1]), template)
    line = text if text.endswith("!") else f"{text}."
    if event.what == "plays" and event.side:
        effect = names.card_text(index, event.side, index.halves[event.side][event.subject])
        line += " " + effect.replace("your ", "their ")
    headline = capitalised(brief.removeprefix("The "))
    spaces = tuple(event.place.split())
    return Story(Note(line, side=event.side), headline, weight, spaces, fate=_fate(index, event))


def _fate(index: Index, event: Happened) -> Fate | None:
    if event.what not in _FATES:
        return None
    first_unit, *_ = event.subject.split()
    return Fate(_FATES[event.what], _fill_in_briefly(index, event, "units"), index.side_of[first_unit])


def _fill_in_briefly(index: Index, event: Happened, placeholder: str) -> str:
    if placeholder == "units":
        return ", ".join(names.short_unit_name(index, unit) for unit in event.subject.split())
    return _fill_in(index, event, placeholder)


def _fill_in(index: Index, event: Happened, placeholder: str) -> str:
    """The words for one of a sentence's placeholders."""
    side = event.side or ""
    match placeholder:
        case "units":
            return names.unit_names(index, event.subject.split())
        case "subject":
            return event.subject
        case "points":
            return f"{event.number:+d} VP"
        case "place":
            return names.hexes(index, *event.place.split())
        case "number":
            return str(event.number)
        case "side":
            return names.adjective(index, side)
        case "people":
            return names.people(index, side)
        case "card":
            return _card_name(index, side, event.subject)
        case "marker":
            return _marker_name(index, event.subject)
        case "plan":
            return index.plans[event.subject].name
        case "nation":
            return index.nations[event.subject].name
        case "leader":
            return index.leaders[side][-1].name
        case "perk":
            return names.PERK_TEXTS[event.subject]
        case "track":
            return index.scenario.stance.name
        case "box":
            return index.scenario.stance.boxes[event.number].name
    raise KeyError(placeholder)


def odds_blocks(index: Index, odds: Odds) -> Iterator[Block]:
    """The strengths and their column, every shift, and the column that those lead to."""
    yield Figure(f"{odds.attack} v {odds.defence}", (COLUMNS[odds.base],))
    for reason, columns in odds.shifts:
        yield Figure(reason, (f"{columns:+d}",), "quiet")
    table = next(table for table in index.scenario.tables if table.id == odds.table)
    yield Figure(f"{table.name} table", (COLUMNS[odds.column],), "strong")


def _result_sentence(result: str) -> str:
    if result == "-":
        return "No effect."
    if result == "CB":  # a story of its own follows if one is placed
        return "CB: a Counterblow, if there is a marker to place."
    return f"{result}: {RESULTS[result]}."


def _battle_story(index: Index, fought: Fought) -> Story:
    odds = fought.odds
    attacker = fought.side
    where = names.hexes(index, *fought.hexes)
    column = COLUMNS[odds.column]
    result = odds.result_of(fought.die)
    # Only an ordinary attack can be counterattacked.
    has_no_effect = fought.kind != "attack" and result in ("CA", "CR")
    outcome = _result_sentence("-" if has_no_effect else result)
    short_result = _SHORT_RESULTS["-" if has_no_effect else result]
    winner = attacker if result in SUCCESSES else ENEMY[attacker]
    chance = odds.chance(*SUCCESSES)
    attackers = names.unit_names(index, fought.units)
    defenders = names.unit_names(index, fought.defenders)
    report = (
        Note(f"{attackers} v {defenders} in {where}", "strong", attacker),
        *odds_blocks(index, odds),
        Figure(f"{names.adjective(index, attacker)} odds", (percent(chance),), "quiet"),
        Throw(attacker, names.people(index, attacker), fought.die, ()),
        Note(outcome, "strong", winner),
    )
    return Story(
        Note(f"{where}: {odds.attack} v {odds.defence}, {column}, die {fought.die}. {outcome}", side=attacker),
        f"{names.nearest_name(index, fought.hexes[0])} {column}: {short_result}",
        spaces=fought.hexes,
        card=Card("Battle" if fought.kind == "attack" else fought.kind.capitalize(), report),
        contest=Contest({attacker: chance, ENEMY[attacker]: 1 - chance}, winner),
        outcome=short_result,
    )

"""Events in words, the reports of attacks and nuclear strikes, and the verdict."""

from maproom.core.display.scene import Block, Card, Contest, Dice, Fate, Figure, Heading, Note, Story
from maproom.core.engine.agenda import Happened
from maproom.core.engine.dice import FACES
from maproom.core.engine.english import counted, percent, series
from maproom.core.engine.game import Event
from maproom.core.games.red_storm.display import attacks
from maproom.core.games.red_storm.display.names import area_name, area_names, side_name, subject_name
from maproom.core.games.red_storm.display.sentences import SENTENCES
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import victory
from maproom.core.games.red_storm.rules.events import Fought, Nuked
from maproom.core.games.red_storm.scenario import ENEMY, PACT, SIDES
from maproom.core.games.red_storm.state import Position

_FATES = {"destroyed": "Destroyed", "trapped": "Trapped and destroyed", "isolated": "Isolated"}
_SHORT_EFFECTS = {
    "destroyed": "killed",
    "hit and retreat": "rout",
    "hit or retreat": "pushed",
    "one hit": "hit",
    "nothing": "held",
}


def narrate(index: Index, event: Event) -> Story:
    """An event in words. Raises TypeError if it is not one of Red Storm Rising's."""
    match event:
        case Fought():
            return _attack_story(index, event)
        case Nuked():
            return _nuclear_story(index, event)
        case Happened(what="turn" | "player-turn"):
            title = f"{side_name(index, event.side)} turn" if event.side else f"Turn {event.number}"
            return Story(Heading(title), title, "minor", turn_of=event.side)
        case Happened():
            return _sentence_story(index, event)
    raise TypeError(f"no story for {event!r}")


def _sentence_story(index: Index, event: Happened) -> Story:
    """Fills in an event's sentence."""
    sentence = SENTENCES[event.what]
    areas = tuple(event.place.split())
    side = index.scenario.side(event.side or PACT)  # a sentence with no side doesn't name one
    fields = {"place": area_names(index, areas), "number": event.number, "side": side.name, "people": side.people}
    text = sentence.text.format(subject=subject_name(index, event.subject), **fields)
    brief_subject = subject_name(index, event.subject, brief=True)
    brief = (sentence.brief or sentence.text).format(subject=brief_subject, **fields).removeprefix("The ")
    fate = None
    if event.what in _FATES:
        unit, *_ = event.subject.split()
        fate = Fate(_FATES[event.what], brief_subject, index.side[unit])
    return Story(Note(f"{text}.", side=event.side), brief, sentence.weight, areas, fate=fate)


def _attack_story(index: Index, event: Fought) -> Story:
    odds = event.odds
    side = event.side
    place = area_name(index, event.target)
    roll = min(event.dice)
    effect = attacks.effect(odds.outcome(roll), stands_fast=event.stands_fast)
    winner = ENEMY[side] if effect == "nothing" else side
    chance_of_holding = attacks.effect_chances(odds, stands_fast=event.stands_fast)["nothing"]
    attacker = subject_name(index, event.attacker)
    defender = subject_name(index, event.defender)

    line = Note(f"{place}: {attacker} at {odds.rating} v {defender}, die {roll}: {effect}.", side=side)
    report = Card(
        "Attack",
        (
            Note(f"{attacker} attacks {defender} in {place}", "strong", side),
            *attacks.rating_blocks(odds),
            Figure(f"{side_name(index, side)} odds", (percent(1 - chance_of_holding),), "quiet"),
            Dice(side, "d10, the lower" if odds.dice > 1 else "d10", event.dice, roll),
            Note(f"{effect.capitalize()}.", "strong", winner),
        ),
    )
    contest = Contest({side: 1 - chance_of_holding, ENEMY[side]: chance_of_holding}, winner)
    return Story(
        line,
        f"{place}: {effect}",
        spaces=(event.target,),
        card=report,
        is_told_by_line=effect in ("nothing", "one hit"),
        contest=contest,
        outcome=_SHORT_EFFECTS[effect],
    )


def _nuclear_story(index: Index, event: Nuked) -> Story:
    place = area_name(index, event.area)
    struck = series(subject_name(index, unit) for unit in event.units)
    effect = f"{counted(event.hits, 'hit')} on {struck or 'nothing that is left'}"
    die_label = f"d6 +{event.bonus}" if event.bonus else "d6"
    score = min(event.die + event.bonus, max(FACES))

    line = Note(f"Nuclear strike on {place}, die {event.die}: {effect}.", side=event.side)
    report = Card(
        "Nuclear strike",
        (
            Note(f"{side_name(index, event.side)} warhead on {place}", "strong", event.side),
            Dice(event.side, die_label, (event.die,), score),
            Note(f"{effect}.", "strong"),
        ),
    )
    return Story(line, f"{place} is nuked", spaces=(event.area,), card=report, outcome="nuked")


def verdict(index: Index, position: Position) -> Card:
    """Who has won, and how each side's VP were made up."""
    blocks: list[Block] = []
    for side in SIDES:
        name = side_name(index, side)
        cities = victory.cities_taken(index, position, side)
        blocks.append(Figure(f"Cities taken by {name}", (str(len(cities)),), side=side))
        if cities:
            blocks.append(Note(f"{area_names(index, cities)}.", "quiet"))
        if position.penalties[side]:
            blocks.append(Figure(f"{name} penalties", (f"-{position.penalties[side]}",), side=side))

    needed = index.scenario.victory
    blocks.append(Figure("The Pact's lead", (str(victory.pact_lead(index, position)),), "strong"))
    blocks.append(Note(f"The Pact wins with {needed.pact} or more, NATO with {needed.nato} or less."))
    winner = victory.result(index, position).winner
    return Card(f"{side_name(index, winner)} victory" if winner else "A draw", tuple(blocks))

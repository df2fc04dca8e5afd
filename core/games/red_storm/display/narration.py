"""Events, told."""

from typing import Literal

from maproom.core.display.scene import Card, Contest, Dice, Heading, Note, Story
from maproom.core.engine.agenda import Happened
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Event
from maproom.core.games.red_storm.display import previews
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules.events import Fought, Nuked
from maproom.core.games.red_storm.rules.odds import DIE
from maproom.core.games.red_storm.scenario import ENEMY

_SENTENCES: dict[str, tuple[Literal["minor", "move", "news"], str]] = {
    "allots": ("minor", "Fighters allotted: {n}"),
    "dogfight": ("news", "Fighters meet: Pact {s}, NATO {n}"),
    "shoots-down": ("news", "A {side} fighter rolls {n}, and shoots one down"),
    "outfought": ("news", "The {people} fly only half their strikers"),
    "air-parity": ("news", "Both sides fly all their strikers"),
    "strike-hits": ("news", "Air strike on {p}, die {n}: {s} is hit"),
    "strike-misses": ("news", "Air strike on {p}, die {n}: {s} is missed"),
    "bridge-bombed": ("news", "Air strike, die {n}: the bridge between {p} falls"),
    "striker-lost": ("news", "The {side} striker rolls {n}, and is lost"),
    "helicopter-lost": ("news", "The helicopter of {s} rolls {n}, and is lost"),
    "helicopter-returns": ("minor", "The helicopter of {s} rolls {n}, and returns"),
    "arrives": ("minor", "{s} arrives in {p}"),
    "convoy": ("news", "Two US divisions reach the Rhine, with support and assets"),
    "lands-hit": ("minor", "{s} arrives with a hit"),
    "takes-asset": ("minor", "Asset taken: {s}"),
    "attaches": ("minor", "Asset attached: {s}"),
    "attacks-first": ("minor", "The {people} attack first"),
    "moves-first": ("minor", "The {people} move first"),
    "gasses": ("news", "The {people} declare chemical war"),
    "gasses-at-a-cost": ("news", "The {people} declare chemical war, and lose {n} VP"),
    "deserts": ("news", "{s}, being East German, leaves the war"),
    "goes-nuclear": ("news", "The {people} declare nuclear war, and lose {n} VP"),
    "grounded": ("minor", "A {side} {s} is lost to the nuclear war"),
    "aims": ("move", "The {people} aim a warhead at {p}"),
    "aims-at-a-cost": ("move", "The {people} aim a warhead at {p}, and lose 1 VP"),
    "moves": ("minor", "{s} moves to {p}"),
    "hurries": ("minor", "{s} moves fast to {p}"),
    "fronts": ("minor", "{s} comes to the front of {p}"),
    "takes": ("move", "{s} takes {p}"),
    "takes-city": ("move", "{s} takes the city of {p}"),
    "bridges": ("move", "{s} bridges the river between {p}"),
    "bridge-lost": ("news", "The bridge between {p} is destroyed"),
    "breaks-through": ("move", "{s} breaks through to {p}"),
    "retreats": ("minor", "{s} retreats to {p}"),
    "stands": ("minor", "{s} stays in {p}, and takes a hit"),
    "river-hit": ("news", "{s} can't retreat over the river from {p}, and takes a hit"),
    "trapped": ("news", "{s} has no retreat from {p}, and is destroyed"),
    "destroyed": ("news", "{s} is destroyed in {p}"),
    "isolated": ("news", "{s} is isolated in {p}"),
}
_BRIEFS = {
    "dogfight": "Fighters: {s} v {n}",
    "shoots-down": "Shoots down a fighter",
    "outfought": "Half the strikers fly",
    "air-parity": "All strikers fly",
    "strike-hits": "Air hits {p}",
    "strike-misses": "Air misses {p}",
    "striker-lost": "A striker is lost",
    "attacks-first": "Attacks first",
    "moves-first": "Moves first",
    "gasses": "Chemical war",
    "gasses-at-a-cost": "Chemical war",
    "goes-nuclear": "Nuclear war",
    "aims": "Aims at {p}",
    "aims-at-a-cost": "Aims at {p}",
    "takes-city": "{s} takes {p}",
    "destroyed": "{s} is destroyed",
}


def narrate(index: Index, event: Event) -> Story:
    match event:
        case Fought():
            return _battle(index, event)
        case Nuked():
            return _strike(index, event)
        case Happened("turn" | "player-turn", side, _, _, number):
            title = f"{index.scenario.side(side).name} turn" if side else f"Turn {number}"
            return Story(Heading(title), title, "minor")
        case Happened(what, side, subject, place, number):
            (weight, template), areas = _SENTENCES[what], tuple(place.split())
            who = index.scenario.side(side or index.scenario.sides[0].id)
            where = series(index.areas[area].name for area in areas)
            words = {"s": subject, "n": number, "side": who.name, "people": who.people}
            brief = _BRIEFS.get(what, template).format(p=place, **words).removeprefix("The ")
            return Story(Note(f"{template.format(p=where, **words)}.", side=side), brief, weight, areas)
    raise TypeError(f"no story for {event!r}")


def _battle(index: Index, fought: Fought) -> Story:
    odds, side, where, roll = fought.odds, fought.side, index.areas[fought.target].name, min(fought.dice)
    outcome = odds.outcome(roll)
    result = previews.IN_A_CITY.get(outcome, outcome) if fought.stands_fast else outcome
    holds = previews.results(odds, stands_fast=fought.stands_fast)["nothing"]
    winner = ENEMY[side] if result == "nothing" else side
    blocks = (
        Note(f"{fought.attacker} attacks {fought.defender} in {where}", "strong", side),
        *previews.rating_blocks(odds),
        Dice(side, f"d{DIE}" + ", the lower" * (odds.dice > 1), fought.dice, roll),
        Note(f"{result.capitalize()}.", "strong", winner),
    )
    line = Note(f"{where}: {fought.attacker} at {odds.rating} v {fought.defender}, die {roll}: {result}.", side=side)
    contest = Contest({side: 1 - holds, ENEMY[side]: holds}, winner)
    return Story(
        line, f"{fought.target} {result}", spaces=(fought.target,), card=Card("Attack", blocks), contest=contest
    )


def _strike(index: Index, nuked: Nuked) -> Story:
    where = index.areas[nuked.area].name
    effect = f"{counted(nuked.hits, 'hit')} on {series(nuked.units) or 'nothing that is left'}"
    blocks = (
        Note(f"{index.scenario.side(nuked.side).name} warhead on {where}", "strong", nuked.side),
        Dice(nuked.side, "d6" + " +1" * nuked.bonus, (nuked.die,), min(6, nuked.die + nuked.bonus)),
        Note(f"{effect}.", "strong"),
    )
    line = Note(f"Nuclear strike on {where}, die {nuked.die}: {effect}.", side=nuked.side)
    return Story(line, f"{nuked.area} is nuked", spaces=(nuked.area,), card=Card("Nuclear strike", blocks))

"""Events in words, and the battle report."""

from collections.abc import Callable
from typing import Literal

from maproom.core.display.scene import Block, Card, Contest, Figure, Heading, Note, Story, Throw
from maproom.core.engine.agenda import Happened
from maproom.core.engine.game import Event
from maproom.core.games.no_retreat.display import names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules.events import Drew, Fought
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS, RETREATS, Odds
from maproom.core.games.no_retreat.scenario import ENEMY

SUCCESSES = (*RETREATS, "D1", "DE")

Weight = Literal["minor", "move", "news"]
_SENTENCES: dict[str, tuple[Weight, str]] = {
    "moves": ("minor", "{s} moves to {p}"),
    "deploys": ("minor", "{s} deploys in {p}"),
    "advances": ("move", "{s} advances to {p}"),
    "retreats": ("move", "{s} retreats to {p}"),
    "captures": ("move", "{s} takes {p}"),
    "withdraws": ("move", "{s} withdraws to the Reserve"),
    "arrives": ("news", "{s} arrives in the Reserve"),
    "improves": ("move", "{s} regains a step"),
    "rebuilds": ("move", "{s} is rebuilt in the Reserve"),
    "evacuates": ("move", "{s} is evacuated from {p}"),
    "stranded": ("news", "{s} rolls {n}, and fails to evacuate"),
    "reduced": ("move", "{s} loses a step"),
    "destroyed": ("move", "{s} is destroyed in {p}"),
    "surrenders": ("news", "{s} surrenders in {p}"),
    "cut-off": ("news", "Out of supply: {s}"),
    "resupplied": ("news", "Back in supply: {s}"),
    "target": ("minor", "{side} Target on {p}"),
    "shock": ("minor", "{side} Shock Target on {p}"),
    "counterblow": ("move", "{side} Counterblow on {p}: it must be attacked"),
    "shock-counterblow": ("move", "{side} Shock Counterblow on {p}: it must be attacked, at -1"),
    "flip": ("move", "Counterblow on {p}: the {people} must attack it next"),
    "attacks": ("minor", "{s} against {p}"),
    "blitzes": ("move", "Blitzkrieg! with {s}"),
    "stops": ("move", "No Actions on {p}"),
    "clears": ("move", "No Actions is cleared from {p}"),
    "surrender": ("move", "Surrender! marker on {p}"),
    "scores": ("move", "The {people} score a Combat VP"),
    "uses": ("minor", "The {people} use {marker}"),
    "plays": ("move", "The {people} play card {card}"),
    "discards": ("minor", "The {people} discard {card}"),
    "swaps": ("minor", "The {people} swap {card}"),
    "reshuffle": ("minor", "The discards are shuffled"),
    "bad-weather": ("news", "Bad weather: no air cards or airborne this turn"),
    "declares": ("move", "Germany declares war: {nation}"),
    "stance": ("news", "{track} stance: {box}"),
    "stance-turns": ("news", "The {track} stance marker turns face up"),
    "fails": (
        "news",
        "The {people} fail the sudden-death check at {n} VP: no markers this turn, and a new leader next",
    ),
    "shaken": ("news", "The {people} put No Actions on {n} enemy hexes"),
    "leader": ("news", "{leader} takes command"),
    "open-plan": ("news", "Germany openly draws the plan {plan}"),
    "perk": ("news", "The {people} have {perk}"),
    "automatic": ("news", "The {people} win an automatic victory"),
    "sudden-death": ("news", "The {people} win by sudden death"),
}
PERKS = {
    "planned-moves": "Planned Moves: they go first on turn 1",
    "ardennes": "Ardennes Surprise: forest is clear to them on turns 1 and 2",
    "tank-doctrine": "Tank Doctrine: they may use the Mobile table",
    "initiative": "the Initiative: an extra Target each turn",
}


def narrate(index: Index, event: Event) -> Story:
    match event:
        case Fought():
            return _battle(index, event)
        case Drew(what, side, subject):
            name = _thing(index, what, side, subject)
            return Story(
                Note(
                    f"You {'draw card' if what == 'card' else 'get'} {name}" + "." * (not name.endswith("!")),
                    "quiet",
                    side,
                ),
                f"Draw {name}",
                "news" if what == "plan" else "minor",
            )
        case Happened("turn", number=turn):
            return Story(Heading(f"Turn {turn}, {index.scenario.calendar.dates[turn - 1]}"), f"Turn {turn}", "minor")
        case Happened("player-turn", side) if side:
            return Story(
                Heading(f"{index.scenario.side(side).name} turn"), f"{index.scenario.side(side).name} turn", "minor"
            )
        case Happened():
            return _sentence(index, event)
    raise TypeError(f"no story for {event!r}")


def _thing(index: Index, what: str, side: str, subject: str) -> str:
    if what == "card":
        return f"{subject} {index.halves[side][subject].name}"
    if what == "plan":
        return f"plan {subject}, {index.plans[subject].name}"
    return next((marker.name for marker in index.scenario.markers if marker.id == subject), subject)


def _sentence(index: Index, event: Happened) -> Story:
    weight, template = _SENTENCES[event.what]
    side, subject, hexes, stance = event.side or "", event.subject, tuple(event.place.split()), index.scenario.stance
    fills: dict[str, Callable[[], str]] = {
        "side": lambda: index.scenario.side(side).name,
        "people": lambda: names.people(index, side),
        "card": lambda: _thing(index, "card", side, subject),
        "marker": lambda: _thing(index, "marker", side, subject),
        "plan": lambda: index.plans[subject].name,
        "nation": lambda: index.nations[subject].name,
        "leader": lambda: index.leaders[side][-1].name,
        "perk": lambda: PERKS[subject],
        "track": lambda: stance.name,
        "box": lambda: stance.boxes[event.number].name,
    }
    words = {key: fill() for key, fill in fills.items() if f"{{{key}}}" in template}
    text = template.format(s=subject, p=names.place(index, *hexes), n=event.number, **words)
    effect = f" {names.card_text(index, side, index.halves[side][subject])}" if event.what == "plays" else ""
    effect = effect.replace("your ", "their ")
    return Story(Note(f"{text}.{effect}", side=event.side), text.removeprefix("The "), weight, hexes)


def odds_blocks(index: Index, odds: Odds) -> list[Block]:
    """The column, with every shift that leads to it."""
    return [
        Figure(f"{odds.attack} v {odds.defence}", (COLUMNS[odds.base],)),
        *(Figure(label, (f"{amount:+d}",), "quiet") for label, amount in odds.shifts),
        Figure(
            next(table.name for table in index.scenario.tables if table.id == odds.table),
            (COLUMNS[odds.column],),
            "strong",
        ),
    ]


def _battle(index: Index, fought: Fought) -> Story:
    odds, side, where = fought.odds, fought.side, names.place(index, *fought.hexes)
    result = odds.results[fought.die - 1]
    meaning = RESULTS["-" if fought.kind != "attack" and result in ("CA", "CR") else result]
    winner = side if result in SUCCESSES else ENEMY[side]
    blocks = (
        Note(f"{' '.join(fought.units)} v {' '.join(fought.defenders)} in {where}", "strong", side),
        *odds_blocks(index, odds),
        Throw(side, names.people(index, side), fought.die, ()),
        Note(f"{result}: {meaning}.", "strong", winner),
    )
    line = Note(
        f"{where}: {odds.attack} v {odds.defence}, {COLUMNS[odds.column]}, die {fought.die}. {result}: {meaning}.",
        side=side,
    )
    chance = odds.chance(*SUCCESSES)
    contest = Contest({side: chance, ENEMY[side]: 1 - chance}, winner)
    card = Card("Battle" if fought.kind == "attack" else fought.kind.capitalize(), blocks)
    return Story(
        line, f"{fought.hexes[0]} {COLUMNS[odds.column]}: {result}", spaces=fought.hexes, card=card, contest=contest
    )

"""Events, told. What is routine for other powers stays in the log, so that a digest has only what matters."""

from typing import Literal

from maproom.core.display.scene import Block, Card, Contest, Dice, Heading, Note, Story
from maproom.core.engine.agenda import Happened
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Event, Side
from maproom.core.games.cataclysm.display import names, previews
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice, specials
from maproom.core.games.cataclysm.rules.events import Checked, Fought
from maproom.core.games.cataclysm.scenario import IDEOLOGIES
from maproom.core.games.cataclysm.state import kind_of

Weight = Literal["minor", "move", "news"]

# "own" is news to the power's own side, and minor to the others.
_SENTENCES: dict[str, tuple[Weight | Literal["own"], str]] = {
    "gains-flag": ("minor", "{who} gains {flags}"),
    "gains-offensive": ("minor", "{who} gains {offensives}"),
    "no-flag-left": ("minor", "{who} has no flag left to gain"),
    "no-offensive-left": ("minor", "{who} has no offensive left to gain"),
    "provoked": ("move", "That provokes {powers}: a flag{each}"),
    "drawn-in": ("news", "Their alliances bring in {powers}"),
    "may-risk": ("news", "{who} may take a flag, for a stability test"),
    "ends": ("news", "{marker} ends"),
    "war-status": ("news", "The powers are at war: Lend Lease can be enacted"),
    "escalates": ("news", "{who} goes to {s}"),
    "reforms": ("news", "Industrial Reform adds industry in {p}"),
    "allies": ("news", "{who} allies with {whom}"),
    "leaves-alliance": ("news", "{who} leaves its alliance"),
    "declares": ("news", "{who} declares war on {whom}"),
    "abyssinia": ("news", "{who} takes Abyssinia"),
    "lend-lease": ("news", "{who} enacts Lend Lease"),
    "railroad": ("news", "{who} builds the Trans-Siberian Railroad"),
    "renounces": ("news", "{who} renounces the naval treaty"),
    "posture": ("move", "{who} adopts {posture}"),
    "wins-over": ("news", "{who} wins {p} by diplomacy"),
    "turns-neutral": ("news", "{who} turns {p} neutral by diplomacy"),
    "rallies": ("own", "{who} recovers to {s}"),
    "falters": ("news", "{who} fails a stability test, and falls to {s}"),
    "collapses": ("news", "{who} collapses, and rolls {n} against a surrender threshold of {s}"),
    "exhausted": ("news", "{who} falls into Exhaustion"),
    "surrenders": ("news", "{who} surrenders{to}"),
    "bomb-available": ("news", "{who} can build the atomic bomb"),
    "bomb-ready": ("news", "{who} has the atomic bomb"),
    "collects": ("minor", "{who} collects {resources}"),
    "lends": ("minor", "{who} lends to {whom}"),
    "builds": ("minor", "{who} builds {a}"),
    "repairs": ("minor", "{who} repairs {p}"),
    "reserves": ("minor", "{who} reserves {a}"),
    "rejects": ("minor", "{who} rejects {a}"),
    "interrupts": ("minor", "{who} interrupts with {a}"),
    "launches": ("minor", "{who} launches an offensive"),
    "banks": ("minor", "{who} banks an offensive"),
    "places": ("minor", "{who} places {a} in {p}"),
    "upgrades": ("minor", "{who} now has {a} in {p}"),
    "deploys": ("minor", "{who} moves {a} to {p}"),
    "sets-out": ("minor", "{who} sends {a} over the Urals, for {p}"),
    "goes-to": ("minor", "{who} moves {a} to {p}"),
    "disbands": ("minor", "{who} disbands {a}"),
    "crisis": ("minor", "A crisis, and a roll of {n}"),
    "unrest": ("own", "Unrest: {who} must test stability"),
    "scandal": ("own", "A scandal costs {who} 1 effectiveness this turn"),
    "rally": ("own", "A crisis gives {who} a flag"),
    "coup": ("news", "A coup takes {p} from {who}"),
    "turmoil": ("move", "Turmoil leaves {p} no resistance this turn"),
    **{
        mission: ("move", f"{{who}}: {name.lower()}, from {{whom}} to {{p}}")
        for mission, name in names.MISSIONS.items()
    },
    "intercepts": ("move", "{who} intercepts in the {p}"),
    "cancelled": ("news", "Enemy fleets are still at sea, so the invasion of {p} turns back"),
    "flips": ("own", "{who} has {a} flipped in {p}"),
    "loses": ("own", "{who} loses {a} in {p}"),
    "retreats": ("minor", "{who} retreats from the battle for {p}"),
    "disaster": ("news", "{who} meets disaster in {p}"),
    "damages": ("news", "{who} damages {resources} in {p}"),
    "conquers": ("news", "{who} conquers {p}"),
    "liberates": ("news", "{who} liberates {p}"),
}
# Where the sentence, even with ids for names, would be cut short in a narrow log.
_BRIEFS = {
    "provoked": "{s} provoked",
    "drawn-in": "{s} at war too",
    "places": "{who} {s} in {p}",
    "upgrades": "{who} {s} in {p}",
    "deploys": "{who} {s} to {p}",
    "goes-to": "{who} {s} to {p}",
    "loses": "{who} loses {s}, {p}",
    "flips": "{who} flips {s}, {p}",
    "interrupts": "{who} interrupts",
    "launches": "{who} offensive",
    "crisis": "Crisis, roll {n}",
    "falters": "{who} is {s}",
    "wins-over": "{who} wins {p} over",
    "turns-neutral": "{who} turns {p} neutral",
    "retreats": "{who} retreats, {p}",
    "cancelled": "{p} invasion is off",
    **{mission: f"{{who}} {mission}s {{p}}" for mission in names.MISSIONS},
}
_TRIED = {
    "home-front": "Home Front",
    "escalate": "escalation",
    "ally": "alliance",
    "declare": "declaring war",
    "special": "an action",
}


def narrate(index: Index, event: Event) -> Story:
    match event:
        case Checked():
            return _check(index, event)
        case Fought():
            return _combat(index, event)
        case Happened("turn", _, _, _, number):
            return Story(Heading(index.years(number)), index.years(number), "minor")
        case Happened():
            return _sentence(index, event)
    raise TypeError(f"no story for {event!r}")


def _sentence(index: Index, event: Happened) -> Story:
    (weight, template), subject, number = _SENTENCES[event.what], event.subject, event.number
    side = index.ideology.get(event.side or "")
    words = {
        "s": subject,
        "n": number,
        "powers": series(index.names[each] for each in subject.split() if each in index.powers),
        "each": " each" * (" " in subject),
        "a": subject in names.KINDS and names.a(subject),
        "marker": next((special.name for key, special in names.MARKERS.items() if key == subject), ""),
        "posture": subject in names.POSTURES and names.posture(subject).name,
        "to": f", and {subject.capitalize()} takes its Surrender marker" * bool(subject),
        **{f"{noun}s": counted(number, noun) for noun in ("flag", "offensive", "resource")},
    }
    ids = {"who": event.side or "", "whom": subject, "p": event.place}
    text = template.format(**words, **{key: index.names.get(each) for key, each in ids.items()})
    return Story(
        Note(f"{text}.", side=side),
        _BRIEFS.get(event.what, template).format(**words, **ids),
        "news" if weight == "own" else weight,
        (event.place,) * bool(event.place),
        concerns=(side,) if side and weight == "own" else _concerned(index, event),
    )


def _concerned(index: Index, event: Happened) -> tuple[Side, ...]:
    """An attacker has seen already, in the preview, what it attacks and whom that provokes."""
    if event.what == "provoked":
        return tuple(index.ideology[power] for power in event.subject.split())
    others = (side for side in IDEOLOGIES if side != index.ideology.get(event.side or ""))
    return tuple(others) if event.what in names.MISSIONS else ()


def _check(index: Index, checked: Checked) -> Story:
    hand, side, target = checked.hand, index.ideology[checked.power], checked.target
    name = specials.SPECIALS.get(target) or names.CHECKS[checked.purpose] + f", {index.names.get(target)}" * (
        target in index.names
    )
    score = dice.score(checked.dice, hand.modifier)
    verdict = "passes" if score >= dice.PASS else "fails"
    thrown = f"{' '.join(map(str, checked.dice))}" + f", for {dice.score(checked.dice)}" * (len(checked.dice) > 1)
    thrown += f"; {hand.modifier:+d} makes {score}" * bool(hand.modifier)
    return Story(
        Note(f"{index.names[checked.power]}: {name}. It rolls {thrown}, and {verdict}.", side=side),
        f"{checked.power} {verdict} {_TRIED.get(checked.purpose, checked.purpose)}",
        spaces=(target,) * (target in index.lands),
        contest=Contest({side: hand.passes()}, side if verdict == "passes" else None),
        concerns=(side,),
    )


def _combat(index: Index, fought: Fought) -> Story:
    where, sides = index.names[fought.target], [index.ideology.get(power or "") for power in fought.powers]
    scores = [dice.score(thrown, hand.modifier) for thrown, hand in zip(fought.dice, fought.hands, strict=True)]
    losses, named = dice.losses(*scores), [index.names[power] if power else where for power in fought.powers]
    blocks: list[Block] = []
    for name, side, units, hand, thrown, score in zip(
        named, sides, fought.units, fought.hands, fought.dice, scores, strict=True
    ):
        blocks += (
            Note(f"{name}: {', '.join(map(kind_of, units)) or 'no units'}", side=side),
            Dice(side, "Best of" if thrown[1:] else "Die", thrown, score),
            *previews.hand_blocks(hand),
        )
    beaten = losses.index(max(losses))
    told = "A tie: one loss each" if all(losses) else f"{named[beaten]} takes {counted(max(losses), 'loss', 'losses')}"
    wins = sum(chance for (mine, _), chance in dice.outcomes(*fought.hands).items() if not mine)
    return Story(
        Note(
            f"{fought.domain.capitalize()} combat in {where}: {named[0]} {scores[0]}, {named[1]} {scores[1]}. {told}.",
            side=sides[0],
        ),
        f"{fought.target} {fought.domain} {scores[0]}-{scores[1]}",
        spaces=(fought.target,),
        card=Card(f"{fought.domain.capitalize()} combat: {where}", (*blocks, Note(f"{told}.", "strong"))),
        contest=Contest({sides[0] or "": wins}, None if losses[0] else sides[0]),
        concerns=tuple(filter(None, sides)),
    )

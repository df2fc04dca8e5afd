"""Turns events into stories. What is routine for other powers stays in the log, so that a digest is short."""

from typing import NamedTuple

from maproom.core.display.scene import Block, Card, Contest, Dice, Figure, Heading, Note, Story
from maproom.core.engine.agenda import Happened
from maproom.core.engine.english import counted, percent, series
from maproom.core.engine.game import Event, Side
from maproom.core.games.cataclysm.display import dice_pools, names, sentences
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice, specials
from maproom.core.games.cataclysm.rules.events import Checked, Fought
from maproom.core.games.cataclysm.scenario import IDEOLOGIES
from maproom.core.games.cataclysm.state import ROLES, Role, kind_of

_BRIEF_PURPOSES = {
    "home-front": "Home Front",
    "escalate": "escalation",
    "ally": "alliance",
    "declare": "declaring war",
    "special": "an action",
}


def narrate(index: Index, event: Event) -> Story:
    """The story of an event. Raises TypeError if it is not one of this game's."""
    match event:
        case Checked():
            return _check_story(index, event)
        case Fought():
            return _combat_story(index, event)
        case Happened(what="turn"):
            years = index.years(event.number)
            return Story(Heading(years), years, "minor")
        case Happened():
            return _sentence_story(index, event)
    raise TypeError(f"no story for {event!r}")


def _sentence_story(index: Index, event: Happened) -> Story:
    importance, sentence = sentences.SENTENCES[event.what]
    brief = sentences.BRIEFS.get(event.what, sentence)
    side = event.subject if event.what == "vp-surrender" else index.ideology.get(event.side or "")
    fields = _common_fields(index, event)
    ids = {"power": event.side or "", "other": event.subject, "place": event.place}
    full_names = {key: index.names.get(value) for key, value in ids.items()}
    short_names = {key: names.short_name(index, value) for key, value in ids.items()}
    return Story(
        Note(f"{sentence.format(**fields, **full_names)}.", side=side),
        brief.format(**fields, **short_names),
        "news" if importance == "own" else importance,
        (event.place,) if event.place else (),
        concerns=(side,) if side and importance == "own" else _concerned_sides(index, event),
    )


def _common_fields(index: Index, event: Happened) -> dict[str, str]:
    """The fields that a sentence and its brief share. Those that make no sense for this event are empty."""
    subject = event.subject
    return {
        "subject": subject,
        "number": str(event.number),
        "points": f"{event.number:+d} VP",
        "ideology": subject.capitalize(),
        "flags": counted(event.number, "flag"),
        "offensives": counted(event.number, "offensive"),
        "resources": counted(event.number, "resource"),
        "powers": series(index.names[power] for power in subject.split() if power in index.powers),
        "each": " each" if " " in subject else "",
        "counter": names.with_article(subject) if subject in names.KINDS else "",
        "marker": names.marker_rule(subject).name if subject in names.MARKERS else "",
        "posture": names.posture_rule(subject).name if subject in names.POSTURES else "",
        "to_victor": f", and {subject.capitalize()} takes its Surrender marker" if subject else "",
    }


def _concerned_sides(index: Index, event: Happened) -> tuple[Side, ...]:
    """Who must hear of an event. An attacker has seen already, in the preview, what it attacks and whom it provokes."""
    if event.what == "provoked":
        return tuple(index.ideology[power] for power in event.subject.split())
    if event.what in names.MISSIONS:
        attacking_side = index.ideology.get(event.side or "")
        return tuple(side for side in IDEOLOGIES if side != attacking_side)
    return ()


def _check_story(index: Index, check: Checked) -> Story:
    side = index.ideology[check.power]
    score = dice.score(check.dice, check.pool.modifier)
    passed = score >= dice.PASSING_SCORE
    outcome = "passes" if passed else "fails"
    rolled = " ".join(map(str, check.dice))
    if len(check.dice) > 1:
        rolled += f", for {dice.score(check.dice)}"
    if check.pool.modifier:
        rolled += f"; {check.pool.modifier:+d} makes {score}"
    return Story(
        Note(f"{index.names[check.power]}: {_check_name(index, check)}. It rolls {rolled}, and {outcome}.", side=side),
        f"{names.short_name(index, check.power)} {outcome} {_BRIEF_PURPOSES.get(check.purpose, check.purpose)}",
        spaces=(check.target,) if check.target in index.lands else (),
        contest=Contest({side: check.pool.pass_chance()}, side if passed else None),
        concerns=(side,),
    )


def _check_name(index: Index, check: Checked) -> str:
    if check.target in specials.SPECIALS:
        return specials.SPECIALS[check.target]
    if check.target in index.names:
        return f"{names.CHECKS[check.purpose]}, {index.names[check.target]}"
    return names.CHECKS[check.purpose]


class _Combatant(NamedTuple):
    """One side of a combat, as its story tells it."""

    name: str
    side: Side | None
    score: int
    blocks: list[Block]
    """Its units and its dice."""


def _combatant(index: Index, combat: Fought, role: Role) -> _Combatant:
    which = ROLES.index(role)
    power = combat.powers[which]
    pool = combat.pools[which]
    rolled = combat.dice[which]
    name = index.names[power or combat.target]  # a country defends under its own name
    side = index.ideology.get(power or "")
    score = dice.score(rolled, pool.modifier)
    units = ", ".join(kind_of(unit) for unit in combat.units[which])
    blocks: list[Block] = [
        Note(f"{name}: {units or 'no units'}", side=side),
        Dice(side, "Best of" if len(rolled) > 1 else "Die", rolled, score),
        *dice_pools.factors(pool),
    ]
    return _Combatant(name, side, score, blocks)


def _combat_story(index: Index, combat: Fought) -> Story:
    attacker = _combatant(index, combat, "attacker")
    defender = _combatant(index, combat, "defender")
    result = dice.losses(attacker.score, defender.score)
    if result == dice.TIE:
        outcome = "A tie: one loss each."
    else:
        loser = attacker if result.attacker else defender
        outcome = f"{loser.name} takes {counted(max(result), 'loss', 'losses')}."

    title = f"{combat.domain.capitalize()} combat"
    where = index.names[combat.target]
    scores = f"{attacker.name} {attacker.score}, {defender.name} {defender.score}"
    win_chance = dice.win_chance(dice.outcomes(combat.pools))
    odds = Figure(f"Odds for {names.short_name(index, combat.powers[0] or '')}", (percent(win_chance),), "quiet")
    return Story(
        Note(f"{title} in {where}: {scores}. {outcome}", side=attacker.side),
        f"{where} {combat.domain} {attacker.score}-{defender.score}",
        spaces=(combat.target,),
        card=Card(f"{title}: {where}", (odds, *attacker.blocks, *defender.blocks, Note(outcome, "strong"))),
        is_told_by_line=not combat.units[1],  # only a militia defended
        contest=Contest({attacker.side or "": win_chance}, None if result.attacker else attacker.side),
        concerns=tuple(side for side in (attacker.side, defender.side) if side),
        outcome=f"{combat.domain} {attacker.score}-{defender.score}",
    )

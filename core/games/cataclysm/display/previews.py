"""What a place or a unit is, and what a move would do."""

from collections.abc import Iterator

from msgspec.structs import replace

from maproom.core.display.scene import Block, Card, Figure, Gauge, Note
from maproom.core.engine.english import capitalised, counted, percent, series
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.display import names, prompts, scene
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import (
    aftermath,
    battle,
    cup,
    dice,
    dice_checks,
    operations,
    politics,
    powers,
    production,
    specials,
    supply,
    territory,
)
from maproom.core.games.cataclysm.rules.deployment import Routes
from maproom.core.games.cataclysm.state import DOMAINS, ROLES, Fighter, Operation, Position, Role, kind_of

_POLITICAL = (*names.CHECKS, "special", "posture")
_NOTES = {
    "reserve": "Keep it, to play between two later draws. Any counter in reserve goes back in the cup.",
    "reject": "It goes back to stock, unplayed.",
    "interrupt": "Play the reserve now, before the next draw.",
    "hold": "It goes in reserve, to play between two draws. The rest go in the cup.",
    "deploy": "One action moves as many units as you like.",
    "retreat": "One loss less, and all these units leave the battle.",
    "stand": "Take every loss, and stay with whatever is left.",
    "lend": "It gets one of America's resources this turn.",
    "repair": "One build restores a resource.",
    "intercept": "These fleets fight the escorts. If any is left and doesn't retreat, the invasion is off.",
    "stay": "It stays in the target. The others go back.",
    "all": "Every unit that has room stays in the target.",
    "upgrade": "It gains a second step. Tanks and carriers also cost the enemy a die; bombers fly further.",
    "lose": "An upgraded unit is flipped, and any other destroyed.",
    "done": "Nothing more in this step.",
    "roll": "Enter the die that you rolled.",
}
_WAITS = {
    "last": "the next draw could end the turn",
    "trouble": "a war begins or its ground is attacked, or else next turn",
    "counter": "one of its counters is drawn, or else next turn",
    "turn": "next turn",
}
_BUILDS = {
    "army": "It takes and holds land.",
    "air": "It supports battles beside it. Air superiority is an extra die.",
    "fleet": "It arrives next turn. It covers invasions, and keeps seas open.",
    "refit": "A fleet for one build less, once. It arrives next turn.",
    "upgrade": "It flips an army to tanks, an air force to bombers or a fleet to carriers.",
    "fortress": "It arrives next turn. It adds a step and +1 to a defence.",
    "logistics": "It lifts the limits of a restricted area.",
    "bomb": names.TRAITS["bomb"].text,
}


def place_card(index: Index, position: Position, place: str) -> Card:
    holder, blocks = position.control.get(place), list[Block]()
    if place in index.seas:
        covering = [power for power in position.cards if place in supply.covered(index, position, [power])]
        blocks.append(Note(f"Covered by {' '.join(covering)}." if covering else "No fleet covers it."))
    else:
        blocks.append(
            Figure(
                index.names[holder] if holder else "Neutral",
                (_status(index, position, place),),
                side=index.ideology.get(holder or ""),
            )
        )
    if land := index.lands.get(place):
        facts = {
            counted(territory.cubes(index, position, place), "cube"): territory.cubes(index, position, place),
            f"industry {territory.printed_industry(index, position, place)}": territory.printed_industry(
                index, position, place
            ),
            f"natural {land.natural}": land.natural,
            "a limited resource": place in position.limited,
            f"{position.damaged.get(place)} damaged": place in position.damaged,
            f"resistance {land.resistance}": territory.resistance(index, position, place),
            "adverse": land.adverse,
            "restricted": land.restricted,
        }
        blocks += [
            Note(f"{told.capitalize()}.") for told in [", ".join(f for f, holds in facts.items() if holds)] if told
        ]
    return Card(f"{index.names[place]} ({place})", (*blocks, Note(f"Links: {' '.join(index.borders[place])}", "quiet")))


def _status(index: Index, position: Position, place: str) -> str:
    if place in index.bases:
        return "naval base" if index.bases[place].naval else "air base"
    land, owner = index.lands[place], territory.owner(index, position, place)
    kind = "capital" if land.capital else "home" if land.home else "colony"
    return "country" if owner is None else kind if owner == position.control[place] else f"{owner} {kind}"


def counter_card(index: Index, position: Position, name: str) -> Card:
    counter = next(each for each in scene.counters(index, position) if each.id == name)
    notes = (Note(f"{mark.name.capitalize()}: {mark.effect}.", "warning") for mark in counter.marks)
    return Card(f"{index.names[name[:2]]}: {counter.name}", (Figure("Steps", (str(counter.value),)), *notes))


def hand_blocks(hand: dice.Hand) -> Iterator[Figure]:
    """Whatever makes it differ from the plain dice."""
    for why, amount in hand.dice_from:
        if why not in ("", "Effectiveness"):
            yield Figure(why, (counted(amount, "die", "dice") if why == "Militia" else f"{amount:+d} die",), "quiet")
    yield from (Figure(why, (f"{amount:+d}",), "quiet") for why, amount in hand.modifiers)


def rolled(hand: dice.Hand) -> str:
    return counted(hand.dice, "die", "dice") + f" {hand.modifier:+d}" * bool(hand.modifier)


def _check(hand: dice.Hand) -> list[Block]:
    return [Figure(f"{rolled(hand)}, needs {dice.PASS}", (percent(hand.passes()),), "strong"), *hand_blocks(hand)]


def effect(index: Index, position: Position, power: str, action: str, target: str = "") -> Iterator[Block]:
    """Of a political action that succeeds."""
    provoked: list[str] = []
    match action:
        case "escalate":
            level, provoked = (
                powers.LEVELS[powers.next_commitment(position, power)],
                powers.listed(index, position, power),
            )
            extra = ", offensives, and the right to declare war" if level.warlike else ""
            yield Note(f"{level.name}: a larger force pool, a rate of {level.ratio[0]}:{level.ratio[1]}{extra}.")
            yield Note(f"A Home Front test each turn, at {level.home_front:+d}.", "quiet")
        case "ally":
            provoked = powers.listed(index, position, power, target)
            yield Note("Allies share their wars, their ground and their support.")
        case "declare":
            foes = " ".join(territory.friends(position, target))
            yield Note(f"War with {foes}. Each gains a flag, and you take a military action.")
            allies = [each for each in territory.friends(position, power) if each != power]
            yield from [Note(f"It brings in {series(allies)} too.", "warning")] * bool(allies)
        case "diplomacy":
            provoked = politics.interested(index, position, power, target)
            resources = territory.resources(index, position, target)
            gain = "Two cubes" if index.lands[target].capital else "A cube"
            gain += f" and {counted(resources, 'resource')}" * bool(resources)
            yield Note(
                f"It leaves {index.names[position.control[target]]}." if target in position.control else f"{gain}."
            )
        case "special" | "renounce":
            special = target or action
            provoked = specials.provoked_by(position, special)
            marker = {"embargo": "trade", "renounce": "naval-treaty"}.get(special, special)
            yield from (Note(each.text, "quiet") for key, each in names.MARKERS.items() if key == marker)
        case "posture":
            yield Note(names.posture(target).text)
        case _:
            told = {"propaganda": "Stability rises a level.", "maneuvers": "One military action."}
            yield Note(told.get(action) or f"{index.names[target]} gains a flag.")
    yield from [Note(f"It provokes {series(provoked)}.", "warning")] * bool(provoked)


def planned(index: Index, position: Position, move: Move) -> tuple[Operation, tuple[Role, ...]] | None:
    """The operation that a move would lead to, and the sides that have yet to commit their support."""
    step, (verb, *nouns) = position.agenda[0], move.split()
    if verb in DOMAINS:
        declared = operations.declared(index, position, step.side, (verb, *nouns))
        return operations.mustered(
            index, position, declared, operations.task_forces(index, position, declared, step.count)[0], 0
        ), ROLES
    if verb == "commit":
        return operations.mustered(
            index, position, operations.under_way(position), nouns[0].split("+"), int(nouns[1])
        ), ROLES
    if step.name != "support":
        return None
    role, operation = operations.role_in(step), operations.under_way(position)
    joining = [Fighter(role, *nouns)] if verb == "support" else []
    return replace(operation, fighters=(*operation.fighters, *joining)), ROLES[ROLES.index(role) + (verb != "all") :]


def forecast_of(index: Index, position: Position, move: Move) -> battle.Forecast | None:
    found = planned(index, position, move)
    return found and battle.forecast(index, position, found[0], supply.Supply(index, position), found[1])


def _operation(index: Index, position: Position, odds: battle.Forecast) -> Card:
    operation, blocks = odds.operation, list[Block]()
    takes = operation.mission in aftermath.TAKING
    defending = "defender" in position.agenda[0].subject
    blocks += [Gauge("It falls" if defending else "Takes it", odds.clears)] * takes
    chances = (odds.wins, odds.ties, 1 - odds.wins - odds.ties)[:: -1 if defending else 1]
    blocks.append(
        Figure(
            "Win, tie, lose",
            (" ".join(percent(c)[:-1] for c in chances) + "%",),
        )
    )
    settled = next(iter(odds.superiority)) if len(odds.superiority) == 1 else None
    hands = battle.hands(
        index, position, replace(operation, superiority=settled), operation.domain, supply.Supply(index, position)
    )
    for role, hand in zip(ROLES, hands, strict=True):
        units = "+".join(names.FACES[kind_of(each.unit)] for each in operation.fighters if each.role == role)
        side = index.ideology.get(operations.leader(operation, role) or "")
        blocks += (Figure(f"{role.capitalize()} {units}", (rolled(hand),), side=side), *hand_blocks(hand))
    if len(odds.superiority) > 1:
        blocks.append(Figure("Attacker wins the air", (percent(odds.superiority.get("attacker", 0)),), "quiet"))
    if operations.interceptors(index, position, operation) and position.agenda[0].name != "support":
        blocks.append(Note("Enemy fleets can intercept it first.", "warning"))
    if territory.is_country(index, position, operation.target) and position.agenda[0].name != "support":
        provoked = politics.interested(index, position, operation.power, operation.target)
        blocks += [Note(f"It provokes {series(provoked)}.", "warning")] * bool(provoked)
    blocks += [Note("It falls only if no defender is left, even on a tie.", "quiet")] * takes
    blocks.append(Note("With all the support still to come, and no retreat.", "quiet"))
    return Card(f"{names.MISSIONS[operation.mission]}: {index.names[operation.target]}", tuple(blocks))


def _hand_of(index: Index, position: Position, move: Move) -> dice.Hand | None:
    step, (verb, *nouns) = position.agenda[0], move.split()
    if verb == "risk":
        return dice_checks.hand_for(index, position, step.side, "stability")
    if (
        verb not in _POLITICAL
        or step.name not in ("drawn", "played")
        or politics.is_automatic(position, step.side, verb)
    ):
        return None
    return dice_checks.hand_for(index, position, step.side, verb, "".join(nouns), step.subject[0])


def preview(index: Index, position: Position, move: Move) -> Card:
    step, words = position.agenda[0], move.split()
    if odds := forecast_of(index, position, move):
        return _operation(index, position, odds)
    title, hand = prompts.label(index, position, words), _hand_of(index, position, move)
    if words[0] in (*_POLITICAL, specials.RENOUNCE):
        title = f"Diplomacy: {index.names[words[1]]}" if words[0] == "diplomacy" else title
        return Card(
            title,
            (*(_check(hand) if hand else [Note("No check is needed.")]), *effect(index, position, step.side, *words)),
        )
    match words:
        case ["risk"] if hand:
            return Card(
                title, (*_check(hand), Note("You gain a flag either way. A failure costs a level of stability."))
            )
        case ["launch"]:
            actions = cup.actions_from(position, step.side)
            return Card(
                title,
                (
                    Note(
                        f"{counted(actions, 'military action')}."
                        if actions
                        else "It is banked: a Civilian power needs two for an action."
                    ),
                ),
            )
        case ["offensives", _]:
            spent, gained = powers.level(position, step.side).ratio
            each = (
                f"Each offensive will give {counted(gained, 'military action')}."
                if spent == 1
                else "Two offensives give one action."
            )
            return Card(title, (Note(each), Note("Builds buy units. Nothing can be saved for next turn.", "quiet")))
        case ["wait", until]:
            return Card(title, (Note(f"{index.names[step.side]} isn't asked again until {_WAITS[until]}."),))
        case ["done"] if step.name == "interrupt":
            return Card(title, (Note("Keep the reserve. You are asked again after the next draw."),))
        case ["build", kind]:
            return Card(
                capitalised(names.KINDS[kind]), (Figure("Builds", (str(production.COSTS[kind]),)), Note(_BUILDS[kind]))
            )
        case ["move", start, kind, end]:
            return Card(
                f"{names.KINDS[kind].capitalize()} to {index.names[end]}", tuple(_arrival(index, position, start, end))
            )
        case ["place" | "withdraw" as verb, place]:
            return Card(f"{verb.capitalize()}: {index.names[place]}", place_card(index, position, place).blocks)
    return Card(title, (Note(_NOTES.get(words[0], "It goes back to stock.")),))


def _arrival(index: Index, position: Position, start: str, end: str) -> Iterator[Block]:
    power = position.agenda[0].side
    yield from place_card(index, position, end).blocks[:-1]
    yield from [Note("It arrives next turn, over the Urals.", "warning")] * Routes(index, position, power).is_delayed(
        start, end
    )
    penalty = supply.Supply(index, position).penalty(power, end)
    yield from [Note("Limited supply there." if penalty == supply.LIMITED else "No supply there.", "warning")] * bool(
        penalty
    )


def badge(index: Index, position: Position, move: Move) -> str:
    if odds := forecast_of(index, position, move):
        return percent(odds.clears if odds.operation.mission in aftermath.TAKING else odds.wins)
    hand = _hand_of(index, position, move)
    return percent(hand.passes()) if hand else ""

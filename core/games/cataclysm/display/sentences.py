"""The sentence for each `Happened` event. `narration` fills in the fields."""

from typing import Literal

from maproom.core.games.cataclysm.display import names

Importance = Literal["minor", "move", "news", "own"]
"""The weight of an event's story. "own" is news to the power's own side, and minor to the others."""

SENTENCES: dict[str, tuple[Importance, str]] = {
    "gains-flag": ("minor", "{power} gains {flags}"),
    "gains-offensive": ("minor", "{power} gains {offensives}"),
    "no-flag-left": ("minor", "{power} has no flag left to gain"),
    "no-offensive-left": ("minor", "{power} has no offensive left to gain"),
    "provoked": ("move", "That provokes {powers}: a flag{each}"),
    "drawn-in": ("news", "Their alliances bring in {powers}"),
    "may-risk": ("news", "{power} may take a flag, for a stability test"),
    "ends": ("news", "{marker} ends"),
    "war-status": ("news", "The powers are at war: Lend Lease can be enacted"),
    "escalates": ("news", "{power} goes to {subject}"),
    "reforms": ("news", "Industrial Reform adds industry in {place}"),
    "allies": ("news", "{power} allies with {other}"),
    "leaves-alliance": ("news", "{power} leaves its alliance"),
    "declares": ("news", "{power} declares war on {other}"),
    "abyssinia": ("news", "{power} takes Abyssinia"),
    "lend-lease": ("news", "{power} enacts Lend Lease"),
    "railroad": ("news", "{power} builds the Trans-Siberian Railroad"),
    "renounces": ("news", "{power} renounces the naval treaty"),
    "posture": ("move", "{power} adopts {posture}"),
    "wins-over": ("news", "{power} wins {place} by diplomacy"),
    "turns-neutral": ("news", "{power} turns {place} neutral by diplomacy"),
    "rallies": ("own", "{power} recovers to {subject}"),
    "falters": ("own", "{power} fails a stability test, and falls to {subject}"),
    "collapses": ("news", "{power} collapses, and rolls {number} against a surrender threshold of {subject}"),
    "exhausted": ("news", "{power} falls into Exhaustion"),
    "surrenders": ("news", "{power} surrenders{to_victor}"),
    "bomb-available": ("news", "{power} can build the atomic bomb"),
    "bomb-ready": ("news", "{power} has the atomic bomb"),
    "collects": ("minor", "{power} collects {resources}"),
    "lends": ("minor", "{power} lends to {other}"),
    "builds": ("minor", "{power} builds {counter}"),
    "repairs": ("minor", "{power} repairs {place}"),
    "reserves": ("minor", "{power} reserves {counter}"),
    "rejects": ("minor", "{power} rejects {counter}"),
    "interrupts": ("minor", "{power} interrupts with {counter}"),
    "launches": ("minor", "{power} launches an offensive"),
    "banks": ("minor", "{power} banks an offensive"),
    "places": ("minor", "{power} places {counter} in {place}"),
    "upgrades": ("minor", "{power} now has {counter} in {place}"),
    "deploys": ("minor", "{power} moves {counter} to {place}"),
    "sets-out": ("minor", "{power} sends {counter} over the Urals, for {place}"),
    "goes-to": ("minor", "{power} moves {counter} to {place}"),
    "disbands": ("minor", "{power} disbands {counter}"),
    "crisis": ("minor", "A crisis, and a roll of {number}"),
    "unrest": ("own", "Unrest: {power} must test stability"),
    "scandal": ("own", "A scandal costs {power} 1 effectiveness this turn"),
    "rally": ("own", "A crisis gives {power} a flag"),
    "coup": ("news", "A coup takes {place} from {power}"),
    "turmoil": ("move", "Turmoil leaves {place} no resistance this turn"),
    "intercepts": ("move", "{power} intercepts in the {place}"),
    "cancelled": ("news", "Enemy fleets are still at sea, so the invasion of {place} turns back"),
    "flips": ("own", "{power} has {counter} flipped in {place}"),
    "loses": ("own", "{power} loses {counter} in {place}"),
    "retreats": ("minor", "{power} retreats from the battle for {place}"),
    "disaster": ("news", "{power} meets disaster in {place}"),
    "damages": ("news", "{power} damages {resources} in {place}"),
    "conquers": ("news", "{power} conquers {place}"),
    "liberates": ("news", "{power} liberates {place}"),
    "vp-gains": ("own", "{power} scores {points} for {place}"),
    "vp-loses": ("own", "{power} scores {points} for the loss of {place}"),
    "vp-abyssinia": ("own", "{power} scores {points} for Abyssinia"),
    "vp-frozen": ("move", "{power} scores {points} for the ground given up in its surrender"),
    "vp-surrender": ("move", "{ideology} scores {points} for a Surrender marker"),
}

BRIEFS = {
    "provoked": "{powers} provoked",
    "drawn-in": "{powers} at war too",
    "vp-gains": "{power} {points}: {place}",
    "vp-loses": "{power} {points}: {place}",
    "places": "{power} {subject} in {place}",
    "upgrades": "{power} {subject} in {place}",
    "deploys": "{power} {subject} to {place}",
    "goes-to": "{power} {subject} to {place}",
    "loses": "{power} loses {subject}, {place}",
    "flips": "{power} flips {subject}, {place}",
    "interrupts": "{power} interrupts",
    "launches": "{power} offensive",
    "crisis": "Crisis, roll {number}",
    "falters": "{power} is {subject}",
    "wins-over": "{power} wins {place} over",
    "turns-neutral": "{power} turns {place} neutral",
    "retreats": "{power} retreats, {place}",
    "cancelled": "{place} invasion is off",
}
"""Shorter forms, for the sentences that a narrow log would cut off."""

# The event that starts an operation is named for its mission, and its subject is the origin.
for _mission, _name in names.MISSIONS.items():
    SENTENCES[_mission] = ("move", "{power}: " + _name.lower() + ", from {other} to {place}")
    BRIEFS[_mission] = "{power} " + _mission + "s {place}"

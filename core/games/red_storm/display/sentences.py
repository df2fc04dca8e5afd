"""The log's sentence for each thing that the rules report with `Play.tell`."""

from typing import Literal, NamedTuple


class Sentence(NamedTuple):
    """Templates for one kind of `Happened`.

    They may use its {subject}, {place} and {number}, and its side's name, as {side} or {people}.
    """

    weight: Literal["minor", "move", "news"]
    text: str
    brief: str | None = None
    """A short form, if the text is too long to serve as one."""


SENTENCES = {
    # The air war
    "allots": Sentence("minor", "Fighters allotted: {number}"),
    "dogfight": Sentence("news", "Fighters meet: Pact {subject}, NATO {number}", "Fighters: {subject} v {number}"),
    "shoots-down": Sentence("news", "A {side} fighter rolls {number}, and shoots one down", "Shoots down a fighter"),
    "outfought": Sentence("news", "The {people} fly only half their strikers", "Half the strikers fly"),
    "air-parity": Sentence("news", "Both sides fly all their strikers", "All strikers fly"),
    "strike-hits": Sentence("news", "Air strike on {place}, die {number}: {subject} is hit", "Air hits {place}"),
    "strike-misses": Sentence("news", "Air strike on {place}, die {number}: {subject} is missed", "Air misses {place}"),
    "bridge-bombed": Sentence("news", "Air strike, die {number}: the bridge between {place} falls"),
    "striker-lost": Sentence("news", "The {side} striker rolls {number}, and is lost", "A striker is lost"),
    "helicopter-lost": Sentence("news", "The helicopter of {subject} rolls {number}, and is lost", "Helicopter lost"),
    "helicopter-returns": Sentence(
        "minor", "The helicopter of {subject} rolls {number}, and returns", "Helicopter back"
    ),
    # Reinforcements
    "arrives": Sentence("minor", "{subject} arrives in {place}"),
    "convoy": Sentence("news", "Two US divisions reach the Rhine, with support and assets"),
    "lands-hit": Sentence("minor", "{subject} arrives with a hit"),
    "takes-asset": Sentence("minor", "Asset taken: {subject}"),
    # Orders
    "attaches": Sentence("minor", "Asset attached to {subject}"),
    "attacks-first": Sentence("minor", "The {people} attack first", "Attacks first"),
    "moves-first": Sentence("minor", "The {people} move first", "Moves first"),
    "gasses": Sentence("news", "The {people} declare chemical war", "Chemical war"),
    "gasses-at-a-cost": Sentence("news", "The {people} declare chemical war, and lose {number} VP", "Chemical war"),
    "deserts": Sentence("news", "{subject}, being East German, leaves the war"),
    # Nuclear war
    "goes-nuclear": Sentence("news", "The {people} declare nuclear war, and lose {number} VP", "Nuclear war"),
    "grounded": Sentence("minor", "A {side} {subject} is lost to the nuclear war"),
    "aims": Sentence("move", "The {people} aim a warhead at {place}", "Aims at {place}"),
    "aims-at-a-cost": Sentence("move", "The {people} aim a warhead at {place}, and lose 1 VP", "Aims at {place}"),
    # Movement
    "moves": Sentence("minor", "{subject} moves to {place}"),
    "hurries": Sentence("minor", "{subject} moves fast to {place}"),
    "fronts": Sentence("minor", "{subject} comes to the front of {place}"),
    "takes": Sentence("move", "{subject} takes {place}"),
    "takes-city": Sentence("move", "{subject} takes the city of {place}", "{subject} takes {place}"),
    "bridges": Sentence("move", "{subject} bridges the river between {place}"),
    "bridge-lost": Sentence("news", "The bridge between {place} is destroyed"),
    "vp-city": Sentence("move", "The {people} gain 1 VP for holding {place}", "{side} +1 VP: {place}"),
    "vp-city-lost": Sentence("move", "The {people} lose 1 VP with {place}", "{side} -1 VP: {place}"),
    # Combat and supply
    "breaks-through": Sentence("move", "{subject} breaks through to {place}"),
    "retreats": Sentence("minor", "{subject} retreats to {place}"),
    "stands": Sentence("minor", "{subject} stays in {place}, and takes a hit"),
    "river-hit": Sentence("news", "{subject} can't retreat over the river from {place}, and takes a hit"),
    "trapped": Sentence("news", "{subject} has no retreat from {place}, and is destroyed"),
    "destroyed": Sentence("news", "{subject} is destroyed in {place}", "{subject} is destroyed"),
    "isolated": Sentence("news", "{subject} is isolated in {place}"),
}

"""Cards as plain text, for line mode, and as Markdown, for the docs."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from maproom.core.display.scene import Block, Card, Dice, Figure, Gauge, HandItem, Heading, Note, Rule, Source, Throw
from maproom.core.engine.english import capitalised, percent

SOURCES: dict[Source, str] = {
    "printed": "It is in the published game. The wording is ours.",
    "interpreted": "The published text is unclear, and this is our reading.",
    "reconstructed": "We lacked the published part, and made our own.",
}


def sentence(clause: str) -> str:
    """An error's message, as it is shown on its own."""
    return capitalised(clause) + "." * (not clause.endswith((".", "?")))


def spoken(block: Block) -> str:
    """One line, with nothing that depends on columns or colour."""
    match block:
        case Heading(text):
            return f"{text}."
        case Note(text, tone):
            return f"Warning: {text}" if tone == "warning" else text
        case Figure(label, values, tone):
            return "Warning: " * (tone == "warning") + f"{label}: " * bool(label) + ", ".join(values)
        case Gauge(label, chance):
            return f"{label}: {percent(chance)}"
        case Throw(_, label, die, modifiers):
            added = ", ".join(f"{name} {value:+d}" for name, value in modifiers)
            return f"{label}: die {die}, {added}, total {block.total}."
        case Dice(_, label, faces, score):
            return f"{label}: rolled {', '.join(map(str, faces))}, for {score}."
        case Rule(source, text):
            return f"({source}) {text}"
        case HandItem(word, name, cost, text, playable, count):
            facts = [word, f"{count} held" * (count > 1), cost and f"cost {cost}", "playable now" * playable]
            return f"{name} ({', '.join(filter(None, facts))}): {text}"


def spoken_card(card: Card) -> str:
    return "\n".join([f"{card.title}.", *(f"  {spoken(block)}" for block in card.blocks)])


def markdown(title: str, chapters: Sequence[Card]) -> str:
    key = "\n".join(f"- **{source.capitalize()}.** {meaning}" for source, meaning in SOURCES.items())
    parts = [f"# {title}: the rules", "Each rule is marked with its source.", key]
    for chapter in chapters:
        parts += [f"## {chapter.title}", *_paragraphs(chapter.blocks)]
    return "\n\n".join(parts)


def _paragraphs(blocks: Sequence[Block]) -> Iterator[str]:
    for _, run in groupby(blocks, key=type):
        same = list(run)
        if rows := [(block.label, *block.values) for block in same if isinstance(block, Figure)]:
            rows.insert(1, ("---",) * len(rows[0]))
            yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
        elif rules := [block for block in same if isinstance(block, Rule)]:
            yield "\n".join(f"- **{rule.source.capitalize()}.** {rule.text}" for rule in rules)
        else:
            yield from map(spoken, same)

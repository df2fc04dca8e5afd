"""Cards as plain text, for line mode, and as Markdown, for the docs."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from maproom.core.display.scene import Block, Card, Dice, Figure, Gauge, HandItem, Heading, Note, Rule, Source, Throw
from maproom.core.engine.english import capitalised, percent
from maproom.core.engine.user_text import printable_lines

SOURCES: dict[Source, str] = {
    "printed": "It is in the published game, or in the published house rules that we follow. The wording is ours.",
    "interpreted": "The published text is unclear, and this is our reading.",
    "reconstructed": "We lacked the published part, and made our own.",
}
"""What each mark of a rule's source means."""

_TAG_OR_LINK = re.compile(r"\\|<(?=[A-Za-z/!?])|\](?=[(:\[])")
"""What opens an HTML tag or makes a link in Markdown; and the backslash, which could undo their escapes."""


def sentence(clause: str) -> str:
    """A clause, such as an error's message, with a capital letter and a full stop."""
    if clause.endswith((".", "?")):
        return capitalised(clause)
    return capitalised(clause) + "."


def block_text(block: Block) -> str:
    """A block as one line that a screen reader can say: nothing in it depends on columns or colour."""
    match block:
        case Heading(text):
            return f"{text}."
        case Note(text, tone):
            return f"Warning: {text}" if tone == "warning" else text
        case Figure():
            return _figure_text(block)
        case Gauge(label, chance):
            return f"{label}: {percent(chance)}"
        case Throw(_, label, die, modifiers):
            added = [f"{name} {value:+d}" for name, value in modifiers]
            parts = [f"die {die}", *added, f"total {block.total}"]
            return f"{label}: {_listed(parts)}."
        case Dice(_, label, faces, score):
            rolled = ", ".join(map(str, faces))
            return f"{label}: rolled {rolled}, for {score}."
        case Rule(source, text):
            return f"({source}) {text}"
        case HandItem():
            return _hand_item_text(block)


def _listed(parts: Sequence[str]) -> str:
    """A blank part, such as an empty cell of a table, is left out."""
    return ", ".join(part for part in parts if part.strip())


def _figure_text(figure: Figure) -> str:
    text = _listed(figure.values)
    if figure.label:
        text = f"{figure.label}: {text}" if text else figure.label
    if figure.tone == "warning":
        text = f"Warning: {text}"
    return text


def _hand_item_text(item: HandItem) -> str:
    facts = []
    if item.id:
        facts.append(item.id)
    if item.count > 1:
        facts.append(f"{item.count} held")
    if item.cost:
        facts.append(f"cost {item.cost}")
    if item.playable:
        facts.append("playable now")
    if not facts:
        return f"{item.name}: {item.text}"
    return f"{item.name} ({', '.join(facts)}): {item.text}"


def card_text(card: Card) -> str:
    """A card's title, and under it an indented line for each block."""
    lines = [f"{card.title}."]
    lines += [f"  {block_text(block)}" for block in card.blocks]
    return "\n".join(lines)


def markdown(title: str, chapters: Sequence[Card]) -> str:
    """A game's rulebook as a Markdown document. A scenario's own words can't become HTML, links or images."""
    key = "\n".join(_bullet(source, meaning) for source, meaning in SOURCES.items())
    paragraphs = [f"# {title}: the rules", "Each rule is marked with its source.", key]
    for chapter in chapters:
        paragraphs.append(f"## {chapter.title}")
        paragraphs.extend(_paragraphs(chapter.blocks))
    return _TAG_OR_LINK.sub(r"\\\g<0>", printable_lines("\n\n".join(paragraphs)))


def _paragraphs(blocks: Sequence[Block]) -> Iterator[str]:
    """A run of figures makes one table, and a run of rules one list. Any other block is a paragraph by itself."""
    for kind, run in groupby(blocks, key=type):
        if kind is Figure:
            yield _table([block for block in run if isinstance(block, Figure)])
        elif kind is Rule:
            yield "\n".join(_bullet(block.source, block.text) for block in run if isinstance(block, Rule))
        else:
            yield from map(block_text, run)


def _bullet(source: Source, text: str) -> str:
    return f"- **{source.capitalize()}.** {text}"


def _table(figures: Sequence[Figure]) -> str:
    """The first figure is the header."""
    header, *body = [[figure.label, *figure.values] for figure in figures]
    divider = ["---" for _ in header]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, divider, *body])

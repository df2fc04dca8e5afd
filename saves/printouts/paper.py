"""A printable document, and how grids and cards are set on it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from maproom.core.display.scene import Block, Dice, Figure, Gauge, HandItem, Heading, Note, Rule, Throw
from maproom.core.engine.english import percent
from maproom.core.tournament import listings
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts.markup import html_file, style, tag

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"


class Paper(NamedTuple):
    title: str
    body: Sequence[Element]

    def html(self, event_name: str) -> str:
        head = tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", f"{self.title} · {event_name}"),
            style("paper.css"),
        )
        return html_file(tag("html", head, tag("body", *self.body), lang="en"))


def sheet(tournament: Tournament, title: str, *content: Element, kind: str = "") -> Element:
    """It starts a new page."""
    source = tag("p", tag("bdi", tournament.book.settings.name), tag("span", tournament.scenario.name))
    return tag("section", tag("header", source, tag("h1", title)), *content, class_=f"sheet {kind}".strip())


def nothing(why: str) -> Element:
    return tag("p", why, class_="nothing")


def no_games(tournament: Tournament) -> Element:
    if tournament.stage == "over":
        return nothing("The campaign is over.")
    if not tournament.book.players:
        return nothing("There are no players yet.")
    return nothing(
        f"{listings.heading(tournament)} is not paired yet." if tournament.in_rounds else "No game is being played."
    )


def table(grid: listings.Grid) -> Element:
    kinds = [_kind([row[column] for row in grid.rows]) for column in range(len(grid.headings))]

    def line(name: str, cells: Iterable[str | int]) -> Element:
        return tag("tr", *(tag(name, str(cell), class_=kind) for cell, kind in zip(cells, kinds, strict=True)))

    body = tag("tbody", *(line("td", row) for row in grid.rows))
    return tag("table", tag("thead", line("th", grid.headings)), body, class_="grid")


def prose(blocks: Iterable[Block]) -> Iterator[Element]:
    """Figures that follow one another share a table, so that their columns line up."""
    for are_figures, run in groupby(blocks, key=lambda block: isinstance(block, Figure)):
        parts = map(_block, run)
        yield from [tag("table", *parts, class_="figures")] if are_figures else parts


def _kind(column: Sequence[str | int]) -> str:
    """A column with long text is held to a set width, or one name would squeeze all the other columns."""
    if any(isinstance(cell, int) for cell in column):
        return "number"
    return "long" if any(len(str(cell)) > 24 for cell in column) else ""


def _block(block: Block) -> Element:
    match block:
        case Heading():
            return tag("h2", block.text)
        case Note():
            return tag("p", block.text, class_=block.tone)
        case Figure():
            return tag("tr", tag("th", block.label), *(tag("td", value) for value in block.values), class_=block.tone)
        case Gauge():
            return tag("p", f"{block.label}: {percent(block.chance)}")
        case Dice(_, label, _, score):
            return tag("p", f"{label}: {score}")
        case Throw():
            return tag("p", f"{block.label}: {block.total}")
        case Rule() | HandItem():
            return tag("p", block.text)

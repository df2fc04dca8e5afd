"""A printable HTML document, and the parts that its pages are built from. paper.css has their styles."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from maproom.core.display.scene import Block, Dice, Figure, Gauge, HandItem, Heading, Note, Rule, Throw
from maproom.core.engine.english import percent
from maproom.core.tournament import listings
from maproom.core.tournament.listings import CellValue, TextTable
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts.markup import html_file, stylesheet, tag

_CONTENT_SECURITY_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"

_LONG_TEXT = 24
"""A column with more characters than this in a cell is held to a set width, or it would squeeze all the others."""


class Document(NamedTuple):
    """The content of one HTML file."""

    title: str
    body: Sequence[Element]

    def to_html(self, tournament_name: str) -> str:
        """Returns the text of the file, which needs no other file to be shown."""
        head = tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", http_equiv="Content-Security-Policy", content=_CONTENT_SECURITY_POLICY),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", f"{self.title} · {tournament_name}"),
            stylesheet("paper.css"),
        )
        return html_file(tag("html", head, tag("body", *self.body), lang="en"))


def sheet(tournament: Tournament, title: str, *content: Element, css_class: str = "") -> Element:
    """Returns a section that starts a new page, headed by the tournament's name and a title."""
    names = tag("p", tag("bdi", tournament.book.settings.name), tag("span", tournament.scenario.name))
    header = tag("header", names, tag("h1", title))
    return tag("section", header, *content, class_=f"sheet {css_class}".strip())


def placeholder(text: str) -> Element:
    """Returns a paragraph to stand where there is nothing to show."""
    return tag("p", text, class_="nothing")


def no_games_placeholder(tournament: Tournament) -> Element:
    """Returns a paragraph that says why no game is being played."""
    if tournament.stage == "over":
        return placeholder("The campaign is over.")
    if not tournament.book.players:
        return placeholder("There are no players yet.")
    if tournament.in_rounds:
        return placeholder(f"{listings.progress_heading(tournament)} is not paired yet.")
    return placeholder("No game is being played.")


def render_grid(grid: TextTable) -> Element:
    """Returns a grid as a <table>, without its title."""
    column_classes = []
    for column in range(len(grid.headings)):
        column_classes.append(_column_class([row[column] for row in grid.rows]))
    head = tag("thead", _render_row("th", grid.headings, column_classes))
    rows = [_render_row("td", row, column_classes) for row in grid.rows]
    return tag("table", head, tag("tbody", *rows), class_="grid")


def _column_class(cells: Sequence[CellValue]) -> str:
    if any(isinstance(cell, int) for cell in cells):
        return "number"
    if any(len(str(cell)) > _LONG_TEXT for cell in cells):
        return "long"
    return ""


def _render_row(cell_tag: str, cells: Sequence[CellValue], column_classes: Sequence[str]) -> Element:
    row = tag("tr")
    for cell, css_class in zip(cells, column_classes, strict=True):
        row.append(tag(cell_tag, str(cell), class_=css_class))
    return row


def render_blocks(blocks: Iterable[Block]) -> list[Element]:
    """Returns a card's blocks as HTML. Figures that follow one another share a table, so that their columns line up."""
    elements = []
    for are_figures, group in groupby(blocks, key=lambda block: isinstance(block, Figure)):
        rendered = [_render_block(block) for block in group]
        if are_figures:
            elements.append(tag("table", *rendered, class_="figures"))
        else:
            elements += rendered
    return elements


def _render_block(block: Block) -> Element:
    match block:
        case Heading():
            return tag("h2", block.text)
        case Note():
            return tag("p", block.text, class_=block.tone)
        case Figure():
            values = [tag("td", value) for value in block.values]
            return tag("tr", tag("th", block.label), *values, class_=block.tone)
        case Gauge():
            return tag("p", f"{block.label}: {percent(block.chance)}")
        case Dice():
            return tag("p", f"{block.label}: {block.score}")
        case Throw():
            return tag("p", f"{block.label}: {block.total}")
        case Rule() | HandItem():
            return tag("p", block.text)

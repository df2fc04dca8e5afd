"""The pages of help, and of the rules."""

from collections.abc import Iterable
from functools import partial

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Card, Heading, Note, Rule, Scene
from maproom.core.engine.game import AnyGame
from maproom.core.engine.notation import usage
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import presenter_for
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.legend import definition_lines, legend
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.plain_text import SOURCES
from maproom.tui.render.typeset import PLAYABLE, Typesetter
from maproom.tui.screens.base import Key
from maproom.tui.screens.dialogs.reader import EmptyPage, Reader
from maproom.tui.screens.game.panels.layout import GameLayout
from maproom.tui.screens.game.panels.log import whole_log
from maproom.tui.screens.game.panels.panels import Panels
from maproom.tui.screens.game.selection import Selection
from maproom.tui.widgets.page import PageContent

_HOW_TO_PICK = "What you can pick is lit on the map, or listed beside it. Move with the arrows or Tab, then Enter."


def help_pages(
    selection: Selection, layout: GameLayout, display_options: DisplayOptions, keys: Iterable[Key]
) -> dict[str, PageContent]:
    """The pages of help for the present position, by their titles."""
    session = selection.session
    game = session.match.game
    typesetter = layout.panels.typesetter
    guide = session.presenter.guide(selection.view)
    log = whole_log(session.log())
    return {
        "Now": partial(typesetter.card, Card(guide.title, (*guide.blocks, Note(_HOW_TO_PICK))), spaced=True),
        "Keys": partial(_keys_page, game, typesetter, display_options, keys),
        "Legend": partial(legend, game.scenario, session.presenter, display_options),
        "Hand": _hand_page(selection, layout.sidebar.cut_card, typesetter),
        "Troops": _troops_page(selection.scene, layout.panels),
        "Log": partial(typesetter.blocks, log) if log else EmptyPage("Nothing has happened yet."),
    }


def key_list(keys: Iterable[Key], width: int) -> list[Line]:
    """The lines of a page of keys: each key, and what it does."""
    lines: list[Line] = []
    for key in keys:
        lines += definition_lines([(key.shown, palette.KEY)], key.does, width)
    return lines


def _keys_page(
    game: AnyGame, typesetter: Typesetter, display_options: DisplayOptions, keys: Iterable[Key], width: int
) -> list[Line]:
    players_keys = [key._replace(shown=display_options.keys.listed(key.shown)) for key in keys]
    usages = "; ".join(usage(game.grammar, verb) for verb in game.grammar.verbs)
    typing_note = Note(f"Moves can be typed too, after a colon: {usages}.")
    return [*key_list(players_keys, width), [], *typesetter.blocks([typing_note], width)]


def _hand_page(selection: Selection, cut_card: Card | None, typesetter: Typesetter) -> PageContent:
    """Every panel in full, starting with any card that was too long for the sidebar."""
    scene = selection.scene
    hand = scene.hand
    if selection.hand_items:
        hand = Card(hand.title, (Note(f"{PLAYABLE} marks what can be played now.", "quiet"), *hand.blocks))
    cards = [card for card in (cut_card, *scene.cards, hand, *scene.panels) if card and card.blocks]

    def lines(width: int) -> list[Line]:
        page: list[Line] = []
        for card in cards:
            page += [*typesetter.blocks([Heading(card.title), *card.blocks], width), []]
        return page[:-1]

    return lines if cards else EmptyPage("There is nothing in hand.")


def _troops_page(scene: Scene, panels: Panels) -> PageContent:
    def lines(width: int) -> list[Line]:
        warnings = panels.titled(Card("Warnings", scene.warnings), width)
        return warnings + panels.troops_in_full(scene, Highlights(), width)

    return lines if scene.counters or scene.warnings else EmptyPage("There are no troops here.")


def rules_reader(game: AnyGame) -> Reader:
    return Reader("Rules", rules_pages(game.scenario, presenter_for(game)))


def rules_pages(scenario: Scenario, presenter: AnyPresenter) -> dict[str, PageContent]:
    """A page for each chapter of the rules. The first ends by explaining the marks that give each rule's source."""
    first, *later = presenter.rulebook()
    sources = [Rule(source, meaning) for source, meaning in SOURCES.items()]
    opening = Card(first.title, (*first.blocks, Heading("Where each rule comes from"), *sources))
    typesetter = Typesetter(scenario)
    return {chapter.title: partial(typesetter.blocks, chapter.blocks, spaced=True) for chapter in [opening, *later]}

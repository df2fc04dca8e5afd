"""The pages of help, and of the rules."""

from collections.abc import Iterable
from functools import partial

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Block, Card, Heading, Note, Rule
from maproom.core.engine.game import AnyGame
from maproom.core.engine.notation import usage
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import presenter_for
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.legend import defined, legend
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line
from maproom.tui.render.look import Look
from maproom.tui.render.plain_text import SOURCES
from maproom.tui.render.typeset import PLAYABLE, Typesetter
from maproom.tui.screens.base import Key
from maproom.tui.screens.dialogs.reader import Reader
from maproom.tui.screens.game.panels.panels import Panels
from maproom.tui.screens.game.selection import Selection
from maproom.tui.widgets.page import PageContent


def help_pages(selection: Selection, panels: Panels, look: Look, keys: Iterable[Key]) -> dict[str, PageContent]:
    session, scene = selection.session, selection.scene
    game, setter = session.match.game, panels.type
    guide = session.presenter.guide(selection.view)
    how = Note("What you can pick is lit on the map, or listed beside it. Move with the arrows or Tab, then Enter.")
    forms = Note(
        f"Moves can be typed too, after a colon: {'; '.join(usage(game.grammar, v) for v in game.grammar.verbs)}."
    )

    def hand(width: int) -> list[Line]:
        cards = [card for card in (*scene.cards, scene.hand, *scene.panels) if card.blocks]
        key = [Note(f"{PLAYABLE} marks what can be played now.", "quiet")] * bool(selection.hand_items)
        return setter.blocks([*key, *(block for card in cards for block in (Heading(card.title), *card.blocks))], width)

    def troops(width: int) -> list[Line]:
        warnings: list[Block] = [Heading("Warnings"), *scene.warnings] if scene.warnings else []
        return [
            *setter.blocks(warnings if scene.counters else [Note("There are no troops here.", "quiet")], width),
            *panels.order_of_battle(scene, Highlights(), width),
        ]

    log = [told.story.line for told in session.log()] or [Note("Nothing has happened yet.", "quiet")]
    return {
        "Now": partial(setter.card, Card(guide.title, (*guide.blocks, how)), airy=True),
        "Keys": lambda width: [
            *key_list((k._replace(shown=look.keys.listed(k.shown)) for k in keys), width),
            [],
            *setter.blocks([forms], width),
        ],
        "Legend": partial(legend, game.scenario, session.presenter, look),
        "Hand": hand,
        "Troops": troops,
        "Log": partial(setter.blocks, log),
    }


def rules_reader(game: AnyGame) -> Reader:
    return Reader("Rules", rules_pages(game.scenario, presenter_for(game)))


def rules_pages(scenario: Scenario, presenter: AnyPresenter) -> dict[str, PageContent]:
    first, *rest = presenter.rulebook()
    key: tuple[Block, ...] = (Heading("Where each rule comes from"), *(Rule(*source) for source in SOURCES.items()))
    chapters = [Card(first.title, (*first.blocks, *key)), *rest]
    return {each.title: partial(Typesetter(scenario).blocks, each.blocks, airy=True) for each in chapters}


def key_list(keys: Iterable[Key], width: int) -> list[Line]:
    return [line for key in keys for line in defined([(key.shown, palette.KEY)], key.does, width)]

"""The pages of help, and of the rules."""

from collections.abc import Iterable
from functools import partial

from maproom.core.notation import usage
from maproom.core.presenter import AnyPresenter
from maproom.core.scenario import Scenario
from maproom.core.scene import Block, Card, Heading, Note, Rule
from maproom.tui import palette
from maproom.tui.board.counters import BATTLE, KINDS, signs
from maproom.tui.board.picture import Highlights
from maproom.tui.desk.panels import Panels
from maproom.tui.focus import Focus
from maproom.tui.keys import Key
from maproom.tui.palette import Ink, Look
from maproom.tui.sheet import Line, spread
from maproom.tui.typeset import Typesetter, wrap
from maproom.tui.widgets.page import Setter
from maproom.tui.wording import SOURCES

_TERM_WIDTH = 17


def help_pages(focus: Focus, panels: Panels, look: Look, keys: Iterable[Key]) -> dict[str, Setter]:
    session, scene = focus.session, focus.scene
    game, setter = session.match.game, panels.type
    guide = session.presenter.guide(focus.view)
    how = Note("What you can pick is lit on the map. Move with the arrows or Tab, and press Enter.")
    forms = Note(
        f"Moves can be typed too, after a colon: {'; '.join(usage(game.grammar, v) for v in game.grammar.verbs)}."
    )

    def troops(width: int) -> list[Line]:
        warnings: list[Block] = [Heading("Warnings"), *scene.warnings] if scene.warnings else []
        cards = [card for card in (scene.hand, *scene.panels) if card.blocks]
        return [
            *setter.blocks(warnings, width),
            *panels.order_of_battle(scene, Highlights(), width),
            *setter.blocks([block for card in cards for block in (Heading(card.title), *card.blocks)], width),
        ]

    log = [told.story.line for told in session.log()] or [Note("Nothing has happened yet.", "quiet")]
    return {
        "Now": partial(setter.card, Card(guide.title, (*guide.blocks, how)), airy=True),
        "Keys": lambda width: [*key_list(keys, width), [], *setter.blocks([forms], width)],
        "Legend": partial(_legend, game.scenario, session.presenter, look),
        "Troops": troops,
        "Log": partial(setter.blocks, log),
    }


def rules_pages(scenario: Scenario, presenter: AnyPresenter) -> dict[str, Setter]:
    first, *rest = presenter.rulebook()
    key: tuple[Block, ...] = (Heading("Where each rule comes from"), *(Rule(*source) for source in SOURCES.items()))
    chapters = [Card(first.title, (*first.blocks, *key)), *rest]
    return {each.title: partial(Typesetter(scenario).blocks, each.blocks, airy=True) for each in chapters}


def _defined(term: Line, meaning: str, width: int) -> list[Line]:
    lines = enumerate(wrap(meaning, width - _TERM_WIDTH))
    return [[*spread([] if index else term, [], _TERM_WIDTH), (line, palette.TEXT)] for index, line in lines]


def key_list(keys: Iterable[Key], width: int) -> list[Line]:
    return [line for key in keys for line in _defined([(key.shown, palette.KEY)], key.does, width)]


def _legend(scenario: Scenario, presenter: AnyPresenter, look: Look, width: int) -> list[Line]:
    area = max(presenter.map.areas, key=lambda each: each.vp)
    counter = Ink(255, palette.LIVERIES["blue"].counter, mono="reverse")
    front = Ink(palette.FRONT, palette.FRONT_GROUND, bold=True)
    entries: list[tuple[str, Ink, str]] = [
        *(
            (
                f" {side.emblem}{area.id} {area.vp} ",
                Ink(palette.LABEL, palette.LIVERIES[side.colour].ground),
                f"an area that the {side.people} hold, worth {area.vp} victory points",
            )
            for side in scenario.sides
        ),
        ("━━━━━", front, "the front line"),
        ("═════", front, "a fortified border"),
        ("AB:3" if look.ascii else "AB³", counter, "a troop, and its value in battle"),
        (" ".join(KINDS.values()), counter, ", ".join(KINDS)),
        ("━► ▲ ▼ ◄━", palette.ARROW, "an attack across a border"),
        ("72%", palette.BADGE, "the attacker's chance, if you make this move"),
        ("[  ]", palette.CURSOR, "the cursor"),
        *((signs((mark,), look), palette.KEY, f"{mark.name}: {mark.effect}") for mark in (BATTLE, *presenter.marks)),
    ]
    lines = [line for term, ink, meaning in entries for line in _defined([(term, ink)], meaning, width)]
    note = "In a crowded area, a counter may show only its name or only its value. Press i to look closer."
    return [*lines, [], *([(line, palette.QUIET)] for line in wrap(note, width))]

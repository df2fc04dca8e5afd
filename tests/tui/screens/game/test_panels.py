"""Sweeps seeded games, frame by frame, for words that are cut off and room that is wasted."""

from itertools import islice, pairwise

import pytest

from maproom.core.display.scene import Card, Dice, Figure, Gauge, Heading, Note, Throw
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Size, width_of
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.dialogs.reader import EmptyPage
from maproom.tui.screens.game.help_pages import help_pages
from maproom.tui.screens.game.keys import GAME_KEYS
from maproom.tui.screens.game.panels.layout import GameLayout
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.unsaved import UnsavedSession
from support.frames import FIVE_GAMES, selections, session_of, text_of
from support.games import TO_TURN_2, played

SIZES = [(80, 24), (100, 30), (120, 40), (160, 50), (200, 55)]
MAP_CELL = "▓"


class PlainMap:
    """Stands in for a viewport: it is quick, has no words of its own, and can have any shape."""

    def __init__(self, share_of_width=1.0, share_of_height=1.0):
        self._shares = share_of_width, share_of_height
        self.size = Size(0, 0)

    def draw(self, scene, highlights, width, height):
        across, down = self._shares
        self.size = Size(round(width * across), round(height * down))
        return CellGrid.of([[(MAP_CELL * self.size.width, palette.TEXT)]] * self.size.height, *self.size)


def layout_of(session, *shares):
    layout = GameLayout(session, DisplayOptions())
    layout.viewport = PlainMap(*shares)
    return layout


def frame(layout, selection, size=(80, 24), notice=None):
    rows = text_of(layout.draw(selection, notice, [("q", "menu")], *size).rows)
    assert MAP_CELL * layout.viewport.size.width in rows[1]
    return [row.replace(MAP_CELL, " ") for row in rows]


def squeezed(text):
    """Without what wrapping adds."""
    return "".join(text.replace("\xa0", " ").split())


def is_heading(row):
    return "──" in row and "━" not in row and "%" not in row and bool(row.strip("─ "))


def choices_in(session, count, every=1):
    return islice((each for each in selections(session, 400) if each.mode == "pick"), 0, count * every, every)


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("scenario", FIVE_GAMES)
def test_at_80_by_24_all_can_be_read_or_the_key_for_it_is_named(scenario, side):
    session = session_of(scenario, side=side)
    layout = layout_of(session)
    for selection in choices_in(session, 25, every=2):
        rows = frame(layout, selection)
        text = squeezed("".join(rows))
        sidebar = [row[55:] for row in rows[1:-2]]
        assert squeezed(": ".join(selection.prompt())) in text
        assert "Asitstands" in text or layout.sidebar.cut_card, "\n".join(rows)
        for block in selection.card().blocks:
            assert not isinstance(block, Note) or squeezed(block.text) in text or "kshowstherest" in text
        for warning in selection.scene.warnings:
            has_own_warnings = any(getattr(block, "tone", "") == "warning" for block in selection.card().blocks)
            assert squeezed(warning.text) in text or "Presstfor" in text or has_own_warnings
        if selection.picker.cursor in selection.picker.listed:
            assert squeezed(f"►{selection.label(selection.picker.cursor)}") in text
        for row, below in pairwise(sidebar):
            assert not is_heading(row) or below.strip(), "\n".join(rows)


@pytest.mark.parametrize("shape", [(1, 1), (0.55, 1), (1, 0.9), (1, 0.6)], ids=["full", "tall", "wide", "low"])
@pytest.mark.parametrize("scenario", ["blitzkrieg-france", "red-thunder", "red-storm"])
def test_a_log_that_leaves_entries_out_fills_its_room(scenario, shape):
    session = session_of(scenario)
    layout = layout_of(session, *shape)
    cut_logs = 0
    for selection in choices_in(session, 3, every=12):
        for size in SIZES:
            rows = frame(layout, selection, size)[1:-2]
            assert any("As it stands" in row for row in rows)
            for y, row in enumerate(rows):
                if "Log" in row and " l all" in row:
                    cut_logs += 1
                    column = [each[row.index("Log") : row.index(" l all")].strip() for each in rows]
                    above = "".join("x" if text else " " for text in column[:y])
                    below = "".join("x" if text else " " for text in column[y:])
                    assert not above.endswith(" " * 5) or not above.strip(), "\n".join(rows)
                    assert " " * 4 not in below, "\n".join(rows)
    assert cut_logs


@pytest.mark.parametrize("size", SIZES[2:])
@pytest.mark.parametrize("scenario", FIVE_GAMES)
def test_the_panels_stay_put_as_the_cursor_moves(scenario, size):
    session = session_of(scenario)
    layout = layout_of(session)
    selection = next(each for each in choices_in(session, 50) if len(each.picker.mapped) > 2 and session.log())
    feet = set()
    for option in selection.picker.mapped[:6]:
        selection.picker.cursor = option
        rows = frame(layout, selection, size)
        feet.add(tuple(row.replace("►", "·") for row in rows[size[1] * 2 // 3 : -2]))
    assert len(feet) == 1


@pytest.mark.parametrize("scenario", FIVE_GAMES)
def test_no_page_of_help_is_empty_or_has_an_empty_heading(scenario):
    session = session_of(scenario)
    layout = layout_of(session)
    for selection in islice(selections(session, 60), 0, 40, 13):
        for name, page in help_pages(selection, layout, DisplayOptions(), GAME_KEYS).items():
            lines = page(77)
            rows = text_of(lines)
            assert rows and max(map(width_of, lines)) <= 77
            if name in ("Hand", "Troops", "Log") and not isinstance(page, EmptyPage):
                for row, below in pairwise([*rows, ""]):
                    assert not is_heading(row) or (below.strip() and not is_heading(below)), rows


def test_a_log_with_nothing_in_it_has_no_heading():
    session = session_of("red-thunder")
    session.skip_reports()
    for shape in [(1, 1), (0.5, 1), (1, 0.6)]:
        assert "Log" not in "".join(frame(layout_of(session, *shape), Selection(session), (160, 50)))


def test_a_long_notice_is_shown_whole_above_the_keys():
    session = session_of("red-thunder")
    notice = " ".join(f"word{number}" for number in range(50))
    rows = frame(layout_of(session), Selection(session), notice=(notice, palette.ALARM))
    assert squeezed("".join(rows)).endswith(squeezed(f"{notice} q menu"))


def test_a_card_too_long_for_the_sidebar_is_on_the_page_that_it_names(monkeypatch):
    session = session_of("red-thunder")
    selection = next(choices_in(session, 1))
    monkeypatch.setattr(selection, "card", lambda: Card("Long", tuple(Note(f"Line {n}.") for n in range(30))))
    layout = layout_of(session)
    assert "k shows the rest" in "".join(frame(layout, selection))
    assert "Line 29." in text_of(help_pages(selection, layout, DisplayOptions(), ())["Hand"](77))


LONG = "Alpha bravo charlie delta echo foxtrot"


@pytest.mark.parametrize(
    "block",
    [
        Heading(LONG),
        Gauge(LONG, 0.5),
        Figure(LONG, ("1",)),
        Figure("Label", (LONG,)),
        Dice(None, LONG, (1, 2, 3), 3),
        Throw("german", LONG, 1, ()),
        Throw("german", "Label", 1, ((LONG, 1),)),
    ],
)
def test_every_kind_of_block_wraps_and_loses_no_word(france, block):
    lines = Typesetter(france.scenario).blocks([block], 24)
    assert max(map(width_of, lines)) <= 24
    assert set(LONG.split()) <= set(" ".join(text_of(lines)).split())


@pytest.mark.parametrize(("seats", "title"), [({"allied": "cadet"}, "Your"), ({"german": "cadet"}, "The enemy's")])
def test_the_chances_of_an_attack_say_whose_they_are(seats, title):
    session = UnsavedSession(played([*TO_TURN_2, "attack XV F3"], **seats))
    session.skip_reports()
    chances = next(
        card for card in Selection(session).scene.panels if "F3" in str(card.blocks) and "chances" in card.title
    )
    assert chances.title == f"{title} chances"


def test_cataclysms_panels_name_the_powers_in_full():
    game = game_for(loader.load_builtin("cataclysm"))
    session = UnsavedSession(Match.begin(game, seed=1, dice="seeded"))
    session.skip_reports()
    typesetter = Typesetter(game.scenario)
    rows = [row for card in Selection(session).scene.panels for row in text_of(typesetter.card(card, 40))]
    assert ["United", "Kingdom", "Civilian"] in [row.split()[:3] for row in rows]


def test_where_a_unit_can_go_is_given_by_the_names_on_the_map():
    session = session_of("red-storm")
    blocks = [block for selection in selections(session, 60) for block in selection.card().blocks]
    lists = [block.text for block in blocks if isinstance(block, Note) and block.text.startswith("Can move: ")]
    assert lists
    for text in lists:
        named = {entry.split("\xa0")[0] for entry in text.removeprefix("Can move: ").split(", ")}
        assert named <= set(session.places.values())

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from maproom.tui.render import palette
from maproom.tui.render.asciify import asciify
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.typeset import wrap

TEXT = st.text(st.sampled_from("ab 日本é\u0301🙂\u200d"), max_size=30)


@given(st.lists(st.tuples(st.integers(-5, 12), TEXT), max_size=5))
def test_double_width_text_never_changes_a_rows_width(writes):
    grid = CellGrid(10, 1)
    for x, text in writes:
        grid.write(x, 0, [(text, palette.TEXT)])
    assert cell_len("".join(char for char, _ in grid.rows[0])) == 10


@given(TEXT.map(lambda text: text.replace("\u0301", "e\u0301").replace("\u200d", "")), st.integers(2, 12))
def test_wrapping_keeps_every_character_within_the_width(text, width):
    lines = wrap(text, width)
    assert all(cell_len(line) <= width for line in lines) and "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_ascii_keeps_widths_and_drops_accents():
    assert asciify("Châlons ━► 日本") == "Chalons => ????"

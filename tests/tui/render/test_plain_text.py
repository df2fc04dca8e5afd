import pytest

from maproom.core.display.scene import Figure, Throw
from maproom.tui.render.plain_text import block_text


@pytest.mark.parametrize(
    ("block", "text"),
    [
        (Throw("pact", "Pact", 4, ()), "Pact: die 4, total 4."),
        (Throw("pact", "Pact", 4, (("Hold", 1),)), "Pact: die 4, Hold +1, total 5."),
        (Figure("Odds", ("", "2:1", "", "3:1")), "Odds: 2:1, 3:1"),
        (Figure("Odds", ("",)), "Odds"),
    ],
)
def test_a_list_has_no_empty_parts(block, text):
    assert block_text(block) == text

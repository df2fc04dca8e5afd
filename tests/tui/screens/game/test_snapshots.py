"""Each game's screen, as text. After a change that is meant: `make test ARGS="-k snapshot --snapshot-update"`."""

from random import Random

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from support.driver import running
from support.frames import FIVE_GAMES, session_of

SIZES = [(80, 24), (160, 50)]


class TextFile(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


def second_turn(scenario):
    """The player's first decision after turn 1. The moves are random, so that a better computer changes nothing."""
    session = session_of(scenario)
    match = session.match
    random = Random(1)
    while session.presenter.progress(match.view(None)).turn == 0 or match.seats[match.to_move] != "human":
        match = match.play(random.choice(match.moves))
    return match


@pytest.mark.parametrize("scenario", FIVE_GAMES)
def test_screen(scenario, library, snapshot):
    with running(library, second_turn(scenario)) as player:
        player.press("s")
        for width, height in SIZES:
            player.resize(width, height)
            text = "".join(f"{line.rstrip()}\n" for line in player.text.splitlines())
            assert text == snapshot(name=f"{width}x{height}", extension_class=TextFile)

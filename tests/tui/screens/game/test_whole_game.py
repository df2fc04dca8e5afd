from random import Random

import pytest

from maproom.saves.storage.save_file import SaveFile
from maproom.tui.session import new_match
from support.driver import running


def play_until(player, random, reached):
    """As a newcomer would: by what the screen says, with the keys that it offers."""
    for _ in range(900):
        if reached(player.text):
            return
        offered = player.lines[-1]
        if "1-6" in offered:
            player.press(str(random.randint(1, 6)))
        elif "d done" in offered and random.random() < 0.25:
            player.press("d")
            continue
        elif "pick" in offered:
            player.press(random.choice(["up", "down", "left", "right", "tab"]))
        player.press("enter")
    pytest.fail(f"the game went nowhere:\n{player.text}")


@pytest.mark.parametrize(
    ("form", "seats"),
    [
        ([], {"german": "human", "allied": "marshal"}),
        (["down", "right"], {"german": "marshal", "allied": "human"}),
        (["down", "down", "left", "down", "right"], {"german": "human", "allied": "human"}),
    ],
    ids=["german", "allied", "two players with real dice"],
)
def test_a_game_is_played_through_with_keys_alone_quitting_and_continuing(library, monkeypatch, form, seats):
    monkeypatch.setattr(new_match.secrets, "randbits", lambda bits: 1940)
    random = Random(1)
    with running(library) as player:
        player.press("n", *form, "enter")
        player.sees("Briefing", "Turn [1]")
        assert player.match.seats == seats
        play_until(player, random, lambda text: "[3]" in text.splitlines()[0])
        record, path = player.match.record, player.app.user.session.file.path
        player.press("q", "q")
        assert player.app.return_code == 0

    with running(library) as player:
        player.sees("Continue")
        player.press("enter")
        assert player.match.record == record
        play_until(player, random, lambda text: "Back to the map" in text)
        result = player.match.result
        verdict = player.app.user.session.presenter.verdict(player.match.view(None))
        assert verdict.title in player.lines[0]
        player.press("end")
        player.wait(lambda: "Score after turn" in player.text)
        player.sees("Areas held", "Quit")
        player.press("h")
        assert "Continue" not in player.text
    assert SaveFile(path).read().result == result

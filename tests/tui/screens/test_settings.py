import pytest

from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.settings import SIZE_LIMIT, Keys, Settings
from maproom.tui.render import palette
from maproom.tui.session.new_match import new_match
from support.driver import club_app, driving, running
from support.games import TO_TURN_2, played
from support.manual import examples

(EXAMPLE,) = examples("settings.md", "toml")
PLANNING = played(TO_TURN_2, allied="cadet")


@pytest.fixture
def write(library):
    library.home.mkdir()
    return lambda text, encoding="utf-8": library.settings.path.write_text(text, encoding)


def grounds(player):
    """The colours behind what is drawn, as they reach the terminal."""
    with player.app._context():
        styles = (part.style for strip in player.app.screen._compositor.render_strips() for part in strip)
        return {style.bgcolor.number for style in styles if style and style.bgcolor}


def test_the_form_applies_its_settings_at_once_and_keeps_them(library):
    with running(library) as player:
        sand = palette.SIDE_COLOURS["sand"].ground
        assert sand in grounds(player) and not player.text.isascii()
        player.press("s", "right", "down", "right", "down", "right", "enter")
        assert palette.COLOUR_BLIND[sand] in grounds(player) and player.text.isascii()
    assert library.settings.read() == Settings(theme="colour-blind", ascii=True, pace="brisk")


def test_a_member_of_a_club_has_settings_of_their_own(library):
    with driving(club_app(library.home)) as player:
        player.press("s", "left", "enter")
        house = player.app.user.club_folder
    assert house.settings_of("ann").read().theme == "monochrome"
    assert house.settings_of("bo").read() == library.settings.read() == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_example_moves_the_cursor_with_letters_and_the_screen_names_the_new_keys(library, write, encoding):
    write(EXAMPLE.replace("\n", "\r\n"), encoding)
    with running(library, PLANNING) as player:
        player.press("s", "escape")
        player.sees("H hint")
        player.press("up", "left")
        by_arrows = player.text
    with running(library, PLANNING) as player:
        player.press("s", "escape")
        assert player.text != by_arrows
        player.press("k", "h")
        assert player.text == by_arrows


@pytest.mark.parametrize(
    ("pace", "titles"), [("steady", {"battles", "Dispatches"}), ("brisk", {"battles"}), ("fast", set())]
)
def test_the_pace_decides_which_reports_stop_play(library, write, pace, titles):
    write(f'pace = "{pace}"')
    with running(library, new_match(PLANNING.game.scenario, side="allied", opponent="cadet", seed=1)) as player:
        player.press("enter")
        stops = []
        while player.match.state.turn < 3 or "enter go on" in player.lines[-1]:
            if "enter go on" in player.lines[-1]:
                stops.append(player.prompt.partition(":")[0])
                player.press("enter")
            else:
                player.press(":", *player.match.moves[-1], "enter")
        assert {title.split()[-1] for title in stops} == titles


def test_a_file_from_before_an_action_was_added_keeps_its_keys_and_the_action_gets_a_free_one(library, write):
    write('[keys]\nundo = "b"\nhint = "x"\nlog = "X"')
    assert library.settings.read().keys == Keys(undo="b", hint="x", log="X", replay="B", numbers="A")
    with running(library, PLANNING) as player:
        player.press("s", "B")
        player.sees("Step 1 of")


BAD = {
    "not valid TOML": "theme = colour-blind",
    "no setting 'them'.*theme": 'them = "standard"',
    "theme must be": 'theme = "pink"',
    "pace must be": "pace = [1]",
    "wrong value": 'ascii = "yes"',
    "no setting 'hnt'.*hint": '[keys]\nhnt = "x"',
    "'u' is the key for both undo and hint": '[keys]\nhint = "u"',
    "must be one letter or sign": '[keys]\nhint = "\\u001b"',
    "settings format 2, and this Maproom reads up to 1": "version = 2",
    "nested more than 32": "a" + ".a" * 200_000 + " = 1",
    "nested more than 32 deep": "a = {a" + '."\\""' * 100_000 + " = 1}",
    "version must be": "version = 0x" + "f" * 5000,
    "limit of 1 MiB": " " * (SIZE_LIMIT + 1),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_in_a_line(library, write, cause):
    write(BAD[cause])
    with pytest.raises(SaveError, match=cause) as caught:
        library.settings.read()
    assert str(caught.value).isprintable()


def test_with_a_bad_file_the_app_says_so_and_leaves_it(library, write):
    write('theme = "pink"')
    with running(library) as player:
        player.sees("theme must be")
        player.press("enter")
        player.press("s", "right", "enter")
        player.sees("never written over")
    assert library.settings.path.read_text() == 'theme = "pink"'


def test_two_jobs_can_not_be_given_one_key(library):
    with running(library) as player:
        player.press("s", *["down"] * 5, "u", "enter")
        player.sees("is the key for both")
    assert library.settings.read().keys == Keys()


def test_typing_a_key_replaces_the_old_one(library):
    with running(library) as player:
        player.press("s", *["down"] * 11, "H", "enter")
    assert library.settings.read().keys == Keys(hint="H")


def test_a_member_changes_the_pace_without_leaving_the_game(library):
    with driving(club_app(library.home)) as player:
        player.press("g", "q", "t", "down", "down", "right", "enter")
        player.sees("Blitzkrieg France", "Turn [1]")
        assert player.app.user.display_options.pace == "brisk"

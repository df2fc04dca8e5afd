"""The guide's campaign, played in each of Maproom's ways without a word of France."""

import re
from random import Random

import pytest

from maproom.core.computer import choose_move
from maproom.core.engine.match import HUMAN, Match
from maproom.core.games.blitzkrieg.extensions.editor import BlitzkriegEditor
from maproom.core.registry import game_for, presenter_for
from maproom.core.tournament import players, seating
from maproom.core.tournament.book import Settings
from maproom.core.tournament.tournament import Tournament
from maproom.saves.roster.sides import Sides
from maproom.scenarios import loader
from maproom.tui.session.new_match import new_match
from maproom.tui.web.app import event_app
from support import theatre
from support.driver import organising, running
from support.events import entrants, planned, played_round
from support.theatre import words_of_france

TEXTS = [theatre.guides_file, theatre.with_every_special_rule, theatre.with_no_special_rule]


@pytest.fixture
def write(tmp_path):
    def write(text):
        path = tmp_path / "desert.toml"
        path.write_text(text, "utf-8")
        return path

    return write


@pytest.fixture
def desert(write):
    return loader.load_file(write(theatre.guides_file()))


def prose(shown):
    """The text of something shown, without the ids of sides and steps that it carries for the program."""
    return re.sub(r"'(german|allied|schwerpunkt|manstein)'", "", repr(shown))


def test_the_guides_file_passes_the_check(maproom, write):
    code, out, _ = maproom("scenario", "check", write(theatre.guides_file()), "--ascii")
    assert code == 0 and out.endswith("The Coast Road: no faults\n") and not words_of_france(out)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('id = "german", name', 'id = "empire", name', "change their names, not their ids"),
        ('"infantry", cv = 1', '"fortification", cv = 1', "add a [maginot] table"),
        ('"SIW"] }\nplanning', '"SIW"], schwerpunkt = "BAR" }\nplanning', "no troop attacks BAR"),
        ('start = "SIW"', 'start = "JAR"', "7Ar starts in JAR, which the enemy holds"),
        ('_verb = "strike"', '_verb = "attack"', "it can't be attack"),
        (', stukas = "Blenheims"', "", "France's word, Stukas"),
        ("victory = {", "victory = { complete_losses = 2,", "it has no effect without complete_areas"),
        ("miniatures.stukas =", "# ", "it has no effect at an event's tables"),
        ('sources = ["MAT"]', 'sources = ["BEN"]', "4In starts with no line of supply"),
    ],
)
def test_the_check_explains_a_clubs_mistake(maproom, write, monkeypatch, right, wrong, message):
    monkeypatch.setattr("maproom.core.analysis.playthrough.Playthrough.run", lambda self: None)
    monkeypatch.setattr("maproom.core.analysis.playthrough.Playthrough.warnings", lambda self: ())
    _, out, err = maproom("scenario", "check", write(theatre.guides_file().replace(right, wrong)), "--ascii")
    assert message in " ".join((out + err).split())


@pytest.mark.parametrize("text", TEXTS)
def test_all_that_the_presenter_says_is_in_the_scenarios_words(write, text):
    game = game_for(loader.load_file(write(text())))
    presenter = presenter_for(game)
    shown = [presenter.rulebook(), presenter.marks, [presenter.briefing(side) for side in game.scenario.sides]]
    events = []
    random = Random(2)
    state = game.start()
    while game.to_move(state):
        view = game.view(state, game.to_move(state) if state.step != "roll" else None)
        moves = game.moves(state)
        move = random.choice(moves)
        scene = presenter.scene(view)
        shown += [move, scene, presenter.prompt(view, ()), presenter.guide(view), presenter.preview(view, move)]
        shown += [presenter.describe(view, thing.id) for thing in (*scene.spaces, *scene.counters)]
        shown += [game.refusal(state, "place"), presenter.questions.chore(view)]
        if state.step != "roll":
            shown.append(presenter.reasons(view, [move], [moves[-1]]))
        state = game.apply(state, move, events.append)
        assert not list(game.faults(state))
    shown += [*map(presenter.narrate, events), presenter.verdict(game.view(state, None))]
    assert not words_of_france(prose(shown))
    assert ("Air Strike" in prose(shown)) == (text is not theatre.with_no_special_rule)
    assert ("Perimeter" in prose(shown)) == (text is theatre.with_every_special_rule)


@pytest.mark.parametrize(("marshal", "other"), [("german", "allied"), ("allied", "german")])
def test_the_marshal_beats_a_random_player(write, marshal, other):
    game = game_for(loader.load_file(write(theatre.with_no_special_rule())))
    winners = []
    for seed in range(3):
        match = Match.begin(game, seed=seed, seats={marshal: "marshal", other: "random"})
        while match.to_move:
            match = match.play(choose_move(match, match.seats[match.to_move]))
        winners.append(match.result.winner)
    assert winners.count(marshal) >= 2


def test_a_game_against_the_marshal_in_line_mode(maproom, write, quick_thinking):
    lines = ["help", "map", "status", "hint", "attack 7Ar JAR", "attack 4In BAR", "done", "moves", "strike BAR", "log"]
    arguments = ("--plain", "--side", "empire", "--opponent", "marshal", "--seed", 1)
    # Whichever is legal is played, until the end.
    lines += ["done", "commit 7Ar", "commit 4In", "strike BAR", "strike JAR", "retreat 7Ar SIW", "retreat 4In MAT"] * 10
    code, out, err = maproom("play", write(theatre.guides_file()), *arguments, lines=lines)
    assert code == 0 and "The Air Strike is on BAR" in out and "victory" in out
    assert not words_of_france(out + err)


def test_a_side_whose_name_is_the_others_id_is_found_by_its_name(write):
    scenario = loader.load_file(write(theatre.guides_file().replace('"Empire", people', '"Allied", people')))
    assert Sides(scenario.sides, {}).read("Allied") == "german"
    assert new_match(scenario, side="Allied").seats["german"] == HUMAN
    assert new_match(scenario, side="allied").seats["allied"] == HUMAN


def test_the_editor_offers_only_the_rules_that_it_has(desert):
    game = game_for(desert)
    editor = BlitzkriegEditor(game)
    draft = editor.draft(game.start())
    assert [setting.id for setting in editor.settings(draft)] == ["turn", "step"]
    state = editor.ready(editor.settle(draft, {"turn": "2", "step": "arrows"}))
    assert state.turn == 2 and not list(game.faults(state))


def test_the_screen(library, desert):
    with running(library, Match.begin(game_for(desert), seed=1)) as player:
        seen = [player.text]
        for key in ("enter", "?", "tab", "tab", "tab", "escape", "escape"):
            player.press(key)
            seen.append(player.text)
    assert "Desert Rats" in seen[0] and not words_of_france("\n".join(seen))


def test_a_tournament_with_its_console_wall_printouts_and_site(library, maproom, desert, tmp_path):
    event = planned(players.enrol(Tournament.begin(desert, Settings(name="Sand"), seed=1), entrants(3, 3)))
    seen = []
    with organising(library, seating.pair_round(played_round(event))) as console:
        for key in ("1", "enter", "escape", "tab", "tab", "tab", "tab", "w"):
            console.press(key)
            seen.append(console.text)
        assert maproom("print", console.path, "--to", tmp_path / "sheets")[0] == 0
    pages = [path.read_text("utf-8") for path in tmp_path.glob("sheets*/*") if path.is_file()]
    phone = event_app(console.path).test_client()
    for address in ("/", *set(re.findall(r'<a [^>]*href="(/[^"]+)"', phone.get("/").text))):
        pages.append(phone.get(address, follow_redirects=True).text)
    seen += [re.sub(r"<style.*?</style>|<[^>]*>", " ", page, flags=re.DOTALL) for page in pages]
    assert "Italian force" in "".join(seen) and not words_of_france("\n".join(seen))
    while event.stage != "over":
        event = played_round(event)
    assert event.match.result and event.match.state.turn == desert.turns
